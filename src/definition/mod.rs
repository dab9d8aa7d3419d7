//! TOML text to a checked [`Definition`].

mod about;
mod betza;
mod cross;
mod dialect;
mod extend;
mod fault;
mod fen;
mod import;
mod keys;
mod library;
mod load;
mod model;
mod origin;
mod placement;
mod read;
mod schema;
mod setup;
mod shuffle;
pub(crate) mod symbol;
mod template;
mod terms;
#[cfg(test)]
mod tests;
mod tree;
mod validate;
mod write;

pub(crate) use about::Reading;
pub(crate) use cross::{Cross, Trial, cross};
pub(crate) use dialect::fold;
pub use fault::DefinitionError;
pub(crate) use fault::Faults;
pub(crate) use import::Ini;
pub(crate) use library::{BOOKS, NETWORKS, bundled, bundled_as, hidden_variants, user_variants};
pub(crate) use load::{load, parse, parse_as};
pub(crate) use model::{
    BareKing, Castling, Chase, CheckRule, CounterStrike, Counting, Definition, Destination,
    Dialect, Duty, Endings, Extinction, Facing, Goal, Grid, Identity, MAX_GATED, MAX_KINDS, Mode,
    Movement, NamedSetup, Notation, Passing, Path, PieceRules, Promotion, RoyalRule, Shape,
    SideRules, Tiebreak, Trading, Trigger, TwoLegs, Verdict, Wing,
};
pub(crate) use origin::{Loaded, Origin};

pub(crate) use schema::schema;
pub(crate) use setup::{Count, Rights, Setup};
#[cfg(feature = "cli")]
pub(crate) use template::annotated;
pub(crate) use template::starter;
pub(crate) use terms::{BySide, Zone};
pub use terms::{Kind, Piece, Side, Square};
