//! `komadai mate`.

use std::io::Write;
use std::time::Duration;

use serde_json::{Value, json};

use super::args::seconds;
use super::source::Source;
use crate::api::mate::{Answer, Solution, Solver};
use crate::notation::{Style, names};
use crate::position::Game;
use crate::terminal;

/// Solve a mating problem: the side to move must check with every move
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  komadai mate shogi --position \"3sks3/9/4S4/9/9/B8/9/9/9 b S2rb4g4n4l18p 1\""
)]
pub(super) struct Args {
    /// A variant's name, a TOML file, or a record: a problem at its start, a game at its end
    #[arg(value_name = "VARIANT|RECORD")]
    name: String,
    #[command(flatten)]
    source: Source,
    /// Follow the composers' conventions, and report second solutions and pieces left in hand
    #[arg(long)]
    tsume: bool,
    /// Give up after so many seconds
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// Give up after so many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most memory for the solver's tables, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Solver::default().hash)]
    hash: usize,
    /// Keep looking for a shorter mate until there is none, or the time is up
    #[arg(long)]
    shortest: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let solver = Solver {
        time: Some(args.time),
        nodes: args.nodes,
        hash: args.hash,
        shortest: args.shortest,
        tsume: args.tsume,
    };
    let found = solver.solve(&args.source.load_problem(&args.name)?)?;
    let game = Game::new(found.position.clone());
    let (mut report, mut text) = describe(&game, &found);
    if args.tsume {
        text += &describe_faults(&game, &found, &mut report);
    }
    let text = if args.json {
        format!("{report}\n")
    } else {
        text
    };
    Ok(terminal::stdout().write_all(text.as_bytes())?)
}

/// The solution as JSON and in words.
fn describe(game: &Game, solution: &Solution) -> (Value, String) {
    let (position, definition) = (game.position(), game.position().variant().definition());
    let (result, moves, shortest) = solution.answer.parts();
    let text = match solution.answer {
        Answer::Mate { .. } => {
            let mate = match solution.attacker != position.turn() {
                true => format!("{} is mated", names::side(definition, position.turn())),
                false => "Mate".into(),
            };
            let plies = if moves.len() == 1 { "ply" } else { "plies" };
            let doubt = if shortest {
                ""
            } else {
                ", not proved shortest"
            };
            let line = Style::usual(definition).line(game, moves).join(" ");
            format!("{mate} in {} {plies}{doubt}\n{line}\n", moves.len())
        }
        Answer::NoMate => "No mate by checks\n".into(),
        Answer::Unknown => "Unknown: the search ran out of time or nodes\n".into(),
    };
    let (line, nodes) = (position.line_in_coordinates(moves), solution.nodes);
    let report = json!({ "result": result, "moves": line, "shortest": shortest, "nodes": nodes });
    (report, text)
}

/// Adds what a composer must know to `report`, and returns it in words.
fn describe_faults(game: &Game, found: &Solution, report: &mut Value) -> String {
    let Answer::Mate { moves, shortest } = &found.answer else {
        return String::new();
    };
    let definition = game.position().variant().definition();
    let (mut text, mut others) = (String::new(), Vec::new());
    for &(before, mv) in &found.second_solutions {
        let played = moves[..before].iter();
        let position = played.fold(game.position().clone(), |position, &mv| position.after(mv));
        let (ply, written) = (
            before + 1,
            Style::usual(definition).write(&position, mv, None),
        );
        text += &format!("Second solution at ply {ply}: {written}\n");
        others.push(json!({ "ply": ply, "move": position.coordinates(mv) }));
    }
    let left = found.left_in_hand.iter();
    let left: Vec<&str> = left.map(|&kind| names::letter(definition, kind)).collect();
    if !left.is_empty() {
        text += &format!("Left in hand: {}\n", left.join(" "));
    }
    text += match (found.complete, others.is_empty()) {
        _ if !shortest => {
            "The line may hold futile interpositions, and is not examined for faults\n"
        }
        (true, true) => "No second solution\n",
        (true, false) => "",
        (false, _) => "Some other checks were not decided; --shortest looks further\n",
    };
    report["second_solutions"] = others.into();
    report["left_in_hand"] = left.into();
    report["complete"] = found.complete.into();
    text
}
