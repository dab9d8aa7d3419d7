//! Principal variation search: what happens at a node before and after its moves.

use std::cmp::Ordering;

use super::score::{INFINITE, MAX_PLY, NO_EVAL, is_decisive, win_in};
use super::table::{Bound, Entry};
use super::worker::{Node, Worker};
use crate::position::Move;
use crate::variant::Bitboard;

/// What a parent asks of a node.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    /// It is expected to fail high.
    pub cut: bool,
    /// A move to leave out, to see whether it is the only good one.
    pub excluded: Option<Move>,
}

impl Query {
    pub fn window(alpha: i32, beta: i32, depth: i32) -> Query {
        Query {
            alpha,
            beta,
            depth,
            cut: false,
            excluded: None,
        }
    }

    /// Asks only whether the score reaches `beta`.
    pub fn test(beta: i32, depth: i32, cut: bool) -> Query {
        Query {
            alpha: beta - 1,
            beta,
            depth,
            cut,
            excluded: None,
        }
    }

    pub fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// What is known of a node before its moves are tried.
pub(super) struct NodeInfo {
    pub table_entry: Option<Entry>,
    /// The evaluation as the table keeps it, and as corrected; the second is `None` in check.
    pub raw_eval: i32,
    pub eval: Option<i32>,
    /// It stands better than on the mover's last turn.
    pub improving: bool,
    /// It is, or has been, on a principal variation.
    pub principal: bool,
}

impl<B: Bitboard> Worker<'_, B> {
    pub fn search(&mut self, node: &Node<B>, mut query: Query) -> i32 {
        let (board, ply) = (node.board, node.ply);
        debug_assert!(-INFINITE <= query.alpha && query.alpha < query.beta);
        debug_assert!(query.beta <= INFINITE);
        if query.depth == 0 && node.check_info.in_check() && self.may_extend(node) {
            query.depth = self.parameters().horizon_extension;
        }
        // Quiescence search
        if query.depth <= 0 || ply >= MAX_PLY || self.stopped {
            return self.quiesce(node, query.alpha, query.beta, 0);
        }
        self.frames[ply].line.clear();
        self.frames[ply + 1].killer = None;
        self.frames[ply + 1].cutoffs = 0;
        // Transposition table probe
        let table_entry = if query.excluded.is_none() {
            self.shared.table.probe(board.state.key(), ply)
        } else {
            None
        };
        if query.excluded.is_none()
            && let Some(score) = self.early_cutoff(node, query, table_entry)
        {
            return score;
        }

        // Static evaluation
        let (raw_eval, eval) = self.static_eval(node, table_entry);
        self.frames[ply].eval = eval;
        if query.excluded.is_none() {
            self.judge_last_move(ply, eval);
        }
        let before = [2, 4]
            .into_iter()
            .find_map(|plies| self.frames[ply.checked_sub(plies)?].eval);
        let info = NodeInfo {
            table_entry,
            raw_eval,
            eval,
            improving: eval.is_some_and(|eval| before.is_none_or(|before| eval > before)),
            principal: query.is_principal() || table_entry.is_some_and(|entry| entry.principal),
        };
        if let Some(eval) = eval.filter(|_| query.excluded.is_none()) {
            // Mate in one
            if table_entry.is_none()
                && let Some(score) = self.probe_mate(node, raw_eval)
            {
                return score;
            }
            if !query.is_principal()
                && !is_decisive(query.beta)
                && let Some(score) = self.prune(node, query, &info, eval)
            {
                return score;
            }
        }
        // Internal iterative reduction
        if query.depth >= self.parameters().iterative_reduction_depth
            && (query.cut || query.is_principal())
            && query.excluded.is_none()
            && table_entry.is_none_or(|entry| entry.best.is_none())
        {
            query.depth -= self.parameters().iterative_reduction;
        }
        self.branch(node, query, &info)
    }

    /// The score if the rules, the path or the table already give it.
    fn early_cutoff(
        &mut self,
        node: &Node<B>,
        query: Query,
        table_entry: Option<Entry>,
    ) -> Option<i32> {
        if let Some(score) = self.ending(node) {
            return Some(score);
        }
        let hands = if self.policy.hands_dominate {
            self.path.compare_hands(&node.board.state, node.ply)
        } else {
            None
        };
        if query.is_principal() {
            return None;
        }
        // Mate distance pruning
        if query.alpha >= win_in(node.ply + 1) {
            return Some(query.alpha);
        }
        if query.beta <= -win_in(node.ply + 1) && !node.check_info.in_check() {
            return Some(query.beta)
                .filter(|_| node.board.has_moves(self.tables, &node.check_info));
        }
        // Hand dominance: coming back to a board with less in hand is a loss of material for nothing.
        match hands.filter(|_| !is_decisive(query.beta)) {
            Some(Ordering::Greater) => return Some(query.beta),
            Some(Ordering::Less) => return Some(query.alpha),
            _ => {}
        }
        // Transposition table cutoff. No depth improves on a win in one.
        let deep_enough =
            |entry: &Entry| entry.depth >= query.depth || entry.score == win_in(node.ply + 1);
        table_entry
            .filter(|entry| deep_enough(entry) && entry.settles(query.beta))
            .map(|entry| entry.score)
    }

    /// The evaluation for the table, and the corrected one unless the side is in check.
    #[inline]
    pub fn static_eval(
        &mut self,
        node: &Node<B>,
        table_entry: Option<Entry>,
    ) -> (i32, Option<i32>) {
        if node.check_info.in_check() {
            return (NO_EVAL, None);
        }
        let stored = table_entry
            .map(|entry| entry.eval)
            .filter(|&eval| eval != NO_EVAL);
        let raw = stored.unwrap_or_else(|| self.evaluate(node.board));
        (raw, Some(self.corrected(node, raw)))
    }

    /// Looks for a mate in one. Finding none, it leaves a note so that the next visit need not look.
    pub fn probe_mate(&mut self, node: &Node<B>, eval: i32) -> Option<i32> {
        let probes = self.policy.probes_mates;
        let best = probes
            .then(|| {
                node.board
                    .mate_in_one(self.tables, &node.check_info, &mut self.generated)
            })
            .flatten();
        let (score, depth, bound) = match best {
            Some(_) => (win_in(node.ply + 1), 0, Bound::Exact),
            None => (0, 0, Bound::None),
        };
        self.shared.table.store(
            node.board.state.key(),
            node.ply,
            Entry {
                best,
                score,
                eval,
                depth,
                bound,
                principal: false,
            },
        );
        self.frames[node.ply].line.push(best?);
        Some(score)
    }
}
