//! TOML text to a checked [`Definition`].

mod betza;
mod cross;
mod fault;
mod fen;
mod keys;
mod library;
mod load;
mod model;
mod placement;
mod read;
mod schema;
mod setup;
mod terms;
#[cfg(test)]
mod tests;
mod tree;
mod validate;
mod write;

pub(crate) use cross::cross;
pub use fault::DefinitionError;
pub(crate) use fault::Faults;
pub(crate) use library::{NETWORKS, bundled, user_variants};
pub(crate) use load::{Loaded, Origin, load, parse};
pub(crate) use model::{
    BareKing, Castling, Declaration, Definition, Destination, DropRule, Endings, Goal, Identity,
    Insufficient, MAX_BOARD_SIDE, MAX_KINDS, Mode, Movement, NamedSetup, Notation, Path,
    PieceRules, Promotion, Repetition, RoyalRule, Shape, SideRules, Trigger, Verdict, Wing,
};

pub(crate) use schema::schema;
pub(crate) use setup::{Rights, Setup};
pub use terms::Side;
pub(crate) use terms::{BySide, Kind, Piece, Square, Zone};
pub(crate) use write::starter;
