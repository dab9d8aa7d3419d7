//! `train`, and networks wherever the engine runs.

use crate::support::{output, refusal, run, typed};

#[test]
fn shards_feed_a_run_whose_network_serves_only_its_own_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (net, candidate) = (path("d.net"), path("d.net.work/latest.net"));
    let train = ["train", "dobutsu", "-o", &net, "--nodes", "50"];
    let shards = ["1/2", "2/2"]
        .map(|shard| output(&[&train[..], &["--shard", shard, "--games", "40"]].concat()));
    let training = [
        &train[..],
        &[
            "--minutes",
            "0.001",
            "--data",
            shards[0].trim(),
            shards[1].trim(),
        ],
    ]
    .concat();

    // So short a run may or may not gain: the output must exist exactly if it did.
    let first = run(&training);
    assert!(first.err.contains("round 1: fitted to"), "{}", first.err);
    let kept = first.err.contains("; kept");
    assert_eq!(
        (first.status == 0, std::path::Path::new(&net).exists()),
        (kept, kept)
    );
    let again = run(&training);
    assert!(
        again.status == first.status && !again.err.contains("round"),
        "{}",
        again.err
    );
    assert!(refusal(&[&training[..], &["--seed", "1"]].concat()).contains("seed 0"));

    let analyse = |variant, eval| ["analyse", variant, "--depth", "4", "--json", "--eval", eval];
    assert_ne!(
        output(&analyse("dobutsu", &candidate)),
        output(&analyse("dobutsu", "derived"))
    );
    assert!(refusal(&analyse("minishogi", &candidate)).contains("trained on dobutsu"));
    let script = "uci\nsetoption name UCI_Variant value minishogi\ngo depth 1\ngo depth 1\n";
    let said = typed(&["engine", "dobutsu", "--eval", &candidate], script).out;
    assert_eq!(said.matches("trained on dobutsu").count(), 1, "{said}");
    for command in ["engine", "balance", "play"] {
        assert!(refusal(&[command, "shogi", "--eval", &candidate]).contains("trained on dobutsu"));
    }
    let spec = format!("eval={candidate}");
    assert!(refusal(&["match", "shogi", "--engine", &spec]).contains("trained on dobutsu"));
    let foreign = [
        "train",
        "minishogi",
        "-o",
        &path("m.net"),
        "--data",
        shards[0].trim(),
    ];
    assert!(refusal(&foreign).contains("other rules"));
}

#[test]
fn an_existing_file_is_never_trained_over() {
    let folder = tempfile::tempdir().unwrap();
    let precious = folder.path().join("old.net");
    std::fs::write(&precious, "precious").unwrap();
    assert!(refusal(&["train", "dobutsu", "-o", precious.to_str().unwrap()]).contains("exists"));
    assert_eq!(std::fs::read_to_string(precious).unwrap(), "precious");
}

#[test]
fn a_game_with_nothing_to_learn_from_is_told_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let [rules, net] = ["short.toml", "short.net"].map(|name| folder.path().join(name));
    // Two drops fill the board, and the first player is stalemated.
    let text = "format = 1\nboard = { files = 2, ranks = 1, start = '2', hands = 'Pp' }\n\
        captures.go_to = 'hand'\ndrops.dead_squares = true\nendings.stalemate = 'loss'\n\
        pieces.pawn = { letter = 'P', betza = 'fW' }";
    std::fs::write(&rules, text).unwrap();
    let args = [
        "train",
        rules.to_str().unwrap(),
        "-o",
        net.to_str().unwrap(),
    ];
    for _ in ["begun", "resumed"] {
        let said = refusal(&args);
        assert!(said.contains("nothing can be learnt from short"), "{said}");
    }
}

#[test]
fn a_changed_rule_keeps_the_network_and_says_so() {
    let changed = ["minishogi", "--set", "promotion.zone=2", "--nodes", "50"];
    let said = |command, more: &[&str]| {
        let run = run(&[&[command], &changed[..], more].concat());
        assert_eq!(run.status, 0, "{}", run.err);
        run.err.matches("adapts that of minishogi").count()
    };
    assert_eq!(said("analyse", &[]), 1);
    assert_eq!(said("analyse", &["--eval", "derived"]), 0);
    assert_eq!(said("match", &["--games", "2"]), 1);
    assert!(
        !run(&["analyse", "minishogi", "--nodes", "50"])
            .err
            .contains("adapts")
    );
}
