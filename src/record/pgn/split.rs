//! Where one game of a PGN or PSN ends and the next begins.

use super::syntax::{Token, Tokens, is_move_like, is_open_tag, take_tag};
use crate::record::ending::GameResult;
use crate::record::input::Cut;

/// Whether a line opens a game, with a tag or with a move.
pub(in crate::record) fn announces(line: &str) -> bool {
    if take_tag(&mut { line }).is_some() {
        return line.contains(['"', '“', '”']) || line.starts_with("[Event ");
    }
    // A lone bracket may open a list of JKF games.
    if line.len() > 1 && line.starts_with('[') && is_open_tag(line) {
        return true;
    }
    // After a move number, a faulty first move must not make the line pass for a title.
    let numbered = line
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .starts_with(['.', '…']);
    let words = Tokens::new(line, 0).filter_map(|(_, token)| {
        if let Token::Word(word) = token {
            Some(word)
        } else {
            None
        }
    });
    // Nor may words before the first move, or the game would begin at its second line.
    let labelled = line.split_once(" 1.").is_some_and(|(_, rest)| {
        matches!(Tokens::new(rest, 0).next(), Some((_, Token::Word(word))) if is_move_like(word))
    });
    !line.starts_with(['%', '#', '\'', '*', '&', ';'])
        && (words.take(if numbered { 2 } else { 1 }).any(is_move_like)
            || labelled && line.is_ascii())
}

/// Whether text begins with a move whose number is not 1.
fn counts_on(text: &str) -> bool {
    let text = text.trim_start();
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let first = Tokens::new(text, 0).next();
    !matches!(&text[..digits], "" | "1")
        && matches!(first, Some((_, Token::Word(word))) if is_move_like(word))
        && text[digits..].starts_with('.')
}

#[derive(Default)]
pub(in crate::record) struct Splitter {
    /// The first tag's name: a game with no moves ends where it comes again.
    first_tag: Option<String>,
    /// The lines so far of a tag that spans several.
    open_tag: Option<String>,
    in_moves: bool,
    in_comment: bool,
    after_blank: bool,
    depth: usize,
    has_result: bool,
}

impl Splitter {
    pub fn feed(&mut self, line: &str) -> Cut {
        let after_blank = std::mem::replace(&mut self.after_blank, line.trim_ascii().is_empty());
        let mut rest = line;
        if self.in_comment {
            // A brace that was never closed must not swallow the games that follow.
            if after_blank
                && take_tag(&mut { line })
                    .is_some_and(|(key, _)| self.first_tag.as_deref() == Some(key))
            {
                return Cut::At(0);
            }
            let Some((_, after)) = line.split_once('}') else {
                return Cut::None;
            };
            (self.in_comment, rest) = (false, after);
        } else if line.starts_with('%') {
            return Cut::None;
        } else if let Some(begun) = self.open_tag.take() {
            let joined = format!("{begun}\n{line}");
            let mut after = joined.as_str();
            if let Some((key, _)) = take_tag(&mut after) {
                self.first_tag.get_or_insert_with(|| key.into());
                rest = &line[line.len().saturating_sub(after.len())..];
            } else if is_open_tag(&joined) {
                self.open_tag = Some(joined);
                return Cut::None;
            }
        }
        let mut tokens = Tokens::new(rest, 0);
        loop {
            let unread = tokens.rest();
            let here = Cut::At(line.len() - unread.len());
            // Moves that count on after a result are this game's fault, and not another game.
            self.has_result = self.has_result && !counts_on(tokens.rest());
            let Some((_, token)) = tokens.next() else {
                return Cut::None;
            };
            match token {
                Token::Comment(_) => {}
                Token::Unclosed => self.in_comment = true,
                _ if self.has_result
                    && !matches!(token, Token::Word(word) if word.starts_with("Variation:")) =>
                {
                    return here;
                }
                Token::Tag(..) if self.first_tag.is_none() && self.in_moves => return Cut::Title,
                Token::Tag(key, _) if self.in_moves || self.first_tag.as_deref() == Some(key) => {
                    return here;
                }
                Token::Tag(key, _) => drop(self.first_tag.get_or_insert_with(|| key.into())),
                Token::Open => self.depth += 1,
                Token::Close => self.depth = self.depth.saturating_sub(1),
                Token::Time(_) => {}
                // A faulty tag is the reader's to report. The tags after it are still this game's.
                Token::Word(word) if word.starts_with('[') => {
                    let tag = Some(unread.trim_start()).filter(|tag| is_open_tag(tag));
                    self.open_tag = tag.filter(|_| !self.in_moves).map(String::from);
                    return Cut::None;
                }
                Token::Word(word) => {
                    self.in_moves = true;
                    self.has_result = self.depth == 0 && GameResult::parse(word).is_some();
                }
            }
        }
    }
}
