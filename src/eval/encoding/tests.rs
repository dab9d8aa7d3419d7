use std::collections::{HashMap, HashSet};

use super::Encoder;
use crate::position::Position;
use crate::position::tests::{bundled_variants, invented_variants};
use crate::variant::Variant;

#[test]
fn moves_have_indices_of_their_own_and_positions_planes_of_their_own() {
    let mut random = fastrand::Rng::with_seed(1);
    for variant in bundled_variants().chain(invented_variants().take(150)) {
        let (encoder, mut position) = (Encoder::new(&variant), Position::start(&variant));
        let mut keys = HashMap::new();
        for _ in 0..60 {
            let moves = position.legal_moves();
            let index = |&mv| {
                let index = encoder
                    .move_index(&position, mv)
                    .filter(|&index| index < encoder.move_count());
                index.unwrap_or_else(|| panic!("{mv:?} in {position} of {}", variant.toml()))
            };
            let indices: HashSet<_> = moves.iter().map(index).collect();
            assert_eq!(
                indices.len(),
                HashSet::<_>::from_iter(&moves).len(),
                "{position} of {}",
                variant.toml()
            );
            let planes = encoder.planes(&position).unwrap();
            let bytes: Vec<u8> = planes.into_iter().map(|cell| cell as u8).collect();
            assert_eq!(
                *keys.entry(bytes).or_insert(position.key()),
                position.key(),
                "{position}"
            );
            let Some(mv) = random.choice(moves) else {
                break;
            };
            position.play(mv).unwrap();
        }
    }
}

#[test]
fn the_layout_is_the_promised_one() {
    let chess = Variant::load("chess").unwrap();
    let (encoder, fen) = (Encoder::new(&chess), "r3k3/8/8/3pP3/8/8/8/4K2R w K d6 0 2");
    let position = Position::parse(&chess, fen).unwrap();
    let names = encoder.plane_names();
    assert_eq!(names[12..], ["turn", "unmoved", "en passant", "clock"]);
    let planes = encoder.planes(&position).unwrap();
    let marked = |name: &str| {
        let plane = &planes[64 * names.iter().position(|own| own == name).unwrap()..];
        Vec::from_iter((0..64).filter(|&square| plane[square] == 1.0))
    };
    assert_eq!(
        ["r", "unmoved", "en passant"].map(marked),
        [vec![56], vec![4, 7], vec![43]]
    );
    // Five faces of 64 by 64, two wings and the pass.
    assert_eq!(encoder.move_count(), 5 * 4096 + 2 + 1);
    let index = |text| encoder.move_index(&position, position.move_by_squares(text).unwrap());
    assert_eq!(
        ["h1h8", "e1g1"].map(index),
        [Some(7 * 64 + 63), Some(5 * 4096)]
    );
    assert_eq!(
        encoder.planes(&Position::start(&Variant::load("shogi").unwrap())),
        None
    );
}

#[test]
fn a_pass_shows_until_the_next_move() {
    let janggi = Variant::load("janggi").unwrap();
    let (encoder, start) = (Encoder::new(&janggi), Position::start(&janggi));
    assert_eq!(encoder.plane_names().last().unwrap(), "passed");
    let passed = start.after(start.legal_pass().unwrap());
    let moved = passed.after(passed.move_by_squares("a10a9").unwrap());
    let last_cell = |position| encoder.planes(&position).unwrap().pop().unwrap();
    assert_eq!([start, passed, moved].map(last_cell), [0.0, 1.0, 0.0]);
}
