use super::family::Family;
use super::metrics::BoardMetrics;
use super::terms::ROWS;
use super::weights::{FILES, Weights};
use super::{Derived, Memory};
use crate::position::tests::{bundled_variants, game, invented_variants, playout};
use crate::position::{Position, with_board};

fn score(variant: &str, fen: &str) -> i32 {
    let game = game(variant, fen, "");
    let position = game.position();
    with_board!(position, |tables, board| Derived::new(
        tables,
        position.variant().geometry(),
        Weights::of(position.variant())
    )
    .evaluate(tables, board, &mut Memory::default())
    .0)
}

#[test]
fn the_files_of_weights_have_the_terms_in_order_and_no_other() {
    for file in FILES {
        assert_eq!(Weights::parse(file).to_string(), file);
    }
    assert_eq!(FILES[Family::Queening as usize].lines().count(), 1 + ROWS);
}

#[test]
fn a_games_family_follows_from_its_rules() {
    for (family, names) in [
        (Family::Palace, "xiangqi minixiangqi janggi"),
        (
            Family::Queening,
            "chess crazyhouse hostage shouse capahouse circular",
        ),
        (Family::General, "shogi shoshogi chushogi makruk dobutsu"),
    ] {
        for name in names.split(' ') {
            assert_eq!(
                Family::of(game(name, "", "").start().variant()),
                family,
                "{name}"
            );
        }
    }
}

#[test]
fn the_fast_sum_equals_the_terms_one_by_one() {
    for variant in bundled_variants().chain(invented_variants().take(60)) {
        let start = Position::start(&variant);
        with_board!(start, |tables, board| {
            let (derived, mut board) = (
                Derived::new(tables, variant.geometry(), Weights::of(&variant)),
                *board,
            );
            let (mut random, mut memory) = (fastrand::Rng::with_seed(5), Memory::default());
            for _ in 0..60 {
                let trace = derived.trace(tables, &board);
                let weigh = |weights: [f32; 4]| {
                    weights
                        .iter()
                        .zip(trace.shares)
                        .map(|(weight, share)| weight * share)
                        .sum::<f32>()
                };
                let plain: f32 = trace
                    .amounts
                    .iter()
                    .zip(&derived.weights.0)
                    .map(|(amount, row)| amount * weigh(row.0))
                    .sum();
                assert!(
                    (plain - derived.evaluate(tables, &board, &mut memory).0 as f32).abs() < 2.0,
                    "{}",
                    variant.toml()
                );
                let mut moves = Vec::new();
                board.list(
                    tables,
                    &board.check_info(tables),
                    &crate::position::Scope::ALL,
                    &mut moves,
                );
                let Some(mv) = random.choice(moves) else {
                    break;
                };
                board.play(tables, mv);
            }
        });
    }
}

#[test]
fn both_sides_are_judged_alike() {
    let variant = crate::variant::Variant::load("shogi").unwrap();
    for position in playout(&variant, 3, 100).step_by(9) {
        let mut turned = position.setup();
        turned.cells.reverse();
        turned
            .cells
            .iter_mut()
            .flatten()
            .for_each(|piece| *piece = piece.kind().of(!piece.side()));
        turned.hands.0.swap(0, 1);
        turned.turn = !turned.turn;
        let turned = Position::from_setup(&variant, &turned).unwrap();
        assert!(
            (score("shogi", &position.fen()) - score("shogi", &turned.fen())).abs() <= 1,
            "{position:?}"
        );
    }
}

#[test]
fn the_centre_of_a_cylinder_is_a_stripe() {
    let centrality = |name: &str, square: &str| {
        let variant = crate::variant::Variant::load(name).unwrap();
        let metrics = BoardMetrics::<u64>::new(variant.definition(), variant.geometry());
        metrics.centrality[variant.definition().board.parse(square).unwrap().index()]
    };
    assert!(centrality("chess", "a4") < centrality("chess", "d4"));
    assert_eq!(centrality("cylinder", "a4"), centrality("cylinder", "d4"));
    assert!(centrality("cylinder", "d1") < centrality("cylinder", "d4"));
}

#[test]
fn on_a_cylinder_the_outer_pawns_are_neighbours() {
    assert_eq!(
        score("cylinder", "4k3/8/8/8/8/8/P6P/4K3 w - - 0 1"),
        score("cylinder", "k7/8/8/8/8/8/3PP3/K7 w - - 0 1")
    );
}

#[test]
fn a_rook_wins_only_where_there_is_a_corner() {
    let (rook, queen) = (
        "4k3/8/8/8/8/8/R7/4K3 w - - 0 1",
        "4k3/8/8/8/8/8/3Q4/4K3 w - - 0 1",
    );
    assert_eq!(score("cylinder", rook), 0);
    assert!(score("chess", rook) > 300 && score("cylinder", queen) > 600);
}

#[test]
fn a_bishop_drives_the_king_to_a_corner_of_its_own_colour() {
    let [dark, light] = ["7k/8/5K2/8/8/8/8/2B1N3", "k7/8/2K5/8/8/8/8/2BN4"]
        .map(|board| score("chess", &format!("{board} w - - 0 1")));
    assert!(dark > light + 100, "{dark} against {light}");
}

#[test]
fn a_pawn_that_outruns_the_king_counts_for_more() {
    // The king is within the pawn's square only if it moves first.
    let [runs, caught] =
        ["w", "b"].map(|turn| score("chess", &format!("8/8/8/P3k3/8/8/8/7K {turn} - - 0 1")));
    assert!(runs > 80 - caught, "{runs} against {caught}");
}

#[test]
fn a_lead_fades_as_the_count_runs_out() {
    let [early, late] = [2, 120].map(|plies| {
        score(
            "makruk",
            &format!("4k3/3m4/8/8/8/8/R7/3KS3 w - 128 {plies} 90"),
        )
    });
    assert!(0 < late && 2 * late < early, "{late} against {early}");
}

#[test]
fn in_a_losing_game_fewer_pieces_are_better() {
    let losing = "extends = 'chess'\nendings.material = [{ at_most = 0, result = 'win' }]";
    let fen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    assert!(score("chess", fen) > 500 && score(losing, fen) < -100);
}

#[test]
fn a_definition_may_give_a_value() {
    let a_knight_up = "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    assert!(
        score(
            "extends = \"chess\"\npieces.knight.value = 900",
            a_knight_up
        ) > score("chess", a_knight_up) + 300
    );
}

#[test]
fn quiet_moves_share_a_class_only_if_they_are_alike_in_tactics() {
    let game = game("crazyhouse", "r3k3/8/8/2p5/7p/6B1/8/1K6[N] w - - 0 1", "");
    let position = game.position();
    let class = |text: &str| {
        let mut moves = position.legal_moves().into_iter();
        let mv = moves.find(|&mv| position.coordinates(mv) == text).unwrap();
        with_board!(position, |tables, board| {
            let variant = position.variant();
            Derived::new(tables, variant.geometry(), Weights::of(variant))
                .threats(tables, board, &mut Memory::default())
                .class(tables, mv)
        })
    };
    // Each pair lands on like squares: free ones far from the kings, and ones that a pawn attacks.
    assert_eq!(class("N@h1"), class("N@e3"));
    assert_eq!(class("N@b4"), class("N@d4"));
    // Free, attacked by a pawn, attacked by the rook, attacking the rook, forking, and fleeing.
    let unlike = ["N@h1", "N@d4", "N@a5", "N@b6", "N@c7", "g3f4"].map(class);
    assert_eq!(std::collections::BTreeSet::from(unlike).len(), unlike.len());
}
