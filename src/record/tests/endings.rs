//! A word names the cause of an ending, and the rules give the result.

use super::{outline, read, write};
use crate::definition::Side;
use crate::position::{Game, Position};
use crate::record::{Cause, Ending, Format, GameResult, Record, write_diagram};
use crate::variant::Variant;

const KINGS_ENTERED: &str = "+R+BGGSS3/+P+P+P+P4K/9/9/9/9/9/9/k8";
const WORDED: [Format; 5] = [
    Format::Kifu,
    Format::Ki2u,
    Format::Csa,
    Format::Jkf,
    Format::Psn,
];

fn ending(record: &Record) -> String {
    let ending = record.ending().unwrap_or(&Ending::NONE);
    format!("{}:{}", ending.result.text(), ending.cause.name())
}

#[test]
fn each_word_gives_its_cause_and_result_with_gote_to_move() {
    for (expected, kif, csa, psn) in [
        (
            "1-0:resignation",
            "投了",
            "TORYO",
            "Resigns resign RESIGNED",
        ),
        ("1-0:checkmate", "詰み 詰", "TSUMI", "Mate"),
        (
            "1-0:time forfeit",
            "切れ負け 時間切れ Time-up",
            "TIME_UP",
            "Timeup",
        ),
        (
            "1-0:rules infraction",
            "反則負け 反則",
            "ILLEGAL_MOVE -ILLEGAL_ACTION",
            "",
        ),
        ("0-1:rules infraction", "反則勝ち", "+ILLEGAL_ACTION", ""),
        (
            "0-1:declaration",
            "入玉勝ち 入玉宣言 宣言勝ち",
            "KACHI",
            "DeclarationWin",
        ),
        ("1-0:forfeit", "不戦敗", "", ""),
        ("0-1:forfeit", "不戦勝", "", ""),
        (
            "1/2-1/2:repetition",
            "千日手",
            "SENNICHITE",
            "Sennichite RepetitionDraw",
        ),
        ("1/2-1/2:impasse", "持将棋", "JISHOGI", "Jishogi"),
        (
            "1/2-1/2:agreement",
            "引き分け 引分",
            "HIKIWAKE",
            "Draw Drawn",
        ),
        (
            "1/2-1/2:move limit",
            "最大手数",
            "MAX_MOVES",
            "MaxMovesDraw",
        ),
        ("*:unterminated", "中断", "CHUDAN", "Interrupt"),
        ("*:no mate", "不詰", "FUZUMI", ""),
    ] {
        for (game, words) in [
            ("1 ７六歩(77)\n2 ", kif),
            ("PI\n+\n+7776FU\n%", csa),
            ("[Sente \"a\"]\n1.P7g-7f\n2.", psn),
        ] {
            for word in words.split_whitespace() {
                assert_eq!(
                    ending(&read(&format!("{game}{word}\n"))),
                    expected,
                    "{word}"
                );
            }
        }
    }
}

#[test]
fn each_ending_is_written_with_its_own_word_or_the_commonest_for_its_result() {
    let [won, lost] = [Side::Second, Side::First].map(GameResult::Win);
    let perpetual = || Cause::named("perpetual check");
    for (cause, result, kif, csa) in [
        (Cause::Resignation, lost, "投了", "TORYO"),
        (Cause::Time, lost, "切れ負け", "TIME_UP"),
        (Cause::Foul, lost, "反則負け", "ILLEGAL_MOVE"),
        (Cause::Foul, won, "反則勝ち", "+ILLEGAL_ACTION"),
        (perpetual(), won, "反則勝ち", "+ILLEGAL_ACTION"),
        (Cause::Forfeit, won, "不戦勝", "CHUDAN"),
        (Cause::Forfeit, lost, "不戦敗", "TORYO"),
        (Cause::Declaration, won, "入玉勝ち", "KACHI"),
        (Cause::Repetition, GameResult::Draw, "千日手", "SENNICHITE"),
        (Cause::Repetition, won, "千日手", "SENNICHITE"),
        (Cause::Repetition, GameResult::Open, "中断", "CHUDAN"),
        (Cause::MoveLimit, GameResult::Draw, "持将棋", "MAX_MOVES"),
        (Cause::Unstated, GameResult::Draw, "持将棋", "HIKIWAKE"),
        (Cause::Unstated, lost, "投了", "TORYO"),
        (Cause::Time, won, "中断", "CHUDAN"),
    ] {
        let mut record = read("1 ７六歩(77)\n");
        record.set_ending(Ending { cause, result });
        let case = ending(&record);
        assert!(
            write(&record, Format::Kifu).contains(&format!("   2 {kif}\n")),
            "{case}"
        );
        assert!(
            write(&record, Format::Csa).ends_with(&format!("%{csa}\n")),
            "{case}"
        );
        for format in WORDED {
            assert_eq!(ending(&read(&write(&record, format))), case, "{format:?}");
        }
    }
}

#[test]
fn results_and_causes_are_read_as_people_write_them() {
    for (texts, result) in [
        ("1-0 1–0 1:0", GameResult::Win(Side::First)),
        ("0-1 0–1 0:1", GameResult::Win(Side::Second)),
        ("1/2-1/2 1/2–1/2 1/2 ½-½ ½–½ ½:½ 0.5-0.5", GameResult::Draw),
        ("*", GameResult::Open),
    ] {
        texts
            .split(' ')
            .for_each(|text| assert_eq!(GameResult::parse(text), Some(result)));
    }
    assert_eq!(GameResult::parse("1-1"), None);
    for (words, cause) in [
        ("Normal", Cause::Unstated),
        ("", Cause::Unstated),
        ("Time forfeit", Cause::Time),
        ("time", Cause::Time),
        ("illegal move", Cause::Foul),
        ("abandoned", Cause::Other("abandoned".into())),
    ] {
        assert_eq!(Cause::named(words), cause);
    }
}

#[test]
fn the_rules_say_who_wins_by_repetition() {
    let shuffle = |moves: &str, times: usize| [moves].repeat(times).join(" ");
    for (id, start, moves, expected) in [
        (
            "minishogi",
            "startpos",
            shuffle("4e4d 2a2b 4d4e 2b2a", 3),
            "0-1:repetition",
        ),
        (
            "shogi",
            "startpos",
            shuffle("5i5h 5a5b 5h5i 5b5a", 3),
            "1/2-1/2:repetition",
        ),
        // Sites end these at the third occurrence.
        (
            "torishogi",
            "startpos",
            shuffle("4g5f 4a5b 5f4g 5b4a", 2),
            "1-0:repetition",
        ),
        (
            "kyotoshogi",
            "startpos",
            shuffle("3e3d 3a3b 3d3e 3b3a", 2),
            "1/2-1/2:repetition",
        ),
        (
            "dobutsu",
            "startpos",
            shuffle("2d3c 2a1b 3c2d 1b2a", 2),
            "1/2-1/2:repetition",
        ),
        (
            "shogi",
            "sfen 4k4/9/9/9/5R3/9/9/9/K8 b - 1",
            shuffle("4e5e 5a4a 5e4e 4a5a", 3),
            "0-1:perpetual check",
        ),
    ] {
        let variant = Variant::load(id).unwrap();
        let line = format!("position {start} moves {moves} rep_draw");
        let record = Record::read_all(line.as_bytes(), Some(&variant))
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(ending(&record), expected, "{id}");

        let plies = record.game().moves().len();
        let bare = write(&Record::new(&Game::new(record.start.clone())), Format::Kifu);
        let numbered = (1..).zip(moves.split(' ').chain(["千日手"]));
        let kif = numbered.fold(bare, |kif, (ply, text)| format!("{kif}{ply} {text}\n"));
        let kif = read(&kif);
        assert_eq!(
            (kif.game().moves().len(), ending(&kif)),
            (plies, expected.into())
        );
        for format in WORDED
            .into_iter()
            .filter(|&format| record.write(format).is_ok())
        {
            assert_eq!(
                ending(&read(&write(&record, format))),
                expected,
                "{format:?}"
            );
        }
    }
}

#[test]
fn a_result_that_is_stated_overrules_the_rules() {
    let record = read("[Variant \"minishogi\"]\n[Termination \"repetition\"]\n1. Gb2 1/2-1/2");
    assert_eq!(ending(&record), "1/2-1/2:repetition");
    for format in WORDED {
        assert_eq!(ending(&read(&write(&record, format))), "1/2-1/2:repetition");
    }
    let open = read("[Variant \"checkshogi\"]\n1. c4 g6 2. Bg7 *");
    for format in WORDED {
        assert_eq!(
            ending(&read(&write(&open, format))),
            "*:normal",
            "{format:?}"
        );
    }
}

#[test]
fn the_rules_say_what_a_declaration_or_a_lack_of_moves_brings() {
    for (rule, sfen, word, expected) in [
        (
            "declaration = { points = 31, draw_points = 24 }",
            format!("{KINGS_ENTERED} b R5P 1"),
            "入玉勝ち",
            "1/2-1/2:declaration",
        ),
        (
            "stalemate = \"win\"",
            "8k/6G2/8P/9/9/9/9/9/K8 w - 1".into(),
            "詰み",
            "0-1:stalemate",
        ),
    ] {
        let variant =
            Variant::from_toml(&format!("format = 1\nextends = \"shogi\"\nendings.{rule}"))
                .unwrap();
        let start = Position::parse(&variant, &sfen).unwrap();
        let diagram = write_diagram(variant.definition(), &start.setup());
        let kif = format!("{diagram}1 {word}\n");
        let record = Record::read_all(kif.as_bytes(), Some(&variant))
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(ending(&record), expected);
    }
}

#[test]
fn shogidokoros_psn_ends_with_a_line_of_its_own() {
    let psn = |sfen: &str, moves: &str| outline(&read(&format!("[SFEN \"{sfen}\"]\n{moves}")));
    let moves = "1.K9i-8i (00:03 / 00:00:03)\n2.Jishogi (00:02 / 00:00:02)";
    assert_eq!(
        psn(&format!("{KINGS_ENTERED} w R5P 1"), moves),
        "K-8i 3s 1-0:declaration 2s"
    );
    assert_eq!(
        psn(&format!("{KINGS_ENTERED} w R 1"), moves),
        "K-8i 3s 1/2-1/2:impasse 2s"
    );
    assert_eq!(
        psn(
            "4k4/9/4P4/9/9/9/9/9/4K4 b G 1",
            "1.G*5b (00:30 / 00:00:30)\n2.Mate (00:01 / 00:00:01)"
        ),
        "G*5b 30s 1-0:checkmate 1s"
    );
}

#[test]
fn what_a_record_says_beyond_the_usual_is_kept() {
    for (text, expected) in [
        ("1 ７六歩(77)\n2 封じ手\n", "*:封じ手"),
        (
            "▲７六歩\nまで1手で千日手により先手の勝ち\n",
            "1-0:repetition",
        ),
    ] {
        assert_eq!(ending(&read(text)), expected);
    }
    // lishogi's word for a stalemate, which loses as a mate does.
    let stalemate = read("position sfen 8k/6G2/8P/9/9/9/9/9/K8 w - 1");
    let diagram = write(&stalemate, Format::Bod);
    assert_eq!(ending(&stalemate), "1-0:stalemate");
    assert_eq!(
        ending(&read(&format!("{diagram}1 詰み\n"))),
        "1-0:checkmate"
    );
    let mate = read("position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*5b");
    assert_eq!(ending(&mate), "1-0:checkmate");
}
