//! The commands. Each has a file with its `Args` and its `run`; none holds game logic.

mod analyse;
mod annotate;
mod args;
mod balance;
mod bench;
mod book;
mod check;
mod convert;
mod design;
mod engine;
mod evaluation;
mod games;
mod import;
mod interrupt;
mod list;
mod matches;
mod mate;
mod merge;
mod moves;
mod output;
mod overwrite;
mod perft;
mod play;
mod pool;
mod puzzles;
mod rules;
#[cfg(feature = "web")]
mod serve;
mod show;
mod source;
#[cfg(feature = "tuning")]
mod spsa;
mod standings;
mod train;
#[cfg(feature = "tuning")]
mod tune;
mod variant_args;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::thread;

use clap::{CommandFactory, Parser, Subcommand};

use crate::terminal;

const AFTER_HELP: &str = "\
Examples:
  komadai play shogi
  komadai new \"My Game\" --from minishogi -o draft.toml
  komadai help match";

/// Referee, engine and workbench for shogi, drop chess and any variant written in TOML
#[derive(Parser)]
#[command(name = "komadai", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    List(list::Args),
    Show(show::Args),
    Moves(moves::Args),
    Perft(perft::Args),
    Analyse(analyse::Args),
    Convert(convert::Args),
    Check(check::Args),
    Rules(rules::Args),
    New(design::New),
    Cross(design::Cross),
    Import(import::Args),
    Schema(design::Schema),
    Engine(engine::Args),
    Match(Box<matches::Args>),
    Merge(merge::Args),
    Mate(mate::Args),
    Puzzles(puzzles::Args),
    Book(book::Args),
    #[cfg(feature = "web")]
    Serve(serve::Args),
    Balance(Box<balance::Args>),
    Train(train::Args),
    Bench(bench::Args),
    #[cfg(feature = "tuning")]
    Tune(tune::Args),
    #[cfg(feature = "tuning")]
    Spsa(spsa::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  komadai completions bash > ~/.local/share/bash-completion/completions/komadai"
    )]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// Commands write through `writeln!` and pass its errors up, so that a closed pipe ends them quietly.
fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(args) => play::run(args),
        Command::List(args) => list::run(args),
        Command::Show(args) => show::run(args),
        Command::Moves(args) => moves::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Check(args) => check::run(args),
        Command::Rules(args) => rules::run(args),
        Command::New(args) => design::new(args),
        Command::Cross(args) => design::cross(args),
        Command::Import(args) => import::run(args),
        Command::Schema(args) => design::schema(args),
        Command::Engine(args) => engine::run(args),
        Command::Match(args) => matches::run(*args),
        Command::Merge(args) => merge::run(args),
        Command::Mate(args) => mate::run(args),
        Command::Puzzles(args) => puzzles::run(args),
        Command::Book(args) => book::run(args),
        #[cfg(feature = "web")]
        Command::Serve(args) => serve::run(args),
        Command::Balance(args) => balance::run(*args),
        Command::Train(args) => train::run(args),
        Command::Bench(args) => bench::run(args),
        #[cfg(feature = "tuning")]
        Command::Tune(args) => tune::run(args),
        #[cfg(feature = "tuning")]
        Command::Spsa(args) => spsa::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "komadai", &mut script);
            Ok(terminal::data().write_all(&script)?)
        }
    }
}

/// Help, the version or a mistake in the arguments, which clap would quote as they are.
fn bad_usage(error: &clap::Error) -> ExitCode {
    let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let _ = if error.use_stderr() && words.any(|word| terminal::printable(&word) != word) {
        write!(terminal::stderr(), "{}", error.render())
    } else {
        error.print()
    };
    ExitCode::from(error.exit_code() as u8)
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    // Windows gives the first thread 1 or 2 MiB of stack, where Unix gives 8.
    if cfg!(windows)
        && let Ok(thread) = thread::Builder::new().stack_size(8 << 20).spawn(start)
    {
        let ended = thread.join();
        return ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
    start()
}

fn start() -> ExitCode {
    // GUIs start their engines with no arguments.
    let command = if std::env::args_os().len() == 1 && !io::stdin().is_terminal() {
        Command::Engine(engine::Args::default())
    } else {
        // Windows' shells leave `*.kif` for the program to expand.
        match Cli::try_parse_from(wild::args_os()) {
            Ok(cli) => cli.command,
            Err(error) => return bad_usage(&error),
        }
    };
    let Err(error) = run(command) else {
        return ExitCode::SUCCESS;
    };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    // A definition's faults come with their own headings.
    let message = format!("{error:#}");
    let heading = if message.starts_with("error") {
        ""
    } else {
        "error: "
    };
    let _ = writeln!(terminal::stderr(), "{heading}{}", message.trim_end());
    ExitCode::FAILURE
}
