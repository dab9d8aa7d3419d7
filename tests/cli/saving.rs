//! No command costs a file what it holds.

use std::fs;

use tempfile::TempDir;

use crate::support::{output, refusal, run, typed};

const CSA: &str = "V2.2\nPI\n+\n+7776FU\n-3334FU\n+2726FU\n-8384FU\n%TORYO\n";
const TWO_GAMES: &str = "1. e4 e5 *\n\n1. d4 d5 *\n";
const RULES: &str = "format = 1\nextends = 'minishogi'\n";

fn file(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().into()
}

/// The words of a command, with `path` for each `FILE`.
fn words<'a>(command: &'a str, path: &'a str) -> Vec<&'a str> {
    let word = |word| if word == "FILE" { path } else { word };
    command.split(' ').map(word).collect()
}

/// The last line of a game that is left unsaved.
fn way_back(moves: &str) -> String {
    let quote = if cfg!(windows) { '"' } else { '\'' };
    format!("--moves {quote}{moves}{quote}\n")
}

#[test]
fn an_input_loses_nothing_without_force() {
    let folder = tempfile::tempdir().unwrap();
    let annotate = "analyse FILE --annotate --depth 1 -o FILE";
    let json = "analyse FILE --annotate --depth 1 --json --moves P-2e -o FILE";
    for (name, text, command, lost) in [
        ("a.csa", CSA, "play FILE --ply 2 --save FILE", "moves"),
        ("a.csa", CSA, json, "games"),
        ("a.txt", CSA, "show FILE -o FILE", ""),
        ("a.pgn", TWO_GAMES, "show FILE -o FILE", ""),
        ("a.pgn", TWO_GAMES, annotate, "games"),
        ("a.toml", RULES, "show FILE -o FILE", "a definition"),
        ("rules", RULES, "show FILE -o FILE", "text that is not"),
        ("a.csa", CSA, "convert FILE --to usi -o FILE", "a result"),
        (
            "a.pgn",
            "1. e4 (1. d4) *",
            "convert FILE --to uci -o FILE",
            "moves",
        ),
        (
            "a.pgn",
            "1. e4 {fine} *",
            "convert FILE --to uci -o FILE",
            "comments",
        ),
        (
            "a.pgn",
            "1. e4! *",
            "convert FILE --to uci -o FILE",
            "annotation marks",
        ),
        (
            "a.pgn",
            "[White \"A\"]\n\n1. e4 *",
            "convert FILE --to uci -o FILE",
            "headers",
        ),
    ] {
        let path = file(&folder, name, text);
        let args = words(command, &path);
        let said = refusal(&args);
        assert!(
            said.contains(&format!("would lose {lost}")),
            "{command}: {said}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), text, "{command}");
        output(&[&args[..], &["--force"]].concat());
        assert_ne!(fs::read(&path).unwrap(), text.as_bytes(), "{command}");
    }
}

#[test]
fn an_earlier_output_is_replaced_unless_it_holds_more() {
    let folder = tempfile::tempdir().unwrap();
    let input = file(&folder, "in.pgn", "1. e4 e5 *");
    for (old, status) in [
        ("no game", 0),
        ("1. e4 e5 *", 0),
        ("1. e4 {[%eval 0.30]} *", 0),
        ("1. d4 d5 2. c4 *", 0),
        ("1. e4 e5 2. f4 *", 1),
        ("1. e4 {my notes} e5 *", 1),
        (TWO_GAMES, 1),
    ] {
        let path = file(&folder, "out.pgn", old);
        assert_eq!(
            run(&["convert", &input, "-o", &path]).status,
            status,
            "{old}"
        );
        assert_eq!(fs::read_to_string(path).unwrap() == old, status == 1);
    }
    for (name, old) in [
        ("b.toml", RULES),
        ("b.net", "KOMADAI-NET\n"),
        ("b.csa", CSA),
    ] {
        let path = file(&folder, name, old);
        for command in ["show shogi -o FILE", "balance dobutsu -o FILE"] {
            refusal(&words(command, &path));
        }
        assert_eq!(fs::read_to_string(path).unwrap(), old);
    }
}

#[test]
fn a_file_saved_over_itself_keeps_its_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let kif = "先手：Zoë 박\n1 ７六歩(77)\n*très bien\n";
    for (name, bytes, kept) in [
        ("utf8.kif", kif.into(), "Zoë 박".into()),
        ("wide.kif", wide(&format!("\u{FEFF}{kif}")), wide("Zoë 박")),
        (
            "sjis.csa",
            b"'CSA encoding=SHIFT_JIS\nV3.0\nN+\x8D\x62\nPI\n+\n+7776FU\n".to_vec(),
            b"N+\x8D\x62".to_vec(),
        ),
        ("marked.pgn", "\u{FEFF}1. e4 *".into(), "\u{FEFF}[".into()),
    ] {
        for command in [
            "play FILE --engine-plays none --save FILE",
            "analyse FILE --annotate --depth 1 -o FILE",
            "convert FILE -o FILE",
        ] {
            let path = file(&folder, name, &bytes);
            // The second run reads what the first wrote.
            output(&words(command, &path));
            output(&words(command, &path));
            let saved = fs::read(&path).unwrap();
            let found = saved.windows(kept.len()).any(|part| part == kept);
            assert!(found && saved != bytes, "{name}: {command}");
        }
    }
}

#[test]
fn play_takes_back_its_own_moves_but_not_those_of_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = file(&folder, "a.csa", CSA.replace("%TORYO\n", ""));
    let args = words("play FILE --engine-plays none --save FILE", &path);
    let saved = || fs::read_to_string(&path).unwrap();
    let run = typed(&args, "P-2e\nundo\nP-1f\n");
    assert!(saved().contains("+1716FU") && !saved().contains("+2625FU"));
    assert!(
        !run.out.contains("not saved") && run.err.is_empty(),
        "{}",
        run.err
    );
    let run = typed(&args, "undo\nP-9f\n");
    assert!(run.err.contains("would lose moves") && saved().contains("+1716FU"));
    assert!(run.out.ends_with(&way_back("P-7f P-3d P-2f P-8d P-9f")));
    typed(&args, "undo\nsave!\nP-9f\n");
    assert!(saved().contains("+9796FU") && !saved().contains("+1716FU"));
}

#[test]
fn a_diagram_is_no_saved_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = file(&folder, "a.bod", "");
    assert!(refusal(&["play", "--save", &path]).contains("no moves"));
    let run = typed(
        &["play", "--engine-plays", "none"],
        &format!("P-7f\nsave! {path}\n"),
    );
    assert!(run.out.contains("Saved") && run.out.ends_with(&way_back("P-7f")));
}

#[test]
#[cfg(unix)]
fn play_leaves_its_game_behind_on_a_signal() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    for signal in ["INT", "TERM", "HUP", "USR1"] {
        let mut play = crate::support::command(&["play", "--engine-plays", "none"]);
        let play = play.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = play.spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all(b"P-7f\nP-3d\n").unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut lines = lines.map(Result::unwrap);
        assert!(lines.any(|line| line.starts_with("Gote played")));
        let kill = format!("kill -s {signal} {}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(lines.last().unwrap(), "--moves 'P-7f P-3d'", "{signal}");
        child.wait().unwrap();
    }
}
