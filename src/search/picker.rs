//! The order in which moves are tried. Each group is generated only when the search gets to it.

use super::history::Context;
use super::ranked::Ranked;
use super::worker::{Node, Worker};
use crate::eval::Threats;
use crate::position::{Action, Board, Move, Scope};
use crate::variant::Bitboard;

/// So many quiet moves are picked one by one before the rest are sorted.
const PICKED_SINGLY: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    TableMove,
    ListNoisy,
    GoodNoisy,
    ListQuiet,
    Quiet,
    BadNoisy,
}

pub(super) struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    /// Set when no further quiet move is wanted.
    pub skip_quiet: bool,
    quiet_picked: usize,
    pending: Vec<Ranked>,
    bad: Vec<Move>,
    bad_picked: usize,
}

impl Picker {
    /// Whether the last move was a capture or promotion that loses more than an even trade does.
    pub fn is_at_bad_moves(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    fn take_best(&mut self) -> Option<Move> {
        let (index, _) = self
            .pending
            .iter()
            .enumerate()
            .max_by_key(|&(_, ranked)| ranked.0)?;
        self.pending.swap_remove(index).get()
    }
}

impl<B: Bitboard> Worker<'_, B> {
    /// Borrows its lists from the worker's pool, so that no node allocates. [`Worker::put_back`] returns them.
    pub fn picker(&mut self, table_move: Option<Move>) -> Picker {
        let (pending, bad) = self.lists.pop().unwrap_or_default();
        Picker {
            stage: Stage::TableMove,
            table_move,
            skip_quiet: false,
            quiet_picked: 0,
            pending,
            bad,
            bad_picked: 0,
        }
    }

    pub fn put_back(&mut self, mut picker: Picker) {
        picker.pending.clear();
        picker.bad.clear();
        self.lists.push((picker.pending, picker.bad));
    }

    /// Whether a move changes the material.
    #[inline(always)]
    pub fn is_noisy(&self, board: &Board<B>, mv: Move) -> bool {
        board.victim(self.tables, mv).is_some()
            || (mv.action() == Action::Promotion && self.policy.promotions_gain)
    }

    /// Whether a move wins at least `threshold`; without SEE, whether it does if nothing recaptures.
    #[inline]
    pub fn see(&self, board: &Board<B>, mv: Move, threshold: i32) -> bool {
        if self.tables.see {
            board.see_at_least(self.tables, mv, threshold)
        } else {
            board.gain(self.tables, mv) >= threshold
        }
    }

    /// `context` is `None` at the horizon.
    pub fn pick(
        &mut self,
        picker: &mut Picker,
        node: &Node<B>,
        context: Option<&Context<B>>,
    ) -> Option<Move> {
        if picker.stage == Stage::TableMove {
            picker.stage = Stage::ListNoisy;
            let wanted = |&mv: &Move| !picker.skip_quiet || self.is_noisy(node.board, mv);
            let table_move = picker
                .table_move
                .filter(|mv| wanted(mv) && node.board.is_legal(self.tables, &node.check_info, *mv));
            if table_move.is_some() {
                return table_move;
            }
        }
        if picker.stage == Stage::ListNoisy {
            picker.stage = Stage::GoodNoisy;
            self.list_noisy(picker, node);
        }
        if picker.stage == Stage::GoodNoisy {
            while let Some(mv) = picker.take_best() {
                if self.see(node.board, mv, -self.parameters().trade_margin) {
                    return Some(mv);
                }
                picker.bad.push(mv);
            }
            picker.stage = Stage::ListQuiet;
        }
        if picker.stage == Stage::ListQuiet && !picker.skip_quiet {
            picker.stage = Stage::Quiet;
            // A few evasions at the horizon would not repay looking for threats.
            let context = &context
                .copied()
                .unwrap_or_else(|| self.context_with(node, Threats::NONE));
            self.list_quiet(picker, node, context);
        }
        if picker.stage == Stage::Quiet && !picker.skip_quiet && !picker.pending.is_empty() {
            picker.quiet_picked += 1;
            if picker.quiet_picked <= PICKED_SINGLY {
                return picker.take_best();
            }
            if picker.quiet_picked == PICKED_SINGLY + 1 {
                picker.pending.sort_unstable();
            }
            return picker.pending.pop()?.get();
        }
        picker.stage = Stage::BadNoisy;
        picker.bad_picked += 1;
        picker.bad.get(picker.bad_picked - 1).copied()
    }

    fn list_noisy(&mut self, picker: &mut Picker, node: &Node<B>) {
        let (board, tables) = (node.board, self.tables);
        let enemies = board.sides[!board.turn()];
        let promotions = if self.policy.promotions_gain {
            B::ALL
        } else {
            enemies
        };
        self.generated.clear();
        board.list(
            tables,
            &node.check_info,
            &Scope {
                promotions,
                drops: B::NONE,
                other_quiets: false,
                ..Scope::onto(enemies)
            },
            &mut self.generated,
        );
        self.count_listed();
        for &mv in self
            .generated
            .iter()
            .filter(|&&mv| Some(mv) != picker.table_move)
        {
            let rank = 8 * board.gain(tables, mv) - tables.values.board[mv.piece().index()]
                + self.history.noisy(mv, board.victim(self.tables, mv)) / 2;
            picker.pending.push(Ranked::new(rank, mv));
        }
    }

    fn list_quiet(&mut self, picker: &mut Picker, node: &Node<B>, context: &Context<B>) {
        let (board, tables) = (node.board, self.tables);
        let empty = !board.occupied();
        let promotions = if self.policy.promotions_gain {
            B::NONE
        } else {
            empty
        };
        self.generated.clear();
        board.list(
            tables,
            &node.check_info,
            &Scope {
                promotions,
                other_captures: false,
                ..Scope::onto(empty)
            },
            &mut self.generated,
        );
        self.count_listed();
        let (killer, king) = (self.frames[node.ply].killer, board.king(!board.turn()));
        let (history, table_move) = (&*self.history, picker.table_move);
        let parameters = self.parameters();
        // An exact length lets the list grow once, and not be checked for each move.
        if table_move.is_some() {
            self.generated.retain(|&mv| Some(mv) != table_move);
        }
        picker.pending.extend(self.generated.iter().map(|&mv| {
            let aims = king.is_some_and(|king| tables.origins(mv.piece(), king).has(mv.to()));
            let bonus = parameters.killer_bonus * i32::from(Some(mv) == killer)
                + parameters.check_bonus * i32::from(aims);
            let slots = history.slots(tables, context, mv);
            Ranked::new(history.quiet(slots) + bonus, mv)
        }));
    }
}
