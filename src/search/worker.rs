//! One thread's state during a search.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::history::{Context, Features, History, Slots};
use super::knowledge::{Evaluator, Knowledge};
use super::level::{Handicap, OVERLOOKED};
use super::parameters::Parameters;
use super::path::Path;
use super::policy::Policy;
use super::ranked::Ranked;
use super::score::{MAX_EVAL, MAX_PLY};
use super::table::Table;
use super::timer::Timer;
use crate::eval::{Derived, Memory, Threats};
use crate::position::{Board, CheckInfo, Move, Retrace, Visits};
use crate::variant::{Bitboard, Tables};

/// How many nodes pass between looks at the clock.
const POLL: u64 = 128;
/// So many moves may be listed between looks: on a large board with full hands, one node has more.
const POLL_MOVES: usize = 4_096;
/// What the first iteration may spend whatever the node limit, so that every move gets a look.
const FIRST_PLY_NODES: u64 = 10_000;

/// What all threads of one search share.
pub(super) struct Shared<'a> {
    pub table: &'a Table,
    pub timer: Timer<'a>,
    pub handicap: Handicap,
    pub node_limit: u64,
    /// In place of the game's own.
    #[cfg(feature = "tuning")]
    pub parameters: Option<Parameters>,
    /// The nodes of the helper threads.
    pub helper_nodes: AtomicU64,
    pub finished: AtomicBool,
}

/// A position in the tree.
pub(super) struct Node<'a, B> {
    pub board: &'a Board<B>,
    pub check_info: CheckInfo<B>,
    pub ply: usize,
}

/// What is kept for one ply of the line being searched.
#[derive(Default)]
pub(super) struct Frame {
    /// The move being searched; `None` for a pass.
    pub played: Option<Move>,
    /// Its entries in the history, if it is a quiet move before the horizon.
    pub slots: Option<Slots>,
    /// How many of the parent's moves were refuted here.
    pub cutoffs: u8,
    /// `None` in check.
    pub eval: Option<i32>,
    /// The quiet move that last refuted a sibling.
    pub killer: Option<Move>,
    /// The best line from here.
    pub line: Vec<Move>,
}

/// A position whose result is known.
pub(super) struct Proof {
    pub key: u64,
    /// For the side to move.
    pub wins: bool,
    pub line: Vec<Move>,
}

pub(super) struct Worker<'a, B> {
    pub tables: &'a Tables<B>,
    pub derived: &'a Derived<B>,
    pub policy: &'a Policy,
    memory: Memory<B>,
    evaluator: Evaluator<'a>,
    pub shared: &'a Shared<'a>,
    pub history: &'a mut History,
    pub is_helper: bool,
    pub path: Path,
    pub frames: Vec<Frame>,
    pub proofs: Vec<Proof>,
    pub generated: Vec<Move>,
    /// Spare lists for move pickers.
    pub lists: Vec<(Vec<Ranked>, Vec<Move>)>,
    pub nodes: u64,
    /// The moves listed since the clock was last read for them.
    listed: usize,
    /// The deepest finished iteration.
    pub depth: i32,
    pub stopped: bool,
}

impl<'a, B: Bitboard> Worker<'a, B> {
    pub fn new(
        tables: &'a Tables<B>,
        knowledge: &'a Knowledge<B>,
        shared: &'a Shared<'a>,
        history: &'a mut History,
        visits: &Visits,
    ) -> Self {
        Worker {
            tables,
            derived: &knowledge.derived,
            policy: &knowledge.policy,
            memory: Memory::default(),
            evaluator: knowledge.evaluator(),
            shared,
            history,
            is_helper: false,
            path: Path::new(visits),
            frames: std::iter::repeat_with(Frame::default)
                .take(MAX_PLY + 2)
                .collect(),
            proofs: Vec::new(),
            generated: Vec::new(),
            lists: Vec::new(),
            nodes: 0,
            listed: 0,
            depth: 0,
            stopped: false,
        }
    }

    #[inline(always)]
    pub fn parameters(&self) -> &'a Parameters {
        #[cfg(feature = "tuning")]
        if let Some(parameters) = &self.shared.parameters {
            return parameters;
        }
        &self.policy.parameters
    }

    /// Extensions end at twice the depth, or a run of checks would never do so.
    #[inline]
    pub fn may_extend(&self, node: &Node<B>) -> bool {
        node.ply < 2 * self.depth as usize
    }

    pub fn total_nodes(&self) -> u64 {
        self.nodes + self.shared.helper_nodes.load(Relaxed)
    }

    /// Makes a move, or passes, and lets `search` score the position for the other side.
    #[inline(always)]
    pub fn descend(
        &mut self,
        node: &Node<B>,
        mv: Option<Move>,
        search: impl FnOnce(&mut Self, &Node<B>) -> i32,
    ) -> i32 {
        let handicap = &self.shared.handicap;
        if mv.is_some_and(|mv| handicap.overlooks(mv, || self.earlier(node.ply, 1)))
            && !node.check_info.in_check()
        {
            return self.overlook(node);
        }
        let mut board = *node.board;
        let check_info = self.enter(&mut board, mv);
        self.frames[node.ply].played = mv;
        let next = &Node {
            board: &board,
            check_info,
            ply: node.ply + 1,
        };
        let mut score = search(self, next);
        self.frames[node.ply].slots = None;
        if !self.proofs.is_empty() {
            score = self.with_proofs(next, score);
        }
        self.path.pop();
        -score
    }

    #[cold]
    fn overlook(&mut self, node: &Node<B>) -> i32 {
        self.frames[node.ply + 1].line.clear();
        (self.evaluate(node.board) - OVERLOOKED).max(-MAX_EVAL)
    }

    #[inline(never)]
    fn enter(&mut self, board: &mut Board<B>, mv: Option<Move>) -> CheckInfo<B> {
        let retrace = mv
            .filter(|_| self.tables.bans_chases)
            .and_then(|mv| Retrace::of(&board.state, mv));
        match mv {
            Some(mv) => board.play(self.tables, mv),
            None => board.pass(),
        }
        self.shared
            .table
            .prefetch(self.tables.cpu, board.state.key());
        self.count_node();
        debug_assert!(!self.nodes.is_multiple_of(POLL) || board.keys_are_right());
        let check_info = board.check_info(self.tables);
        let in_check = check_info.in_check();
        let forced = mv.map_or(in_check, |mv| board.was_forcing(self.tables, mv, in_check));
        self.path.push(board.state.key(), forced, mv.is_none());
        if let Some(step) = retrace {
            self.path.visits.note(step);
        }
        check_info
    }

    fn count_node(&mut self) {
        // A search that is unwinding may still make a move, but learns nothing from it.
        if self.stopped {
            return;
        }
        self.nodes += 1;
        let grace = if self.depth == 0 { FIRST_PLY_NODES } else { 0 };
        if !self.is_helper && self.total_nodes() >= self.shared.node_limit.max(grace) {
            self.stopped = true;
        }
        if self.nodes.is_multiple_of(POLL) {
            if self.is_helper {
                self.shared.helper_nodes.fetch_add(POLL, Relaxed);
            }
            self.poll();
        }
    }

    /// Counts the moves in `generated` as work done.
    #[inline]
    pub fn count_listed(&mut self) {
        self.listed += self.generated.len();
        if self.listed >= POLL_MOVES {
            self.poll();
        }
    }

    fn poll(&mut self) {
        self.listed = 0;
        self.stopped |= if self.is_helper {
            self.shared.finished.load(Relaxed)
        } else {
            self.shared.timer.must_stop()
        };
    }

    pub fn evaluate(&mut self, board: &Board<B>) -> i32 {
        self.evaluator
            .evaluate(self.tables, self.derived, board, &mut self.memory)
    }

    /// An evaluation, with what the search has learnt of its errors.
    #[inline]
    pub fn corrected(&self, node: &Node<B>, eval: i32) -> i32 {
        (eval + self.history.correction(self.features(node))).clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline(always)]
    pub fn features(&self, node: &Node<B>) -> Features {
        let last = self.earlier(node.ply, 1);
        Features::of(node.board, last, self.policy.holds_pieces)
    }

    /// The move made so many plies before a node; `None` for a pass, or before the root.
    #[inline]
    pub fn earlier(&self, ply: usize, plies: usize) -> Option<Move> {
        self.frames[ply.checked_sub(plies)?].played
    }

    pub fn context(&mut self, node: &Node<B>) -> Context<B> {
        let threats = self
            .derived
            .threats(self.tables, node.board, &mut self.memory);
        self.context_with(node, threats)
    }

    #[inline]
    pub fn context_with(&self, node: &Node<B>, threats: Threats<B>) -> Context<B> {
        let earlier = [1, 2].map(|plies| self.earlier(node.ply, plies));
        Context::new(earlier, threats, node.check_info.in_check())
    }

    /// Makes `mv` and the next ply's line this ply's line.
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        let (upper, lower) = self.frames.split_at_mut(ply + 1);
        let line = &mut upper[ply].line;
        line.clear();
        line.push(mv);
        line.extend_from_slice(&lower[0].line);
    }
}
