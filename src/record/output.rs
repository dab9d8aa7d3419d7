//! What every writer shares: the text so far, and what the format could not hold.

use super::ending::Ending;
use super::headers::{self, Headers, Naming};
use super::model::Record;
use super::tree::{Node, Notes, Step};

/// What a writer has produced so far.
#[derive(Default)]
pub(super) struct Output {
    pub text: String,
    pub losses: Vec<String>,
}

/// Something that a step may carry.
#[derive(Clone, Copy)]
pub(super) enum Extra {
    Comments,
    Glyphs,
    Bookmarks,
    Times,
    Fractions,
    Variations,
}

impl Output {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref();
        self.text.push('\n');
    }

    pub fn lose(&mut self, what: &str) {
        if !self.losses.iter().any(|known| known == what) {
            self.losses.push(what.into());
        }
    }

    /// Reports those of `extras` that the record has.
    pub fn lacks(&mut self, record: &Record, extras: &[Extra]) {
        for extra in extras {
            let (what, test): (_, fn(&Node, &Notes) -> bool) = match extra {
                Extra::Comments => ("comments", |_, notes| notes.lines().next().is_some()),
                Extra::Glyphs => ("annotation marks", |_, notes| !notes.glyphs.is_empty()),
                Extra::Bookmarks => ("bookmarks", |_, notes| !notes.bookmarks.is_empty()),
                Extra::Times => ("times", |_, notes| notes.time.is_some()),
                Extra::Fractions => ("fractions of a second", |_, notes| {
                    notes.time.is_some_and(|time| time.subsec_nanos() > 0)
                }),
                Extra::Variations => ("variations", |node, _| node.alternative.is_some()),
            };
            if record
                .tree
                .nodes()
                .iter()
                .any(|node| test(node, &node.notes))
            {
                self.lose(what);
            }
        }
    }

    /// A header's value, for a format that gives it one line.
    pub fn one_line(&mut self, value: &str) -> String {
        if value.contains(['\n', '\r']) {
            self.lose("line breaks in headers");
        }
        value.replace("\r\n", " ").replace(['\n', '\r'], " ")
    }
}

impl Record {
    /// The headers to write. They include the start's ply and the ending wherever a reader would otherwise
    /// take them to be `implied_ply` and `implied`.
    pub(super) fn headers_for(
        &self,
        naming: Naming,
        implied_ply: u32,
        implied: &Ending,
    ) -> Headers {
        let mut headers = Headers::from(self.headers.clone()).translate(naming);
        if self.start.ply() != implied_ply {
            headers.push(headers::START_PLY, self.start.ply().to_string());
        }
        if naming != Naming::Pgn {
            self.describe_strike(&mut headers);
        }
        let ending = self.ending().unwrap_or(&Ending::NONE);
        if ending.result != implied.result {
            headers.push(headers::RESULT, ending.result.text());
        }
        if ending.cause != implied.cause && headers.get(headers::TERMINATION).is_none() {
            headers.push(headers::TERMINATION, ending.cause.name());
        }
        headers
    }

    /// Adds the header for what a diagram leaves out of the start.
    pub(super) fn describe_strike(&self, headers: &mut Headers) {
        let board = &self.start.variant().definition().board;
        if let Some(square) = self.start.setup().strike {
            headers.push(headers::START_STRIKE, board.usi_name(square));
        }
    }

    /// What a reader makes of the main line's ending, given how `reread` passes any ending through a format.
    /// Variations have no headers to correct theirs, so any that changes is reported.
    pub(super) fn implied_ending(
        &self,
        output: &mut Output,
        reread: impl Fn(&Ending, crate::definition::Side) -> Ending,
    ) -> Ending {
        let (main, mut implied) = (self.tree.main_line().last(), None);
        for id in self.tree.ids() {
            if let Step::End(ending) = &self.tree[id].step {
                let read = reread(ending, self.turn_at(id));
                if Some(id) == main {
                    implied = Some(self.judge(read));
                } else if read != *ending {
                    output.lose("how variations end");
                }
            }
        }
        (implied.or_else(|| self.unspoken_ending())).unwrap_or(Ending::NONE)
    }
}
