//! Reading PGN and PSN.

use super::dialect::{self, Reading};
use super::syntax::{self, ELAPSED, GOTE, SENTE, Token, Tokens};
use crate::definition::{Dialect, Setup, Side};
use crate::notation::is_western;
use crate::position::Game;
use crate::record::builder::{Builder, IllegalMoves};
use crate::record::ending::{Cause, Ending, GameResult, Vocabulary};
use crate::record::error::{Advice, RecordError, quote};
use crate::record::headers::{self, Headers};
use crate::record::input::Input;
use crate::record::model::Record;
use crate::record::tree::{NodeId, append_line};
use crate::record::{clock, handicaps, variants};
use crate::variant::Variant;

/// Words that only repeat what the move before them shows.
const REMARKS: [&str; 10] = [
    "mate",
    "checkmate",
    "stalemate",
    "check",
    "ch",
    "e.p.",
    "ep",
    "+",
    "++",
    "#",
];

/// Reads a FEN or SFEN, which may be a board alone.
pub(in crate::record) fn read_position(
    variant: &Variant,
    text: &str,
    line: usize,
) -> Result<Setup, RecordError> {
    let definition = variant.definition();
    let first = if definition.notation == crate::definition::Notation::Shogi {
        "b -"
    } else {
        "w"
    };
    // Word processors make a dash of a lone hyphen.
    let text = if text.contains(' ') {
        text.replace(['–', '—'], "-")
    } else {
        format!("{text} {first}")
    };
    Setup::parse(&text, definition).map_err(|error| {
        let name = &definition.name;
        RecordError::at(
            line,
            format!("the start is no position of {name} ({error})"),
        )
        .advising(Advice::Variant, "for another game, use --variant")
    })
}

/// Whether a FEN or SFEN is of a variant. Pockets, even empty ones, tell of a game with drops.
pub(in crate::record) fn suits(variant: &Variant, text: &str) -> bool {
    (variant.definition().holds_pieces() || !text.contains('['))
        && read_position(variant, text, 0).is_ok()
}

pub(in crate::record) fn read(input: &mut Input) -> Result<Record, RecordError> {
    let mut tokens = Tokens::new(input.body(), input.body_line).peekable();
    let (mut headers, mut comment) = (Headers::default(), String::new());
    for (number, line) in input.preamble() {
        input.warn_of_text(number);
        append_line(
            &mut comment,
            line.trim()
                .trim_start_matches([';', '{'])
                .trim_end_matches('}')
                .trim(),
        );
    }
    let (mut early, mut lines, mut psn) = (Vec::new(), [input.body_line; 2], false);
    while let Some((line, token)) =
        tokens.next_if(|(_, token)| matches!(token, Token::Tag(..) | Token::Comment(_)))
    {
        let Token::Tag(key, value) = token else {
            early.push((line, token));
            continue;
        };
        match key {
            headers::VARIANT => lines[0] = line,
            "FEN" | "SFEN" | "Handicap" => lines[1] = line,
            _ => {}
        }
        psn |= [SENTE, GOTE, "SFEN"]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(key));
        headers.add(key, &syntax::unescape(value));
    }
    let first_word = tokens.clone().find_map(|(_, token)| match token {
        Token::Word(word) if syntax::glyph(word).is_none() => Some(word),
        _ => None,
    });
    psn |= first_word.is_some_and(|word| {
        is_western(word) || !word.is_ascii() && word.chars().any(|c| c > '\u{3000}')
    });
    let tokens = early.into_iter().chain(tokens);
    let (variant, builder) = start(input, headers.clone(), psn, lines)?;
    let words = tokens.clone().filter_map(|(_, token)| match token {
        Token::Word(word) => Some(word),
        _ => None,
    });
    let suspect = dialect::suspect(&variant, &headers, input.dialect(&variant), words);
    let read_in = |mut builder: Builder, dialect: Option<&Dialect>| {
        if !comment.is_empty() {
            builder.comment(&comment);
        }
        let said = headers.get(headers::RESULT).and_then(GameResult::parse);
        builder.stated = said.is_some();
        let reader = Reader {
            builder,
            psn,
            dialect,
            said,
            outer: Vec::new(),
            preface: None,
            unplayed_depth: 0,
            subject: None,
            warnings: Vec::new(),
        };
        reader.read(tokens.clone())
    };
    let (record, warnings) = match suspect.filter(|_| !psn) {
        None => read_in(builder, None),
        Some(suspect) => {
            let theirs = read_in(builder.clone(), Some(suspect.0));
            dialect::choose(read_in(builder, None), theirs, suspect, lines[0])
        }
    }?;
    input.warnings.extend(warnings);
    Ok(record)
}

/// `lines` are those of the variant's name and of the position.
fn start(
    input: &Input,
    mut headers: Headers,
    psn: bool,
    lines: [usize; 2],
) -> Result<(Variant, Builder), RecordError> {
    if psn {
        // To shogi players Black is the one who moves first.
        headers.rename(headers::SECOND, SENTE);
        headers.rename(headers::FIRST, GOTE);
        headers.rename(SENTE, headers::FIRST);
        headers.rename(GOTE, headers::SECOND);
    }
    headers.take("SetUp");
    let position = [headers.take("SFEN"), headers.take("FEN")]
        .into_iter()
        .flatten()
        .find(|text| !text.is_empty());
    let family = if psn {
        variants::SHOGI_FAMILY
    } else {
        variants::CHESS_FAMILY
    };
    let fits = |variant: &Variant| position.as_ref().is_none_or(|text| suits(variant, text));
    let variant = variants::choose(&mut headers, input.variant, family, fits, lines[0])?;
    let mut doubt = None;
    let setup = match (&position, headers.take("Handicap")) {
        (Some(text), _) => read_position(&variant, text, lines[1])?,
        (None, Some(name)) => {
            let dialect = variants::dialect_of(&variant, &headers).or(input.dialect(&variant));
            let setup = handicaps::find(&variant, &name, dialect).ok_or_else(|| {
                RecordError::at(
                    lines[1],
                    format!("the handicap {} is unknown", quote(&name)),
                )
            })?;
            doubt = handicaps::doubt(&variant, &name, &setup);
            setup
        }
        (None, None) => variant.definition().start.clone(),
    };
    let mut builder = Builder::new(&variant, setup, headers, lines[1])?;
    builder.doubt = doubt;
    Ok((variant, builder))
}

/// What is still to be read of a game.
trait Rest<'a>: Iterator<Item = (usize, Token<'a>)> + Clone {}

impl<'a, T: Iterator<Item = (usize, Token<'a>)> + Clone> Rest<'a> for T {}

struct Reader<'d> {
    builder: Builder,
    psn: bool,
    dialect: Option<&'d Dialect>,
    /// The `Result` tag.
    said: Option<GameResult>,
    /// Where each open variation began, and the node to go on from when it closes.
    outer: Vec<(usize, NodeId)>,
    /// What has been said since a variation opened, while it has no move yet.
    preface: Option<String>,
    /// How many variations are open inside a faulty one.
    unplayed_depth: usize,
    /// The side named before `resigns` or `wins`.
    subject: Option<Side>,
    warnings: Vec<RecordError>,
}

impl Reader<'_> {
    fn read<'a>(mut self, mut tokens: impl Rest<'a>) -> Reading {
        while let Some((line, token)) = tokens.next() {
            self.token(line, token, &tokens).map_err(|mut fault| {
                let is_drop = matches!(token, Token::Word(word) if word.contains(['@', '*']));
                if is_drop
                    && !self
                        .builder
                        .position()
                        .variant()
                        .definition()
                        .holds_pieces()
                {
                    let words = "if the game has drops, name it with a Variant tag or --variant";
                    fault = fault.advising(Advice::Variant, words);
                }
                fault
            })?;
        }
        if let Some(&(line, _)) = self.outer.last() {
            return Err(RecordError::at(line, "this variation is never closed"));
        }
        let stated = self.builder.stated;
        let mut record = self
            .builder
            .finish(IllegalMoves::AreMistakes, &mut self.warnings)?;
        if !stated {
            record.adopt_outcome();
        }
        Ok((record, self.warnings))
    }

    fn token<'a>(
        &mut self,
        line: usize,
        token: Token,
        rest: &impl Rest<'a>,
    ) -> Result<(), RecordError> {
        let said = self.said;
        match token {
            Token::Tag(key, value) => self.builder.header(key, &syntax::unescape(value)),
            Token::Comment(text) => self.comment(text),
            Token::Unclosed => return Err(RecordError::at(line, "this comment is never closed")),
            Token::Time(time) => self.builder.notes().time = Some(time),
            Token::Open if self.builder.keep_as_comment("(") => self.unplayed_depth += 1,
            Token::Close if self.unplayed_depth > 0 => {
                self.unplayed_depth -= usize::from(self.builder.keep_as_comment(")"))
            }
            Token::Open => {
                let parent = self.builder.previous().filter(|_| self.preface.is_none());
                let parent = parent
                    .ok_or_else(|| RecordError::at(line, "this variation follows no move"))?;
                self.outer.push((line, self.builder.here()));
                self.builder.go_to(parent);
                self.preface = Some(String::new());
            }
            Token::Close => {
                let (_, node) = self
                    .outer
                    .pop()
                    .ok_or_else(|| RecordError::at(line, "`)` closes no variation"))?;
                self.builder.go_to(node);
                if let Some(text) = self.preface.take().filter(|text| !text.is_empty()) {
                    self.builder.comment(&text);
                }
            }
            Token::Word(word) => match GameResult::parse(word) {
                Some(result) => {
                    if self.outer.is_empty()
                        && said.is_some_and(|said| said != result && said != GameResult::Open)
                    {
                        let message = format!(
                            "the result `{word}` differs from the Result tag, which is kept"
                        );
                        self.warnings.push(RecordError::at(line, message));
                    }
                    self.builder.stated = true;
                    self.result(result, said);
                }
                None => self.word(line, word, rest)?,
            },
        }
        Ok(())
    }

    fn result(&mut self, result: GameResult, said: Option<GameResult>) {
        if result != GameResult::Open && self.preface.is_none() {
            if said == Some(GameResult::Open) && self.outer.is_empty() {
                self.builder.forget_header(headers::RESULT);
            }
            let cause = self
                .builder
                .ending()
                .map_or(Cause::Unstated, |ending| ending.cause.clone());
            self.builder.end(Ending { cause, result });
        }
    }

    fn comment(&mut self, text: &str) {
        if let Some(preface) = &mut self.preface {
            return append_line(preface, text);
        }
        let elapsed = text.split_once(ELAPSED).and_then(|(before, rest)| {
            let (time, after) = rest.split_once(']')?;
            Some((
                clock::parse(time)?,
                format!("{} {}", before.trim_ascii(), after.trim_ascii()),
            ))
        });
        match elapsed {
            Some((time, rest)) => {
                self.builder.notes().time = Some(time);
                if rest != " " {
                    self.builder.comment(rest.trim_ascii());
                }
            }
            None => self.builder.comment(text),
        }
    }

    fn word<'a>(
        &mut self,
        line: usize,
        word: &str,
        rest: &impl Rest<'a>,
    ) -> Result<(), RecordError> {
        if let Some(glyph) = syntax::glyph(word) {
            self.builder.notes().glyphs.push(glyph);
            return Ok(());
        }
        if word.starts_with('[') {
            return Err(RecordError::at(
                line,
                format!(
                    "{} begins a faulty tag; one looks like [Event \"Final\"]",
                    quote(word)
                ),
            ));
        }
        if let Some(number) = word
            .strip_prefix("Variation:")
            .and_then(|number| number.parse().ok())
        {
            return self.builder.branch(line, number);
        }
        if !word.bytes().any(|byte| byte.is_ascii_digit()) && self.remark(word) {
            return Ok(());
        }
        let text = word.trim_end_matches('.');
        let bare = self.builder.position().without_glyph(text);
        if syntax::is_pass(bare) {
            self.builder.pass(line, bare)?;
        } else if let Some(dialect) = self.dialect {
            self.move_in(dialect, line, bare, rest)?;
        } else {
            self.builder
                .read(line, if word.ends_with("e.p.") { word } else { bare })?;
        }
        let notes = self.builder.notes();
        notes.glyphs.extend(syntax::glyph(&text[bare.len()..]));
        notes.preface = self.preface.take().unwrap_or_default();
        Ok(())
    }

    fn move_in<'a>(
        &mut self,
        dialect: &Dialect,
        line: usize,
        text: &str,
        rest: &impl Rest<'a>,
    ) -> Result<(), RecordError> {
        let position = self.builder.position();
        let found = position.read_in(dialect, text).map(|mut moves| {
            if moves.len() > 1 {
                let later = dialect::later_words(rest.clone());
                moves = dialect::likeliest(position, dialect, moves, later);
            }
            if let [first, second, ..] = moves[..] {
                let [first, second] = [first, second].map(|mv| position.coordinates(mv));
                let message = format!(
                    "{} may be {first} or {second}, and no later move tells; it is read as the first",
                    quote(text)
                );
                self.warnings.push(RecordError::at(line, message));
            }
            moves[0]
        });
        self.builder.accept(line, text, found)
    }

    /// Takes a word of the kind that people put among the moves: `mate`, `Black resigns`.
    fn remark(&mut self, word: &str) -> bool {
        let word = word.to_lowercase();
        let word = if word == "e.p." {
            &word
        } else {
            word.trim_end_matches(['.', '!'])
        };
        let turn = self.builder.turn();
        let shogi = self.builder.position().prefers_sfen();
        match word {
            // In a PSN this is a line of its own, with its own time.
            _ if REMARKS.contains(&word) && !(self.psn && word == "mate") => {}
            "sente" => self.subject = Some(Side::First),
            "gote" => self.subject = Some(Side::Second),
            "white" | "black" => {
                self.subject = Some(if (word == "black") == shogi {
                    Side::First
                } else {
                    Side::Second
                })
            }
            "wins" if self.subject.is_some() => {
                self.result(GameResult::Win(self.subject.unwrap_or(turn)), None)
            }
            _ => {
                let turn = self.subject.take().unwrap_or(turn);
                let Some(ending) = Ending::read(Vocabulary::Psn, word, turn) else {
                    return false;
                };
                // Shogidokoro has one word for an impasse and for a declaration that wins.
                let declared = (ending.cause == Cause::Impasse)
                    .then(|| Game::new(self.builder.position().clone()).declaration());
                self.builder
                    .end(declared.flatten().map_or(ending, Ending::from));
            }
        }
        true
    }
}
