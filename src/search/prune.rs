//! Giving up a node before its moves are searched in full.

use super::node::{NodeInfo, Query};
use super::score::is_decisive;
use super::table::{Bound, Entry};
use super::worker::{Node, Worker};
use crate::variant::Bitboard;

/// From this depth ProbCut searches the captures, so many plies less deep.
const PROBCUT_DEPTH: i32 = 3;
const PROBCUT_REDUCTION: i32 = 4;

impl<B: Bitboard> Worker<'_, B> {
    /// Cheap evidence that a node is far from its window.
    pub fn prune(
        &mut self,
        node: &Node<B>,
        query: Query,
        info: &NodeInfo,
        eval: i32,
    ) -> Option<i32> {
        let Query {
            alpha, beta, depth, ..
        } = query;
        let parameters = self.parameters();
        let searched = info
            .table_entry
            .filter(|entry| entry.settles(eval) && !is_decisive(entry.score));
        let estimate = searched.map_or(eval, |entry| entry.score);
        // Reverse futility pruning
        if depth <= parameters.reverse_futility_depth
            && estimate
                - parameters.reverse_futility_margin * (depth - i32::from(info.improving)).max(1)
                >= beta
            && !info.principal
        {
            return Some(estimate.midpoint(beta));
        }
        // Razoring
        if depth <= parameters.razor_depth
            && estimate + parameters.razor_margin * depth * depth < alpha
        {
            let score = self.quiesce(node, alpha, beta, 0);
            if score <= alpha {
                return Some(score);
            }
        }
        // Null move pruning
        let board = node.board;
        if depth >= 2
            && estimate >= beta
            && self.earlier(node.ply, 1).is_some()
            && self
                .policy
                .allows_null_move(self.derived, board, board.turn())
        {
            let reduced = depth
                - parameters.null_move_reduction
                - depth / parameters.null_move_depth_divisor
                - ((estimate - beta) / parameters.null_move_margin).min(3);
            let score = self.descend(node, None, |worker, next| {
                worker.search(next, Query::test(1 - beta, reduced, false))
            });
            if score >= beta {
                return Some(if is_decisive(score) { beta } else { score });
            }
        }
        // ProbCut
        if parameters.probcut == 0 || depth < PROBCUT_DEPTH {
            return None;
        }
        self.probcut(node, query, info, eval)
    }

    /// A capture that beats beta by a wide margin in a shallow search will nearly always beat it in a deep one.
    fn probcut(&mut self, node: &Node<B>, query: Query, info: &NodeInfo, eval: i32) -> Option<i32> {
        let margin = self.parameters().probcut_margin * (4 - i32::from(info.improving)) / 4;
        let (bar, depth) = (query.beta + margin, query.depth - PROBCUT_REDUCTION);
        let doubtful = |entry: Entry| entry.depth > depth && entry.score < bar;
        if is_decisive(bar) || info.table_entry.is_some_and(doubtful) {
            return None;
        }
        let mut picker = self.picker(info.table_entry.and_then(|entry| entry.best));
        picker.skip_quiet = true;
        let mut found = None;
        while found.is_none()
            && let Some(mv) = self.pick(&mut picker, node, None)
            && !picker.is_at_bad_moves()
        {
            if !self.see(node.board, mv, bar - eval) {
                continue;
            }
            let score = self.descend(node, Some(mv), |worker, next| {
                match worker.quiesce(next, -bar, 1 - bar, 0) {
                    reply if -reply < bar || depth <= 0 => reply,
                    _ => worker.search(next, Query::test(1 - bar, depth, !query.cut)),
                }
            });
            found = (score >= bar).then_some((mv, score));
        }
        self.put_back(picker);
        let (mv, score) = found.filter(|_| !self.stopped)?;
        let entry = Entry {
            best: Some(mv),
            score,
            eval: info.raw_eval,
            depth: depth + 1,
            bound: Bound::Lower,
            principal: info.principal,
        };
        self.shared
            .table
            .store(node.board.state.key(), node.ply, entry);
        Some(if is_decisive(score) {
            score
        } else {
            score - margin
        })
    }
}
