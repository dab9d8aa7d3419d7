//! Networks and match logs.

use std::fs;
use std::sync::Arc;

use super::{Target, Verdict, games};
use crate::arena::{self, GameFiles};
use crate::eval::{Evaluation, Network, random_network};
use crate::position::Game;
use crate::position::tests::playout;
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
}
