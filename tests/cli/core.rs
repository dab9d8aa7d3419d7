//! `list`, `moves`, `perft` and `completions`.

use crate::support::{commands, output, refusal, run};

#[test]
fn list_gives_names_that_other_commands_take_in_any_case() {
    let listing = output(&["list"]);
    let names: Vec<_> = listing
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert!(
        names.contains(&"heianshoshogi8") && names.contains(&"hostage"),
        "{listing}"
    );
    assert_eq!(output(&["perft", "HoStAgE", "2"]), "400\n");
}

#[test]
fn perft_divides_and_ends_with_the_count() {
    let divided = output(&["perft", "chess", "3", "--divide", "--threads", "2"]);
    assert!(
        divided.contains("e2e4: 600\n") && divided.ends_with("\n8902\n"),
        "{divided}"
    );
    assert_eq!(output(&["perft", "chess", "0"]), "1\n");
}

#[test]
fn moves_follows_coordinates_and_usi() {
    for played in ["c3c4 g7g6", "7g7f 3c3d"] {
        let moves = output(&["moves", "shogi", "--moves", played]);
        assert!(
            moves.contains("b2h8\n") && moves.contains("b2h8+\n"),
            "{moves}"
        );
    }
}

#[test]
fn a_malformed_position_is_named() {
    for (variant, position, named) in [
        ("chess", "4k4/8/8/8/8/8/8/4K3 w - - 0 1", "rank"),
        ("chess", "4k3/8/8/3X4/8/8/8/4K3 w - - 0 1", "`X`"),
        ("chess", "4k3/8/8/8/8/8/8/4K3[Q] w - - 0 1", "drops"),
        (
            "chess",
            "4k3/8/8/8/8/8/8/4RK2 w - - 0 1",
            "king on e8 is attacked by the rook on e1",
        ),
    ] {
        let message = refusal(&["moves", variant, "--position", position]);
        assert!(message.contains(named), "{message}");
    }
}

#[test]
fn an_illegal_move_is_named() {
    let message = refusal(&["moves", "chess", "--moves", "e2e4 e7e4"]);
    assert!(message.contains("e7e4"), "{message}");
}

#[test]
fn bad_usage_exits_with_two() {
    assert_eq!(run(&["perft", "chess", "deep"]).status, 2);
}

#[test]
fn completions_know_every_command_and_its_options() {
    let names = commands();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = output(&["completions", shell]);
        for word in names.iter().map(String::as_str).chain(["opening-plies"]) {
            assert!(script.contains(word), "{shell}: {word}");
        }
    }
}
