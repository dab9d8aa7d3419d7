//! Game records.

use super::{Target, Verdict};
use crate::record::tests::{outline, random_record};
use crate::record::{Format, Record};
use crate::variant::Variant;

/// What other programs and people write, and we never do.
const FOREIGN: [(Format, &str); 10] = [
    (
        Format::Kif,
        "先手：甲\n1手目 7八獅子 （←7十）\n2手目 △6五獅子 （←6三） (00:02/00:00:02)\n3手目一歩目 8七獅子 （←7八）\n3手目二歩目 9六獅子 （←8七）\n4手目一歩目 6六獅子 （←6五）\n4手目二歩目 6五獅子(じっと) （←6六）\n5手目一歩目 ▲9五獅子 （←9六）\n5手目二歩目 ▲9六獅子（居食い） （←9五）\n6手目 投了\n",
    ),
    (
        Format::Kif,
        "対局日：1999/07/15(木) 19:07\n手合割：平手\n1 ７六歩(77) ( 0:16/00:00:16)\n2 封じ手\n2 ３四歩(33)+\n&栞\n3 ３三角成(88)\n4 ８四歩(83)\n5 反則勝ち\n変化：2手\n2 パス\n3 中断\n変化：3手\n3 ５五歩(57)\n4 投了\n",
    ),
    (
        Format::Kif,
        "後手の持駒：残り全部\n+---+\n| ・ ・ ・ ・v王|一\n| ・ ・ ・ ・ ・|\n| ・ ・ ・ ・ と|\n| ・ ・ ・ ・ ・|\n| 竜 ・ ・ ・ ・|\n+---+\n先手の持駒：金二 歩\n手数＝11 まで\n後手番\n12 ２一玉(11)\n変化：12手\n12 ２二銀打\n",
    ),
    (
        Format::Ki2,
        "手合割：二枚落ち\n△６二銀 ▲７六歩△５二金左 ▲３三角不成\n△同桂\nまで5手で中断\n変化：3手\n△５四歩\nまで3手で上手の反則勝ち\n",
    ),
    (
        Format::Csa,
        "V2.1\n$NOTE:a\\nb\n$TIME_LIMIT:00:25+00\nPI82HI22KA\n-\n-7162GI,T1.5\n'** 30 +7776FU\n+7776FU\n%CHUDAN\n-5355FU\n%-ILLEGAL_ACTION\n/\nP-22OU\nP+24FU00KI\nP-00AL\n+\n+0023KI\n%TSUMI\n",
    ),
    (
        Format::Jkf,
        r#"[{"initial":{"preset":"KY"},"moves":[{"comments":["a"]},
{"move":{"to":{"x":5,"y":2},"piece":"KI","relative":"L"},"time":{"now":{"m":1,"s":2}}},
{"special":"CHUDAN","forks":[[{"special":"TORYO"}],[{"move":{"to":{"x":7,"y":6},"piece":"FU"}}]]},
{"move":{"from":{"x":8,"y":8},"same":true,"piece":"KA","promote":true}},
{"special":"+ILLEGAL_ACTION"}]}]"#,
    ),
    (
        Format::Psn,
        "[Black \"A\"]\n[Handicap \"Two Pieces\"]\n1.S7a-6b (00:03 / 00:00:03)\n2.P76 Interrupt\n3.P34 Black resigns\n\nVariation:2\n2.P-2f Timeup\n",
    ),
    (
        Format::Pgn,
        "Title\n[Event\n\"x\"]\n[StartPly \"4\"]\n%note\n1. e4!? {[%emt 0:01:02] a} ({Or} 1. d4 d5 (1... Ke3 $2 (c5)) Draw) 1... -- 2. d4 +- ; b\n2... Ke6 {illegal} 1-0\n",
    ),
    (
        Format::Usi,
        "startpos moves 7g7f 0000 8h2b+ break 3a2b resign\nrbsgk/4p/5/P4/KGSBR b - 1 moves 5d5c win\n",
    ),
    (
        Format::Uci,
        "position startpos moves e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1h1 timeout\n",
    ),
];

fn words(format: Format) -> &'static str {
    match format {
        Format::Csa => {
            "%TORYO\n|%CHUDAN\n|%KACHI\n|%ILLEGAL_MOVE\n|%MATTA\n|%\n|/\n|,|'|'*|T1\n|+\n|-\n|PI\n|\
            P+00AL\n|P-55OU\n|00|TO|OU|N+|$Result:1-0\n|$Termination:time\n|$StartPly:7\n|'summary:illegal\n"
        }
        Format::Jkf => {
            "null|true|[]|{}|{},|\"\"|{\"special\":\"CHUDAN\"},|{\"special\":\"ILLEGAL_MOVE\"},|\
            \"forks\":[[{\"special\":\"TORYO\"}]],|\"same\":true,|\"promote\":true,|\"relative\":\"RU\",|\\n|\\r|\
            \"comments\":[\"反則\"],|\"Result\":\"0-1\",|\"Termination\":\"a\\nb\","
        }
        Format::Pgn | Format::Psn => {
            "(|)|{|}|;|[|]|%|$1 |-- |1-0 |0-1 |* |Draw |Interrupt |Resigns |White |\
            wins |{illegal} |Variation:1 |Variation:3 |O-O |(0:01/0:02) |[%emt 1]|[Result \"*\"]\n|\
            [Termination \"rules infraction\"]\n|[Variant \"loop\"]\n|[Header1 \"FEN：x\"]\n|[StartPly \"9\"]\n"
        }
        Format::Usi | Format::Uci => {
            "position |startpos |sfen |fen |moves |0000 |resign |win |break |+|*|@"
        }
        _ => {
            "変化：1手\n|変化：3手\n|まで1手で中断\n|まで|投了|中断|封じ手|反則勝ち|パス|同　|成|打|不成|▲|△|*|&|#|\
            *反則\n|後手番\n|手数＝9\n|手合割：香落ち\n|手合割：京都将棋\n|先手の持駒：歩十八\n|Result：0-1\n|(0:01/)|\
            手目|一歩目|二歩目|（←7十）|（居食い）|(じっと)|獅子|十二"
        }
    }
}

pub(super) fn written_in(formats: &[Format]) -> Target {
    let foreign = FOREIGN
        .iter()
        .filter(|(format, _)| formats.contains(format));
    let mut seeds: Vec<Vec<u8>> = foreign
        .flat_map(|(_, text)| vec![text.as_bytes().to_vec(); 12])
        .collect();
    let own = Variant::from_toml("format = 1\nextends = 'minishogi'\npromotion.zone = 2").unwrap();
    let names = [
        "shogi",
        "shogi",
        "shogi",
        "minishogi",
        "kyotoshogi",
        "washogi",
        "chushogi",
        "xiangqi",
        "hostage",
        "chess",
        "crazyhouse",
        "shouse",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for variant in names
        .map(|name| Variant::load(name).unwrap())
        .iter()
        .chain([&own])
    {
        for &format in formats.iter().cycle().take(6) {
            let export = random_record(variant, &mut random).write(format);
            seeds.extend(export.map(|export| export.bytes().to_vec()));
        }
    }
    Target::new(seeds, words(formats[0]), check)
}

fn check(bytes: &[u8]) -> Verdict {
    let mut verdict = Ok(());
    for (count, game) in Record::read_all(bytes, None).enumerate() {
        assert!(count <= bytes.len(), "the reader does not advance");
        match game {
            Ok(record) => rewrite(&record),
            Err(error) => verdict = Err(error.to_string()),
        }
    }
    verdict
}

/// Writes a record in every format that holds it. Each must read back as one game, the same game.
pub(super) fn rewrite(record: &Record) {
    record.position_at(usize::MAX).fen();
    let (start, fouled) = (record.game_at(0), record.plies().any(|step| step.is_foul()));
    for (_, format) in Format::NAMES {
        let Ok(export) = record.write(format) else {
            continue;
        };
        let bare = matches!(format, Format::Usi | Format::Uci);
        // Without its mark, a foul is an illegal move.
        if bare && fouled {
            continue;
        }
        let text = || match format {
            Format::Kif | Format::Ki2 => encoding_rs::SHIFT_JIS.decode(export.bytes()).0,
            _ => String::from_utf8_lossy(export.bytes()),
        };
        let variant = bare.then(|| start.position().variant());
        let games: Result<Vec<_>, _> = Record::read_all(export.bytes(), variant).collect();
        let games = games.unwrap_or_else(|error| panic!("{error}\n{}", text()));
        assert_eq!(games.len(), 1, "{}", text());
        let again = &games[0];
        assert_eq!(
            again.position_at(0).key(),
            start.position().key(),
            "{}",
            text()
        );
        if format != Format::Bod {
            assert!(
                again.plies().eq(record.plies()),
                "{}\n{}",
                outline(record),
                text()
            );
        }
        if format != Format::Bod && !bare {
            assert_eq!(
                again.result(),
                record.result(),
                "{}\n{}",
                outline(record),
                text()
            );
        }
    }
}

#[test]
fn odd_games_survive_every_format() {
    let sfen = "4k4/9/9/9/9/9/9/9/4K4 b - 1";
    for text in [
        format!("備考：position startpos\nSFEN：{sfen}\n▲７六歩\n*{sfen}\n△３四歩"),
        format!("備考：{}", "木".repeat(23)),
        format!("$E:\n%TORYO\n'*{}\n'*{}", "…".repeat(20), "ｱ".repeat(20)),
        "[Event \"a\"] $18 1. e4 *".into(),
        "[VariantDefinition \"format = 1\\\\nextends = 'minishogi'\\\\ndrops.either_face = true\\\\n\
         captures = { go_to = 'prison', demote = true }\\\\nexchange.ranking = [['pawn', 'silver']]\"]\n\
         [FEN \"4k/5/5/5/K4[#Sp] w\"] 1. (P-+S)+S*c3 *".into(),
        "*‰\n▲７八金\n*¨¨¨¨¨¨¨".into(),
        "手合割：京都将棋\n▲１四歩不成\nまで1手で後手の勝ち".into(),
        // In Shift-JIS, these two words are the UTF-8 of a side's mark and of a pass.
        "Termination：笆ｲ".into(),
        "Termination：繝代せ\n▲７六歩".into(),
        format!("#KI2\n後手番\n*{}", "犯".repeat(400)),
        "$Termination:time\n-5355FU\n%-ILLEGAL_ACTION".into(),
        "[StartPly \"4294967295\"]\n[Variant \"shogi\"] c4".into(),
        r#"{"moves":[{"time":{"now":{"m":1e17}}}]}"#.into(),
    ] {
        let games: Vec<_> = Record::read_all(text.as_bytes(), None).collect();
        assert_eq!((games.len(), check(text.as_bytes())), (1, Ok(())), "{text}");
    }
}

#[test]
fn every_foul_survives_every_format() {
    let start = "P1 *  *  *  * -OU\nP2+FU *  *  *  * \nP3 * +GI * -FU * \nP4 *  * +GI * +KI\nP5+OU *  *  *  * \nP+00FU00GI\n+";
    let mut fouls = 0;
    for (from, codes) in [
        ("52", "FU TO"),
        ("43", "GI NG"),
        ("14", "KI"),
        ("00", "FU GI"),
    ] {
        for to in ["51", "42", "33", "23", "13", "54"] {
            for code in codes.split(' ') {
                let text = format!("{start}\n+{from}{to}{code}\n%+ILLEGAL_ACTION");
                if let Ok(record) = Record::read(text.as_bytes()) {
                    fouls += record.plies().filter(|step| step.is_foul()).count();
                    rewrite(&record);
                }
            }
        }
    }
    assert!(fouls > 20, "{fouls}");
    let gold = Record::read("1 ５八金成(69)\n2 反則勝ち".as_bytes());
    assert!(gold.is_err(), "a gold has no other side to turn up");
}
