//! Scripted engines that use the rarer parts of their protocols.

use super::*;
use crate::position::Position;

/// The first move at chess of a shell script that has these cases for the commands that it reads.
fn first_move(protocol: Dialect, options: &[(&str, &str)], cases: &str) -> String {
    let script = format!("while read -r line; do case $line in {cases} esac; done");
    let launch = Launch {
        protocol,
        program: "sh".into(),
        arguments: vec!["-c".to_owned(), script],
        folder: None,
        variant: None,
        options: (options
            .iter()
            .map(|&(name, value)| (name.into(), value.into())))
        .collect(),
    };
    let budget = Budget {
        nodes: None,
        depth: Some(1),
        time: None,
        clock: None,
        opponent: None,
        patience: Duration::from_secs(30),
    };
    let game = Game::new(Position::start(&Variant::load("chess").unwrap()));
    let mut client = Client::start(&launch, (None, None), budget.patience, None).unwrap();
    client.begin(&game, &budget).unwrap();
    match client.think(&game, &budget).unwrap().answer {
        Answer::Move(mv) => game.position().coordinates(mv),
        other => format!("{other:?}"),
    }
}

#[test]
fn an_old_xboard_engine_plays() {
    let cases = "protover*) echo feature sigint=0;; sd*) echo Illegal move: $line;; \
                 go) echo 1. e2e4; echo 1. ... d2d4;;";
    assert_eq!(first_move(Dialect::XBoard, &[], cases), "d2d4");
    let cases = "protover*) echo feature done=1;; go) echo White resigns;;";
    assert_eq!(first_move(Dialect::XBoard, &[], cases), "Resign");
}

#[test]
fn a_button_is_pressed_without_a_value() {
    let cases =
        r#"protover*) echo 'feature option="Go -button" done=1';; 'option Go') echo move a2a3;;"#;
    assert_eq!(first_move(Dialect::XBoard, &[("Go", "")], cases), "a2a3");
    let cases = "uci) echo option name Go type button; echo uciok;; 'setoption name Go') mv=a2a3;; \
                 isready) echo readyok;; go*) echo bestmove $mv;;";
    assert_eq!(first_move(Dialect::Uci, &[("Go", "")], cases), "a2a3");
}

#[test]
fn registration_is_put_off() {
    let cases = "uci) echo uciok; echo registration error;; 'register later') mv=a2a3;; \
                 isready) echo readyok;; go*) echo bestmove $mv;;";
    assert_eq!(first_move(Dialect::Uci, &[], cases), "a2a3");
}
