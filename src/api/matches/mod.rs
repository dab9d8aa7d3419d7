//! Matches between engines, programs and players of your own, in one variant or between armies.
//!
//! ```
//! use komadai::matches::{Match, Player};
//! use komadai::{Game, Limits, Position, Variant};
//!
//! // A player of your own: it takes the first move that it sees.
//! let hasty = Player::custom("hasty", |_seed| {
//!     |game: &Game, _: &Limits| game.position().legal_moves().first().copied()
//! });
//! let mut contest = Match::new([Position::start(&Variant::load("minishogi")?)]);
//! contest.players = vec!["nodes=500".parse()?, hasty];
//! contest.games = 4;
//! let rows = contest.run()?.rows();
//! assert_eq!((rows[0].wins, rows[0].losses), (4, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod player;
mod results;
mod settings;
mod time_control;

pub use player::Player;
pub use results::{Event, Progress, Results, Row};
pub(crate) use settings::Armies;
pub use settings::Match;
pub use time_control::TimeControl;

pub use crate::arena::{Adjudication, Agent, Elo, Hypothesis, Sprt, SprtError};
