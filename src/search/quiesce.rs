//! Playing out captures and checks at the horizon.

use super::score::{INFINITE, MAX_PLY, is_decisive};
use super::table::{Bound, Entry};
use super::worker::{Node, Worker};
use crate::position::Scope;
use crate::variant::Bitboard;

/// Captures in drop games need never run out, so after so many plies only recaptures are followed.
const FREE_PLIES: i32 = 6;
/// Nor need checks that are answered by checks.
const MOST_PLIES: i32 = 16;
/// With no more pieces than this, a side may well be stalemated.
const FEW_PIECES: u32 = 3;

impl<B: Bitboard> Worker<'_, B> {
    /// Whether the side to move has nothing but captures.
    #[cold]
    fn must_capture(&mut self, node: &Node<B>) -> bool {
        let (tables, board) = (self.tables, node.board);
        self.generated.clear();
        board.list(tables, &node.check_info, &Scope::ALL, &mut self.generated);
        self.generated
            .iter()
            .all(|&mv| board.victim(tables, mv).is_some())
    }

    /// So shallow a search overstates how far it is above beta.
    #[inline]
    fn fail_firm(&self, score: i32, beta: i32) -> i32 {
        if is_decisive(score) || is_decisive(beta) {
            return score;
        }
        score - (score - beta) * self.parameters().fail_firm_percent / 100
    }

    /// `beyond` counts the plies past the horizon.
    pub fn quiesce(&mut self, node: &Node<B>, mut alpha: i32, beta: i32, beyond: i32) -> i32 {
        let (tables, board, ply, principal) = (self.tables, node.board, node.ply, beta - alpha > 1);
        debug_assert!(-INFINITE <= alpha && alpha < beta && beta <= INFINITE);
        self.frames[ply].line.clear();
        if let Some(score) = self.ending(node) {
            return score;
        }
        if self.stopped || ply >= MAX_PLY || beyond >= MOST_PLIES {
            return self.evaluate(board);
        }
        // Transposition table cutoff
        let table_entry = self.shared.table.probe(board.state.key(), ply);
        if let Some(entry) = table_entry.filter(|entry| !principal && entry.settles(beta)) {
            return entry.score;
        }
        let (raw_eval, eval) = self.static_eval(node, table_entry);
        if beyond == 0 {
            self.judge_last_move(ply, eval);
        }
        let eval = eval.filter(|_| !(self.policy.forces_captures && self.must_capture(node)));
        let mut entry = Entry {
            best: None,
            score: -INFINITE,
            eval: raw_eval,
            depth: 0,
            bound: Bound::Upper,
            principal: table_entry.is_some_and(|entry| entry.principal),
        };
        if let Some(eval) = eval {
            if board.sides[board.turn()].count() <= FEW_PIECES
                && !board.has_moves(tables, &node.check_info)
            {
                return self.score_without_moves(node);
            }
            // Mate in one
            if table_entry.is_none_or(|entry| is_decisive(entry.score))
                && let Some(score) = self.probe_mate(node, raw_eval)
            {
                return score;
            }
            // Stand pat
            entry.score = table_entry
                .filter(|entry| entry.settles(eval) && !is_decisive(entry.score))
                .map_or(eval, |entry| entry.score);
            if entry.score >= beta {
                return self.fail_firm(entry.score, beta);
            }
            alpha = alpha.max(entry.score);
        }

        let last_target = self.earlier(ply, 1).map(|mv| mv.to());
        let mut picker = self.picker(table_entry.and_then(|entry| entry.best));
        picker.skip_quiet = eval.is_some();
        let mut tried = 0;
        while entry.score < beta
            && !self.stopped
            && let Some(mv) = self.pick(&mut picker, node, None)
        {
            // Once one way out of a mate is known, the doubtful moves can go: most are futile interpositions.
            if entry.score > 0 || !is_decisive(entry.score) {
                // SEE pruning
                if picker.is_at_bad_moves() {
                    break;
                }
                if self.policy.declines_for_nothing(tables, mv) {
                    continue;
                }
                // Futility and move count pruning
                if let Some(eval) = eval
                    && Some(mv.to()) != last_target
                {
                    let futility =
                        eval + self.parameters().quiescence_margin + board.gain(tables, mv);
                    let futile = || tried >= 2 || futility <= alpha;
                    if beyond >= FREE_PLIES || (futile() && !board.checks_directly(tables, mv)) {
                        entry.score = entry.score.max(futility.min(alpha));
                        continue;
                    }
                }
            }
            tried += 1;
            let score = self.descend(node, Some(mv), |worker, next| {
                worker.quiesce(next, -beta, -alpha, beyond + 1)
            });
            entry.score = entry.score.max(score);
            picker.skip_quiet |= !is_decisive(score);
            if score > alpha {
                (alpha, entry.best) = (score, Some(mv));
                if principal {
                    self.extend_line(ply, mv);
                }
            }
        }
        self.put_back(picker);
        if entry.score == -INFINITE {
            return self.score_without_moves(node);
        }
        if entry.score >= beta {
            entry.score = self.fail_firm(entry.score, beta);
        }
        if !self.stopped {
            entry.bound = if entry.score >= beta {
                Bound::Lower
            } else {
                Bound::Upper
            };
            self.shared.table.store(board.state.key(), ply, entry);
        }
        entry.score
    }
}
