//! Definitions and Betza strings.

use std::path::Path;

use super::{Target, Verdict, notation, records};
use crate::definition;
use crate::lab::{Lint, Sheet};
use crate::position::tests::invented_variants;
use crate::position::{Game, Position};
use crate::record::Record;
use crate::variant::Variant;

const WORDS: &str = "true|false|[]|{}|\"\"|\"all\"|\"auto\"|\"a1-p16\"|[0, 0]|[15, -15]|{ except = \"all\" }|\
    first.|second.|*|~|+|royal = true\n|value = 1\n|limit = 1\n|en_passant = true\n|double_step = \"all\"\n|\
    zone = []\n|moves_like = \"king\"\n|promotes_to = \"king\"\n|promotes_to = [\"pawn\", \"rook\"]\n|\
    wrap = \"both\"\n|missing = \"c3\"\n|hands = \"200Pp\"\n|turn = \"second\"\n|dedupe = false\n|\
    kanji = \"歩\"\n|kanji = \"同\"\n|csa = \"AL\"\n|spellings = [\"成\"]\n|letter = \"O\"\n|notation = \"shogi\"\n|\
    extends = \"hostage\"\n|extends = \"kyotoshogi\"\n|pieces.pawn = false\n|pieces.king = false\n|\
    [setups.odd]\nremove = [1]\n|[second.captures]\ngo_to = \"prison\"\n|[first.endings]\nchecks = 1\n";

pub(super) fn files() -> Target {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("variants");
    let written =
        Variant::bundled().map(|name| std::fs::read(folder.join(format!("{name}.toml"))).unwrap());
    let invented = invented_variants()
        .take(30)
        .map(|variant| variant.toml().into());
    let sample = include_bytes!("../../../tests/data/format-1/sample.toml").to_vec();
    Target::new(written.chain(invented).chain([sample]), WORDS, |bytes| {
        check(&String::from_utf8_lossy(bytes))
    })
}

pub(super) fn betza() -> Target {
    let seeds = [
        "FfW", "mRcpR", "fmWfcF", "nN", "gQ", "NN", "fhNbsC", "R3B2", "lfZrbG", "vDsA", "N0nH",
    ];
    let words = "W|F|D|N|A|H|C|Z|G|K|R|B|Q|L|J|f|b|l|r|v|s|h|m|c|p|g|n";
    Target::new(seeds, words, |bytes| {
        let betza = toml::Value::from(&*String::from_utf8_lossy(bytes));
        let piece = ["rook", "pawn", "king"][bytes.len() % 3];
        let wrap = ["none", "files", "both", "none"][bytes.len() % 4];
        check(&format!(
            "format = 1\nextends = 'minishogi'\nboard.wrap = '{wrap}'\npieces.{piece}.betza = {betza}"
        ))
    })
}

pub(super) fn imports() -> Target {
    let games = include_str!("../../../tests/readers/variants.ini").split("\n[");
    let seeds = games.skip(1).map(|game| format!("[{game}"));
    let words = "[a:xiangqi]\n|[b:a]\n|:chess|:spartan|:seirawan|:kyotoshogi|true|false|*|-|*1|a*|p16|+|~|\
        maxRank = 1\n|maxFile = p\n|king = -\n|chess960 = true\n|castlingRank = 9\n|pawnTypes = k\n|\
        customPiece1 = p:ifR3igQ\n|extinctionPseudoRoyal = true\n|promotedPieceType = p:k\n|nFoldRule = 999\n";
    Target::new(seeds, words, |bytes| {
        let ini = definition::Ini::parse(&String::from_utf8_lossy(bytes))
            .map_err(|error| error.to_string())?;
        let game = ini.import(
            ini.names().last().unwrap_or_default(),
            &crate::position::playable,
        );
        let text = game.map_err(|error| error.to_string())?.text;
        assert!(Variant::from_toml(&text).is_ok(), "{text}");
        check(&text)
    })
}

fn check(text: &str) -> Verdict {
    let loaded = definition::parse(text).map_err(|error| error.to_string())?;
    let variant = Lint::new(loaded.clone())
        .map_err(|error| error.to_string())?
        .variant;
    let sheet = Sheet::new(&variant);
    assert!(!sheet.to_string().is_empty() && serde_json::to_string(&sheet).is_ok());
    for text in [variant.toml(), &definition::starter("Copy", &loaded)] {
        let again = definition::parse(text).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(again.definition.sides, loaded.definition.sides, "{text}");
    }
    let _ = crate::position::cross(&loaded, &loaded, None).map_err(|error| error.to_string());

    let mut game = Game::new(Position::start(&variant));
    let mut random = fastrand::Rng::with_seed(text.len() as u64);
    for _ in 0..random.usize(..40) {
        if let Some(mv) = random.choice(game.position().legal_moves()) {
            game.play(mv).unwrap();
        }
    }
    notation::exercise(game.position());
    records::rewrite(&Record::new(&game));
    Ok(())
}

#[test]
fn odd_names_and_characters_do_not_spoil_a_record() {
    for lines in [
        "pieces.rook.spellings = ['飛 1']",
        "pieces.rook.spellings = ['角']",
        "pieces.rook.kanji = '十'",
        "pieces.king = { kanji = '月', spellings = [] }",
        "board.start = \"\"\"r\u{a0}bsgk\n....p\n.....\nP....\nKGSBR\"\"\"\ndescription = '\\u{41} é'",
    ] {
        // The length chooses the game.
        for padding in 0..4 {
            let text = format!("format = 1\nextends = 'minishogi'\n{lines}{:padding$}", "");
            assert_eq!(check(&text), Ok(()));
        }
    }
}
