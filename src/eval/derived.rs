//! The evaluation of one variant, derived from its tables.

use super::army::{Army, Reserve};
use super::attack_map::AttackMap;
use super::character::{Character, Gait, Outlook, Sort, outlooks};
use super::fixed::{APART, Held, bearing, posted};
use super::memo::Memo;
use super::metrics::BoardMetrics;
use super::terms::{NEAR_ENEMY_KING, NEAR_OWN_KING, Sum, TARGETS, TEMPO, Tally, Unheeded, Worth};
use super::weights::Weights;
use crate::definition::{BySide, Destination, Piece, Side, Square};
use crate::position::Board;
use crate::variant::keys::scatter;
use crate::variant::{Bitboard, Geometry, Tables};

/// The force in both hands together at which they count as full.
const FULL_HANDS: f32 = 5.0;

/// One piece's character, and the sums of its terms that need no square.
#[derive(Clone, Copy, Default)]
pub(super) struct Profile {
    pub character: Character,
    pub gait: Option<Gait>,
    pub held: [Worth; 3],
    /// By bearing; the rows from [`APART`] on are empty.
    pub near_own_king: [Worth; 16],
    pub near_enemy_king: [Worth; 16],
}

pub(crate) struct Derived<B> {
    pub(super) weights: Weights,
    pub(super) metrics: BoardMetrics<B>,
    pub(super) profiles: Vec<Profile>,
    area: usize,
    outlooks: Vec<Outlook<B>>,
    places: Vec<Worth>,
    /// As `places`, for the terms of games with palaces; empty in the others.
    posts: Vec<Worth>,
    /// By the side that owns a king and the king's square, then by square. One more row serves for no king.
    bearings: BySide<Vec<[u8; 256]>>,
    /// How far the game is one of drops, from 0 to 1.
    pub drops: f32,
    has_palaces: bool,
    pub(super) weighs_details: bool,
    /// Both sides win by losing their pieces.
    pub(super) is_losing_game: bool,
    /// The value of the larger pieces at the start, in pawns.
    pub(super) heavy_at_start: f32,
    /// The number of one side's small pieces at the start.
    pub(super) small_at_start: f32,
}

/// What one thread remembers of the positions that it has evaluated. Most moves leave one army as it
/// was, and the hands too.
pub(crate) struct Memory<B> {
    armies: Memo<(Worth, Army<B>)>,
    reserves: Memo<BySide<(Worth, Reserve)>>,
}

impl<B: Bitboard> Default for Memory<B> {
    fn default() -> Self {
        Memory {
            armies: Memo::new(),
            reserves: Memo::new(),
        }
    }
}

impl<B: Bitboard> Derived<B> {
    pub fn new(tables: &Tables<B>, geometry: &Geometry, weights: &Weights) -> Self {
        let definition = &tables.definition;
        let metrics = BoardMetrics::new(definition, geometry);
        let squares = || (0..tables.area).map(|index| Square(index as u8));
        let sum = |terms: &dyn Fn(&mut Sum)| {
            let mut sum = Sum::new(&weights.0);
            terms(&mut sum);
            sum.total
        };
        let (mut profiles, mut all_outlooks, mut places) = (Vec::new(), Vec::new(), Vec::new());
        let (has_palaces, mut posts) = (definition.has_palaces(), Vec::new());
        for piece in definition.pieces() {
            let character = Character::new(tables, &metrics, piece);
            let near = |term| {
                std::array::from_fn(|row| {
                    sum(&|sum| character.near_king(term, APART.min(row as u8), sum))
                })
            };
            let gait = Gait::of(tables, piece, metrics.enemy_half[piece.side()]);
            if has_palaces {
                posts.extend(squares().map(|square| {
                    gait.map_or(Worth::default(), |gait| {
                        sum(&|sum| posted(&metrics, gait as usize, piece.side(), square, sum))
                    })
                }));
            }
            profiles.push(Profile {
                character,
                gait,
                held: Held::ALL.map(|held| sum(&|sum| character.held(held, sum))),
                near_own_king: near(NEAR_OWN_KING),
                near_enemy_king: near(NEAR_ENEMY_KING),
            });
            for (square, outlook) in squares().zip(outlooks(tables, &metrics, piece, &character)) {
                places.push(sum(&|sum| {
                    character.placed(tables, &metrics, &outlook, piece, square, sum)
                }));
                all_outlooks.push(outlook);
            }
        }
        let bearings = BySide::from_fn(|side| {
            let mut rows = vec![[APART; 256]; tables.area + 1];
            for (king, square) in
                squares().flat_map(|king| squares().map(move |square| (king, square)))
            {
                rows[king.index()][square.index()] =
                    bearing(&metrics, &metrics.advance[side], king, square);
            }
            rows
        });
        let army = definition
            .start
            .cells
            .iter()
            .flatten()
            .map(|piece| profiles[piece.index()].character);
        let small = army
            .clone()
            .filter(|piece| piece.sort == Sort::Small)
            .count();
        let heavy = army
            .filter(|piece| matches!(piece.sort, Sort::Stepping | Sort::Sliding))
            .map(|piece| piece.value);
        let keeps = |side: Side| match definition.sides[side].captures {
            Destination::Nowhere => 0.0,
            Destination::Prison => 0.3,
            Destination::Hand => 0.5,
        };
        Derived {
            weights: weights.clone(),
            area: tables.area,
            outlooks: all_outlooks,
            places,
            posts,
            bearings,
            drops: keeps(Side::First) + keeps(Side::Second),
            is_losing_game: definition
                .sides
                .iter()
                .all(|side| side.endings.rewards_giving_away()),
            has_palaces,
            weighs_details: weights.0[TARGETS..]
                .iter()
                .any(|&row| row != Worth::default()),
            small_at_start: (small as f32 / 2.0).max(1.0),
            heavy_at_start: heavy.sum::<f32>().max(1.0),
            metrics,
            profiles,
        }
    }

    #[inline(always)]
    pub(super) fn outlook(&self, piece: Piece, square: Square) -> &Outlook<B> {
        &self.outlooks[piece.index() * self.area + square.index()]
    }

    #[inline(always)]
    pub(super) fn place(&self, piece: Piece, square: Square) -> Worth {
        self.places[piece.index() * self.area + square.index()]
    }

    #[inline(always)]
    pub(super) fn post(&self, piece: Piece, square: Square) -> Worth {
        self.posts[piece.index() * self.area + square.index()]
    }

    #[inline(always)]
    pub(super) fn bearings(&self, board: &Board<B>, side: Side) -> &[u8; 256] {
        &self.bearings[side][board.king(side).map_or(self.area, Square::index)]
    }

    /// Whether a piece is of the least sort, as a pawn is.
    pub fn is_small(&self, piece: Piece) -> bool {
        self.profiles[piece.index()].character.sort == Sort::Small
    }

    /// In hundredths of a pawn, with the attacks that it found. `memory` must serve no other evaluation.
    pub fn evaluate(
        &self,
        tables: &Tables<B>,
        board: &Board<B>,
        memory: &mut Memory<B>,
    ) -> (i32, AttackMap) {
        tables.cpu.run(
            #[inline(always)]
            || {
                let (mut ours, mut mover) = self.recall(tables, board, board.turn(), memory);
                let (mut theirs, mut waiter) = self.recall(tables, board, !board.turn(), memory);
                let shares = self.clash(
                    tables,
                    board,
                    [&mut mover, &mut waiter],
                    [&mut ours, &mut theirs],
                );
                let score = (ours.total + theirs.total.times(-1.0)).mixed(shares);
                let share = self.winnable(tables, board, [&mover, &waiter], score > 0.0);
                ((score * share) as i32, AttackMap::of([&mover, &waiter]))
            },
        )
    }

    /// The attacks alone, for a network that stands alone.
    pub fn attacks(
        &self,
        tables: &Tables<B>,
        board: &Board<B>,
        memory: &mut Memory<B>,
    ) -> AttackMap {
        AttackMap::of(self.armies(tables, board, memory).each_ref())
    }

    /// The mover's army and the other, with all their attacks.
    pub(super) fn armies(
        &self,
        tables: &Tables<B>,
        board: &Board<B>,
        memory: &mut Memory<B>,
    ) -> [Army<B>; 2] {
        tables.cpu.run(
            #[inline(always)]
            || {
                let mut mover = self.recall(tables, board, board.turn(), memory).1;
                let mut waiter = self.recall(tables, board, !board.turn(), memory).1;
                self.sliders(tables, board, &mut mover, &waiter, &mut Unheeded);
                self.sliders(tables, board, &mut waiter, &mover, &mut Unheeded);
                [mover, waiter]
            },
        )
    }

    /// One side's army and reserve, with the sum of their terms.
    #[inline(always)]
    fn recall(
        &self,
        tables: &Tables<B>,
        board: &Board<B>,
        side: Side,
        memory: &mut Memory<B>,
    ) -> (Sum<'_>, Army<B>) {
        let target = board.king(!side).map_or(self.area, Square::index);
        let &(placed, army) = memory.armies.recall(
            board.army_keys[side] ^ scatter(!(2 * target + side.index()) as u64),
            #[inline(always)]
            || {
                let mut sum = Sum::new(&self.weights.0);
                let army = self.material(tables, board, side, &mut sum);
                (sum.total, army)
            },
        );
        let (held, reserve) = memory.reserves.recall(
            board.state.held_key,
            #[inline(never)]
            || {
                BySide::from_fn(|side| {
                    let mut sum = Sum::new(&self.weights.0);
                    let reserve = self.reserve(tables, board, side, &mut sum);
                    (sum.total, reserve)
                })
            },
        )[side];
        let mut sum = Sum::new(&self.weights.0);
        sum.total = placed + held;
        (sum, Army { reserve, ..army })
    }

    /// Lists the terms in which the armies meet, the mover's first, and says how much each column of weights counts.
    #[inline(always)]
    fn clash<T: Tally>(
        &self,
        tables: &Tables<B>,
        board: &Board<B>,
        [mover, waiter]: [&mut Army<B>; 2],
        [ours, theirs]: [&mut T; 2],
    ) -> Worth {
        ours.add(TEMPO, 1.0);
        self.sliders(tables, board, mover, waiter, ours);
        self.sliders(tables, board, waiter, mover, theirs);
        self.relations(tables, board, mover, waiter, ours);
        self.relations(tables, board, waiter, mover, theirs);

        let opening = ((mover.heavy + waiter.heavy) / self.heavy_at_start).min(1.0);
        let full = ((mover.reserve.force + waiter.reserve.force) / FULL_HANDS).min(1.0);
        let (plain, drops) = (1.0 - self.drops, self.drops);
        Worth([
            plain * opening,
            plain * (1.0 - opening),
            drops * (1.0 - full),
            drops * full,
        ])
    }

    #[inline(always)]
    fn relations(
        &self,
        tables: &Tables<B>,
        board: &Board<B>,
        army: &Army<B>,
        enemy: &Army<B>,
        tally: &mut impl Tally,
    ) {
        self.contacts(board, army, enemy, tally);
        self.guard(board, army, tally);
        self.siege(tables, board, army, enemy, tally);
        if self.drops < 1.0 {
            self.structure(board, army, enemy, tally);
            self.officers(tables, board, army, enemy, tally);
            if self.weighs_details {
                self.details(tables, board, army, enemy, tally);
            }
        }
        if self.has_palaces {
            self.palace(tables, board, army, enemy, tally);
        }
        self.races(tables, board, army, enemy, tally);
    }

    /// The plain twin of [`Derived::evaluate`], which sums and remembers nothing beforehand.
    pub fn trace(&self, tables: &Tables<B>, board: &Board<B>) -> super::terms::Trace {
        let mut tallies = [(); 2].map(|()| vec![0.0; super::terms::ROWS]);
        let [ours, theirs] = &mut tallies;
        let gather = |side, tally: &mut Vec<f32>| Army {
            reserve: self.reserve(tables, board, side, tally),
            ..self.material(tables, board, side, tally)
        };
        let (mut mover, mut waiter) = (gather(board.turn(), ours), gather(!board.turn(), theirs));
        let shares = self.clash(tables, board, [&mut mover, &mut waiter], [ours, theirs]);
        let amounts: Vec<f32> = ours
            .iter()
            .zip(theirs)
            .map(|(ours, theirs)| ours - *theirs)
            .collect();
        let score: f32 = amounts
            .iter()
            .zip(&self.weights.0)
            .map(|(amount, weight)| amount * weight.mixed(shares))
            .sum();
        super::terms::Trace {
            amounts,
            shares: shares
                .times(self.winnable(tables, board, [&mover, &waiter], score > 0.0))
                .0,
        }
    }
}
