//! Matches, reviews, balance studies and training.

use komadai::balance::Balance;
use komadai::matches::{Event, Match, Player, TimeControl};
use komadai::review::Reviewer;
use komadai::training::Training;
use komadai::{Evaluation, Format, Game, Limits, Record, Signals, Variant};

use crate::game;

fn contest(players: Vec<Player>) -> Match {
    let mut contest = Match::new([game("minishogi", "", "").start().clone()]);
    (contest.players, contest.games, contest.nodes) = (players, 2, Some(100));
    contest
}

#[test]
fn an_agent_that_resigns_or_cheats_loses() {
    let foreign = game("chess", "", "").position().legal_moves()[0];
    for (answer, forfeits) in [(None, 0), (Some(foreign), 2)] {
        let agent = Player::custom("mine", move |_| move |_: &Game, _: &Limits| answer);
        let mut offences = Vec::new();
        let results = contest(vec![agent]).run_with(&Signals::default(), &mut |event| {
            if let Event::Game(progress) = event {
                offences.extend(progress.forfeit().map(str::to_owned));
                let record = progress.record().unwrap();
                assert!([record.header("White"), record.header("Black")].contains(&Some("mine")));
            }
        });
        let row = &results.unwrap().rows()[0];
        assert_eq!(
            (row.players.join(" "), row.losses),
            ("mine komadai".into(), 2)
        );
        assert_eq!(
            offences
                .iter()
                .filter(|offence| offence.contains("not a legal move"))
                .count(),
            forfeits
        );
    }
}

#[test]
fn a_match_that_is_stopped_in_an_endless_search_keeps_no_half_game() {
    let (signals, folder) = (Signals::default(), tempfile::tempdir().unwrap());
    let stopper = signals.clone();
    let stopping = Evaluation::custom(move |_| {
        stopper.stop();
        0
    });
    let endless = "depth=250"
        .parse::<Player>()
        .unwrap()
        .with_evaluation(stopping);
    let mut contest = contest(vec![endless]);
    contest.folder = Some(folder.path().to_owned());
    let results = contest
        .run_with(&signals, &mut |_| panic!("no game can end"))
        .unwrap();
    let row = &results.rows()[0];
    assert_eq!(row.wins + row.draws + row.losses, 0);
}

#[test]
fn armies_meet_in_a_league_and_bad_settings_are_refused() {
    let armies = ["minishogi", "judkins", "gorogoro"].map(|name| Variant::load(name).unwrap());
    let mut league = Match::cross(&armies, None).unwrap();
    (league.games, league.nodes) = (2, Some(50));
    let rows = league.run().unwrap().rows();
    assert_eq!(rows.len(), 3);
    assert_eq!(
        rows[2].players,
        ["komadai as judkins", "komadai as gorogoro"]
    );

    let refusal = "soon".parse::<TimeControl>().unwrap_err();
    assert!(refusal.to_string().contains("not a time control"));
    assert!(!Match::new([]).run().unwrap_err().is_stopped());
}

#[test]
fn a_review_counts_its_moves_and_annotates_only_its_own_game() {
    let (mut reviewer, mut record) = (
        Reviewer::default(),
        Record::new(&game("chess", "", "e4 e5 Nf3")),
    );
    reviewer.time = None;
    assert!(
        reviewer
            .review(&record)
            .unwrap_err()
            .to_string()
            .contains("needs a limit")
    );
    reviewer.depth = Some(2);
    let (signals, mut heard) = (Signals::default(), Vec::new());
    let review = reviewer
        .review_with(&record, &signals, &mut |done| heard.push(done))
        .unwrap();
    assert_eq!(heard, [1, 2, 3]);
    let mut other = Record::new(&game("chess", "", "d4 d5 Nf3"));
    assert!(review.annotate(&mut other, Format::Pgn).is_err());
    review.annotate(&mut record, Format::Pgn).unwrap();
    assert!(
        reviewer
            .review_with(&record, &signals, &mut |_| signals.stop())
            .unwrap_err()
            .is_stopped()
    );
}

#[test]
fn a_study_stops_and_training_refuses_what_it_cannot_learn_from() {
    let (start, signals) = (game("dobutsu", "", "").start().clone(), Signals::default());
    let stopped = Balance::new([start.clone()]).run_with(&signals, &mut |_| signals.stop());
    assert!(stopped.is_err_and(|error| error.is_stopped()));

    let folder = tempfile::tempdir().unwrap();
    let mut training = Training::new(start.variant(), folder.path().join("own.net"));
    training.from = Evaluation::custom(|_| 0);
    assert!(
        training
            .run()
            .unwrap_err()
            .to_string()
            .contains("custom evaluation")
    );
}
