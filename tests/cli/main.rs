//! The commands, run as their users run them.

mod balance;
mod core;
mod docs;
mod engine;
mod examples;
mod matches;
mod mate;
mod misconduct;
mod peers;
mod play;
mod promises;
mod readers;
mod records;
#[cfg(feature = "web")]
mod serve;
mod support;
mod train;
mod workbench;
