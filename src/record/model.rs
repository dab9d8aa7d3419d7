//! [`Record`]: a game as files keep it.

use super::ending::{Cause, Ending, GameResult};
use super::headers;
use super::tree::{NodeId, Notes, Step, Tree};
use crate::definition::{Destination, Setup, Side};
use crate::notation::Gesture;
use crate::position::{Game, Move, Position};

/// A recorded game: headers, a start position, a tree of moves with comments and times, and the ending.
///
/// Headers go by PGN's names in every format, so `White` is whoever has the first player's pieces: sente,
/// in shogi.
///
/// ```
/// use komadai::{Format, Record};
///
/// let mut record = Record::read("▲７六歩 △３四歩 ▲２二角成".as_bytes())?;
/// assert_eq!(record.game().moves().len(), 3);
/// record.set_header("White", "Amano");
/// let csa = record.write(Format::Csa)?;
/// assert!(String::from_utf8_lossy(csa.bytes()).contains("N+Amano\n"));
/// # Ok::<(), komadai::RecordError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) headers: Vec<(String, String)>,
    pub(super) start: Position,
    pub(super) tree: Tree,
}

impl Record {
    /// The record of a game, with its outcome if the rules have ended it.
    pub fn new(game: &Game) -> Record {
        let mut record = Record {
            headers: Vec::new(),
            start: game.start().clone(),
            tree: Tree::new(),
        };
        record.add_line(NodeId::ROOT, game.start(), game.moves());
        if let Some(outcome) = game.outcome() {
            record.set_ending(outcome.into());
        }
        record
    }

    fn add_line(&mut self, mut parent: NodeId, position: &Position, moves: &[Move]) {
        let mut position = position.clone();
        for &mv in moves {
            parent = self
                .tree
                .add(parent, Step::Play(Gesture::of(&position, mv)));
            position.play_unchecked(mv);
        }
    }

    /// A header such as `Event`, `Date`, `White` or `Black`.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.as_str())
    }

    /// Every header with its value, in the order of the file.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.headers
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Sets a header. The variant, the start and the result are not headers: each format writes its own.
    pub fn set_header(&mut self, name: &str, value: impl Into<String>) {
        match self.headers.iter_mut().find(|(key, _)| key == name) {
            Some((_, old)) => *old = value.into(),
            None => self.headers.push((name.into(), value.into())),
        }
    }

    /// The main line. It stops before a foul, and begins afresh after a null move.
    pub fn game(&self) -> Game {
        self.game_at(usize::MAX)
    }

    /// The recorded result: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result(&self) -> &'static str {
        self.ending()
            .map_or(GameResult::Open, |ending| ending.result)
            .text()
    }

    /// The main line's moves, fouls and null moves.
    pub(crate) fn plies(&self) -> impl Iterator<Item = &Step> {
        self.tree
            .main_line()
            .map(|id| &self.tree[id].step)
            .filter(|step| step.is_ply())
    }

    /// [`Record::game`], as far as a ply.
    pub(crate) fn game_at(&self, ply: usize) -> Game {
        let mut game = Game::new(self.start.clone());
        self.plies()
            .take(ply)
            .for_each(|step| step.advance(&mut game));
        game
    }

    /// The position after a ply. After a foul it may be illegal, and is fit only to be shown.
    pub(crate) fn position_at(&self, ply: usize) -> Position {
        let mut position = self.start.clone();
        for step in self.plies().take(ply) {
            match step {
                Step::Play(foul) if step.is_foul() => {
                    return Position::unchecked(position.variant(), &after_foul(&position, foul));
                }
                _ => step.apply(&mut position),
            }
        }
        position
    }

    /// How the main line ends.
    pub(crate) fn ending(&self) -> Option<&Ending> {
        match &self.tree[self.tree.main_line().last()?].step {
            Step::End(ending) => Some(ending),
            _ => None,
        }
    }

    pub(crate) fn set_ending(&mut self, ending: Ending) {
        self.end_line(self.tree.main_line().last().unwrap_or(NodeId::ROOT), ending);
    }

    /// Lets the rules end a record that gives no ending.
    pub(crate) fn adopt_outcome(&mut self) {
        if self.ending().is_none()
            && let Some(outcome) = self.game().outcome()
        {
            self.set_ending(outcome.into());
        }
    }

    /// What the rules make of a word that ends the main line.
    pub(super) fn judge(&self, word: Ending) -> Ending {
        match self.plies().last() {
            Some(last) if last.is_foul() => word,
            _ => word.under_rules(|| self.game()),
        }
    }

    /// The ending of a Japanese record whose moves no word follows. Such formats have no word for
    /// some endings, such as the check that wins.
    pub(super) fn unspoken_ending(&self) -> Option<Ending> {
        self.plies().next()?;
        self.game().outcome().map(Ending::from)
    }

    /// Sets the ending of the line whose last node is `last`.
    pub(super) fn end_line(&mut self, last: NodeId, ending: Ending) {
        match &mut self.tree[last].step {
            Step::End(old) => *old = ending,
            _ => drop(self.tree.add(last, Step::End(ending))),
        }
    }

    /// Lets `annotate` change the notes of each ply of the main line, counted from 0.
    pub(crate) fn annotate(&mut self, mut annotate: impl FnMut(usize, &mut Notes)) {
        let plies: Vec<NodeId> = self
            .tree
            .main_line()
            .filter(|&id| self.tree[id].step.is_ply())
            .collect();
        for (ply, id) in plies.into_iter().enumerate() {
            annotate(ply, &mut self.tree[id].notes);
        }
    }

    /// Adds legal moves from `position`, which the main line reaches after `ply` plies, unless a line
    /// there begins with the same move.
    pub(crate) fn add_variation(&mut self, ply: usize, position: &Position, moves: &[Move]) {
        let Some(played) = self.tree.main_line().nth(ply) else {
            return;
        };
        let same = |id: NodeId| matches!(self.tree[id].step, Step::Play(g) if g.legal == moves.first().copied());
        if !self.tree.alternatives(played).chain([played]).any(same) {
            self.add_line(self.tree[played].parent, position, moves);
        }
    }

    /// This record with `game` as its main line. The lines that the game leaves stay as variations.
    pub(crate) fn following(&self, game: &Game) -> Record {
        if game.start().setup() != self.start.setup() {
            return Record {
                headers: self.headers.clone(),
                ..Record::new(game)
            };
        }
        let (mut record, mut position, mut at) = (self.clone(), self.start.clone(), NodeId::ROOT);
        for &mv in game.moves() {
            at = record
                .tree
                .lead_with(at, Step::Play(Gesture::of(&position, mv)));
            position.play_unchecked(mv);
        }
        if record.tree[at].next.is_some() {
            let interruption = Ending {
                cause: Cause::Interruption,
                result: GameResult::Open,
            };
            record.tree.lead_with(at, Step::End(interruption));
        }
        if let Some(outcome) = game.outcome() {
            record.set_ending(outcome.into());
        }
        record
            .headers
            .retain(|(key, _)| key != headers::TERMINATION);
        record
    }

    /// The side whose turn a step takes.
    pub(super) fn turn_at(&self, id: NodeId) -> Side {
        if self.tree[id].depth % 2 == 1 {
            self.start.turn()
        } else {
            !self.start.turn()
        }
    }
}

impl Step {
    /// Plays the step in a game, which has to begin afresh after a null move.
    pub(crate) fn advance(&self, game: &mut Game) {
        match self {
            Step::Play(Gesture {
                legal: Some(mv), ..
            }) => {
                game.play(*mv)
                    .expect("a move is checked before it joins a tree");
            }
            Step::Pass => {
                let mut position = game.position().clone();
                self.apply(&mut position);
                *game = Game::new(position);
            }
            _ => {}
        }
    }
}

fn after_foul(position: &Position, foul: &Gesture) -> Setup {
    let (definition, us) = (position.variant().definition(), position.turn());
    let base = |kind: crate::definition::Kind| definition.kinds[kind.index()].base.unwrap_or(kind);
    let mut setup = position.setup();
    if let Some(from) = foul.from {
        setup.cells[from.index()] = None;
    } else {
        let hand = &mut setup.hands[us];
        let find = |wanted| hand.iter().position(|&kind| kind == wanted);
        if let Some(index) = find(foul.landed).or_else(|| find(base(foul.landed))) {
            hand.remove(index);
        }
    }
    let victim = setup.cells[foul.to.index()].replace(foul.landed.of(us));
    if let Some(victim) = victim.filter(|&victim| !definition.rules(victim).royal) {
        let rules = &definition.sides[us];
        let kind = if rules.demote {
            base(victim.kind())
        } else {
            victim.kind()
        };
        match rules.captures {
            Destination::Hand => setup.hands[us].push(kind),
            Destination::Prison => setup.prisons[us].push(kind),
            Destination::Nowhere => {}
        }
        setup.hands[us].sort();
        setup.prisons[us].sort();
    }
    Setup {
        turn: !us,
        ply: setup.ply.saturating_add(1),
        en_passant: None,
        ..setup
    }
}
