//! What every reader shares: it hands over moves and notes in file order, and gets a checked [`Record`].

use std::collections::BTreeMap;

use super::ending::{Cause, Ending, GameResult};
use super::error::{Advice, RecordError, quote};
use super::headers::{self, Headers};
use super::limits::MAX_PLIES;
use super::model::Record;
use super::tree::{NodeId, Notes, Step, Tree, append_line};
use crate::definition::{Setup, Side, Square};
use crate::notation::{Gesture, MoveError};
use crate::position::{Move, Position};
use crate::variant::Variant;

/// Positions are kept at this interval, so that going back to any node replays few moves.
const CHECKPOINT: u32 = 32;

/// With the moves that follow, still a move number that a FEN or an SFEN may have.
const MAX_START_PLY: u32 = 999_000_000;

/// What comments say when a game ends on a foul.
const FOUL_WORDS: [&str; 6] = ["反則", "二歩", "王手放置", "打ち歩詰", "illegal", "foul"];

#[derive(Clone)]
pub(super) struct Builder {
    record: Record,
    at: NodeId,
    position: Position,
    checkpoints: BTreeMap<usize, Position>,
    /// The node most recently read at each depth.
    latest: Vec<NodeId>,
    plies: usize,
    /// Illegal moves. Each is an error unless its line turns out to end on it as a foul.
    illegal: Vec<(NodeId, RecordError)>,
    /// The last node of the main line so far.
    main: NodeId,
    /// What a variation says from its first faulty move on. Programs do write such lines, and one is not
    /// worth the game, so it becomes a comment.
    unplayed: Option<Notes>,
    warnings: Vec<RecordError>,
    /// Whether the result is given as such, and not by a word that the rules must interpret.
    pub stated: bool,
    /// Another cause that a fault in the moves may have.
    pub doubt: Option<String>,
}

/// How far a format's result can vouch for a foul.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum IllegalMoves {
    /// A foul loses at once, so whoever moved last and lost has fouled.
    Lose,
    /// An illegal move is taken back, so it is a slip of the pen unless the record says otherwise.
    AreMistakes,
}

impl Builder {
    /// `line` is where the start position stands.
    pub fn new(
        variant: &Variant,
        mut setup: Setup,
        mut headers: Headers,
        line: usize,
    ) -> Result<Builder, RecordError> {
        if let Some(ply) = headers
            .take(headers::START_PLY)
            .and_then(|ply| ply.parse().ok())
        {
            setup.ply = ply;
        }
        setup.ply = setup.ply.min(MAX_START_PLY);
        if let Some(text) = headers.take(headers::START_STRIKE) {
            let unknown = || RecordError::at(line, format!("{} is no square", quote(&text)));
            setup.strike = Some(
                variant
                    .definition()
                    .board
                    .parse_usi(&text)
                    .ok_or_else(unknown)?,
            );
        }
        if let Some((message, help)) = setup.flaw(variant.definition()) {
            return Err(RecordError::at(line, format!("{message}; {help}")));
        }
        let start =
            Position::from_setup(variant, &setup).map_err(|error| RecordError::at(line, error))?;
        Ok(Builder {
            position: start.clone(),
            checkpoints: BTreeMap::from([(0, start.clone())]),
            record: Record {
                headers: headers.into_vec(),
                start,
                tree: Tree::new(),
            },
            at: NodeId::ROOT,
            latest: vec![NodeId::ROOT],
            plies: 0,
            illegal: Vec::new(),
            main: NodeId::ROOT,
            unplayed: None,
            warnings: Vec::new(),
            stated: false,
            doubt: None,
        })
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The node last added or gone back to.
    pub fn here(&self) -> NodeId {
        self.at
    }

    /// The node before [`Builder::here`], unless that is the start.
    pub fn previous(&self) -> Option<NodeId> {
        (self.at != NodeId::ROOT).then(|| self.record.tree[self.at].parent)
    }

    /// The last node of this line that is not its ending.
    fn last_ply(&self) -> NodeId {
        let node = &self.record.tree[self.at];
        if matches!(node.step, Step::End(_)) {
            node.parent
        } else {
            self.at
        }
    }

    /// How many plies lead here.
    pub fn depth(&self) -> usize {
        self.record.tree[self.last_ply()].depth as usize
    }

    /// The side to move, which after a foul is the offender's opponent.
    pub fn turn(&self) -> Side {
        !self.record.turn_at(self.last_ply())
    }

    /// Whether the last move of this line is illegal.
    pub fn has_fouled(&self) -> bool {
        self.record.tree[self.last_ply()].step.is_foul()
    }

    pub fn last_square(&self) -> Option<Square> {
        self.record.tree[self.last_ply()].step.square()
    }

    pub fn ending(&self) -> Option<&Ending> {
        match &self.record.tree[self.at].step {
            Step::End(ending) => Some(ending),
            _ => None,
        }
    }

    pub fn notes(&mut self) -> &mut Notes {
        self.unplayed
            .as_mut()
            .unwrap_or(&mut self.record.tree[self.at].notes)
    }

    /// Keeps text with the remains of a faulty variation, if that is what is being read.
    pub fn keep_as_comment(&mut self, text: &str) -> bool {
        let Some(Notes { comment, .. }) = &mut self.unplayed else {
            return false;
        };
        *comment += if comment.is_empty() { "" } else { " " };
        *comment += text;
        true
    }

    fn leave_line(&mut self) {
        if let Some(unplayed) = self.unplayed.take() {
            let text = unplayed.lines().collect::<Vec<_>>().join(" ");
            self.comment(&format!("({text})"));
        }
    }

    pub fn comment(&mut self, line: &str) {
        append_line(&mut self.notes().comment, line);
    }

    pub fn header(&mut self, key: &str, value: &str) {
        let mut headers = Headers::from(std::mem::take(&mut self.record.headers));
        headers.add(key, value);
        self.record.headers = headers.into_vec();
    }

    pub fn forget_header(&mut self, key: &str) {
        self.record
            .headers
            .retain(|(name, _)| !name.eq_ignore_ascii_case(key));
    }

    /// Reads a move in any notation and plays it.
    pub fn read(&mut self, line: usize, text: &str) -> Result<(), RecordError> {
        let found = self.position.read_move(text, self.last_square());
        self.accept(line, text, found)
    }

    /// Plays what `text` was found to mean.
    pub fn accept(
        &mut self,
        line: usize,
        text: &str,
        mut found: Result<Move, MoveError>,
    ) -> Result<(), RecordError> {
        if self.keep_as_comment(text) {
            return Ok(());
        }
        let in_variation = self.at != self.main;
        if let Err(error) = &mut found
            && in_variation
            && !self.position.prefers_sfen()
        {
            error.foul = None;
        }
        match self.play(line, found) {
            Err(fault) if in_variation && self.plies <= MAX_PLIES => {
                let message = format!(
                    "{}; the rest of this variation is kept as a comment",
                    fault.message
                );
                self.warnings.push(RecordError { message, ..fault });
                self.unplayed = Some(Notes {
                    comment: text.into(),
                    ..Notes::default()
                });
                Ok(())
            }
            other => other,
        }
    }

    pub fn play(&mut self, line: usize, found: Result<Move, MoveError>) -> Result<(), RecordError> {
        self.check_open(line)?;
        let error = match found {
            Ok(mv) => {
                self.push(Step::Play(Gesture::of(&self.position, mv)));
                return Ok(());
            }
            Err(error) => error,
        };
        let mut fault = RecordError::at(line, &error);
        if let Some(doubt) = &self.doubt {
            fault = fault.advising(Advice::HandicapSite, doubt);
        }
        self.push(Step::Play(error.foul.ok_or_else(|| fault.clone())?));
        self.illegal.push((self.at, fault));
        Ok(())
    }

    pub fn pass(&mut self, line: usize, text: &str) -> Result<(), RecordError> {
        if self.keep_as_comment(text) {
            return Ok(());
        }
        self.check_open(line)?;
        if let Some(pass) = self.position.legal_pass() {
            self.push(Step::Play(Gesture::of(&self.position, pass)));
            return Ok(());
        }
        if self.position.in_check() {
            return Err(RecordError::at(
                line,
                MoveError::illegal(text, "you cannot pass in check"),
            ));
        }
        self.push(Step::Pass);
        Ok(())
    }

    /// Fails if no move may follow here.
    fn check_open(&mut self, line: usize) -> Result<(), RecordError> {
        self.plies += 1;
        if self.plies > MAX_PLIES {
            return Err(RecordError::at(
                line,
                "one game may have at most 100,000 plies",
            ));
        }
        let last = self.last_ply();
        if self.has_fouled()
            && let Some((_, fault)) = self.illegal.iter().rfind(|(id, _)| *id == last)
        {
            return Err(fault.clone());
        }
        match self.ending() {
            Some(ending) if ending.result != GameResult::Open => {
                Err(RecordError::at(line, "a move follows the end of the game"))
            }
            _ => Ok(()),
        }
    }

    fn push(&mut self, step: Step) {
        step.apply(&mut self.position);
        if self.ending().is_some() {
            // The game was adjourned, and resumes.
            self.record.tree[self.at].step = step;
        } else {
            let extends_main = self.at == self.main;
            self.at = self.record.tree.add(self.at, step);
            self.main = if extends_main { self.at } else { self.main };
        }
        let depth = self.record.tree[self.at].depth;
        match self.latest.get_mut(depth as usize) {
            Some(slot) => *slot = self.at,
            None => self.latest.push(self.at),
        }
        if depth.is_multiple_of(CHECKPOINT) && self.ending().is_none() {
            self.checkpoints
                .insert(self.at.index(), self.position.clone());
        }
    }

    /// Ends this line, or corrects its ending.
    pub fn end(&mut self, ending: Ending) {
        if self.unplayed.is_none() {
            self.push(Step::End(ending));
        }
    }

    /// Goes to an earlier node, so that what follows continues from it.
    pub fn go_to(&mut self, target: NodeId) {
        self.leave_line();
        let tree = &self.record.tree;
        let (mut path, mut id) = (Vec::new(), target);
        while !self.checkpoints.contains_key(&id.index()) {
            path.push(id);
            id = tree[id].parent;
        }
        self.position = self.checkpoints[&id.index()].clone();
        path.iter()
            .rev()
            .for_each(|&id| tree[id].step.apply(&mut self.position));
        self.at = target;
    }

    /// Begins a variation that replaces ply `number` of the most recently read line that has one.
    pub fn branch(&mut self, line: usize, number: usize) -> Result<(), RecordError> {
        if number > self.depth() + 1 && self.keep_as_comment(&format!("/ {number}.")) {
            return Ok(());
        }
        let tree = &self.record.tree;
        let parent = match self.latest.get(number) {
            Some(&id) => (number > 0).then(|| tree[id].parent),
            None => self
                .latest
                .get(number - 1)
                .copied()
                .filter(|&id| !matches!(tree[id].step, Step::End(_))),
        };
        let missing = || RecordError::at(line, format!("no move {number} precedes this variation"));
        self.go_to(parent.ok_or_else(missing)?);
        Ok(())
    }

    /// [`Builder::finish`] for the Japanese formats.
    pub fn finish_by_words(self, warnings: &mut Vec<RecordError>) -> Result<Record, RecordError> {
        let result = self
            .record
            .header(headers::RESULT)
            .and_then(GameResult::parse);
        let mut record = self.finish(IllegalMoves::Lose, warnings)?;
        if result.is_none()
            && record.ending().is_none()
            && let Some(ending) = record.unspoken_ending()
        {
            record.set_ending(ending);
        }
        Ok(record)
    }

    pub fn finish(
        mut self,
        illegal_moves: IllegalMoves,
        warnings: &mut Vec<RecordError>,
    ) -> Result<Record, RecordError> {
        self.leave_line();
        warnings.append(&mut self.warnings);
        for notes in self.record.tree.notes_mut() {
            for text in [&mut notes.preface, &mut notes.comment] {
                if text.trim_ascii().len() < text.len() {
                    *text = text.trim_ascii().into();
                }
            }
        }
        self.apply_headers();
        for (id, fault) in std::mem::take(&mut self.illegal) {
            let tree = &self.record.tree;
            let (last, result) = (
                tree[id].next.unwrap_or(id),
                GameResult::Win(!self.record.turn_at(id)),
            );
            let ending = if let Step::End(ending) = &tree[last].step {
                ending
            } else {
                &Ending::NONE
            };
            let texts = [
                &tree[id].notes.comment,
                &tree[last].notes.comment,
                ending.cause.name(),
            ];
            let said = texts
                .map(str::to_lowercase)
                .iter()
                .any(|text| FOUL_WORDS.iter().any(|word| text.contains(word)));
            let in_variation = id != self.main && last != self.main;
            if !(in_variation
                || said
                || ending.cause == Cause::Foul
                || illegal_moves == IllegalMoves::Lose && ending.result == result)
            {
                return Err(fault);
            }
            let stated = self.record.header(headers::TERMINATION).map(Cause::named);
            if !in_variation && stated != Some(Cause::Foul) {
                self.forget_header(headers::TERMINATION);
            }
            self.record.end_line(
                last,
                Ending {
                    cause: Cause::Foul,
                    result,
                },
            );
            let message = format!("{}; it is kept as a foul", fault.message);
            warnings.push(RecordError { message, ..fault });
        }
        Ok(self.record)
    }

    /// `Result` and `Termination` overrule what the last word of the main line implied.
    fn apply_headers(&mut self) {
        let mut headers = Headers::from(std::mem::take(&mut self.record.headers));
        let mut ending = self.record.ending().cloned().unwrap_or(Ending::NONE);
        if !self.stated {
            ending = self.record.judge(ending);
        }
        if let Some(result) = headers.get(headers::RESULT).and_then(GameResult::parse) {
            headers.take(headers::RESULT);
            ending.result = result;
        }
        let words = headers.get(headers::TERMINATION);
        if let Some(words) = words {
            ending.cause = Cause::named(words);
            // Another spelling of a known cause stays as it was written.
            if ending.cause.name() == words {
                headers.take(headers::TERMINATION);
            }
        }
        headers.unwrap_names();
        headers.adopt_day();
        self.record.headers = headers.into_vec();
        let last = self.record.tree.main_line().last().unwrap_or(NodeId::ROOT);
        if ending.cause == Cause::Unstated && ending.result != GameResult::Open {
            if self.at != last {
                self.go_to(last);
            }
            if ending.result == GameResult::Win(!self.position.turn()) && self.position.is_mated() {
                ending.cause = Cause::Mate;
            }
        }
        if ending != Ending::NONE {
            self.record.end_line(last, ending);
        }
    }
}
