//! What is learnt from, and what a run keeps.

use serde_json::json;

use super::self_play;
use crate::arena::Played;
use crate::eval::Network;
use crate::position::{Position, with_board};
use crate::search::{Score, Signals};
use crate::train::dataset::Dataset;
use crate::train::directory::{Checkpoint, RunDirectory};
use crate::train::game::{GameResult, TrainingGame};
use crate::train::game_file::{FILE_NAME, Packed};
use crate::training::Training;
use crate::variant::Variant;

/// A game of chess whose last moves have `scores`.
fn game(end: [&str; 2], moves: &str, scores: &[i32]) -> Option<TrainingGame> {
    let chess = Variant::load("chess").unwrap();
    let logged = json!({
        "game": 1, "variant": "chess", "first": "a", "second": "b", "result": end[0],
        "ending": end[1], "reason": "", "start": Position::start(&chess).fen(), "moves": moves,
        "opening": 0, "scores": [], "micros": [],
    });
    let mut played: Played = serde_json::from_value(logged).unwrap();
    played.scores = scores.iter().map(|&cp| Some(Score::Cp(cp))).collect();
    TrainingGame::new(&chess, &played)
}

/// The targets in thousandths, in order. A score of 110 means odds of 3 to 1.
fn targets(result: &str, moves: &str, scores: &[i32]) -> Vec<i32> {
    let (game, mut found) = (game([result, "natural"], moves, scores).unwrap(), vec![]);
    with_board!(game.start, |tables, _start| {
        game.for_each_sample(
            tables,
            110.0 / 3f32.ln(),
            0.8,
            &|_| true,
            &mut |_, target| {
                found.push((target * 1000.0).round() as i32);
            },
        );
    });
    found
}

#[test]
fn a_target_blends_the_score_with_what_followed_for_the_side_to_move() {
    // White's last: 0.8 × result + 0.2 × 0.5. Black's before it: 0.8 × (1 − that) + 0.2 × 0.75.
    let opening = "e2e4 e7e5 g1f3";
    assert_eq!(targets("1-0", opening, &[110, 0]), [230, 900]);
    assert_eq!(targets("0-1", opening, &[110, 0]), [870, 100]);
    assert_eq!(targets("1/2-1/2", opening, &[110, 0]), [550, 500]);
}

#[test]
fn checks_and_winning_captures_are_not_quiet() {
    for (moves, quiet) in [
        ("e2e4 f7f6 d1h5 g7g6", false),
        ("e2e4 e7e5 g1f3 a7a6 f3e5", false),
        ("e2e4 e7e5 g1f3 b8c6 f3e5", true),
    ] {
        assert_eq!(
            targets("1-0", moves, &[0]).len(),
            usize::from(quiet),
            "{moves}"
        );
    }
}

#[test]
fn forfeits_are_left_out() {
    assert!(game(["1-0", "forfeit"], "e2e4", &[0]).is_none());
}

fn contents(game: &TrainingGame) -> (String, Vec<u32>, Vec<Option<i16>>, GameResult) {
    let moves = game.moves.iter().map(|mv| mv.bits()).collect();
    (game.start.fen(), moves, game.scores.clone(), game.result)
}

#[test]
fn games_come_back_from_disk_at_four_bytes_a_ply() {
    for name in ["shogi", "hostage", "chess", "chushogi"] {
        let (variant, folder) = (Variant::load(name).unwrap(), tempfile::tempdir().unwrap());
        let games = self_play(&variant, 2);
        let mut dataset = Dataset::open(folder.path(), &variant).unwrap();
        for game in &games {
            let packed = Packed::new(game).unwrap();
            assert_eq!(
                packed.0.len(),
                11 + game.start.fen().len() + 4 * game.moves.len()
            );
            dataset.add(&packed).unwrap();
        }
        drop(dataset);
        let dataset = Dataset::open(folder.path(), &variant).unwrap();
        let read = (0..dataset.len()).map(|index| contents(&dataset.game(index).unwrap()));
        assert!(read.eq(games.iter().map(contents)), "{name}");
    }
}

#[test]
fn a_cut_file_loses_its_last_game_and_a_damaged_one_is_refused_untouched() {
    let variant = Variant::load("minishogi").unwrap();
    let (folder, dataset) = super::dataset(&variant, 3);
    let open = |variant| Dataset::open(folder.path(), variant).map(|dataset| dataset.len());
    assert!(
        open(&variant)
            .unwrap_err()
            .to_string()
            .contains("another run")
    );
    drop(dataset);
    let path = folder.path().join(FILE_NAME);
    let whole = std::fs::read(&path).unwrap();
    let other = Variant::load("dobutsu").unwrap();
    assert!(
        open(&other)
            .unwrap_err()
            .to_string()
            .contains("other rules")
    );
    for (at, why) in [
        (0, "not a file of Komadai's"),
        (12, "has format 65"),
        (25, "damaged at byte 24"),
        (40, "damaged at byte 24"),
    ] {
        let mut bytes = whole.clone();
        bytes[at] ^= 64;
        std::fs::write(&path, &bytes).unwrap();
        let refusal = open(&variant).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
        assert!(std::fs::read(&path).unwrap() == bytes);
    }
    std::fs::write(&path, &whole[..whole.len() - 5]).unwrap();
    assert_eq!(open(&variant).unwrap(), 2);
}

#[test]
fn a_folder_that_is_given_twice_counts_once() {
    let variant = Variant::load("minishogi").unwrap();
    let (given, _) = super::dataset(&variant, 3);
    let (_folder, mut dataset) = super::dataset(&variant, 0);
    for _ in 0..2 {
        dataset.import(given.path()).unwrap();
        assert_eq!(dataset.len(), 3);
    }
}

#[test]
fn a_run_resumes_only_from_its_own_progress() {
    let folder = tempfile::tempdir().unwrap();
    let directory = RunDirectory(folder.path().into());
    let resume = |name, seed| directory.resume(&Variant::load(name).unwrap(), seed, None);
    let mut progress = resume("dobutsu", 1).unwrap();
    (progress.rounds, progress.learnt) = (3, 200);
    directory.save_progress(&progress).unwrap();
    assert_eq!(resume("dobutsu", 1).unwrap(), progress);
    let refusal = |name, seed| resume(name, seed).unwrap_err().to_string();
    assert!(refusal("dobutsu", 2).contains("seed 1, not seed 2"));
    assert!(refusal("minishogi", 1).contains("other rules"));
    for (text, why) in [(r#"{"format": 3}"#, "has format 3"), ("{", "is damaged")] {
        std::fs::write(folder.path().join("progress.json"), text).unwrap();
        assert!(refusal("dobutsu", 1).contains(why), "{text}");
    }
}

#[test]
fn a_run_must_beat_what_the_engine_plays_with_and_not_what_it_borrows() {
    // Too unlike shogi to be played with its network, but near enough to begin with it.
    let variant = Variant::load("checkshogi").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut training = Training::new(&variant, folder.path().join("check.net"));
    training.nodes = 10;
    let signals = Signals::default();
    signals.stop();
    let ended = training.run_with(&signals, &mut |_| {});
    assert!(ended.is_err_and(|error| error.is_stopped()));
    let read = |checkpoint| {
        let directory = RunDirectory::beside(&training.output);
        directory.read(checkpoint, &variant).unwrap()
    };
    let borrowed = Network::borrowed(&variant).unwrap().network;
    assert!(read(Checkpoint::Latest).is_some_and(|latest| latest == *borrowed));
    assert!(read(Checkpoint::Start).is_none());
}
