//! The lie of the board, all of it from the step table: on a cylinder the centre is a stripe.

use crate::definition::{BySide, Definition, Side, Square};
use crate::variant::{Bitboard, Geometry, NEIGHBOURS};

/// The distance to a square that cannot be reached.
pub(super) const FAR: u8 = u8::MAX;

pub(super) struct BoardMetrics<B> {
    area: usize,
    /// In a king's steps.
    distances: Vec<u8>,
    /// In steps along files and ranks.
    taxicab: Vec<u8>,
    /// The squares one, two and three steps from each.
    pub rings: Box<[[B; 3]; 256]>,
    /// From 0 at the most remote squares to 1 at the most central.
    pub centrality: Vec<f32>,
    /// The same for the file of each square.
    pub file_centrality: Vec<f32>,
    /// From 0 where a side's royal piece starts to 1 where the enemy's does.
    pub advance: BySide<Vec<f32>>,
    pub enemy_half: BySide<B>,
    pub home: BySide<B>,
    pub middle: B,
    /// The central files in a side's own half, before its base.
    pub room: BySide<B>,
    /// The squares with no more than three neighbours, into which a king can be driven.
    pub corners: B,
    /// The file and the rank of each square.
    pub files: Vec<B>,
    pub ranks: Vec<B>,
}

/// How many steps each square is from `start`, where `step` gives the squares one further.
pub(super) fn spread<B: Bitboard>(area: usize, start: B, step: impl Fn(Square) -> B) -> Vec<u8> {
    let mut distances = vec![FAR; area];
    let (mut edge, mut seen) = (start, start);
    for distance in 0..FAR {
        let mut next = B::NONE;
        for square in edge.squares() {
            distances[square.index()] = distance;
            next |= step(square);
        }
        edge = next & !seen;
        seen |= next;
        if edge.is_empty() {
            break;
        }
    }
    distances
}

impl<B: Bitboard> BoardMetrics<B> {
    pub fn new(definition: &Definition, geometry: &Geometry) -> Self {
        let (area, board) = (
            definition.board.area(),
            B::gather(definition.board.squares()),
        );
        let squares = || (0..area).map(|index| Square(index as u8));
        let steps = NEIGHBOURS.map(|vector| geometry.next(Side::First, vector));
        let around = |square: Square, stride| {
            B::gather(
                steps
                    .iter()
                    .step_by(stride)
                    .filter_map(|next| next[square.index()]),
            )
        };
        let (neighbours, beside): (Vec<B>, Vec<B>) = squares()
            .map(|square| (around(square, 1), around(square, 2)))
            .unzip();
        let from = |start: B, links: &[B]| spread(area, start, |square| links[square.index()]);
        let distances: Vec<u8> = squares()
            .flat_map(|square| from(B::of(square), &neighbours))
            .collect();

        let mut rings = Box::new([[B::NONE; 3]; 256]);
        for square in squares() {
            let row = &distances[square.index() * area..];
            rings[square.index()] =
                [1, 2, 3].map(|ring| board.filter(|other| row[other.index()] == ring));
        }

        // Without diagonal steps, files and ranks each count for themselves.
        let taxicab: Vec<u8> = squares()
            .flat_map(|square| from(B::of(square), &beside))
            .collect();
        let remoteness = |square: Square| {
            taxicab[square.index() * area..][..area]
                .iter()
                .filter(|&&far| far != FAR)
                .map(|&far| f32::from(far))
                .sum()
        };
        let remoteness: Vec<f32> = squares().map(remoteness).collect();
        let extreme = |pick: fn(f32, f32) -> f32| {
            board
                .squares()
                .map(|square| remoteness[square.index()])
                .reduce(pick)
                .unwrap_or(0.0)
        };
        let (least, most) = (extreme(f32::min), extreme(f32::max));
        let centrality: Vec<f32> = remoteness
            .iter()
            .map(|far| ((most - far) / (most - least).max(1.0)).clamp(0.0, 1.0))
            .collect();

        let from_base = BySide::from_fn(|side| from(base(definition, side), &neighbours));
        let advance = BySide::from_fn(|side| {
            let pairs = from_base[side].iter().zip(&from_base[!side]);
            pairs
                .map(|(&behind, &ahead)| {
                    f32::from(behind) / (f32::from(behind) + f32::from(ahead)).max(1.0)
                })
                .collect::<Vec<_>>()
        });
        let lines = |line: &dyn Fn(Square) -> u8| {
            let through = |square| board.filter(|other| line(other) == line(square));
            squares().map(through).collect()
        };
        let files: Vec<B> = lines(&|square| definition.board.file(square));
        let peak = |file: &B| {
            file.squares()
                .map(|square| centrality[square.index()])
                .fold(0.0, f32::max)
        };
        let peaks: Vec<f32> = files.iter().map(peak).collect();
        let lowest = board
            .squares()
            .map(|square| peaks[square.index()])
            .fold(1.0, f32::min);
        let file_centrality: Vec<f32> = peaks
            .iter()
            .map(|peak| 1.0 - (1.0 - peak) / (1.0 - lowest).max(0.1))
            .collect();
        BoardMetrics {
            area,
            room: BySide::from_fn(|side| {
                board.filter(|square| {
                    let advance = advance[side][square.index()];
                    file_centrality[square.index()] > 0.7 && advance > 0.0 && advance < 0.5
                })
            }),
            enemy_half: BySide::from_fn(|side| {
                board.filter(|square| advance[side][square.index()] > 0.5)
            }),
            home: BySide::from_fn(|side| {
                board.filter(|square| advance[side][square.index()] < 0.3)
            }),
            middle: board.filter(|square| centrality[square.index()] > 0.75),
            corners: board.filter(|square| neighbours[square.index()].count() <= 3),
            files,
            ranks: lines(&|square| definition.board.rank(square)),
            taxicab,
            distances,
            rings,
            centrality,
            file_centrality,
            advance,
        }
    }

    #[inline(always)]
    pub fn taxicab(&self, from: Square, to: Square) -> u8 {
        self.taxicab[from.index() * self.area + to.index()]
    }

    #[inline(always)]
    pub fn distance(&self, from: Square, to: Square) -> u8 {
        self.distances[from.index() * self.area + to.index()]
    }
}

/// The rank that a side's royal piece starts on, or else the one nearest to it.
fn base<B: Bitboard>(definition: &Definition, side: Side) -> B {
    let shape = &definition.board;
    let royal = shape.squares().find(|square| {
        definition.start.cells[square.index()]
            .is_some_and(|piece| piece.side() == side && definition.rules(piece).royal)
    });
    let rank = royal.map_or(
        if side == Side::First {
            0
        } else {
            shape.ranks - 1
        },
        |square| shape.rank(square),
    );
    B::gather(shape.squares().filter(|&square| shape.rank(square) == rank))
}
