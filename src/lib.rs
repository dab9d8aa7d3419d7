//! A referee and engine for shogi, drop chess and any variant written in TOML.
//!
//! A [`Variant`] is a game's rules. A [`Position`] lists and plays its legal [`Move`]s, a [`Game`]
//! remembers them and tells the [`Outcome`], and an [`Engine`] chooses among them.
//!
//! ```
//! use komadai::{Engine, Game, Limits, Position, Variant};
//!
//! let variant = Variant::load("minishogi")?;
//! let mut game = Game::new(Position::start(&variant));
//! let mut limits = Limits::default();
//! limits.nodes = Some(1_000);
//! let mut engine = Engine::new();
//! while game.outcome().is_none() && game.moves().len() < 20 {
//!     let best = engine.search(&game, &limits).best().ok_or("no legal move")?;
//!     game.play(best)?;
//! }
//! println!("{}", game.position().sfen());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A variant of your own is a few lines of TOML, and has its notation and its [`Record`]s at once:
//!
//! ```
//! use komadai::{Format, Game, MoveNotation, Position, Record, Variant};
//!
//! let variant = Variant::from_toml(
//!     r#"
//!     format = 1
//!     name = "Nightrider Chess"
//!     extends = "chess"
//!     pieces.knight.betza = "NN"
//!     "#,
//! )?;
//! let mut game = Game::new(Position::start(&variant));
//! let leap = game.parse_move("b1d5")?;
//! assert_eq!(game.write_move(leap, MoveNotation::Algebraic).as_deref(), Some("Nd5"));
//! game.play(leap)?;
//!
//! let pgn = Record::new(&game).write(Format::Pgn)?;
//! assert_eq!(Record::read(pgn.bytes())?.game().position().fen(), game.position().fen());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Draw a board and animate a move | [`Variant::squares`], [`Position::pieces`], [`Position::hand`], [`MoveDetails`] |
//! | Make a position or a game in code | [`PositionBuilder`], [`VariantBuilder`], [`Variant::cross`] |
//! | Search on a clock, and stop | [`Clock`], [`Signals`] |
//! | Bring your own evaluation | [`Evaluation::custom`] |
//! | Feed a network | [`Encoder`] |
//! | Solve a mating problem | [`mate`] |
//!
//! The feature `workbench` adds the modules `matches`, `review`, `balance` and `training`. The default features, `cli`
//! and `web`, add to that only the `komadai` command, so a library user wants `default-features = false`.

// Without the commands, the parts of the core that only they reach are unused.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

mod api;
mod definition;
mod eval;
mod notation;
mod position;
mod record;
mod search;
mod variant;

#[cfg(feature = "workbench")]
mod arena;
#[cfg(feature = "workbench")]
mod atomic_file;
#[cfg(feature = "workbench")]
mod book;
// The binary's entry point, and no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "workbench")]
mod diagram;
#[cfg(feature = "workbench")]
mod lab;
#[cfg(feature = "workbench")]
mod locked_file;
#[cfg(feature = "workbench")]
mod protocol;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "workbench")]
mod terminal;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "workbench")]
mod train;
#[cfg(feature = "web")]
mod web;

pub use api::mate;
#[cfg(feature = "workbench")]
pub use api::{WorkError, balance, matches, review, training};
pub use definition::{DefinitionError, Kind, Piece, Side, Square};
pub use eval::{Encoder, Evaluation, NetworkError};
pub use notation::{MoveError, MoveNotation};
pub use position::{
    Game, IllegalMove, Move, MoveDetails, Outcome, Position, PositionBuilder, PositionError,
    Reason, VariantBuilder,
};
pub use record::{Export, Format, Record, RecordError, Records};
pub use search::{Analysis, Clock, Engine, Limits, Line, Score, Signals};
pub use variant::Variant;
