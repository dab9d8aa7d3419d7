//! PGN and PSN.

use super::{fault, outline, read, read_all, write};
use crate::record::{Format, Record};

#[test]
fn hand_typed_scores_read() {
    let expected = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7# 1-0:checkmate";
    for text in [
        "1.e4 e5 2.Bc4 Nc6 3.Qh5 Nf6 4.Qxf7 mate",
        "1) e4 e5 2) Bc4 Nc6 3) Qh5 Nf6 4) Qxf7",
        "e4 e5\n\nBc4 Nc6\n\nQh5 Nf6 Qxf7++\n",
        "1 e4 1...e5 7. Bc4 ..Nc6 3. Qh5 3… N(8)f6, 4Qf7mate 1–0",
        "[Event \"x\"] [Result \"1-0\"] 1. e2-e4 e7e5 2. Bf1-c4 Nc6 3. Qh5 Nf6 4. Qxf7#",
    ] {
        assert_eq!(outline(&read(text)), expected, "{text}");
    }
    let titled = read(
        "e4 openings\nClub night, 25.12.2024\n\n[White \"A \"Ace\" B\"]\n\n[Black \"C\"]\n1. e4 Black resigns.",
    );
    assert_eq!(
        outline(&titled),
        "{e4 openings|Club night, 25.12.2024} e4 1-0:resignation"
    );
    assert_eq!(titled.header("White"), Some("A \"Ace\" B"));
}

#[test]
fn variations_comments_and_marks_are_kept() {
    let record = read(
        "{Start} 1. e4!? {[%emt 0:01:02] a\nb} ({Or} 1. d4 d5 (1... f5 $2)) (1. c4) 1... -- 2. d4 +- ; }\n*",
    );
    assert_eq!(
        outline(&record),
        "{Start} e4 $5 62s {a|b} ( d4 {Or} d5 ( f5 $2 ) ) ( c4 ) -- d4 $18 {}}"
    );
    let movetext = "{Start} 1. e4 $5 {[%emt 0:01:02]} {a\nb} ({Or} 1. d4 d5 (1... f5 $2)) (1. c4) 1... -- 2. d4 $18 ; }\n*\n\n";
    assert_eq!(
        write(&record, Format::Pgn).split_once("\n\n").unwrap().1,
        movetext
    );
}

#[test]
fn faults_have_their_line_and_reason() {
    assert_eq!(
        fault("[Event \"x\"]\n\n1. e4 {a\nb} e5\n2. Ke3 0-1"),
        "line 5: `Ke3` is illegal: your king cannot reach e3"
    );
    assert!(fault("1. Zz9 e5\n2. Nf3").starts_with("line 1: `Zz9` cannot be read"));
    assert_eq!(
        fault("1. e4\n(1. d4 e5"),
        "line 2: this variation is never closed"
    );
    assert_eq!(
        fault("1. e4 {oops\n e5"),
        "line 1: this comment is never closed"
    );
    assert!(
        fault("[Variant \"atomic\"]\n1. e4").starts_with("line 1: the variant `atomic` is unknown")
    );
    assert_eq!(
        fault("1. e4 e5 1-0\n2. Nf3"),
        "line 2: a move follows the end of the game"
    );
    assert!(fault("Dear diary\nRésumé: none").starts_with("no game was found"));
    assert!(fault("").starts_with("no game was found"));
}

#[test]
fn a_bad_game_costs_only_itself() {
    let text = "[Event \"1\"]\n1. e4 {oops\n\n[Event \"2\"]\n1. e5 e6 *\n[Event \"3\"]\n[Event \"4\"]\n1. d4 1/2-1/2 1. c4 *\nThe end";
    let games = read_all(text);
    assert!(
        games[0].starts_with("line 2: ") && games[1].starts_with("line 5: `e5`"),
        "{games:?}"
    );
    assert_eq!(games[2..], ["", "d4 1/2-1/2:normal", "c4"]);
}

#[test]
fn limits_are_named() {
    let long = "Nf3 Nf6 Ng1 Ng8 ".repeat(25_001);
    assert!(fault(&long).contains("100,000 plies"));
    let large = format!(
        "[Event \"1\"]\n{}1. e4 *\n[Event \"2\"]\n1. d4 *",
        format!("{{{}}}\n", "x".repeat(1 << 20)).repeat(17)
    );
    assert_eq!(
        read_all(&large),
        ["line 1: one game may take at most 16 MiB", "d4"]
    );
    assert!(
        Record::read_all(std::io::repeat(b'x'), None)
            .next()
            .unwrap()
            .unwrap_err()
            .to_string()
            .contains("16 MiB")
    );
}

#[test]
fn deep_nesting_needs_no_stack() {
    let depth = 20_000;
    let record = read(&format!(
        "1. e4 {}{}",
        "(1. d4 d5 (1... e6 2. c4 ".to_string() + &"(2. a3 ".repeat(depth),
        ")".repeat(depth + 2)
    ));
    assert_eq!(write(&record, Format::Pgn).matches("a3").count(), depth);
}

#[test]
fn psn_reads_in_its_dialects() {
    let expected = "P-7f P-3d Bx2b+ Sx2b B*4e 1-0:resignation";
    for text in [
        "[Sente \"A\"]\n[Gote \"B\"]\nP7g-7f P3c-3d B8hx2b+ S3ax2b B'4e Resigns",
        "[Black \"A\"]\n[White \"B\"]\n1.P76 P34 2.Bx22+ Sx22 3.B*45 White resigns",
    ] {
        let record = read(text);
        assert_eq!(
            (outline(&record).as_str(), record.header("White")),
            (expected, Some("A"))
        );
    }
    let timed = read(
        "[Sente \"A\"]\n[Handicap \"Two Pieces\"]\n1.S7a-6b   (00:03 / 00:00:03)\n2.Timeup (01:00 / 00:01:00)\n\nVariation:1\n1.G6a-6b",
    );
    assert_eq!(outline(&timed), "S-6b 3s ( G-6b ) 0-1:time forfeit 60s");
}

#[test]
fn position_lines_tell_their_game() {
    let lines = "position startpos moves 7g7f resign\nstartpos moves e2e4\nrbsgk/4p/5/P4/KGSBR b - 1 moves 5d5c\nposition fen 4k3/8/8/8/8/8/8/4K3[N] w - - 0 1 moves N@f6";
    assert_eq!(
        read_all(lines),
        ["P-7f 1-0:resignation", "e4", "P-5c", "N@f6+"]
    );
}

#[test]
fn a_faulty_variation_becomes_a_comment_and_is_reported() {
    let mut games = Record::read_all(
        &b"1. e4 e5\n(1... c5 2. Ke3 d6 (2... e6)) 2. Nf3 *"[..],
        None,
    );
    assert_eq!(
        outline(&games.next().unwrap().unwrap()),
        "e4 e5 ( c5 {(Ke3 d6 ( e6 ))} ) Nf3"
    );
    assert!(
        games.warnings()[0]
            .to_string()
            .starts_with("line 2: `Ke3` is illegal")
    );
}

#[test]
fn a_damaged_beginning_is_not_taken_for_a_title() {
    assert!(fault("Score: 1. e4 e5\n2. Nf3").starts_with("line 1: `Score:` cannot be read"));
    assert!(
        fault("posi startpos moves 7g7f\nposition startpos moves 2g2f").starts_with("line 1: ")
    );
    assert_eq!(
        outline(&read("All about 1. e4\n[Event \"x\"]\n1. e4")),
        "{All about 1. e4} e4"
    );
}

#[test]
fn drops_need_a_game_that_has_them() {
    let moves = "1. e4 d5 2. exd5 Qxd5 3. (P–P) *e4";
    assert!(fault(moves).ends_with("name it with a Variant tag or --variant"));
    assert_eq!(
        outline(&read(&format!("[Variant \"Hostage Chess\"] {moves}"))),
        "e4 d5 exd5 Qxd5 (P-P)*e4"
    );
    assert_eq!(
        read("[FEN \"4k3/8/8/8/8/8/8/4K3[] w - - 0 1\"] *")
            .start
            .variant()
            .id(),
        "crazyhouse"
    );
}

#[test]
fn tokens_need_no_space_and_tags_may_span_lines() {
    let text =
        "[Event\n\"a\"\n] [\n\tSite\t\"b\"\t]\n1.e4$1e5*[Event \"c\"]1.d4 1-0[Event \"d\"]\n1.e5";
    let games = read_all(text);
    assert_eq!(games[..2], ["e4 $1 e5", "d4 1-0:normal"]);
    assert!(games[2].starts_with("line 6: `e5`"), "{games:?}");
    assert_eq!(read(text).header("Site"), Some("b"));
}

#[test]
fn pgn_is_written_in_export_format() {
    let moves =
        "e4 (d4 d5 (Nf6)) (Nf3) ".to_owned() + &"Nf6 (Nc6 Nc3) Nf3 Ng8 (Nxe4) Ng1 ".repeat(30);
    let record = read(&format!(
        "[Zone \"a\tb\"]\n[Annotator \"c\"]\n{moves} {{x\ty}}"
    ));
    let text = write(&record, Format::Pgn);
    assert!(
        text.contains("]\n[Annotator \"c\"]\n") && text.contains("[Zone \"a b\"]\n\n1."),
        "{text}"
    );
    assert!(text.lines().all(|line| line.len() < 80), "{text}");
    assert!(!text.contains('\t') && text.ends_with("\n\n"), "{text}");
}

#[test]
fn a_line_of_rubbish_is_read_only_once() {
    for rubbish in ["[a ", "A(8)"] {
        assert!(fault(&format!("1. e4 {}", rubbish.repeat(200_000))).starts_with("line 1: "));
    }
}
