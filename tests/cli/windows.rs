//! What only Windows has.
#![cfg(windows)]

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::matches::args;
use crate::support::{command, output};

/// A match whose first engine is a batch file in `folder`, in which `%KOMADAI%` is our binary.
fn batch_match(folder: &Path, line: &str) -> Command {
    let batch = folder.join("my engine.bat");
    fs::write(&batch, format!("@echo off\r\n{line}\r\n")).unwrap();
    let (batch, folder) = (batch.display(), folder.display());
    let spec = format!("usi=\"{batch}\" engine,dir={folder}");
    let words = "minishogi --games 2 --nodes 1 --max-plies 4 --unfiltered --engine";
    let mut runner = command(&args(words, &[&spec]));
    let binary = std::path::absolute(env!("CARGO_BIN_EXE_komadai")).unwrap();
    runner.env("KOMADAI", binary);
    runner
}

fn soon(condition: impl Fn() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
    }
    condition()
}

#[test]
fn a_batch_file_with_an_argument_is_an_engine() {
    let folder = tempfile::tempdir().unwrap();
    let mut runner = batch_match(folder.path(), r#""%KOMADAI%" %1"#);
    let done = runner.output().unwrap();
    assert!(done.status.success(), "{done:?}");
}

#[test]
fn a_killed_runner_takes_its_engines_children_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let [script, held] = ["script", "held"].map(|name| folder.path().join(name));
    // The child has no pipe whose closing would end it, and keeps a file open while it lives.
    fs::write(script, "usi\nposition startpos\ngo movetime 90000\n").unwrap();
    let mut runner = batch_match(folder.path(), r#""%KOMADAI%" %1 <script >held"#);
    let mut runner = runner.spawn().unwrap();
    let started = soon(|| fs::read_to_string(&held).is_ok_and(|text| text.contains("info depth")));
    let is_free = || File::options().read(true).share_mode(0).open(&held).is_ok();
    let was_held = started && !is_free();
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert!(was_held, "started: {started}");
    assert!(soon(is_free));
}

#[test]
fn wildcards_are_expanded() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.pgn", "将棋.pgn"] {
        fs::write(folder.path().join(name), "1. e4 *").unwrap();
    }
    let mut convert = command(&["convert", "*.pgn", "--to", "uci"]);
    let done = convert.current_dir(&folder).output().unwrap();
    let games = String::from_utf8_lossy(&done.stdout).lines().count();
    assert_eq!(games, 2, "{done:?}");
}

#[test]
fn output_may_go_to_a_device() {
    assert_eq!(output(&["show", "shogi", "-o", "NUL"]), "");
}
