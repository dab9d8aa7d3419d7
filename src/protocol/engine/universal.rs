//! UCI and USI, which differ only in spelling.

use std::io;
use std::time::Duration;

use super::NAME;
use super::options::SPINS;
use super::problem::Problem;
use super::session::{Event, Session, may_declare};
use crate::definition::Side;
use crate::position::{Game, Position};
use crate::protocol::Dialect;
use crate::protocol::clock::MAX_TIME;
use crate::protocol::dialect::option_key;
use crate::protocol::lines::{excerpt, skip_unknown, split_keyword, split_word};
use crate::search::{Analysis, Clock, Limits, Line, Score, Signals};

/// Stands for the arguments of a line that was not read.
const TOO_LONG: &str = "…";
const COMMANDS: &str = "uci usi debug isready setoption register ucinewgame usinewgame position go \
                        stop ponderhit gameover quit";

pub(super) fn converse(session: Session<'_>) -> io::Result<()> {
    let declares = session.dialect == Dialect::Usi;
    let mut talk = Universal {
        session,
        declares,
        go: Go::default(),
        withheld: None,
        problem: None,
    };
    talk.introduce()?;
    loop {
        match talk.session.next() {
            Event::Command(line) => match skip_unknown(&line, is_command) {
                Some(known) if split_word(known).0 == "quit" => return talk.stop(),
                Some(known) => talk.hear(known.to_owned())?,
                None if line.is_empty() => {}
                None => talk.refuse(split_word(&line).0)?,
            },
            // It may have been a position, so the old one must go.
            Event::TooLong => talk.hear(format!("position {TOO_LONG}"))?,
            Event::Closed if !talk.is_busy() => return Ok(()),
            Event::Closed => {}
            Event::Progress(analysis) => talk.report(&analysis)?,
            Event::Finished(analysis) => talk.conclude(&analysis)?,
        }
        // A script's last search may finish, unless only a command could end it.
        if talk.session.is_abandoned() && talk.is_busy() && talk.go.is_endless() {
            talk.stop()?;
        }
    }
}

fn is_command(word: &str) -> bool {
    COMMANDS.split(' ').any(|command| command == word)
}

struct Universal<'a> {
    session: Session<'a>,
    /// Whether the GUI understands `bestmove win`.
    declares: bool,
    go: Go,
    /// The answer of an infinite or pondering search that ended before it was told to.
    withheld: Option<String>,
    /// What `go mate` is solving.
    problem: Option<Problem>,
}

/// How the current search is to end, beside its limits.
#[derive(Default)]
struct Go {
    limited: bool,
    infinite: bool,
    ponder: bool,
    /// At a mate within so many plies.
    mate: Option<i32>,
}

impl Go {
    fn is_endless(&self) -> bool {
        self.infinite || self.ponder || !self.limited
    }
}

impl Universal<'_> {
    fn is_usi(&self) -> bool {
        self.session.dialect == Dialect::Usi
    }

    fn is_busy(&self) -> bool {
        self.session.is_searching() || self.withheld.is_some()
    }

    fn introduce(&mut self) -> io::Result<()> {
        let usi = self.is_usi();
        let (prefix, file) = if usi {
            ("USI_", "filename")
        } else {
            ("", "string")
        };
        let greeting = self.session.dialect.greeting();
        let mut lines = vec![
            format!("id name {NAME}"),
            "id author the Komadai authors".to_owned(),
        ];
        for spin in SPINS {
            let name = match spin.name {
                "Hash" => format!("{prefix}Hash"),
                name if usi => name.replace(' ', ""),
                name => name.to_owned(),
            };
            let (default, min, max) = (spin.default, spin.min, spin.max);
            lines.push(format!(
                "option name {name} type spin default {default} min {min} max {max}"
            ));
        }
        let current = self.session.variant.as_ref().map(|variant| variant.id());
        lines.extend([
            format!("option name {prefix}Ponder type check default false"),
            format!("option name Declare type check default {usi}"),
            format!(
                "option name {}_Variant type combo default {} var {}",
                greeting.to_uppercase(),
                current.unwrap_or(self.session.dialect.home_variant()),
                self.session.variant_names().join(" var "),
            ),
            format!("option name VariantFile type {file} default <empty>"),
            format!("option name EvalFile type {file} default <empty>"),
            format!("{greeting}ok"),
        ]);
        self.session.say(lines.join("\n"))
    }

    /// Answers a command now, or after the search if it would disturb that.
    fn hear(&mut self, line: String) -> io::Result<()> {
        let (command, arguments) = split_word(&line);
        if self.is_busy() {
            match command {
                "debug" | "register" => return Ok(()),
                "isready" => return self.session.say("readyok"),
                // With commands waiting, these are meant for a search that has yet to start.
                "stop" | "gameover" | "ponderhit" if self.session.has_deferred() => {
                    self.session.defer(line);
                    return self.stop();
                }
                "stop" | "gameover" => return self.stop(),
                "ponderhit" => return self.ponder_hit(),
                "setoption" if self.withheld.is_none() => {
                    self.session.defer(line);
                    return Ok(());
                }
                _ if self.go.is_endless() => {
                    self.session.defer(line);
                    return self.stop();
                }
                _ => {
                    self.session.defer_with_the_rest(line);
                    return Ok(());
                }
            }
        }
        match command {
            "debug" | "stop" | "gameover" | "ponderhit" | "register" => Ok(()),
            "uci" | "usi" if command == self.session.dialect.greeting() => self.introduce(),
            "isready" => {
                self.session.prepare()?;
                self.session.say("readyok")
            }
            "ucinewgame" | "usinewgame" => self.session.new_game(),
            "setoption" => self.set_option(arguments),
            "position" => self.set_position(arguments),
            "go" => self.go(arguments),
            _ => self.refuse(command),
        }
    }

    fn refuse(&mut self, command: &str) -> io::Result<()> {
        self.session
            .complain(&format!("unknown command `{}`", excerpt(command)))
    }

    fn set_position(&mut self, arguments: &str) -> io::Result<()> {
        let session = &mut self.session;
        session.game = match &session.variant {
            _ if arguments == TOO_LONG => Err("a line is longer than 1 MiB".to_owned()),
            Ok(variant) => session.dialect.read_game(variant, arguments),
            Err(fault) => Err(fault.clone()),
        };
        session
            .game
            .as_ref()
            .err()
            .cloned()
            .map_or(Ok(()), |fault| self.session.complain(&fault))
    }

    fn set_option(&mut self, arguments: &str) -> io::Result<()> {
        let (name, value) = split_keyword(arguments, "value");
        let (name, value) = (split_word(name).1, value.unwrap_or_default());
        let outcome = match option_key(name).as_str() {
            // The GUI starts each pondering search itself.
            "ponder" => Ok(()),
            "declare" => (value
                .to_lowercase()
                .parse()
                .map(|declares| self.declares = declares))
            .map_err(|_| "Declare is true or false".to_owned()),
            "variant" => {
                self.session.choose(value);
                self.session.variant.clone().map(drop)
            }
            "evalfile" => self.session.choose_network(value),
            "variantfile" => {
                self.session.choose_file(value);
                self.session.variant.clone().map(drop)
            }
            _ => self.session.options.set(name, value),
        };
        outcome.or_else(|fault| self.session.complain(&fault))
    }

    fn go(&mut self, arguments: &str) -> io::Result<()> {
        if self.is_usi() && split_word(arguments).0 == "mate" {
            self.problem = Problem::start(&mut self.session, split_word(arguments).1)?;
            self.go = Go {
                limited: self.problem.as_ref().is_some_and(|problem| problem.limited),
                ..Go::default()
            };
            return Ok(());
        }
        let (go, limits) = match &self.session.game {
            Ok(game) => read_go(self.session.dialect, game.position(), arguments),
            Err(fault) => (Go::default(), Err(format!("nothing to search: {fault}"))),
        };
        self.go = go;
        match (limits, self.session.game.clone()) {
            (Ok(_), Ok(game)) if self.declares && may_declare(&game) => self.answer("win"),
            (Ok(limits), Ok(game)) => {
                let signals = if self.go.ponder {
                    Signals::pondering()
                } else {
                    Signals::default()
                };
                self.session.start(game, limits, signals)
            }
            (Err(fault), _) | (_, Err(fault)) => {
                self.session.complain(&fault)?;
                self.answer(self.no_move())
            }
        }
    }

    fn no_move(&self) -> &'static str {
        if self.is_usi() { "resign" } else { "(none)" }
    }

    fn stop(&mut self) -> io::Result<()> {
        self.go = Go::default();
        match self.session.abort() {
            Some(analysis) => self.conclude(&analysis),
            None => self.release(),
        }
    }

    fn ponder_hit(&mut self) -> io::Result<()> {
        self.go.ponder = false;
        self.session
            .signals()
            .inspect(|signals| signals.ponder_hit());
        self.release()
    }

    fn release(&mut self) -> io::Result<()> {
        self.withheld
            .take()
            .map_or(Ok(()), |answer| self.answer(&answer))
    }

    fn answer(&mut self, answer: &str) -> io::Result<()> {
        if self.go.infinite || self.go.ponder {
            self.withheld = Some(answer.to_owned());
            // Only a command can release it, and waiting ones were sent first.
            return if self.session.has_deferred() {
                self.stop()
            } else {
                Ok(())
            };
        }
        self.session.say(format!("bestmove {answer}"))
    }

    fn conclude(&mut self, analysis: &Analysis) -> io::Result<()> {
        if let Some(problem) = self.problem.take() {
            return problem.answer(&mut self.session);
        }
        // An unfinished iteration may have changed the best move since the last report.
        self.report(analysis)?;
        let lost = |game: &Game| {
            game.outcome()
                .is_some_and(|end| end.winner() == Some(!game.position().turn()))
        };
        let moves = match (&self.session.game, analysis.lines.first()) {
            (Ok(game), Some(Line { moves, .. })) if !lost(game) => self
                .session
                .dialect
                .write_moves(game.position(), &moves[..moves.len().min(2)]),
            _ => Vec::new(),
        };
        if moves.is_empty() {
            self.answer(self.no_move())
        } else {
            self.answer(&moves.join(" ponder "))
        }
    }

    fn report(&mut self, analysis: &Analysis) -> io::Result<()> {
        let (Ok(game), Some(best)) = (&self.session.game, analysis.lines.first()) else {
            return Ok(());
        };
        if let (Some(most), Score::Mate(plies)) = (self.go.mate, best.score)
            && (1..=most).contains(&plies)
        {
            self.session.signals().inspect(|signals| signals.stop());
        }
        let dialect = self.session.dialect;
        let (depth, nodes, time) = (analysis.depth, analysis.nodes, analysis.elapsed.as_millis());
        let speed = u128::from(nodes) * 1_000_000 / analysis.elapsed.as_micros().max(1);
        let lines = analysis.lines.iter().zip(1..).map(|(line, rank)| {
            format!(
                "info depth {depth} multipv {rank} score {} nodes {nodes} nps {speed} time {time} pv {}",
                dialect.write_score(line.score),
                dialect.write_moves(game.position(), &line.moves).join(" "),
            )
        });
        let text = lines.collect::<Vec<_>>().join("\n");
        self.session.say(text)
    }
}

/// Reads the arguments of `go`.
fn read_go(dialect: Dialect, position: &Position, text: &str) -> (Go, Result<Limits, String>) {
    const KEYWORDS: &str = "searchmoves ponder infinite wtime btime winc binc byoyomi movestogo \
                            depth nodes mate movetime";
    let is_keyword = |word: &str| KEYWORDS.split(' ').any(|keyword| keyword == word);
    // The first player is White in UCI and Black in USI.
    let ours = if (position.turn() == Side::First) == (dialect == Dialect::Uci) {
        'w'
    } else {
        'b'
    };
    let (mut go, mut limits, mut fault) = (Go::default(), Limits::default(), None);
    let (mut clock, mut timed) = (Clock::default(), false);
    let mut words = text.split_whitespace().peekable();
    while let Some(word) = words.next() {
        match word {
            "ponder" => go.ponder = true,
            "infinite" => go.infinite = true,
            "searchmoves" => {
                while let Some(text) = words.next_if(|word| !is_keyword(word)) {
                    match dialect.read_move(position, text) {
                        Some(mv) => limits.only.push(mv),
                        None => fault = Some(format!("`{}` is illegal", excerpt(text))),
                    }
                }
            }
            _ if is_keyword(word) => {
                // GUIs send negative times to an engine that has overstepped.
                let Some(number) = words.next().and_then(|text| text.parse::<i128>().ok()) else {
                    fault = Some(format!("`{word}` needs a whole number"));
                    continue;
                };
                let number = number.clamp(0, u64::MAX.into()) as u64;
                let time = Duration::from_millis(number).min(MAX_TIME);
                match (word, word.strip_prefix(ours)) {
                    ("depth", _) => limits.depth = Some(number.clamp(1, 255) as _),
                    ("nodes", _) => limits.nodes = Some(number.max(1)),
                    ("movetime", _) => limits.time = Some(time),
                    ("mate", _) => go.mate = Some(2 * number.min(1000) as i32 - 1),
                    ("movestogo", _) if number > 0 => {
                        clock.moves_to_go = Some(number.min(999) as _)
                    }
                    ("byoyomi", _) => (clock.byoyomi, timed) = (time, true),
                    (_, Some("time")) => (clock.remaining, timed) = (time, true),
                    (_, Some("inc")) => (clock.increment, timed) = (time, true),
                    _ => {}
                }
            }
            // Both protocols say to skip unknown words.
            _ => {}
        }
    }
    if dialect == Dialect::Usi {
        // USI's time leaves out the increment for the coming move.
        clock.remaining += clock.increment;
    }
    limits.clock = timed.then_some(clock);
    go.limited = timed || limits.depth.is_some() || limits.nodes.is_some() || limits.time.is_some();
    (go, fault.map_or(Ok(limits), Err))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn each_side_reads_its_own_clock() {
        let shogi = Variant::load("shogi").unwrap();
        let (even, handicap) = (Position::start(&shogi), "4k4/9/9/9/9/9/9/4R4/3K5 w - 1");
        let handicap = Position::parse(&shogi, handicap).unwrap();
        let cases = [
            (Dialect::Usi, &even, [1010, 10]),
            (Dialect::Usi, &handicap, [2020, 20]),
            (Dialect::Uci, &even, [2000, 20]),
            (Dialect::Uci, &handicap, [1000, 10]),
        ];
        for (dialect, position, expected) in cases {
            let text = "btime 1000 wtime 2000 binc 10 winc 20 byoyomi 5";
            let clock = read_go(dialect, position, text).1.unwrap().clock.unwrap();
            assert_eq!(
                [clock.remaining.as_millis(), clock.increment.as_millis()],
                expected
            );
            assert_eq!(clock.byoyomi.as_millis(), 5);
        }
    }
}
