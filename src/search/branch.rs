//! Principal variation search: the loop over a node's moves, and how deep each is followed.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::history::{Context, Slots};
use super::node::{NodeInfo, Query};
use super::parameters::Parameters;
use super::picker::Picker;
use super::score::{INFINITE, is_decisive};
use super::table::{Bound, Entry};
use super::worker::{Node, Worker};
use crate::position::{Board, Move};
use crate::variant::Bitboard;

/// Reductions are reckoned in this many parts of a ply.
const PLY: i32 = 256;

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
    /// A quiet move's entries in the history.
    pub slots: Option<Slots>,
    pub history: i32,
}

impl Candidate {
    pub fn noisy(&self) -> bool {
        self.slots.is_none()
    }

    /// The root is a principal node, and the moves that it reduces are the last that the search can play.
    pub fn root_reduction(&self, parameters: &Parameters, depth: i32) -> i32 {
        self.late_move_reduction(parameters, depth)
            - parameters.reduction_principal
            - parameters.reduction_noisy * i32::from(self.noisy())
            - self.history / parameters.reduction_history_divisor
    }

    /// The usual reduction for a move so late in the order.
    pub fn late_move_reduction(&self, parameters: &Parameters, depth: i32) -> i32 {
        parameters.reduction_base
            + log(depth) * log(self.number) * parameters.reduction_factor / 256
    }
}

impl<B: Bitboard> Worker<'_, B> {
    #[inline(always)]
    pub fn candidate(
        &self,
        board: &Board<B>,
        context: &Context<B>,
        mv: Move,
        number: i32,
    ) -> Candidate {
        let slots =
            (!self.is_noisy(board, mv)).then(|| self.history.slots(self.tables, context, mv));
        let history = match slots {
            Some(slots) => self.history.quiet(slots),
            None => self.history.noisy(mv, board.victim(self.tables, mv)),
        };
        Candidate {
            mv,
            number,
            slots,
            history,
        }
    }

    pub fn branch(&mut self, node: &Node<B>, mut query: Query, info: &NodeInfo) -> i32 {
        let (board, ply, context) = (node.board, node.ply, &self.context(node));
        let table_move = info.table_entry.and_then(|entry| entry.best);
        let mut picker = self.picker(table_move);
        let mut entry = Entry {
            best: None,
            score: -INFINITE,
            eval: info.raw_eval,
            depth: query.depth,
            bound: Bound::Upper,
            principal: info.principal,
        };
        let mut failed = SmallVec::<[Move; 32]>::new();
        let mut number = 0;
        while entry.bound != Bound::Lower
            && !self.stopped
            && let Some(mv) = self.pick(&mut picker, node, Some(context))
        {
            if Some(mv) == query.excluded {
                continue;
            }
            let safe_to_skip = entry.score > 0 || !is_decisive(entry.score);
            if safe_to_skip && self.policy.declines_for_nothing(self.tables, mv) {
                continue;
            }
            number += 1;
            let candidate = self.candidate(board, context, mv, number);
            if safe_to_skip && self.prunes_move(node, query, info, candidate, &mut picker) {
                continue;
            }
            // Singular extension
            let extension = match info
                .table_entry
                .filter(|_| Some(mv) == table_move)
                .map(|table_entry| self.singular_extension(node, query, table_entry))
            {
                Some(ControlFlow::Break(score)) => {
                    self.put_back(picker);
                    return score;
                }
                Some(ControlFlow::Continue(plies)) => plies,
                None => 0,
            };
            let extension = match extension {
                0 => self.check_extension(node, mv),
                plies => plies,
            };
            let reduction = self.reduction(node, query, info, candidate, picker.is_at_bad_moves());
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
        // Mate or stalemate
        if number == 0 {
            return if query.excluded.is_some() {
                query.alpha
            } else {
                self.score_without_moves(node)
            };
        }
        debug_assert!(entry.score.abs() < INFINITE);
        self.update_histories(node, context, info, &entry, &failed);
        if query.excluded.is_none() {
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
        self.frames[node.ply].slots = candidate.slots;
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
            // Late move reduction, with a null window
            let relief =
                worker.parameters().reduction_check * i32::from(next.check_info.in_check());
            let plies = (reduction - relief) / PLY;
            let reduced = (depth - plies.max(0)).max(1).min(depth);
            let mut reply = worker.search(
                next,
                Query::test(-alpha, reduced, reduced < depth || !query.cut),
            );
            // Re-search at full depth, then with the full window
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
    fn prunes_move(
        &self,
        node: &Node<B>,
        query: Query,
        info: &NodeInfo,
        candidate: Candidate,
        picker: &mut Picker,
    ) -> bool {
        let (Candidate { mv, history, .. }, board, depth) = (candidate, node.board, query.depth);
        let parameters = self.parameters();
        // Late move pruning
        if candidate.number
            >= (parameters.late_move_base + parameters.late_move_factor * depth * depth)
                / (2 - i32::from(info.improving))
        {
            picker.skip_quiet = true;
        }
        // SEE pruning of captures, promotions and checks
        if candidate.noisy() || board.checks_directly(self.tables, mv) {
            let surely_wins = candidate.noisy() && !picker.is_at_bad_moves();
            let margin = match candidate.noisy() {
                true => parameters.noisy_see_margin,
                false => parameters.check_see_margin,
            };
            return !surely_wins && !self.see(board, mv, -margin * depth);
        }
        // Futility, history and SEE pruning of quiet moves
        let likely_depth = (depth - candidate.late_move_reduction(parameters, depth) / PLY
            + history / parameters.history_per_ply)
            .max(0);
        let futile = info.eval.is_some_and(|eval| {
            eval + parameters.futility_base + parameters.futility_margin * likely_depth
                <= query.alpha
        });
        (futile && likely_depth < parameters.futility_depth)
            || (history < -parameters.history_pruning_margin * depth)
            || (!self.see(
                board,
                mv,
                -parameters.quiet_see_margin * likely_depth * likely_depth,
            ))
    }

    /// How much deeper the table's move deserves to go. Breaks with a score if other moves fail high too.
    fn singular_extension(
        &mut self,
        node: &Node<B>,
        query: Query,
        table_entry: Entry,
    ) -> ControlFlow<i32, i32> {
        let parameters = self.parameters();
        let trusted = table_entry.depth >= query.depth - 3
            && matches!(table_entry.bound, Bound::Lower | Bound::Exact);
        if query.depth < parameters.singular_depth
            || !trusted
            || is_decisive(table_entry.score)
            || !self.may_extend(node)
        {
            return ControlFlow::Continue(0);
        }
        let bar = table_entry.score - parameters.singular_margin * query.depth / 4;
        let others = self.search(
            node,
            Query {
                excluded: table_entry.best,
                ..Query::test(bar, (query.depth - 1) / 2, query.cut)
            },
        );
        if others < bar {
            // Single or double extension
            ControlFlow::Continue(
                1 + i32::from(
                    !query.is_principal() && others < bar - parameters.double_extension_margin,
                ),
            )
        } else if bar >= query.beta {
            // Multi-cut
            ControlFlow::Break(bar)
        } else {
            // Negative extension
            ControlFlow::Continue(-i32::from(table_entry.score >= query.beta || query.cut))
        }
    }

    fn check_extension(&self, node: &Node<B>, mv: Move) -> i32 {
        let extends = self.may_extend(node)
            && node.board.checks_directly(self.tables, mv)
            && self.see(node.board, mv, 0);
        self.parameters().check_extension * i32::from(extends)
    }

    fn reduction(
        &self,
        node: &Node<B>,
        query: Query,
        info: &NodeInfo,
        candidate: Candidate,
        loses: bool,
    ) -> i32 {
        if query.depth < 2 {
            return 0;
        }
        let parameters = self.parameters();
        let table_move = info.table_entry.and_then(|entry| entry.best);
        let table_is_noisy = table_move.is_some_and(|mv| self.is_noisy(node.board, mv));
        candidate.late_move_reduction(parameters, query.depth)
            - candidate.history / parameters.reduction_history_divisor
            + parameters.reduction_cut * i32::from(query.cut)
            + parameters.reduction_not_improving * i32::from(!info.improving)
            + parameters.reduction_cutoffs * i32::from(self.frames[node.ply + 1].cutoffs > 2)
            + parameters.reduction_table_noisy * i32::from(!candidate.noisy() && table_is_noisy)
            - parameters.reduction_principal * i32::from(info.principal)
            - parameters.reduction_noisy * i32::from(candidate.noisy() && !loses)
    }
}
