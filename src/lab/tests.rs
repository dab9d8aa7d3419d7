//! The designer's tools on random definitions.

use super::reach::Reach;
use super::{Lint, Sheet};
use crate::definition::{Side, parse};
use crate::position::tests::invented_variants;
use crate::position::{Position, cross};

#[test]
fn no_game_goes_where_the_warnings_say_it_cannot() {
    let mut random = fastrand::Rng::with_seed(3);
    for variant in invented_variants().take(100) {
        let (game, reach) = (variant.definition(), Reach::new(&variant));
        let mut position = Position::start(&variant);
        for _ in 0..40 {
            let Some(mv) = random.choice(position.legal_moves()) else {
                break;
            };
            position = position.after(mv);
            for square in game.board.squares() {
                let foreseen = |piece| reach.squares(piece).any(|other| other == square);
                let name = game.board.name(square);
                assert!(
                    position.piece_at(square).is_none_or(foreseen),
                    "{name} in {}\n{}",
                    position.fen(),
                    variant.toml()
                );
            }
        }
    }
}

#[test]
fn every_game_has_a_lint_and_a_sheet_that_names_each_piece() {
    for variant in invented_variants().take(100) {
        let lint = Lint::new(parse(variant.toml()).unwrap()).unwrap();
        let sheet = Sheet::new(&lint.variant).to_string();
        for kind in &variant.definition().kinds {
            assert!(sheet.contains(&kind.name.replace('_', " ")), "{sheet}");
        }
    }
}

#[test]
fn crossing_a_game_with_itself_changes_no_rule() {
    let mut crossed = 0;
    for variant in invented_variants().take(100) {
        let alone = parse(variant.toml()).unwrap();
        if let Ok(twice) = cross(&alone, &alone, None).map(|both| both.rules) {
            for side in Side::BOTH {
                let rules = [&twice, &alone].map(|game| &game.definition.sides[side]);
                assert!(rules[0] == rules[1], "{}\n{}", alone.text, twice.text);
            }
            crossed += 1;
        }
    }
    assert!(crossed > 80, "{crossed}");
}
