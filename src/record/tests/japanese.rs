//! KIF, KI2, BOD, CSA and JKF.

use super::{fault, outline, read, read_all, write};
use crate::record::Format;

const KIF: &str = "#KIF version=2.0 encoding=UTF-8
手合割：平手
開始日時：2024/02/29 09:30:00
先手：甲
後手：乙
手数----指手---------消費時間--
*序
   1 ７六歩(77)   ( 0:03/00:00:03)
   2 ３四歩(33)   (61:00/01:01:00)
&栞
   3 ２二角成(88) ( 0:04/00:00:07)
   4 同　銀(31)
   5 投了
まで4手で後手の勝ち

変化：4手
   4 同　飛(82)
*珍しい
";

#[test]
fn kif_is_read_and_written_back() {
    let record = read(KIF);
    assert_eq!(
        outline(&record),
        "{序} P-7f 3s P-3d 3660s &栞 Bx2b+ 4s Sx2b ( Rx2b {珍しい} ) 0-1:resignation"
    );
    assert_eq!(
        [
            record.header("Date"),
            record.header("Time"),
            record.header("White")
        ],
        [Some("2024.02.29"), Some("09:30:00"), Some("甲")]
    );
    assert_eq!(write(&record, Format::Kifu), KIF);
    assert!(
        write(&record, Format::Ki2u)
            .ends_with("▲２二角成  △同　銀\nまで4手で後手の勝ち\n\n変化：4手\n△同　飛\n*珍しい\n")
    );
    assert_eq!(
        record.write(Format::Csa).unwrap().losses(),
        ["variations", "bookmarks"]
    );
    assert!(
        write(&record, Format::Csa)
            .ends_with("+\n'*序\n+7776FU\nT3\n-3334FU\nT3660\n+8822UM\nT4\n-3122GI\n%TORYO\n")
    );
}

#[test]
fn shift_jis_reports_what_it_cannot_encode() {
    let mut record = read(KIF);
    record.set_header("Black", "Réti");
    let export = record.write(Format::Kif).unwrap();
    assert_eq!(export.losses(), ["characters that Shift-JIS lacks (é)"]);
    assert!(
        encoding_rs::SHIFT_JIS
            .decode(export.bytes())
            .0
            .contains("後手：R?ti\r\n")
    );
}

#[test]
fn a_variation_replaces_the_move_most_recently_read() {
    let record = read(
        "▲７六歩△３四歩▲２六歩△８四歩\n変化：2手\n△８四歩\n変化：4手\n△４四歩\n変化：1手\n▲５六歩△５四歩\n変化：2手\n△５二飛",
    );
    assert_eq!(
        outline(&record),
        "P-7f ( P-5f P-5d ( R-5b ) ) P-3d ( P-8d ) P-2f P-8d ( P-4d )"
    );
    assert_eq!(
        fault("▲７六歩\n変化：5手\n▲２六歩"),
        "line 2: no move 5 precedes this variation"
    );
}

#[test]
fn a_foul_is_kept_only_where_the_game_ended_on_it() {
    let moves = "1 ７六歩(77)\n2 ３四歩(33)\n3 ３三角成(88)\n4 ８四歩(83)\n";
    for ending in ["5 反則勝ち", "*反則手にて終局", "まで4手で先手の勝ち"] {
        let record = read(&format!("{moves}{ending}"));
        assert!(outline(&record).contains("B-3c+ P-8d:foul"), "{ending}");
        assert_eq!((record.result(), record.game().moves().len()), ("1-0", 3));
        assert!(
            record
                .position_at(4)
                .sfen()
                .starts_with("lnsgkgsnl/1r5b1/p1pppp+Bpp/1p4p2/")
        );
        for format in [
            Format::Kifu,
            Format::Ki2u,
            Format::Csa,
            Format::Jkf,
            Format::Psn,
            Format::Pgn,
        ] {
            assert_eq!(outline(&read(&write(&record, format))), outline(&record));
        }
    }
    let reason =
        "line 4: `８四歩(83)` is illegal: you would still be in check from the horse on 3c";
    for ending in ["", "5 投了", "5 ２六歩(27)\n6 反則勝ち"] {
        assert_eq!(fault(&format!("{moves}{ending}")), reason);
    }
}

#[test]
fn nothing_among_the_moves_is_skipped() {
    assert!(fault("1 ７六歩(77)\n2 ３四ふ(33)").starts_with("line 2: `３四ふ(33)` cannot be read"));
    assert!(
        fault("1 ７六歩(77)\n2 なにか\n3 ２六歩(27)")
            .starts_with("line 2: `なにか` cannot be read")
    );
    assert_eq!(
        fault("1 ７六歩(77)\nなにか\n2 ３四歩(33)"),
        "line 2: `なにか` is neither a move nor a comment"
    );
    assert_eq!(
        fault("1 ７六歩(77)\n2 投了\n3 ３四歩(33)"),
        "line 3: a move follows the end of the game"
    );
    assert_eq!(
        fault("PI\n+\n+7776FU\n3334FU"),
        "line 4: `3334FU` is no CSA statement"
    );
    assert!(
        fault("手合割：その他\n1 ７六歩(77)").starts_with("line 1: the start `その他` is unknown")
    );
    assert_eq!(
        outline(&read("1 ７六歩(77)\n2 封じ手\n2 ３四歩(33)\n3 封じ手")),
        "P-7f P-3d *:封じ手"
    );
}

#[test]
fn a_diagram_gives_hands_turn_and_move_number() {
    let bod = "後手の持駒：残り全部\n+---+\n| ・ ・ ・ ・v王|一\n| ・ ・ ・ ・ ・|\n| ・ ・ ・ ・ と|\n| ・ ・ ・ ・ ・|\n| 竜 ・ ・ ・ ・|\n+---+\n先手の持駒：金二 歩\n手数＝11 まで\n後手番\n";
    let record = read(&format!("{bod}12 ２一玉(11)\n変化：12手\n12 ２二銀打"));
    assert_eq!(record.start.sfen(), "4k/5/4+P/5/+R4 w 2GPr2b2s 12");
    assert_eq!(outline(&record), "K-2a ( S*2b )");
    assert!(fault(&bod.replace("金二", "と")).contains("no tokin can be in hand"));
    assert!(fault(&bod.replace("| 竜", "|")).starts_with("line 7: this row has 4 squares"));
}

#[test]
fn handicaps_and_variants_are_found_by_name() {
    assert!(
        read("手合割：２枚落\n△６二銀")
            .start
            .sfen()
            .starts_with("lnsgkgsnl/9/p")
    );
    assert!(
        read("PI11KY\n-\n-3334FU")
            .start
            .sfen()
            .starts_with("lnsgkgsn1/1r5b1")
    );
    assert_eq!(
        read("手合割：5五将棋\n1 ５三歩(54)").start.variant().id(),
        "minishogi"
    );
}

#[test]
fn games_of_any_format_may_follow_each_other() {
    let text = "PI\n+\n+7776FU,T1.5,'*a,b\n%-ILLEGAL_ACTION\n/\n+2726FU\n先手：甲\n▲５六歩\nまで1手で千日手\n▲１六歩\n[{\"moves\":[{},{\"move\":{\"to\":{\"x\":5,\"y\":8},\"piece\":\"KI\",\"relative\":\"L\"}}]},\n{\"moves\":[{},\n{\"move\":{\"to\":{\"x\":5,\"y\":5},\"piece\":\"FU\"}}]}]";
    let games = read_all(text);
    assert_eq!(
        games[..5],
        [
            "P-7f 1.5s {a,b} 1-0:rules infraction",
            "P-2f",
            "P-5f 1/2-1/2:repetition",
            "P-1f",
            "G6i-5h"
        ]
    );
    assert!(
        games[5].starts_with("line 13: ") && games.len() == 6,
        "{games:?}"
    );
}

#[test]
fn a_servers_summary_marks_a_foul() {
    let moves = "PI\n+\n+7776FU\n-3334FU\n+8833UM\n-8384FU\n";
    assert_eq!(
        read(&format!("{moves}'summary:oute_kaihimore:a win:b lose")).result(),
        "1-0"
    );
    assert!(fault(moves).starts_with("line 6: `-8384FU` is illegal"));
}

#[test]
fn a_header_among_the_moves_does_not_cut_the_game() {
    assert_eq!(
        read_all("盤面回転\n▲７六歩\n昼食休憩：12:00\n△３四歩"),
        ["P-7f P-3d"]
    );
}

#[test]
fn numbered_moves_may_share_a_line() {
    assert_eq!(
        outline(&read("1.７六歩 2.３四歩\n3 ▲２二角成△同　銀")),
        "P-7f P-3d Bx2b+ Sx2b"
    );
}

#[test]
fn dates_are_written_in_each_formats_own_form() {
    for header in [
        "開始日時：1999/07/05(月) 9:07",
        "対局日：1999年7月5日 09:07:00",
    ] {
        let record = read(&format!("{header}\n▲７六歩"));
        assert!(write(&record, Format::Csa).contains("$START_TIME:1999/07/05 09:07:00\n"));
        assert!(write(&record, Format::Pgn).contains("[Date \"1999.07.05\"]"));
    }
    let record = read("開始日時：天保六年\n持ち時間：各３時間\n▲７六歩");
    for (format, prescribed) in [(Format::Csa, "TIME"), (Format::Pgn, "[Date \"天")] {
        let text = write(&record, format);
        assert!(!text.contains(prescribed), "{text}");
        assert!(
            write(&read(&text), Format::Kifu).contains("開始日時：天保六年\n持ち時間：各３時間\n")
        );
    }
}

#[test]
fn csa_headers_of_version_3_bring_that_version() {
    let record = read("$NOTE:a\\nb\\\\n\n$TIME+:450+0+5\nPI\n+");
    assert_eq!(record.header("Note"), Some("a\nb\\n"));
    assert!(write(&record, Format::Csa).contains("V3.0\n$NOTE:a\\nb\\\\n\n$TIME+:450+0+5\n"));
    assert!(write(&record, Format::Pgn).contains("\"TIME+：450+0+5\"]"));
}

#[test]
fn perpetual_check_is_written_as_a_foul() {
    let record = read(&format!(
        "sfen 8k/9/9/9/9/9/9/9/K7R w - 1 moves {}",
        "1a2a 1i2i 2a1a 2i1i ".repeat(3)
    ));
    assert!(write(&record, Format::Csa).ends_with("%+ILLEGAL_ACTION\n"));
    assert!(write(&record, Format::Kifu).ends_with("13 反則勝ち\nまで12手で後手の反則勝ち\n"));
}

#[test]
fn no_start_has_more_pieces_than_a_hand_counts() {
    let start = |pawns: usize| format!("PI\nP+{}\n+", "00FU".repeat(pawns));
    read(&start(255 - 18));
    assert!(fault(&start(255 - 17)).contains("255 of a kind"));
}

#[test]
fn a_handicap_that_only_a_site_names_is_no_composed_problem() {
    let is_composed = |text: &str| {
        let record = crate::Record::read(text.as_bytes()).unwrap();
        record.position_at(0).is_composed()
    };
    assert!(!is_composed("手合割：裸玉\n1 ５二玉(51)\n"));
    assert!(is_composed("position sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1"));
}
