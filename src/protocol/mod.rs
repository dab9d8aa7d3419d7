//! USI, UCI and XBoard: as the [engine](serve) that a GUI runs, and as the [`Client`] of other engines.

mod client;
mod clock;
mod engine;
mod fault;
mod lines;
mod process;
mod spelling;

pub(crate) use client::{Answer, Client, Launch, MoveLimits, Reply};
pub(crate) use clock::{MAX_TIME, PlayerClock, TimeControl, seconds};
pub(crate) use engine::serve;
pub(crate) use fault::Fault;
pub(crate) use spelling::Protocol;
