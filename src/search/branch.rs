//! Principal variation search: the loop over a node's moves, and how deep each is followed.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::node::{Prospect, Query};
use super::picker::Picker;
use super::score::{INFINITE, is_decisive};
use super::table::{Bound, Entry};
use super::worker::{Node, Worker};
use crate::position::Move;
use crate::variant::Bits;

/// Reductions are reckoned in this many parts of a ply.
const PLY: i32 = 256;
/// A quiet move is futile if the position is so far below alpha, and so much more for each ply.
const FUTILITY: (i32, i32) = (140, 130);
/// What a quiet move may lose by the square of the depth, and a noisy one by the depth.
const LOSS_ALLOWED: (i32, i32) = (12, 110);
/// No more quiet moves are tried after so many moves, and so many more by the square of the depth.
const LATE_MOVES: (i32, i32) = (9, 2);
/// The reduction of any late move, and what the logarithms of its number and of the depth add.
const LATENESS: (i32, i32) = (200, 54);
/// So much history takes one part of a ply off a reduction.
const HISTORY_PER_PART: i32 = 28;
const SINGULAR_DEPTH: i32 = 5;

/// Sixteen times the base-two logarithm, taken as straight between powers of two.
const fn log(number: i32) -> i32 {
    let whole = number.ilog2();
    whole as i32 * 16 + ((number << 4) >> whole) - 16
}

/// One move of a node.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub noisy: bool,
    pub history: i32,
}

impl Candidate {
    /// The root is a principal node, and the moves that it reduces are the last that the search can play.
    pub fn root_reduction(&self, depth: i32) -> i32 {
        self.lateness(depth) - PLY - PLY * i32::from(self.noisy) - self.history / HISTORY_PER_PART
    }

    /// The usual reduction for a move so late in the order.
    pub fn lateness(&self, depth: i32) -> i32 {
        LATENESS.0 + log(depth) * log(self.number) * LATENESS.1 / 256
    }
}

impl<B: Bits> Worker<'_, B> {
    pub fn branch(&mut self, node: &Node<B>, mut query: Query, prospect: &Prospect) -> i32 {
        let (board, ply, contexts) = (node.board, node.ply, self.contexts(node.ply));
        let hint = prospect.known.and_then(|entry| entry.best);
        let mut picker = self.picker(ply, hint);
        let mut entry = Entry {
            best: None,
            score: -INFINITE,
            eval: prospect.raw_eval,
            depth: query.depth,
            bound: Bound::Upper,
            principal: prospect.principal,
        };
        let mut failed = SmallVec::<[Move; 32]>::new();
        let mut number = 0;
        while entry.bound != Bound::Lower
            && !self.stopped
            && let Some(mv) = self.pick(&mut picker, node)
        {
            if Some(mv) == query.without {
                continue;
            }
            let noisy = self.is_noisy(board, mv);
            let history = if noisy {
                self.history.noisy(mv, board.victim(mv))
            } else {
                self.history.quiet(contexts, mv)
            };
            let safe_to_skip = entry.score > 0 || !is_decisive(entry.score);
            if safe_to_skip && self.policy.declines_for_nothing(self.tables, mv) {
                continue;
            }
            number += 1;
            let candidate = Candidate {
                mv,
                number,
                noisy,
                history,
            };
            if safe_to_skip && self.is_hopeless(node, query, prospect, candidate, &mut picker) {
                continue;
            }
            let extension = match prospect
                .known
                .filter(|_| Some(mv) == hint)
                .map(|known| self.singularity(node, query, known))
            {
                Some(ControlFlow::Break(score)) => {
                    self.put_back(picker);
                    return score;
                }
                Some(ControlFlow::Continue(plies)) => plies,
                None => 0,
            };
            let reduction =
                self.reduction(node, query, prospect, candidate, picker.is_at_bad_moves());
            let score = self.try_move(
                node,
                Query {
                    depth: query.depth + extension,
                    ..query
                },
                candidate,
                reduction,
            );
            entry.score = entry.score.max(score);
            if score > query.alpha {
                if query.is_principal() {
                    self.extend_line(ply, mv);
                }
                (entry.best, entry.bound) = (
                    Some(mv),
                    if score >= query.beta {
                        Bound::Lower
                    } else {
                        Bound::Exact
                    },
                );
                query.alpha = score;
            } else if failed.len() < failed.inline_size() {
                failed.push(mv);
            }
        }
        self.put_back(picker);
        if self.stopped {
            return 0;
        }
        if number == 0 {
            return if query.without.is_some() {
                query.alpha
            } else {
                self.score_without_moves(node)
            };
        }
        self.learn(node, prospect, &entry, &failed);
        if query.without.is_none() {
            self.shared.table.store(board.state.key(), ply, entry);
        }
        entry.score
    }

    /// Searches a move: all but the first with a null window and perhaps less deep, and again if it surprises.
    pub fn try_move(
        &mut self,
        node: &Node<B>,
        query: Query,
        candidate: Candidate,
        reduction: i32,
    ) -> i32 {
        let (Query { alpha, beta, .. }, depth) = (query, query.depth - 1);
        self.descend(node, Some(candidate.mv), |worker, next| {
            if candidate.number == 1 {
                let cut = !query.is_principal() && !query.cut;
                return worker.search(
                    next,
                    Query {
                        cut,
                        ..Query::window(-beta, -alpha, depth)
                    },
                );
            }
            let plies = (reduction - PLY * i32::from(next.threats.in_check())) / PLY;
            let reduced = (depth - plies.max(0)).max(1).min(depth);
            let mut reply = worker.search(
                next,
                Query::test(-alpha, reduced, reduced < depth || !query.cut),
            );
            if -reply > alpha && reduced < depth {
                reply = worker.search(next, Query::test(-alpha, depth, !query.cut));
            }
            if -reply > alpha && query.is_principal() {
                reply = worker.search(next, Query::window(-beta, -alpha, depth));
            }
            reply
        })
    }

    /// Whether a move is so unlikely to matter that it is not searched. It may close the picker to quiet moves.
    fn is_hopeless(
        &self,
        node: &Node<B>,
        query: Query,
        prospect: &Prospect,
        candidate: Candidate,
        picker: &mut Picker,
    ) -> bool {
        let (Candidate { mv, history, .. }, board, depth) = (candidate, node.board, query.depth);
        if candidate.number
            >= (LATE_MOVES.0 + LATE_MOVES.1 * depth * depth) / (2 - i32::from(prospect.improving))
        {
            picker.skip_quiet = true;
        }
        if candidate.noisy || board.checks_directly(self.tables, mv) {
            let surely_wins = candidate.noisy && !picker.is_at_bad_moves();
            return !surely_wins && !self.wins(board, mv, -LOSS_ALLOWED.1 * depth);
        }
        let likely_depth = (depth - candidate.lateness(depth) / PLY + history / 6_000).max(0);
        let futile = prospect
            .eval
            .is_some_and(|eval| eval + FUTILITY.0 + FUTILITY.1 * likely_depth <= query.alpha);
        (futile && likely_depth < 9)
            || (history < -2_500 * depth)
            || (!self.wins(board, mv, -LOSS_ALLOWED.0 * likely_depth * likely_depth))
    }

    /// How much deeper the table's move deserves to go. Breaks with a score if other moves fail high too.
    fn singularity(&mut self, node: &Node<B>, query: Query, known: Entry) -> ControlFlow<i32, i32> {
        let trusted =
            known.depth >= query.depth - 3 && matches!(known.bound, Bound::Lower | Bound::Exact);
        if query.depth < SINGULAR_DEPTH
            || !trusted
            || is_decisive(known.score)
            || node.ply > 2 * self.depth as usize
        {
            return ControlFlow::Continue(0);
        }
        let bar = known.score - 2 * query.depth;
        let others = self.search(
            node,
            Query {
                without: known.best,
                ..Query::test(bar, (query.depth - 1) / 2, query.cut)
            },
        );
        if others < bar {
            ControlFlow::Continue(1 + i32::from(!query.is_principal() && others < bar - 60))
        } else if bar >= query.beta {
            ControlFlow::Break(bar)
        } else {
            ControlFlow::Continue(-i32::from(known.score >= query.beta || query.cut))
        }
    }

    fn reduction(
        &self,
        node: &Node<B>,
        query: Query,
        prospect: &Prospect,
        candidate: Candidate,
        loses: bool,
    ) -> i32 {
        if query.depth < 2 {
            return 0;
        }
        let (board, mv) = (node.board, candidate.mv);
        let near_king = mv.is_drop()
            && board
                .king(!board.turn())
                .is_some_and(|king| self.derived.distance(king, mv.to()) <= 2);
        candidate.lateness(query.depth) - candidate.history / HISTORY_PER_PART
            + PLY * i32::from(query.cut)
            + PLY / 2 * i32::from(!prospect.improving)
            - PLY * i32::from(prospect.principal)
            - PLY * i32::from(candidate.noisy && !loses)
            - PLY * i32::from(near_king)
    }

    /// Credits the move that was best and blames those tried before it, and notes how far the evaluation was off.
    fn learn(&mut self, node: &Node<B>, prospect: &Prospect, entry: &Entry, failed: &[Move]) {
        let (board, ply, contexts) = (node.board, node.ply, self.contexts(node.ply));
        let bonus = (180 * entry.depth - 80).min(1_700);
        let quiet_best = entry.best.filter(|&mv| !self.is_noisy(board, mv));
        if let Some(best) = entry.best {
            for (mv, bonus) in failed.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
                if self.is_noisy(board, mv) {
                    self.history.reward_noisy(mv, board.victim(mv), bonus);
                } else if quiet_best.is_some() {
                    self.history.reward_quiet(contexts, mv, bonus);
                }
            }
            self.frames[ply].killer = quiet_best.or(self.frames[ply].killer);
        }
        if let Some(eval) = prospect.eval
            && entry.best == quiet_best
            && entry.settles(eval)
            && !is_decisive(entry.score)
        {
            self.history.correct(board, entry.score - eval, entry.depth);
        }
    }
}
