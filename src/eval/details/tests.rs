use crate::eval::character::Grade;
use crate::eval::terms::{KING_PROSPECTS, LEAD, PASSER_HELP, PUSH_THREAT, TARGETS, TRAPPED, X_RAY};
use crate::eval::{Derived, Weights};
use crate::position::tests::game;
use crate::position::with_board;

/// The terms of the side to move, less the other's.
fn amounts(variant: &str, fen: &str) -> Vec<f32> {
    let game = game(variant, fen, "");
    let variant = game.position().variant();
    with_board!(game.position(), |tables, board| {
        Derived::new(tables, variant.geometry(), Weights::of(variant))
            .trace(tables, board)
            .amounts
    })
}

fn amount(board: &str, row: usize) -> f32 {
    amounts("chess", &format!("{board} w - - 0 1"))[row]
}

#[test]
fn a_bishop_looks_through_one_larger_piece() {
    let row = X_RAY + 3 * Grade::Confined as usize;
    assert_eq!(amount("4k3/8/2n5/1B6/8/8/8/7K", row), 1.0);
    assert_eq!(amount("4k3/8/2p5/1B6/8/8/8/7K", row), 0.0);
    assert_eq!(amount("4k3/3n4/2n5/1B6/8/8/8/7K", row), 0.0);
    assert_eq!(amount("4r2k/8/2n5/1B6/8/8/8/7K", row + 1), 1.0);
    assert_eq!(amount("4n2k/8/2n5/1B6/8/8/8/7K", row + 1), 0.0);
}

#[test]
fn a_pawn_that_a_pawn_guards_is_no_target() {
    let row = TARGETS + 3 * Grade::Line as usize;
    assert_eq!(amount("7k/8/3p4/8/8/8/8/K2R4", row), 1.0);
    assert_eq!(amount("7k/2p5/3p4/8/8/8/8/K2R4", row), 0.0);
}

#[test]
fn a_knight_is_trapped_where_pawns_take_all_its_squares() {
    assert_eq!(amount("N6k/p7/8/8/8/8/8/7K", TRAPPED + 1), 1.0);
    assert_eq!(amount("N2k4/p7/8/8/8/8/8/7K", TRAPPED), 1.0);
}

#[test]
fn only_a_safe_step_threatens_a_fork() {
    assert_eq!(amount("7k/8/8/2n1n3/8/3P4/8/3R3K", PUSH_THREAT), 2.0);
    assert_eq!(amount("7k/8/8/2n1p3/8/3P4/8/3R3K", PUSH_THREAT), 0.0);
}

#[test]
fn a_pawn_with_a_helper_for_each_sentry_may_become_a_passer() {
    assert!(amount("7k/1p6/8/2P5/1P6/8/8/7K", PASSER_HELP + 7) > 0.0);
    assert!(amount("7k/1p1p4/8/2P5/1P6/8/8/7K", PASSER_HELP + 7) <= 0.0);
}

#[test]
fn a_lead_is_marked_where_the_bishops_can_never_meet() {
    assert!(amount("2b4k/8/8/8/8/8/PP6/2B4K", LEAD + 1) > 0.0);
    assert_eq!(amount("1b5k/8/8/8/8/8/PP6/2B4K", LEAD + 1), 0.0);
}

#[test]
fn the_right_to_castle_counts_once() {
    let right = |rights| {
        amounts(
            "chess",
            &format!("r3k2r/8/8/8/8/8/8/R3K2R w {rights} - 0 1"),
        )
    };
    let counts = ["KQ", "K", "Kq", "q"].map(|rights| right(rights)[KING_PROSPECTS]);
    assert_eq!(counts, [1.0, 1.0, 0.0, -1.0]);
}

#[test]
fn games_that_give_the_details_no_weight_skip_them() {
    let counted = |variant, fen| {
        amounts(variant, fen)[TARGETS..]
            .iter()
            .any(|&sum| sum != 0.0)
    };
    assert!(counted("chess", "7k/8/3p4/8/8/8/8/K2R4 w - - 0 1"));
    assert!(!counted("makruk", "7k/8/3p4/8/8/8/8/K2R4 w - - 0 1"));
    assert!(!counted("crazyhouse", "7k/8/3p4/8/8/8/8/K2R4[] w - - 0 1"));
}
