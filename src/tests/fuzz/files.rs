//! Networks, training games, opening books and match logs.

use std::fs;
use std::sync::Arc;

use super::{Target, Verdict, games};
use crate::arena::{self, GameFiles};
use crate::book::Repertoire;
use crate::eval::{Evaluation, Network, random_network};
use crate::position::tests::playout;
use crate::position::{Game, Position};
use crate::search::{Limits, Signals};
use crate::train::tests::{game_file, import};
use crate::variant::Variant;

/// The file's checksum, at this byte, covers all that follows it.
fn checksum(bytes: &[u8], at: usize) -> Option<[u8; 4]> {
    Some(crc32fast::hash(bytes.get(at + 4..)?).to_le_bytes())
}

pub(super) fn networks() -> Target {
    let variant = Variant::load("dobutsu").unwrap();
    let seed = random_network(&variant).to_bytes();
    let at = (0..)
        .find(|&at| checksum(&seed, at).unwrap() == seed[at..at + 4])
        .unwrap();
    Target::new([seed], "9999|-9999|inf|\t|\n", move |bytes| {
        let mut bytes = bytes.to_vec();
        if let Some(sum) = checksum(&bytes, at) {
            bytes[at..at + 4].copy_from_slice(&sum);
        }
        let network = Network::from_bytes(&bytes).map_err(|error| error.to_string())?;
        let fit = network.fits(&variant).map_err(|error| error.to_string());
        let mut engine = games::engine();
        engine.set_evaluation(Evaluation::of(Some(Arc::new(network))));
        for position in playout(&variant, crc32fast::hash(&bytes).into(), 20).step_by(6) {
            games::search(&mut engine, &Game::new(position), 3);
        }
        fit
    })
}

/// Whatever book is accepted, its moves are legal.
pub(super) fn books() -> Target {
    let variant = Variant::load("minishogi").unwrap();
    let (hash, start) = (variant.play_hash(), Position::start(&variant));
    let (fen, sfen) = (start.fen(), start.sfen());
    let seeds = [
        format!(
            "KOMADAI-BOOK 1\nrules {hash:016x} minishogi\nposition {fen}\nd1c2 4\na2a3\n\
             plan wall second 2a2b 3a3b, 1a2a\nplan rook first 1e1d, 1d2d\nend\n"
        ),
        format!(
            "#YANEURAOU-DB2016 1.00\nsfen {sfen}\n2e3d 4a3b 20 12 3\n// a note\n5d5c none -5 1 0\n"
        ),
    ];
    let words = "position |plan |sfen |end\n|first |none |resign|P*3c|0000|4294967295|-9223372036854775808|, ";
    Target::new(seeds, words, move |bytes| {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        let book = Repertoire::named(file.path().to_str().unwrap(), &variant);
        let book = book.map_err(|error| error.to_string())?;
        let (mut game, mut engine) = (Game::new(start.clone()), games::engine());
        let limits = Limits {
            depth: Some(1),
            ..Limits::default()
        };
        for _ in 0..4 {
            let analysis = book.search(
                &mut engine,
                &game,
                &limits,
                &Signals::default(),
                &mut |_| {},
            );
            if let Some(mv) = analysis.best() {
                game.play(mv).unwrap();
            }
        }
        Ok(())
    })
}

pub(super) fn training_games() -> Target {
    // Where the first game's frame and its body begin.
    const FRAME: usize = 24;
    const BODY: usize = 32;
    let variant = Variant::load("minishogi").unwrap();
    Target::new([game_file(&variant)], "+|/|9| w |K", move |bytes| {
        let verdict = import(&variant, bytes);
        let Some(body) = bytes.get(BODY..) else {
            return verdict;
        };
        // With a frame that fits, a changed game gets past the checksum.
        let length = body.len() as u16;
        let (lengths, sum) = (
            [length, !length].map(u16::to_le_bytes),
            crc32fast::hash(body),
        );
        let parts = [
            &bytes[..FRAME],
            lengths.as_flattened(),
            &sum.to_le_bytes(),
            body,
        ];
        import(&variant, &parts.concat())
    })
}

pub(super) fn logs() -> Target {
    let seeds = [
        include_str!("../../../tests/data/format-1/match/match.jsonl"),
        include_str!("../../../tests/data/format-1/balance/match.jsonl"),
    ];
    let words = "null|true|[]|{}|\"\"|{\"mate\":0}|forfeit|1/2-1/2|2/3|../";
    Target::new(seeds, words, merge)
}

fn merge(bytes: &[u8]) -> Verdict {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("match.jsonl"), bytes).unwrap();
    let (out, files) = (folder.path().join("out"), Some(GameFiles::Usual));
    let merged = arena::merge(&[folder.path().to_owned()], Some(&out), files, &mut |_| {});
    assert!(
        fs::read_dir(folder.path()).unwrap().count() <= 2,
        "a file has strayed"
    );
    merged.map(drop).map_err(|error| error.to_string())
}

#[test]
fn a_log_cannot_send_its_games_to_another_folder() {
    let log = include_str!("../../../tests/data/format-1/match/match.jsonl");
    let astray = log.replacen("\"name\":\"sample", "\"name\":\"../sample", 1);
    assert_eq!(merge(log.as_bytes()), Ok(()));
    assert!(merge(astray.as_bytes()).is_err());
    if cfg!(windows) {
        let on_a_drive = astray.replacen("../sample", "C:sample", 1);
        assert!(merge(on_a_drive.as_bytes()).is_err());
    }
}
