//! What earlier nodes say about moves and evaluations.
//!
//! The tables are indexed by hashes, so they are the same size for any board and any number of pieces.

use crate::definition::{Piece, Side};
use crate::eval::Threats;
use crate::position::{Board, Move};
use crate::variant::keys::scatter;
use crate::variant::{Bitboard, Class, Role, Tables};

/// An entry grows the less the nearer it is to this.
const LIMIT: i32 = 8_192;
const SMALL: usize = 1 << 17;
const LARGE: usize = 1 << 19;
/// A correction is kept in this many parts of a hundredth of a pawn.
const GRAIN: i32 = 48;

/// What the quiet moves of one node are judged by.
#[derive(Clone, Copy)]
pub(super) struct Context<B> {
    /// Where the replies to the last move and to the one before begin in the table.
    continuations: [u32; 2],
    threats: Threats<B>,
    in_check: bool,
}

/// The entries of one quiet move: by its squares, as a reply to each of the last two moves, and by its tactics.
#[derive(Clone, Copy)]
pub(super) struct Slots([u32; 4]);

/// The entries that correct one position's evaluation.
#[derive(Clone, Copy)]
pub(super) struct Features([usize; 4]);

/// One thread's memory, kept from search to search.
pub(super) struct History {
    area: usize,
    quiet: Box<[i16; LARGE]>,
    capture: Box<[i16; SMALL]>,
    correction: Box<[i16; SMALL]>,
}

fn zeroed<const N: usize>() -> Box<[i16; N]> {
    vec![0; N].try_into().expect("a vector of N")
}

/// Moves an entry by `bonus`, the less the nearer it is to the limit.
#[inline]
fn nudge(entry: &mut i16, bonus: i32) {
    let (old, bonus) = (i32::from(*entry), bonus.clamp(-LIMIT / 3, LIMIT / 3));
    *entry = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

/// A number for a move's piece and target.
#[inline]
fn arrival(mv: Option<Move>) -> u64 {
    mv.map_or(1, |mv| {
        (u64::from(mv.piece().0) << 8 | u64::from(mv.to().0)) + 2
    })
}

impl<B> Context<B> {
    /// `earlier` has the last two moves, latest first.
    #[inline]
    pub fn new(earlier: [Option<Move>; 2], threats: Threats<B>, in_check: bool) -> Self {
        Context {
            continuations: [0, 1]
                .map(|ply| scatter(arrival(earlier[ply]) << 1 | ply as u64) as u32),
            threats,
            in_check,
        }
    }
}

impl Features {
    /// The least pieces and the last move; then the hands and the royal pieces, or in a game that has no hands
    /// each side's larger pieces.
    #[inline(always)]
    pub fn of<B: Bitboard>(board: &Board<B>, last: Option<Move>, holds_pieces: bool) -> Features {
        let both = |part: &dyn Fn(Side) -> B| {
            part(Side::First).digest().wrapping_mul(3) ^ part(Side::Second).digest()
        };
        let least = |side| {
            board.role(Role::Counted, side) | (board.class(Class::Stepper) & board.sides[side])
        };
        let turn = board.turn().index() as u64;
        let [first, second] = if holds_pieces {
            let royals = both(&|side| board.role(Role::Royal, side));
            [board.state.held_key ^ turn, scatter(!royals ^ turn)]
        } else {
            [(Side::First, 5), (Side::Second, 7)].map(|(side, salt)| {
                let larger = board.sides[side] & !least(side);
                scatter(larger.digest().wrapping_mul(salt) ^ turn)
            })
        };
        let [least, last] = [both(&least) ^ turn, arrival(last) << 1 | turn].map(scatter);
        Features([least, first, second, last].map(|hash| hash as usize))
    }
}

impl History {
    pub fn new(area: usize) -> History {
        History {
            area,
            quiet: zeroed(),
            capture: zeroed(),
            correction: zeroed(),
        }
    }

    /// A drop is a move of its own.
    #[inline(always)]
    fn landing(&self, mv: Move) -> usize {
        (mv.piece().index() * 2 + usize::from(mv.is_drop())) * self.area + mv.to().index()
    }

    #[inline(always)]
    fn route(&self, mv: Move) -> usize {
        let origin = mv
            .from()
            .map_or(2 * self.area + mv.piece().index(), |from| {
                from.index() * 2 + mv.piece().side().index()
            });
        (origin * self.area + mv.to().index()) % SMALL
    }

    #[inline(always)]
    pub fn slots<B: Bitboard>(&self, tables: &Tables<B>, context: &Context<B>, mv: Move) -> Slots {
        let reply = |ply: usize| context.continuations[ply].wrapping_add(self.landing(mv) as u32);
        let class = (mv.piece().index() * 2 + usize::from(context.in_check))
            * Threats::<B>::CLASSES
            + context.threats.class(tables, mv);
        Slots([
            self.route(mv) as u32,
            reply(0),
            reply(1),
            (SMALL + class) as u32,
        ])
    }

    #[inline(always)]
    pub fn quiet(&self, slots: Slots) -> i32 {
        let entry = |&slot: &u32| i32::from(self.quiet[slot as usize % LARGE]);
        slots.0.iter().map(entry).sum()
    }

    /// The entries are damped by their sum too, so that each learns what the others miss.
    #[inline]
    pub fn reward_quiet(&mut self, slots: Slots, bonus: i32) {
        let sum = self.quiet(slots);
        for slot in slots.0 {
            let entry = &mut self.quiet[slot as usize % LARGE];
            let old = i32::from(*entry);
            let new = old + bonus - (4 * sum + 3 * old) * bonus.abs() / (8 * LIMIT);
            *entry = new.clamp(-2 * LIMIT, 2 * LIMIT) as i16;
        }
    }

    #[inline(always)]
    fn taking(&self, mv: Move, victim: Option<Piece>) -> usize {
        (self.landing(mv) * 17 + victim.map_or(16, |victim| victim.kind().index())) % SMALL
    }

    #[inline(always)]
    pub fn noisy(&self, mv: Move, victim: Option<Piece>) -> i32 {
        self.capture[self.taking(mv, victim)].into()
    }

    pub fn reward_noisy(&mut self, mv: Move, victim: Option<Piece>, bonus: i32) {
        nudge(&mut self.capture[self.taking(mv, victim)], bonus);
    }

    /// How far searches have found the evaluation of such positions to be off.
    #[inline]
    pub fn correction(&self, features: Features) -> i32 {
        let entry = |&index: &usize| i32::from(self.correction[index % SMALL]);
        features.0.iter().map(entry).sum::<i32>() / GRAIN
    }

    pub fn correct(&mut self, features: Features, error: i32, depth: i32) {
        for index in features.0 {
            nudge(
                &mut self.correction[index % SMALL],
                (error * depth / 2).clamp(-LIMIT / 8, LIMIT / 8),
            );
        }
    }
}
