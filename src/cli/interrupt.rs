//! Ctrl-C during a search ends the search, so that the command can finish in good order.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crate::position::Game;
use crate::search::{Analysis, Engine, Limits, Signals};

/// The shell's status for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

struct State {
    search: Option<Signals>,
    pressed: bool,
    /// Whether the command is waiting for something that Ctrl-C cannot wake it from.
    blocked: bool,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State {
        search: None,
        pressed: false,
        blocked: false,
    });
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Where no handler can be set, Ctrl-C keeps its usual effect.
        let _ = ctrlc::set_handler(|| {
            let mut state = STATE.lock().unwrap_or_else(PoisonError::into_inner);
            if std::mem::replace(&mut state.pressed, true) || state.blocked {
                std::process::exit(INTERRUPTED);
            }
            state.search.iter().for_each(Signals::stop);
        });
    });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on the first Ctrl-C lets the command finish.
pub(super) fn hold_off() {
    drop(state());
}

/// Whether Ctrl-C has been pressed. A second press ends the process.
pub(super) fn pressed() -> bool {
    state().pressed
}

pub(super) fn search(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    report: &mut dyn FnMut(&Analysis),
) -> Analysis {
    let signals = Signals::default();
    state().search = Some(signals.clone());
    if pressed() {
        signals.stop();
    }
    engine.search_with(game, limits, &signals, report)
}

/// Runs a wait that Ctrl-C would not end, such as reading a pipe. Meanwhile Ctrl-C ends the process.
pub(super) fn blocking<T>(wait: impl FnOnce() -> T) -> T {
    state().blocked = true;
    let result = wait();
    state().blocked = false;
    result
}
