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

#[test]
fn ponderhit_may_bring_the_clocks() {
    let mut gui = Gui::start(&[], "usi");
    gui.ask(
        "position startpos\ngo ponder searchmoves 1g1f 9g9f",
        "info depth",
    );
    let best = gui.best("ponderhit btime 0 wtime 0 byoyomi 50");
    assert!(["1g1f", "9g9f"].contains(&&*best), "{best}");
}

#[test]
fn a_position_with_nothing_to_search_still_has_a_score() {
    let mut gui = Gui::start(&[], "uci");
    for (fen, score) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1", "mate 0"),
        ("7k/5Q2/8/8/8/8/8/4K3 b - - 1 1", "cp 0"),
    ] {
        let heard = gui.ask(&format!("position fen {fen}\ngo depth 1"), "bestmove");
        assert!(
            heard.ends_with(&format!("info depth 0 score {score}\nbestmove (none)")),
            "{heard}"
        );
    }
    let script = format!("usi\nposition sfen {DECLARATION}\ngo depth 1\n");
    assert!(
        typed(&[], &script)
            .out
            .ends_with("info depth 0 score mate 1\nbestmove win\n")
    );
}

#[test]
fn perft_d_and_eval_answer_as_scripts_expect() {
    // Fairy-Stockfish gives the same counts, FEN and checker.
    let script = "uci\ngo perft 4\nposition startpos moves e2e4 f7f6 d1h5\ngo perft 1\nd\nquit\n";
    let out = typed(&[], script).out;
    for part in [
        "\ne2e4: 13160\n",
        "\n\nNodes searched: 197281\n\ng7g6: 1\n\nNodes searched: 1\n",
        "\n . . . . . . . Q\n",
        "\nFen: rnbqkbnr/ppppp1pp/5p2/7Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2\n",
        "\nCheckers: h5\n",
    ] {
        assert!(
            out.contains(part) && !out.contains("bestmove"),
            "{part} in {out}"
        );
    }
    let mut gui = Gui::start(&[], "uci");
    gui.ask("go perft 40\nstop", "info string perft was stopped");
    gui.ask("go perft x", "info string error");
    // White is a queen up, whoever is to move.
    for turn in ["w", "b"] {
        let heard = gui.ask(
            &format!("position fen 4k3/pp6/8/8/8/8/PP6/3QK3 {turn} - - 0 1\neval"),
            "Final evaluation",
        );
        let pawns: f64 = heard.rsplit(' ').nth(2).unwrap().parse().unwrap();
        assert!(pawns > 4.0, "{heard}");
    }
}

#[test]
fn a_variant_is_listed_as_one_word() {
    let folder = tempfile::tempdir().unwrap();
    // Windows allows no quotes in a name.
    let quote = if cfg!(windows) { ',' } else { '"' };
    let file = folder.path().join(format!("my game, {quote}2{quote}.toml"));
    std::fs::write(
        &file,
        "format = 1\nname = \"Mine\"\nextends = \"minishogi\"",
    )
    .unwrap();
    let args = ["engine", file.to_str().unwrap()];
    let choose = |name| format!("setoption name USI_Variant value {name}\n");
    let script = format!(
        "usi\n{}{}go perft 1\n",
        choose("shogi"),
        choose("my_game___2_")
    );
    let out = typed(&args, &script).out;
    assert!(
        out.contains("default my_game___2_ var my_game___2_ var "),
        "{out}"
    );
    assert!(out.contains("Nodes searched: 14\n"), "{out}");
    assert!(
        typed(&args, "xboard\nprotover 2\n")
            .out
            .contains("variants=\"my_game___2_\"")
    );
}

#[test]
fn moves_are_answered_in_the_letters_that_the_position_came_in() {
    // The pieces that are dropped among the legal moves.
    let drops = |variant: &str, position: &str| {
        let script = format!(
            "usi\nsetoption name USI_Variant value {variant}\nposition {position}\ngo perft 1\n"
        );
        let out = typed(&[], &script).out;
        let pieces = out.lines().filter_map(|line| line.split_once('*'));
        let mut pieces: Vec<_> = pieces.map(|(piece, _)| piece.to_owned()).collect();
        pieces.sort();
        pieces.dedup();
        pieces.join(" ")
    };
    assert_eq!(drops("kyotoshogi", "sfen 2k2/5/5/5/2K2 b G 1"), "G N");
    assert_eq!(drops("kyotoshogi", "sfen 2k2/5/5/5/+N1K2 b N 1"), "+N N");
    let dropped = "sfen 2k2/5/5/5/2K2 b Sp 1 moves B*1e";
    assert_eq!(drops("kyotoshogi", dropped), "P R");
    let traded = "moves 2c2b 2a2b";
    assert_eq!(
        drops("dobutsu", &format!("sfen rkb/1p1/1P1/BKR b - 1 {traded}")),
        "P"
    );
    assert_eq!(drops("dobutsu", &format!("startpos {traded}")), "C");

    // A gold mates, since the pawn guards it.
    let mut gui = Gui::start(&["engine", "kyotoshogi"], "usi");
    assert_eq!(
        gui.best("position sfen 2k2/5/2P2/5/2K2 b G 1\ngo depth 2"),
        "G*3b"
    );
}

#[test]
fn other_programs_names_choose_a_variant() {
    let script = "uci\nsetoption name UCI_Variant value micro\nd\n";
    assert!(
        typed(&[], script)
            .out
            .contains("\nFen: kb+r+l/p3/4/3P/+L+RBK[] w")
    );
}

#[test]
fn xboard_gets_each_leg_of_a_move_on_a_line() {
    // The lion takes the king and the prince, and only the fourth `undo` has no move to take back.
    let script = "xboard\nprotover 2\nvariant chu\nforce\nusermove f3f5\nusermove g10g8\nusermove @@@@\n\
                  undo\nundo\nundo\nundo\nsetboard 12/12/12/6+e5/5k6/5N6/12/12/p11/12/G11/11K w - - 0 1\nsd 1\ngo\n";
    let out = typed(&[], script).out;
    assert!(
        out.contains(",chu,chushogi,") && !out.contains("setup"),
        "{out}"
    );
    assert_eq!(out.matches("Error").count(), 1, "{out}");
    assert!(out.contains("\nmove f7f8,\nmove f8g9\n1-0 "), "{out}");
}

#[test]
fn a_cannon_behind_a_cannon_is_no_checker() {
    let script = "uci\nsetoption name UCI_Variant value janggi\n\
                  position fen 9/R3k4/9/9/4C4/9/4C4/9/3K5/9 b - - 0 1\nd\nquit\n";
    let out = typed(&[], script).out;
    assert!(out.contains("\nCheckers: a9\n"), "{out}");
}

#[test]
fn go_mate_solves_a_problem_without_the_attackers_king() {
    let mut gui = Gui::start(&[], "usi");
    gui.send("setoption name USI_Variant value chushogi");
    gui.send("position sfen p4k6/12/4GG6/12/12/12/12/12/12/12/12/12 b - 1");
    let heard = gui.ask("go mate 60000", "checkmate");
    // Either gold steps in front of the king, and the other guards it.
    let mates = ["checkmate 8c7b", "checkmate 7c7b"];
    assert!(mates.iter().any(|mate| heard.ends_with(mate)), "{heard}");
}
