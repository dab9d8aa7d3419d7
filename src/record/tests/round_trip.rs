//! Random records of every variant, through every format.

use std::time::Duration;

use fastrand::Rng;

use super::{outline, read, write};
use crate::definition::Side;
use crate::notation::Gesture;
use crate::position::{Game, Position};
use crate::record::tree::{NodeId, Step};
use crate::record::{Cause, Ending, Format, GameResult, Record};
use crate::variant::Variant;

/// Text that means something in one format or another.
const AWKWARD: [&str; 12] = [
    "plain",
    "say \"hi\"",
    "a } b { c",
    "back\\slash\\",
    "x\n[Event \"y\"]\n\n1. e4 1-0",
    "ソ表 ▲７六歩",
    "a,b;c",
    "変化：1手\nまで0手",
    "(\"] [",
    "*\n%TORYO\n/",
    "é 😀",
    "1-0",
];

pub(super) fn headers(record: &Record) -> Vec<(String, String)> {
    let mut headers = record.headers.clone();
    headers.sort();
    headers
}

/// Each kind of extra is rare enough that many records lose nothing even in the poorer formats.
pub(crate) fn random_record(variant: &Variant, random: &mut Rng) -> Record {
    let mut start = Position::start(variant);
    if let Some(named) = random
        .choice(&variant.definition().setups)
        .filter(|_| random.bool())
    {
        start = Position::named(variant, &named.name).unwrap();
    }
    for _ in 0..random.usize(..2) * random.usize(..60) {
        random
            .choice(start.legal_moves())
            .into_iter()
            .for_each(|mv| start.play_unchecked(mv));
    }
    let mut record = Record::new(&Game::new(start.clone()));
    let [comments, times, variations, marks] = [2, 3, 3, 6].map(|odds| random.usize(..odds) == 0);
    let text = |random: &mut Rng| AWKWARD[random.usize(..AWKWARD.len())].to_string();
    for key in ["White", "Black", "Event", "振り駒", "Odd key: 1", "FEN"] {
        if random.usize(..4) == 0 {
            record.set_header(key, text(random));
        }
    }
    if random.bool() {
        record.set_header("Date", "2024.02.29");
        record.set_header("Time", "09:30:00");
    }
    let mut lines = vec![(NodeId::ROOT, start, 40)];
    while let Some((mut at, mut position, length)) = lines.pop() {
        for _ in 0..random.usize(usize::from(length < 40)..length) {
            let Some(mv) = random.choice(position.legal_moves()) else {
                break;
            };
            if variations && length > 3 && random.usize(..5) == 0 {
                lines.push((at, position.clone(), length / 3 + 1));
            }
            at = record.tree.add(at, Step::Play(Gesture::of(&position, mv)));
            position.play_unchecked(mv);
            let notes = &mut record.tree[at].notes;
            notes.comment = if comments && random.bool() {
                text(random)
            } else {
                String::new()
            };
            notes.time = times.then(|| Duration::from_secs(random.u64(..5000)));
            notes.glyphs.extend(marks.then(|| random.u8(1..20)));
        }
        if length == 40 && random.usize(..5) > 0 {
            let causes = [
                Cause::Resignation,
                Cause::Time,
                Cause::Foul,
                Cause::Declaration,
                Cause::Repetition,
                Cause::Draw,
                Cause::Interruption,
                Cause::Other("bare king".into()),
            ];
            let tallies = [
                GameResult::Win(Side::First),
                GameResult::Win(Side::Second),
                GameResult::Draw,
                GameResult::Open,
            ];
            record.set_ending(Ending {
                cause: random.choice(causes).unwrap(),
                result: random.choice(tallies).unwrap(),
            });
        }
    }
    record
}

#[test]
fn writing_then_reading_loses_only_what_is_reported() {
    let mut random = Rng::with_seed(7);
    let mut whole = [0; Format::NAMES.len()];
    for name in Variant::bundled().chain(["shogi"; 12]) {
        let variant = Variant::load(name).unwrap();
        for _ in 0..12 {
            let record = random_record(&variant, &mut random);
            for (_, format) in Format::NAMES {
                let Ok(export) = record.write(format) else {
                    assert!(name != "shogi" && format != Format::Pgn);
                    continue;
                };
                let text = String::from_utf8_lossy(export.bytes());
                let nameless = export
                    .losses()
                    .iter()
                    .any(|loss| loss.starts_with("the name of"));
                let twice = [
                    export.bytes(),
                    format.separator().as_bytes(),
                    export.bytes(),
                ]
                .concat();
                let games: Result<Vec<Record>, _> =
                    Record::read_all(&twice[..], Some(&variant).filter(|_| nameless)).collect();
                let games = games.unwrap_or_else(|error| panic!("{error}\n{text}"));
                assert_eq!(games.len(), 2, "{text}");
                for again in &games {
                    assert_eq!(again.start.variant().id(), name, "{text}");
                    assert_eq!(again.start.key(), record.start.key(), "{text}");
                    if format != Format::Bod {
                        assert!(again.plies().eq(record.plies()), "{text}");
                    }
                    if !matches!(format, Format::Bod | Format::Usi | Format::Uci) {
                        assert_eq!(
                            (again.ending(), again.start.ply()),
                            (record.ending(), record.start.ply()),
                            "{text}"
                        );
                        assert_eq!(again.headers.len(), record.headers.len(), "{text}");
                    }
                    if export.losses().is_empty() && record.game().outcome().is_none() {
                        assert_eq!(
                            (outline(again), headers(again)),
                            (outline(&record), headers(&record)),
                            "{text}"
                        );
                        whole[format as usize] += 1;
                    }
                }
            }
        }
    }
    let rich = [
        Format::Kif,
        Format::Ki2,
        Format::Csa,
        Format::Jkf,
        Format::Psn,
        Format::Pgn,
    ];
    assert!(
        rich.iter().all(|&format| whole[format as usize] > 50),
        "{whole:?}"
    );
}

#[test]
fn a_users_variant_travels_inside_the_record() {
    let toml = "format = 1\nname = \"Odd \\\"n\\\" end\"\nextends = \"minishogi\"\n[promotion]\nzone = 2\n";
    let variant = Variant::from_toml(toml).unwrap();
    let mut game = Game::new(Position::start(&variant));
    game.play(game.parse_move("Rx1b+").unwrap()).unwrap();
    for format in [
        Format::Pgn,
        Format::Psn,
        Format::Kifu,
        Format::Csa,
        Format::Jkf,
    ] {
        let again = read(&write(&Record::new(&game), format));
        assert_eq!(outline(&again), "Rx1b+");
        assert_eq!(again.start.variant().rules_hash(), variant.rules_hash());
        assert_eq!(
            (again.start.variant().id(), again.start.variant().name()),
            (variant.id(), "Odd \"n\" end")
        );
    }
}

#[test]
fn a_record_cannot_name_a_file() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/variants/chess.toml").replace('\\', "/");
    assert!(super::fault(&format!("[Variant \"{path}\"]\n1. e4 *")).contains("is unknown"));
    let definition = format!("format = 1\\\\nname = 'x'\\\\nextends = '{path}'");
    assert!(
        super::fault(&format!("[VariantDefinition \"{definition}\"]\n1. e4 *"))
            .contains("only a name")
    );
}
