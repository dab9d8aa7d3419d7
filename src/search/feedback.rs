//! What a node teaches the history tables.

use super::history::Context;
use super::node::NodeInfo;
use super::score::is_decisive;
use super::table::{Bound, Entry};
use super::worker::{Node, Worker};
use crate::position::Move;
use crate::variant::Bitboard;

impl<B: Bitboard> Worker<'_, B> {
    /// Credits the quiet move that led here with what it did to the evaluation.
    pub fn judge_last_move(&mut self, ply: usize, eval: Option<i32>) {
        let (parameters, parent) = (self.parameters(), &self.frames[ply - 1]);
        if let (Some(slots), Some(before), Some(after)) = (parent.slots, parent.eval, eval) {
            let gain = (parameters.gain_offset - after - before) * parameters.gain_percent / 100;
            let limit = parameters.gain_limit;
            self.history.reward_quiet(slots, gain.clamp(-limit, limit));
        }
    }

    /// Credits the move that was best and blames those tried before it, and notes how far the evaluation was off.
    pub fn update_histories(
        &mut self,
        node: &Node<B>,
        context: &Context<B>,
        info: &NodeInfo,
        entry: &Entry,
        failed: &[Move],
    ) {
        let (board, ply) = (node.board, node.ply);
        let parameters = self.parameters();
        let bonus = (parameters.history_factor * entry.depth - parameters.history_offset)
            .min(parameters.history_limit);
        let quiet_best = entry.best.filter(|&mv| !self.is_noisy(board, mv));
        if let Some(best) = entry.best {
            for (mv, bonus) in failed.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
                if self.is_noisy(board, mv) {
                    self.history
                        .reward_noisy(mv, board.victim(self.tables, mv), bonus);
                } else if quiet_best.is_some() {
                    let slots = self.history.slots(self.tables, context, mv);
                    self.history.reward_quiet(slots, bonus);
                }
            }
            self.frames[ply].killer = quiet_best.or(self.frames[ply].killer);
        } else if let Some(slots) = self.frames[ply - 1].slots {
            let bonus = bonus * parameters.unanswered_percent / 100;
            self.history.reward_quiet(slots, bonus);
        }
        if entry.bound == Bound::Lower {
            self.frames[ply].cutoffs = self.frames[ply].cutoffs.saturating_add(1);
        }
        // Correction history
        if let Some(eval) = info.eval
            && entry.best == quiet_best
            && entry.settles(eval)
            && !is_decisive(entry.score)
        {
            let (features, error) = (self.features(node), entry.score - eval);
            self.history.correct(features, error, entry.depth);
        }
    }
}
