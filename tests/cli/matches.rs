//! `match` and `merge`.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::support::{command, output, refusal, run};

const BINARY: &str = env!("CARGO_BIN_EXE_komadai");

/// The arguments of a match: `words`, split at spaces, and then `more`.
pub fn args<'a>(words: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    ["match"]
        .into_iter()
        .chain(words.split(' '))
        .chain(more.iter().copied())
        .collect()
}

pub fn json(args: &[&str]) -> Value {
    serde_json::from_str(&output(&[args, &["--json"]].concat())).unwrap()
}

/// A folder's games in order, without their times.
pub fn games(folder: &Path) -> Vec<Value> {
    let log = fs::read_to_string(folder.join("match.jsonl")).unwrap();
    let mut games: Vec<Value> = log
        .lines()
        .skip(1)
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    games
        .iter_mut()
        .for_each(|game| game["micros"] = Value::Null);
    games.sort_by_key(|game| game["game"].as_u64());
    games
}

pub fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn each_variant_has_a_row_with_the_first_engines_result() {
    let rows = json(&args(
        "minishogi dobutsu --engine nodes=1500 --engine level=1,nodes=1 --games 6",
        &[],
    ));
    for (row, variant) in rows
        .as_array()
        .unwrap()
        .iter()
        .zip(["minishogi", "dobutsu"])
    {
        let number = |key: &str| row[key].as_f64().unwrap();
        assert_eq!(
            (row["variant"].as_str(), number("games")),
            (Some(variant), 6.0)
        );
        assert_eq!(number("wins") + number("draws") + number("losses"), 6.0);
        assert!(number("wins") > number("losses"), "{row}");
        assert!(number("elo_low") < number("elo") && number("elo") < number("elo_high"));
    }
}

#[test]
fn our_engine_plays_the_same_games_through_every_protocol() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.toml");
    fs::write(
        &file,
        "format = 1\nname = \"Mine\"\nextends = \"minishogi\"\n[promotion]\nzone = 2\n",
    )
    .unwrap();
    let play = |name: &str, spec: &str| {
        let out = folder.path().join(name);
        let words =
            "hostage kyotoshogi grandhouse --games 2 --nodes 60 --max-plies 70 --unfiltered";
        output(&args(
            words,
            &[
                text(&file),
                "--engine",
                &format!("name=it,{spec}"),
                "--out",
                text(&out),
            ],
        ));
        // UCI and XBoard count mates in moves, which loses a ply here and there.
        let mut games = games(&out);
        for game in &mut games {
            game["scores"]
                .as_array_mut()
                .unwrap()
                .retain(Value::is_number);
        }
        games
    };
    let expected = play("builtin", "builtin");
    for protocol in ["uci", "usi", "xboard"] {
        assert_eq!(
            play(protocol, &format!("{protocol}={BINARY}")),
            expected,
            "{protocol}"
        );
    }
}

#[test]
fn the_giver_of_a_handicap_moves_first_on_its_own_clock() {
    let [a, b] = [("a", "0.3+0.01"), ("b", "0.7+0.01")]
        .map(|(name, tc)| format!("usi={BINARY},name={name},tc={tc}"));
    let words = "shogi --setup 2-piece --opening-plies 0 --games 2 --max-plies 1 --concurrency 1 --margin 60 --trace";
    let trace = run(&args(words, &["--engine", &a, "--engine", &b])).err;
    let sent = |command| {
        let lines = trace.lines().filter_map(|line| line.split_once(command));
        lines
            .map(|(label, rest)| format!("{} {rest}", &label[..1]))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        sent("< go "),
        [
            "b btime 290 wtime 690 binc 10 winc 10",
            "a btime 690 wtime 290 binc 10 winc 10"
        ],
        "{trace}"
    );
    assert_eq!(
        sent("< position ")[0],
        "b sfen lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"
    );
}

#[test]
fn each_army_moves_first_in_half_of_a_cross_match() {
    let folder = tempfile::tempdir().unwrap();
    let row = &json(&args(
        "--cross shogi shoshogi --games 2 --nodes 1 --max-plies 10 --out",
        &[text(folder.path())],
    ))[0];
    assert_eq!(row["endings"]["adjudicated"]["length"], 2);
    let games = games(folder.path());
    // Only Sho Shogi's army has the drunk elephant.
    for (game, (first, elephant)) in games
        .iter()
        .zip([("komadai as shogi", 'e'), ("komadai as shoshogi", 'E')])
    {
        assert_eq!(game["first"], first);
        assert!(game["start"].as_str().unwrap().contains(elephant), "{game}");
    }
}

#[test]
fn a_book_gives_the_openings_and_its_faults_are_located() {
    let folder = tempfile::tempdir().unwrap();
    let (book, out) = (folder.path().join("book"), folder.path().join("out"));
    let args = args(
        "shogi --games 4 --nodes 1 --max-plies 3 --openings",
        &[text(&book), "--out", text(&out)],
    );
    fs::write(&book, "startpos moves 7g7f\n\nstartpos moves 7g7e\n").unwrap();
    assert!(refusal(&args).contains("line 3 of the openings"));
    fs::write(
        &book,
        "# two lines\nstartpos moves 7g7f\nposition startpos moves 2g2f\n",
    )
    .unwrap();
    output(&args);
    let mut firsts: Vec<_> = games(&out)
        .iter()
        .map(|game| game["moves"].as_str().unwrap()[..4].to_owned())
        .collect();
    firsts.sort();
    assert_eq!(firsts, ["c3c4", "c3c4", "h3h4", "h3h4"]);
}

#[test]
fn a_repeated_game_counts_once_in_a_match_and_in_its_merge() {
    let folder = tempfile::tempdir().unwrap();
    let [book, a, b] = ["book", "a", "b"].map(|name| folder.path().join(name));
    fs::write(
        &book,
        "startpos moves 2e3d\nstartpos moves 4e4d\nstartpos moves 3e4d\n",
    )
    .unwrap();
    let words =
        "minishogi --engine nodes=60,hash=1 --engine nodes=20,hash=1 --max-plies 40 --openings";
    let play = |more: &[&str]| json(&args(words, &[&[text(&book)], more].concat()))[0].clone();
    let once = play(&["--games", "6"]);
    assert_eq!([&once["games"], &once["repeats"]], [6, 0]);
    for (shard, out) in [("1/2", &a), ("2/2", &b)] {
        play(&["--games", "16", "--shard", shard, "--out", text(out)]);
    }
    let merge = ["merge", text(&a), text(&b)];
    for row in [play(&["--games", "16"]), json(&merge)[0].clone()] {
        assert_eq!(row["repeats"], 10);
        for key in ["games", "wins", "pairs", "elo_low", "los", "endings"] {
            assert_eq!(row[key], once[key], "{key}");
        }
    }
    assert!(output(&merge).contains("repeats of another game: 10"));
}

#[test]
fn a_killed_match_resumes_to_the_uninterrupted_one() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, killed) = (folder.path().join("whole"), folder.path().join("killed"));
    let words = "minishogi --engine nodes=200,hash=1 --engine level=4,hash=1 --nodes 100 --games 24 --unfiltered --out";
    let expected = output(&args(words, &[text(&whole)]));
    let log = || fs::read_to_string(killed.join("match.jsonl")).unwrap_or_default();
    for lines in [1, 4, 9, 15] {
        let mut runner = command(&args(words, &[text(&killed)]))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while log().lines().count() < lines && runner.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(2));
        }
        runner.kill().unwrap();
        runner.wait().unwrap();
    }
    let before = log();
    assert_eq!(output(&args(words, &[text(&killed)])), expected);
    assert!(log().starts_with(&before[..=before.rfind('\n').unwrap()]));
    assert_eq!(games(&killed), games(&whole));
}

#[test]
fn folders_of_other_matches_are_refused_with_the_difference() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b, c] = ["a", "b", "c"].map(|name| folder.path().join(name));
    let play = |nodes, shard, out| {
        args(
            "dobutsu --games 8 --unfiltered --nodes",
            &[nodes, "--shard", shard, "--out", text(out)],
        )
    };
    output(&play("50", "1/2", &a));
    output(&play("50", "2/2", &b));
    output(&play("60", "2/2", &c));
    assert!(refusal(&play("50", "2/2", &a)).contains("holds shard 1/2"));
    assert!(refusal(&play("50", "2/2", &c)).contains("nodes is 60, not 50"));
    assert!(refusal(&["merge", text(&a), text(&c)]).contains("nodes is 60, not 50"));
    assert!(
        run(&["merge", text(&b)])
            .err
            .contains("4 of the first 8 games are missing")
    );
    assert_eq!(
        json(&["merge", text(&a), text(&b), text(&a)])[0]["games"],
        8
    );
}

#[test]
fn the_games_are_kept_in_files_that_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let (out, joined) = (folder.path().join("out"), folder.path().join("joined"));
    let args = args(
        "minishogi hostage --games 2 --nodes 50 --max-plies 30 --unfiltered --concurrency 1 --out",
        &[text(&out)],
    );
    output(&args);
    // Resuming mends a file that was cut short, and brings back a missing one.
    fs::write(out.join("hostage.pgn"), "[Event").unwrap();
    fs::remove_file(out.join("minishogi-000002.kif")).unwrap();
    output(&args);
    output(&["merge", text(&out), "--out", text(&joined), "--to", "pgn"]);
    let logged: Vec<_> = games(&out)
        .iter()
        .map(|game| game["moves"].as_str().unwrap().to_owned())
        .collect();
    for files in [
        &[
            "out/minishogi-000001.kif",
            "out/minishogi-000002.kif",
            "out/hostage.pgn",
        ][..],
        &["joined/minishogi.pgn", "joined/hostage.pgn"],
    ] {
        let lines = files
            .iter()
            .map(|file| output(&["convert", text(&folder.path().join(file)), "--to", "uci"]));
        let lines: String = lines.collect();
        let read: Vec<_> = lines
            .lines()
            .map(|line| line.split_once(" moves ").unwrap().1)
            .collect();
        assert_eq!(read, logged);
    }
}

#[test]
fn games_with_kanji_may_still_be_kept_as_pgn() {
    let folder = tempfile::tempdir().unwrap();
    let words =
        "dobutsu washogi heiandaishogi --nodes 1 --max-plies 8 --unfiltered --games 2 --out";
    output(&args(words, &[text(folder.path())]));
    for name in words.split(' ').take(3) {
        assert!(folder.path().join(format!("{name}.pgn")).exists(), "{name}");
    }
}

#[test]
fn a_file_that_is_not_the_matchs_own_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("chess.pgn"), "1. e4").unwrap();
    assert!(refusal(&args("chess --out", &[text(folder.path())])).contains("in the way"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn notes_in_a_matchs_games_outlive_running_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let words = "chess --nodes 1 --max-plies 8 --unfiltered --concurrency 1 --games";
    let play = |games| output(&args(words, &[games, "--out", text(folder.path())]));
    let pgn = folder.path().join("chess.pgn");
    let read = || fs::read_to_string(&pgn).unwrap();
    play("2");
    let written = read();
    for edited in [
        written.clone() + "; my note",
        written.replacen("1. ", "{Mine} 1. ", 1),
    ] {
        fs::write(&pgn, &edited).unwrap();
        play("2");
        assert_eq!(read(), edited);
    }
    let edited = read();
    play("4");
    assert!(read().starts_with(&edited));
    assert_eq!(
        output(&["convert", text(&pgn), "--to", "uci"])
            .lines()
            .count(),
        4
    );
}

#[test]
fn game_files_without_their_log_never_pass_for_new_games() {
    let folder = tempfile::tempdir().unwrap();
    let words = "minishogi --games 2 --nodes 1 --max-plies 8 --unfiltered --out";
    let args = args(words, &[text(folder.path())]);
    let [log, game] = ["match.jsonl", "minishogi-000001.kif"].map(|name| folder.path().join(name));
    output(&args);
    let header = fs::read_to_string(&log)
        .unwrap()
        .lines()
        .next()
        .unwrap()
        .to_owned();
    fs::write(&log, "").unwrap();
    assert!(refusal(&args).contains("minishogi-000001.kif is in the way"));
    fs::remove_file(&log).unwrap();
    assert!(refusal(&args).contains("minishogi-000001.kif is in the way"));
    assert!(!log.exists());

    fs::write(&log, header + "\n").unwrap();
    fs::write(&game, "my notes").unwrap();
    output(&args);
    assert_eq!(
        fs::read(game.with_extension("kif.old")).unwrap(),
        b"my notes"
    );
    assert_eq!(
        output(&["convert", text(&game), "--to", "usi"])
            .lines()
            .count(),
        1
    );
}

#[test]
fn changed_rules_are_another_match() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("mine.toml"), folder.path().join("out"));
    let args = args(
        "--games 2 --nodes 20 --unfiltered --out",
        &[text(&out), text(&file)],
    );
    let write = |rest| {
        fs::write(
            &file,
            format!("format = 1\nname = \"Mine\"\nextends = \"minishogi\"\n{rest}"),
        )
        .unwrap()
    };
    write("");
    let result = output(&args);
    write("# only a comment\n");
    assert_eq!(output(&args), result);
    write("[promotion]\nzone = 2\n");
    assert!(refusal(&args).contains(".rules is"));
}

#[test]
fn an_engine_that_cannot_play_is_an_error_before_any_game() {
    for (spec, words) in [
        ("uci=./no-such-engine".to_owned(), "cannot be run"),
        (
            format!("uci={BINARY},option.Contempt=1"),
            "has no option `Contempt`",
        ),
        (format!("uci='{BINARY}' engine shogy"), "crashed"),
    ] {
        let error = refusal(&args("minishogi --engine", &[&spec]));
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn the_library_takes_any_length_of_time_for_an_outside_program() {
    use komadai::matches::Match;
    use komadai::{Position, Variant};

    let mut contest = Match::new([Position::start(&Variant::load("chess").unwrap())]);
    let program = format!("uci={}", env!("CARGO_BIN_EXE_komadai"));
    contest.players = vec![program.parse().unwrap()];
    (contest.timeout, contest.margin) = (std::time::Duration::MAX, std::time::Duration::MAX);
    (contest.games, contest.nodes, contest.opening_plies) = (2, Some(50), Some(0));
    // No game of chess can be won in two plies.
    contest.adjudication.max_plies = 2;
    let row = &contest.run().unwrap().rows()[0];
    assert_eq!((row.wins, row.losses, row.draws + row.repeats), (0, 0, 2));
}
