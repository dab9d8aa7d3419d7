//! `convert`, `show` and `analyse`.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{command, output, refusal, run, typed};

const KIF: &str = "先手：甲\n1 ７六歩(77)\n2 ３四歩(33)\n3 ２二角成(88)\n*交換\n4 投了\n";
const SHOGI: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

fn parse(args: &[&str]) -> Value {
    serde_json::from_str(&output(args)).unwrap()
}

/// A folder, and the path of a file in it.
fn file(name: &str, text: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    (folder, path.to_str().unwrap().into())
}

#[test]
fn moves_are_listed_in_every_notation() {
    let moves = parse(&[
        "moves",
        "shogi",
        "--moves",
        "▲７六歩△３四歩 Bx2b+",
        "--json",
    ]);
    let recapture = json!({ "move": "g9h8", "san": "Sxh8", "usi": "3a2b", "western": "Sx2b", "japanese": "△同　銀" });
    assert!(moves.as_array().unwrap().contains(&recapture));
}

#[test]
fn convert_reads_standard_input_and_reports_losses() {
    let run = typed(&["convert", "--to", "usi"], KIF);
    assert_eq!(
        (run.status, run.out),
        (0, format!("position sfen {SHOGI} moves 7g7f 3c3d 8h2b+\n"))
    );
    assert!(run.err.contains("USI cannot hold comments"), "{}", run.err);
    let run = typed(
        &["convert", "--variant", "crazyhouse", "--to", "uci"],
        "e4 d5 exd5 Qxd5 @e4",
    );
    assert!(run.out.ends_with("d8d5 P@e4\n"), "{}", run.err);
}

#[test]
fn the_extension_chooses_the_encoding() {
    let (_folder, path) = file("game.txt", KIF);
    for (extension, name) in [("kif", &b"\x8D\x62\r\n"[..]), ("kifu", "甲\n".as_bytes())] {
        let target = format!("{path}.{extension}");
        output(&["convert", &path, "--to", "kif", "-o", &target]);
        assert!(
            fs::read(&target)
                .unwrap()
                .windows(name.len())
                .any(|bytes| bytes == name),
            "{extension}"
        );
    }
}

#[test]
fn a_bad_game_is_reported_and_the_rest_convert() {
    let games = "1. e4 *\n\n1. d4\nKe7 *\n\n1. c4 *\n";
    let (folder, path) = file("games.pgn", games);
    let run = run(&["convert", &path, "--to", "uci"]);
    assert_eq!((run.status, run.out.lines().count()), (1, 2));
    assert!(
        run.err
            .contains("games.pgn:4: `Ke7` is illegal: e7 is occupied"),
        "{}",
        run.err
    );

    // Neither a failure nor a partial success may cost a file its contents.
    refusal(&["convert", &path, "-o", &path]);
    refusal(&["convert", "missing.kif", "-o", &path]);
    assert!(
        refusal(&["convert", &path, "--to", "kif", "-o", &path]).contains("KIF cannot hold Chess")
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), games);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn show_gives_the_position_check_and_result() {
    let mated = parse(&["show", "chess", "--moves", "f3 e5 g4 Qh4", "--json"]);
    let fen = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
    assert_eq!(
        mated,
        json!({ "fen": fen, "check": true, "result": "0-1", "reason": "checkmate" })
    );
    let (_folder, path) = file("game.kif", KIF);
    let [start, end] = ["0", "3"].map(|ply| parse(&["show", &path, "--ply", ply, "--json"]));
    assert_eq!(
        (&start["sfen"], &start["result"]),
        (&json!(SHOGI), &json!("*"))
    );
    assert_eq!(
        (&end["result"], &end["reason"]),
        (&json!("1-0"), &json!("resignation"))
    );
    assert!(refusal(&["show", &path, "--ply", "4"]).contains("the game has 3"));
}

#[test]
fn diagrams_show_hands_the_last_move_and_check() {
    let show = |format| output(&["show", "minishogi", "--moves", "Rx1b", "--format", format]);
    let kanji = "\
Gote's hand: -
    5    4    3    2    1
+-------------------------+
| v飛  v角  v銀  v金 (v玉)| a 一
|  ・   ・   ・   ・ [ 飛]| b 二
|  ・   ・   ・   ・   ・ | c 三
|  歩   ・   ・   ・   ・ | d 四
|  玉   金   銀   角 [ ・]| e 五
+-------------------------+
Sente's hand: 歩
Sente played ▲１二飛 (Rx1b). Gote to move, in check.
SFEN: rbsgk/4R/5/P4/KGSB1 w P 2
";
    assert_eq!(show("kanji"), kanji);
    assert!(show("email").contains("| wR  wB  wS  wG  wK |a\n|  *   *   *   *  bR |b\n"));
    assert!(show("bod").ends_with(
        "| 玉 金 銀 角 ・|五\n+---------------+\n先手の持駒：歩\n手数＝1  まで\n後手番\n"
    ));
    let svg = show("svg");
    assert_eq!(
        (
            svg.matches("<path").count(),
            svg.matches("rotate(180)").count()
        ),
        (12, 5)
    );
    let hostage = output(&["show", "hostage", "--moves", "e4 d5 exd5 Qxd5 (P-P)*e4"]);
    assert!(
        hostage.starts_with("Black's airfield: p   prison: -\n"),
        "{hostage}"
    );
}

#[test]
fn analyse_finds_a_mate() {
    let found = parse(&[
        "analyse", "chess", "--moves", "f3 e5 g4", "--depth", "3", "--json",
    ]);
    assert_eq!(
        (&found["best"], &found["score"], &found["pv"]),
        (&json!("d8h4"), &json!({ "mate": 1 }), &json!(["d8h4"]))
    );
    let over = parse(&[
        "analyse",
        "chess",
        "--moves",
        "f3 e5 g4 Qh4",
        "--depth",
        "3",
        "--json",
    ]);
    assert_eq!(
        (&over["best"], &over["score"]),
        (&Value::Null, &json!({ "mate": 0 }))
    );
}

#[test]
fn analyse_prefers_a_winning_declaration_to_any_move() {
    let camp = "RBGGKGGBR/SSSS5/9/9/9/9/9/9/4k4 b - 1";
    let args = ["analyse", "shogi", "--position", camp, "--depth", "3"];
    assert_eq!(
        output(&args),
        "Best for Sente: declare, which wins at once\n"
    );
    let found = parse(&[&args[..], &["--json"]].concat());
    assert_eq!(
        [&found["best"], &found["score"], &found["declaration"]],
        [&Value::Null, &json!({ "mate": 1 }), &json!("1-0")]
    );
}

#[test]
fn annotating_marks_the_blunder_and_keeps_the_comments() {
    let (_folder, path) = file(
        "game.pgn",
        "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {hasty} 4. Qxf7# 1-0",
    );
    let annotated = output(&["analyse", &path, "--annotate", "--depth", "4"]).replace('\n', " ");
    assert!(
        annotated.contains("Nf6 $4 {[%eval #1] Blunder. Better was "),
        "{annotated}"
    );
    assert!(
        annotated.contains(" hasty} (3... ") && annotated.ends_with("at ply 6.} 1-0  "),
        "{annotated}"
    );
}

#[test]
fn a_killed_conversion_leaves_nothing_behind() {
    let (folder, path) = file("games.pgn", "old");
    let mut convert = command(&["convert", "-o", &path]);
    let mut child = convert.stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the conversion is under way once it is written.
    let games = format!("1. e4 {{{}}} *\n", "x".repeat(1 << 16)).repeat(20);
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(games.as_bytes())
        .unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    // Only Linux has files with no name that can be given one later.
    if cfg!(target_os = "linux") {
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_dialect_is_written_and_decides_how_a_game_is_read() {
    let run = typed(&["convert", "--to", "pgn", "--dialect", "pychess"], KIF);
    assert!(run.out.contains("1. Pc4 Pg6 2. Bxh8=H"), "{}", run.out);
    let three_piece = "手合割：三枚落ち\n1 １二香(11)\n";
    let run = typed(
        &["convert", "--to", "usi", "--dialect", "lishogi"],
        three_piece,
    );
    assert!(
        run.out.starts_with("position sfen 1nsgkgsnl/9/"),
        "{}",
        run.err
    );
    let run = typed(&["convert", "--to", "pgn", "--dialect", "lichess"], KIF);
    assert!(
        run.status == 1 && run.err.contains("it has pychess, lishogi"),
        "{}",
        run.err
    );
}
