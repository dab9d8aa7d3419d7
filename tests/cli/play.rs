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
            && saved.contains("*初手\n   2 ８四歩(83)   +\n\n変化：2手\n   2 ３四歩(33)\n*角道\n"),
        "{saved}"
    );
}
