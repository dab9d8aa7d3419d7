//! The kinds of `go` that are answered with text, not a move: USI's `go mate`, and `go perft`.

use std::io;
use std::sync::mpsc::{self, Receiver};

use super::go::duration;
use super::session::Session;
use crate::protocol::clock::number;
use crate::search::mate::{Answer, Effort, solve, tsume};
use crate::search::{Analysis, Limits, Signals};

/// The reply that claims nothing.
const UNSOLVED: &str = "checkmate timeout";

/// Work that runs in place of the session's search.
pub(super) struct Task {
    /// Whether it ends by itself.
    pub limited: bool,
    /// Whether `quit` waits for it, as scripts expect of `go perft`.
    pub outlasts_quit: bool,
    reply: Receiver<String>,
}

impl Task {
    fn spawn(
        session: &mut Session<'_>,
        job: impl FnOnce(&Signals) -> String + Send + 'static,
    ) -> io::Result<Receiver<String>> {
        let (signals, (sender, reply)) = (Signals::default(), mpsc::channel());
        session.spawn(signals.clone(), move |_, _| {
            let _ = sender.send(job(&signals));
            Analysis::default()
        })?;
        Ok(reply)
    }

    /// `time` is `infinite` or milliseconds. A request that cannot be met is answered at once.
    pub fn mate(session: &mut Session<'_>, time: &str) -> io::Result<Option<Task>> {
        let time = match time {
            "" | "infinite" => Some(None),
            _ => number(time).map(|time| Some(duration(time))),
        };
        let (position, time) = match (&session.game, time) {
            (Ok(game), Some(time)) => match tsume::as_problem(game) {
                Ok(position) => (position, time),
                Err(fault) => return unsolved(session, &format!("nothing to solve: {fault}")),
            },
            (Err(fault), _) => return unsolved(session, &format!("nothing to solve: {fault}")),
            (_, None) => return unsolved(session, "`go mate` needs milliseconds or `infinite`"),
        };
        let overhead = session.options.overhead();
        let limits = Limits {
            time: time.map(|time| time - overhead.min(time / 2)),
            ..Limits::default()
        };
        let effort = Effort {
            mebibytes: session.options.hash(),
            ..Effort::default()
        };
        let writer = session.writer();
        let reply = Task::spawn(session, move |signals| {
            match solve(&position, &limits, effort, signals).answer {
                Answer::Mate { moves, .. } => {
                    format!("checkmate {}", writer.line(&position, &moves).join(" "))
                }
                Answer::NoMate => "checkmate nomate".to_owned(),
                Answer::Unknown => UNSOLVED.to_owned(),
            }
        })?;
        Ok(Some(Task {
            limited: time.is_some(),
            outlasts_quit: false,
            reply,
        }))
    }

    /// The count for each move and their sum, laid out as Stockfish does.
    pub fn perft(session: &mut Session<'_>, depth: &str) -> io::Result<Option<Task>> {
        let (position, depth) = match (session.game.clone(), depth.parse::<u8>()) {
            (Ok(game), Ok(depth @ 1..)) => (game.position().clone(), depth),
            (Err(fault), _) => {
                return session
                    .send_error(&format!("nothing to count: {fault}"))
                    .map(|()| None);
            }
            _ => {
                return session
                    .send_error("`go perft` needs a depth from 1 to 255")
                    .map(|()| None);
            }
        };
        let writer = session.writer();
        let reply = Task::spawn(session, move |signals| {
            let (mut text, mut total) = (String::new(), 0);
            for mv in position.legal_moves() {
                let Some(count) = position
                    .after(mv)
                    .perft_until(depth - 1, &|| signals.is_stopped())
                else {
                    return text + "info string perft was stopped";
                };
                text += &format!("{}: {count}\n", writer.write(&position, mv));
                total += count;
            }
            format!("{text}\nNodes searched: {total}\n")
        })?;
        Ok(Some(Task {
            limited: true,
            outlasts_quit: true,
            reply,
        }))
    }

    /// Replies, once the work has ended.
    pub fn answer(self, session: &mut Session<'_>) -> io::Result<()> {
        self.reply
            .try_iter()
            .try_for_each(|reply| session.send(reply))
    }
}

fn unsolved(session: &mut Session<'_>, fault: &str) -> io::Result<Option<Task>> {
    session.send_error(fault)?;
    session.send(UNSOLVED)?;
    Ok(None)
}
