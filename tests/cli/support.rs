//! Running the binary.

use std::io::{Seek, Write};
use std::process::Command;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_komadai"));
    // Help is wrapped to this width.
    command.args(args).env_remove("COLUMNS");
    command
}

pub fn run(args: &[&str]) -> Run {
    typed(args, "")
}

/// Runs a command with a few lines on its standard input.
pub fn typed(args: &[&str], input: &str) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    let output = command(args).stdin(file).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8_lossy(&output.stdout).into(),
        err: String::from_utf8_lossy(&output.stderr).into(),
    }
}

/// The standard output of a command that must succeed.
pub fn output(args: &[&str]) -> String {
    let run = run(args);
    assert_eq!(run.status, 0, "{args:?}: {}", run.err);
    run.out
}

/// The standard error of a command that must refuse its input.
pub fn refusal(args: &[&str]) -> String {
    let run = run(args);
    assert_eq!(run.status, 1, "{args:?}: {}{}", run.out, run.err);
    run.err
}

/// The names of the commands.
pub fn commands() -> Vec<String> {
    let help = output(&["--help"]);
    let list = help
        .split_once("Commands:\n")
        .unwrap()
        .1
        .split("\n\n")
        .next()
        .unwrap();
    let names = list
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names
        .filter(|name| !["", "help", "tune"].contains(name))
        .map(String::from)
        .collect()
}

/// Each of the `fields`, which are paths from `root`, is there.
#[track_caller]
pub fn assert_has(json: &serde_json::Value, root: &str, fields: &str) {
    for field in fields.split_whitespace() {
        let path = format!("{root}/{field}");
        assert!(json.pointer(&path).is_some(), "no {path} in {json}");
    }
}
