//! What is wrong with a record, and where.

use std::ops::Range;

/// What the user could tell the reader. A message names the command line's option for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advice {
    Variant,
    Encoding,
    /// The site, which decides what a handicap's name means.
    HandicapSite,
    /// The site, which decides what a move's spelling means.
    SpellingSite,
}

/// Why a game cannot be read, or cannot be written in some format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct RecordError {
    pub(super) line: Option<usize>,
    pub(super) message: String,
    /// Each with its bytes in the message.
    pub(super) advice: Vec<(Advice, Range<usize>)>,
}

impl RecordError {
    pub(super) fn new(message: impl ToString) -> RecordError {
        RecordError {
            line: None,
            message: message.to_string(),
            advice: Vec::new(),
        }
    }

    pub(super) fn at(line: usize, message: impl ToString) -> RecordError {
        RecordError {
            line: Some(line),
            message: message.to_string(),
            advice: Vec::new(),
        }
    }

    /// Adds advice, in the words for the command line.
    pub(super) fn advising(mut self, advice: Advice, words: &str) -> RecordError {
        let start = self.message.len();
        self.message.extend(["; ", words]);
        self.advice.push((advice, start..self.message.len()));
        self
    }

    pub(crate) fn advice(&self) -> impl Iterator<Item = Advice> {
        self.advice.iter().map(|&(advice, _)| advice)
    }

    /// The fault alone, for where there is no command line.
    pub(crate) fn without_advice(&self) -> RecordError {
        let mut fault = self.clone();
        while let Some((_, bytes)) = fault.advice.pop() {
            fault.message.replace_range(bytes, "");
        }
        fault
    }

    /// The line of the input, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the line.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// Input as it is quoted in a message: short, and with nothing that a terminal would obey.
pub(super) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text
        .trim()
        .chars()
        .filter(|c| !c.is_control())
        .take(LONGEST)
        .collect();
    format!(
        "`{shown}{}`",
        if text.trim().chars().nth(LONGEST).is_some() {
            "…"
        } else {
            ""
        }
    )
}
