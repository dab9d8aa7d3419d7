//! `play`, with its lines piped in.

use std::fs;

use crate::support::typed;

fn play(args: &[&str], lines: &str) -> String {
    let run = typed(
        &[&["play", "--seed", "1", "--time", "0.05"], args].concat(),
        lines,
    );
    assert_eq!(run.status, 0, "{}", run.err);
    run.out
}

#[test]
fn the_engine_answers_and_undo_takes_back_both_moves() {
    let out = play(&[], "７六歩\nundo\nfen\nundo\nhint\n");
    assert!(
        out.contains("Sente played ▲７六歩 (P-7f).") && out.contains("Gote played △"),
        "{out}"
    );
    assert!(out.contains("SFEN: lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1\nyou have no move to take back\nHint: "));
}

#[test]
fn bad_lines_get_reasons_and_change_nothing() {
    let out = play(
        &["--position", "4k4/9/9/9/9/9/2P6/9/3GKG3 b P 1"],
        "P*7e\nG-5h\nlevel 11\ndeclare\nload nowhere.kif\nhistory\n",
    );
    for answer in [
        "you already have a pawn on file 7",
        "it could be G6i-5h or G4i-5h",
        "from 1 to 10",
        "10 other pieces",
        "cannot read",
        "no move has been played",
    ] {
        assert!(out.contains(answer), "{answer}\n{out}");
    }
}

#[test]
fn games_end_by_mate_resignation_and_declaration() {
    assert!(play(&["minishogi", "--engine-plays", "both", "--level", "2"], "").contains(" wins: "));
    assert!(
        play(&["hostage"], "resign\ne4\n")
            .contains("Black wins: resignation (0-1).\nthe game is over")
    );
    let camp = "RBGGKGGBR/PPPPPPPPP/9/9/9/9/9/9/4k4 b - 1".replace("PPPPPPPPP", "SSSS5");
    assert!(play(&["--position", &camp], "declare\n").contains("Sente wins: declaration (1-0)."));
}

#[test]
fn a_saved_game_resumes_with_its_players_and_notes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.kifu").to_str().unwrap().to_owned();
    play(
        &["--engine-plays", "first", "--level", "3", "--save", &path],
        "",
    );
    assert!(play(&[&path], "").contains("The engine plays Sente at level 3"));
    assert!(play(&[], &format!("save {path}\n")).contains("holds something else"));

    fs::write(
        &path,
        "先手：甲\n▲７六歩\n*初手\n△３四歩\n*角道\nまで2手で中断\n",
    )
    .unwrap();
    play(
        &["--engine-plays", "none"],
        &format!("load {path}\nundo\nP-8d\nsave\n"),
    );
    let saved = fs::read_to_string(&path).unwrap();
    assert!(
        saved.contains("先手：甲")
            && saved.contains("*初手\n   2 ８四歩(83)\n\n変化：2手\n   2 ３四歩(33)\n*角道\n"),
        "{saved}"
    );
}

/// A lion on 7g, with an enemy pawn before it and a gold beyond that.
const LION: &str = "k11/12/12/12/6g5/5p6/5N6/12/12/p11/1P10/11K b - 1";

#[test]
fn a_lion_moves_step_by_step() {
    let args = ["chushogi", "--engine-plays", "none", "--position", LION];
    let (twice, once) = ("6N5/12/12", "6g5/5N6/12");
    let (igui, pass) = ("6g5/12/5N6", "6g5/5p6/5N6");
    let cases = [
        ("Nx7f,\n6e", twice),
        ("7g7f,\n7f6e", twice),
        ("Nx7f, 6E", twice),
        ("f6f7,f7g8", twice),
        ("7g7f6e", twice),
        ("Nx7f", once),
        ("Nx7f,\n7f", once),
        ("N-6f,\n7f", once),
        ("Nx7f,\n7g", igui),
        ("Nx7f,\nundo\nN-6h,\n7g", pass),
        ("pass", pass),
    ];
    let script = cases.map(|(lines, _)| format!("{lines}\nfen\nundo\n"));
    let out = play(&args, &script.concat());
    let reached = out.lines().filter(|line| line.starts_with("SFEN"));
    let expected = |rows| format!("SFEN: k11/12/12/12/{rows}/12/12/p11/1P10/11K w - 2");
    assert_eq!(
        reached.collect::<Vec<_>>(),
        cases.map(|(_, rows)| expected(rows))
    );

    let out = play(&args, "K-1k,\nNx7f,\n7d\nwhat\n6e,\n");
    for answer in [
        "no second step can follow `K-1k`",
        "[ 獅]  ・   ・   ・   ・   ・   ・ | f",
        "Second step: 8g, 7g (igui), 6g, 8f, 6f, 8e, 7e, 6e, or 7f to stop there.",
        "your lion has no move to 7d by that square",
        "name the square of the second step",
        "at most two steps",
    ] {
        assert!(out.contains(answer), "{answer}\n{out}");
    }
    assert!(play(&[], "pass\n").contains("you cannot pass"));
}

#[test]
fn either_of_two_pieces_begins_their_swap() {
    let out = play(
        &["switching", "--engine-plays", "none"],
        "b1c1\nc8b8\nfen\n",
    );
    assert!(out.contains("FEN: rbnqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RBNQKBNR w "));
}

#[test]
fn a_borrowed_move_and_a_second_kanji_stand_below_their_piece() {
    let position = "4k4/9/9/9/9/9/9/P8/R3K4 b - 1";
    let out = play(&["annanshogi", "--position", position], "letters\n");
    let empty = "  ・ ".repeat(8);
    assert!(
        out.contains(&format!("|  歩 {empty}| h 八\n| =飛 ")),
        "{out}"
    );
    assert!(out.contains("| h\n| =R "), "{out}");

    let out = play(&["daishogi"], "letters\n");
    assert!(
        out.contains("|  飛   飛 ") && out.contains("|       龍 "),
        "{out}"
    );
    let columns = |c: char| if c.is_ascii() { 1 } else { 2 };
    let mut board = out.lines().filter(|line| line.starts_with('|'));
    assert!(board.all(|line| line.chars().map(columns).sum::<usize>() <= 80));
}

#[test]
fn an_unsaved_game_is_printed_with_the_arguments_that_chose_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my game.toml");
    let rules = "format = 1\nname = \"Mine\"\nextends = \"chess\"\n";
    fs::write(&file, rules).unwrap();
    let path = file.to_str().unwrap();
    for (args, printed) in [
        (&["chess"][..], "chess".to_owned()),
        (
            &["chess", "--set", "pieces.knight.betza=\"NN\""],
            "chess --set 'pieces.knight.betza=\"NN\"'".to_owned(),
        ),
        (
            &["--cross", "chess", "crazyhouse", "--board", "8x8"],
            "--cross chess crazyhouse --board 8x8".to_owned(),
        ),
        (&[path], format!("'{path}'")),
    ] {
        let out = play(&[args, &["--engine-plays", "none"]].concat(), "e2e4\n");
        assert!(
            out.contains(&format!("play {printed} with:\n--moves '")),
            "{out}"
        );
    }
}

#[test]
fn history_counts_from_the_move_number_of_the_start() {
    let history = |variant, position, moves| {
        let args = [variant, "--position", position, "--moves", moves];
        play(
            &[&args[..], &["--engine-plays", "none", "--letters"]].concat(),
            "history\n",
        )
    };
    let chess = history("chess", "4k3/8/8/8/8/8/4P3/4K3 b - - 0 12", "Kd7 e4 Ke6");
    assert!(chess.contains("12...Kd7 13.e4 Ke6\n"), "{chess}");
    let shogi = history("shogi", "4k4/9/9/9/9/9/4P4/9/4K4 w - 40", "5a5b 5g5f");
    assert!(shogi.contains("40.K-5b 41.P-5f\n"), "{shogi}");
}
