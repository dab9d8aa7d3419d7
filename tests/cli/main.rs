//! The commands, run as their users run them.

mod about;
mod balance;
mod book;
mod core;
mod cross;
mod docs;
mod engine;
mod examples;
mod import;
mod league;
mod matches;
mod mate;
mod misconduct;
mod opponent;
mod peers;
mod play;
mod promises;
mod puzzles;
mod pyffish;
mod readers;
mod records;
mod review;
mod saving;
#[cfg(feature = "web")]
mod serve;
#[cfg(feature = "web")]
mod serve_editors;
#[cfg(feature = "web")]
mod serve_folder;
mod settings;
mod sites;
mod support;
mod terminal;
mod train;
mod windows;
mod workbench;
