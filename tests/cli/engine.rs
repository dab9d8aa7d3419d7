//! `engine`, as GUIs drive it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{command, output, typed};

const MATE_IN_ONE: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
/// Ten pieces and the king in the zone, with 28 points.
const DECLARATION: &str = "RBGGSSNNL/L3K4/9/9/9/9/9/9/4k4 b RB 1";

struct Gui {
    engine: Child,
    lines: Receiver<String>,
}

impl Gui {
    fn start(args: &[&str], greeting: &str) -> Gui {
        let mut engine = command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(engine.stdout.take().unwrap());
        std::thread::spawn(move || {
            stdout
                .lines()
                .map_while(Result::ok)
                .all(|line| sender.send(line).is_ok())
        });
        let mut gui = Gui { engine, lines };
        gui.send(greeting);
        gui
    }

    fn send(&mut self, text: &str) {
        writeln!(self.engine.stdin.as_mut().unwrap(), "{text}").unwrap();
    }

    /// Sends `text`, and gives what the engine says up to a line that starts with `last`.
    fn ask(&mut self, text: &str, last: &str) -> String {
        self.send(text);
        let mut heard = String::new();
        loop {
            let line = self.lines.recv_timeout(Duration::from_secs(60));
            let line = line.unwrap_or_else(|_| panic!("no `{last}` after:\n{heard}"));
            heard += &line;
            if line.starts_with(last) {
                return heard;
            }
            heard.push('\n');
        }
    }

    fn best(&mut self, text: &str) -> String {
        let heard = self.ask(text, "bestmove");
        heard
            .lines()
            .last()
            .unwrap()
            .split(' ')
            .nth(1)
            .unwrap()
            .to_owned()
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.engine.kill();
        let _ = self.engine.wait();
    }
}

#[test]
fn with_no_arguments_it_mates_declares_and_resigns_in_usi() {
    let mut gui = Gui::start(&[], "usi");
    let ready = gui.ask(
        "setoption name USI_Hash value 1\nisready\nusinewgame",
        "readyok",
    );
    assert!(
        ready.contains("usiok") && !ready.contains("error"),
        "{ready}"
    );
    let heard = gui.ask(
        &format!("position sfen {MATE_IN_ONE}\ngo btime 0 wtime 0 byoyomi 500"),
        "bestmove",
    );
    assert!(
        heard.contains("score mate 1 ") && heard.ends_with("bestmove G*5b"),
        "{heard}"
    );
    assert_eq!(
        gui.best(&format!(
            "position sfen {MATE_IN_ONE} moves G*5b\ngo depth 1"
        )),
        "resign"
    );
    assert_eq!(
        gui.best(&format!("position sfen {DECLARATION}\ngo depth 1")),
        "win"
    );
}

#[test]
fn every_kind_of_limit_gives_a_legal_move() {
    let legal = output(&["moves", "crazyhouse", "--moves", "e2e4"]);
    let mut gui = Gui::start(
        &["engine"],
        "uci\nsetoption name UCI_Variant value crazyhouse",
    );
    for limits in [
        "wtime 9999999 btime 100",
        "wtime 100 btime 100 winc 10 binc 10",
        "wtime 100 btime 100 movestogo 3",
        "wtime 0 btime 0 byoyomi 40",
        "wtime 5 btime -20",
        "movetime 10",
        "nodes 1",
        "depth 2",
    ] {
        let best = gui.best(&format!("position startpos moves e2e4\ngo {limits}"));
        assert!(legal.lines().any(|mv| mv == best), "{limits}: {best}");
    }
    assert_eq!(gui.best("go searchmoves h7h5 depth 2"), "h7h5");
    let heard = gui.ask("setoption name MultiPV value 3\ngo depth 2", "bestmove");
    assert!(
        heard.contains("depth 2 multipv 3 ") && !heard.contains("multipv 4"),
        "{heard}"
    );
}

#[test]
fn infinite_and_pondering_searches_answer_only_when_told() {
    let mut gui = Gui::start(&[], "usi");
    let sfen = format!("sfen {MATE_IN_ONE}");
    for position in ["startpos", &sfen] {
        for (go, release) in [
            ("infinite", "stop"),
            ("ponder btime 0 wtime 0 byoyomi 40", "ponderhit"),
        ] {
            gui.ask(&format!("position {position}\ngo {go}"), "info depth");
            std::thread::sleep(Duration::from_millis(60));
            assert!(
                !gui.ask("isready", "readyok").contains("bestmove"),
                "{position}, {go}"
            );
            assert_ne!(gui.best(release), "resign");
        }
    }
}

#[test]
fn a_fault_is_reported_and_nothing_else_is_searched() {
    let mut gui = Gui::start(&[], "uci");
    let too_long = format!(
        "position startpos moves {}",
        "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000)
    );
    for (fault, words) in [
        (
            "position startpos moves e2e4 e2e4",
            "move 2, `e2e4`, is illegal",
        ),
        ("position fen 8/8 w", "bad position"),
        ("position", "bad position"),
        (&too_long, "1 MiB"),
        (
            "setoption name UCI_Variant value shogy\nposition startpos",
            "no variant `shogy`",
        ),
        (
            "setoption name VariantFile value absent.toml\nposition startpos",
            "absent.toml",
        ),
    ] {
        assert_ne!(
            gui.best("setoption name UCI_Variant value chess\nposition startpos\ngo depth 1"),
            "(none)"
        );
        let heard = gui.ask(&format!("{fault}\ngo depth 1"), "bestmove");
        assert!(
            heard.contains(words) && heard.ends_with("bestmove (none)"),
            "{heard}"
        );
        assert!(!heard.contains("info depth"), "{heard}");
    }
    assert!(
        gui.ask("setoption name Level value 11\nisready", "readyok")
            .contains("from 1 to 10")
    );
}

#[test]
fn a_script_is_run_to_its_end_in_order() {
    let script = "go depth 3\nposition startpos moves 1e1b\ngo depth 2\ngo infinite";
    let mut gui = Gui::start(&["engine", "minishogi"], &format!("usi\n{script}"));
    drop(gui.engine.stdin.take());
    let heard: Vec<_> = gui.lines.iter().collect();
    assert_eq!(
        heard
            .iter()
            .filter(|line| line.starts_with("bestmove"))
            .count(),
        3
    );
    assert!(heard.iter().any(|line| line.starts_with("info depth 3")));
    assert!(gui.engine.wait().unwrap().success());
}

#[test]
fn xboard_is_taught_a_variant_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(
        &path,
        "format = 1\nname = \"Mine\"\nextends = \"minishogi\"\n",
    )
    .unwrap();
    let mut gui = Gui::start(&["engine", path.to_str().unwrap()], "xboard");
    assert!(
        gui.ask("protover 2", "feature done=1")
            .contains("variants=\"mine\"")
    );
    let heard = gui.ask("new\nvariant mine\nping 1", "pong 1");
    assert!(
        heard.contains(" 5x5+5_shogi rbsgk/") && heard.contains("piece +P& "),
        "{heard}"
    );
    assert_eq!(gui.ask("usermove a1a5", "Illegal"), "Illegal move: a1a5");
    // A ping that is sent during a search is answered after the move.
    assert!(
        gui.ask("sd 2\nusermove a2a3\nping 2", "pong 2")
            .starts_with("move ")
    );
    assert_eq!(
        gui.ask("remove\nforce\nusermove a2a3\nping 3", "pong 3"),
        "pong 3"
    );
}

#[test]
fn xboard_gets_results_analysis_and_faults() {
    let mut gui = Gui::start(&[], "xboard");
    let heard = gui.ask("new\nforce\nf2f3\ne7e5\ng2g4\nst 1\ngo", "0-1");
    assert_eq!(heard, "move d8h4\n0-1 {checkmate}");
    assert!(!gui.ask("new\npost\nanalyze", "2 ").contains("move"));
    gui.ask("exit\nst 3600\ngo\n?", "move ");
    let heard = gui.ask("force\nsetboard 8/8 w\ngo\nusermove e2e4", "Illegal move");
    assert!(
        heard.starts_with("tellusererror Illegal position") && !heard.contains("\nmove"),
        "{heard}"
    );
}

#[test]
fn uci_skips_unknown_words_and_takes_any_line_end() {
    let script = "uci\rsetoption name\tMove\tOverhead value 5\n\rsetoption name Declare value TRUE\r\
                  joho position startpos moves e2e4 0000\r\ngo depth 1 searchmoves e4e5\r";
    let out = typed(&[], script).out;
    assert!(
        out.ends_with("bestmove e4e5\n") && !out.contains("error"),
        "{out}"
    );
}

#[test]
fn an_unknown_command_leaves_a_search_running() {
    let mut gui = Gui::start(&[], "uci\nposition startpos\ngo infinite");
    let heard = gui.ask("joho\nregister later\nisready", "readyok");
    assert!(
        heard.contains("unknown command `joho`") && !heard.contains("bestmove"),
        "{heard}"
    );
    gui.send("quit now");
    assert!(gui.engine.wait().unwrap().success());
}

#[test]
fn xboard_analysis_outlasts_a_new_game() {
    let mut gui = Gui::start(&[], "xboard\nanalyze");
    let heard = gui.ask("new\nsd 1\ne2e4\nping 1", "pong 1");
    assert!(!heard.contains("move"), "{heard}");
}

#[test]
fn xboard_moves_now_before_the_next_command() {
    let mut gui = Gui::start(&[], "xboard");
    let heard = gui.ask("new\nst 3600\ngo\n?\nforce\nping 1", "pong 1");
    assert!(heard.starts_with("move "), "{heard}");
}

#[test]
fn a_waiting_stop_ends_the_search_that_waited_before_it() {
    for between in ["", "setoption name MultiPV value 2\n"] {
        let mut gui = Gui::start(&[], "uci");
        gui.best(&format!("go movetime 3600000\ngo infinite\n{between}stop"));
        gui.ask("", "bestmove");
    }
}

#[test]
fn xboard_answers_waiting_commands_while_it_ponders_or_analyses() {
    let mut gui = Gui::start(&[], "xboard\nst 3600");
    gui.ask("go\nhard\nping 1\n?", "pong 1");
    gui.ask("go\ngo\nanalyze\nping 2\n?", "pong 2");
}

#[test]
fn xboard_takes_null_moves_back_and_refuses_edit() {
    let mut gui = Gui::start(&[], "xboard\nnew\nforce\nwhite");
    let moves = "e2e4\n@@@@\ne4e5\nundo\nundo\ne7e5\nremove\nundo\nping 1";
    assert_eq!(
        gui.ask(moves, "pong"),
        "Error (command not legal now): undo\npong 1"
    );
    let heard = gui.ask("edit\nPa4\nping 2", "pong");
    assert!(heard.ends_with("Illegal move: Pa4\npong 2"), "{heard}");
}

#[test]
#[cfg(target_os = "linux")]
fn more_threads_than_memory_allows_still_find_the_move() {
    let done = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -v 300000; exec "$@""#, "sh"])
        .arg(env!("CARGO_BIN_EXE_komadai"))
        .args("analyse shogi --threads 256 --depth 3 --json --position".split(' '))
        .arg(MATE_IN_ONE)
        .output()
        .unwrap();
    assert!(done.status.success(), "{done:?}");
    assert!(String::from_utf8_lossy(&done.stdout).contains("G@e8"));
}
