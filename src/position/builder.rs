//! Setting up a position piece by piece.

use super::{Position, PositionError};
use crate::definition::{Kind, Piece, Setup, Side, Square};
use crate::variant::Variant;

/// A position that is being set up, and need not be legal yet.
///
/// ```
/// use komadai::{PositionBuilder, Side, Variant};
///
/// let shogi = Variant::load("shogi")?;
/// let square = |name| shogi.parse_square(name).ok_or("no such square");
/// let kind = |name| shogi.kind(name).ok_or("no such piece");
/// let position = PositionBuilder::new(&shogi)
///     .put(square("5a")?, kind("king")?.of(Side::Second))
///     .put(square("5c")?, kind("pawn")?.of(Side::First))
///     .hand(Side::First, kind("gold")?, 1)
///     .build()?;
/// assert_eq!(position.sfen(), "4k4/9/4P4/9/9/9/9/9/9 b G 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PositionBuilder {
    variant: Variant,
    setup: Setup,
    /// Whether it was given a square that the board lacks.
    strayed: bool,
}

impl PositionBuilder {
    /// An empty board, with the first side to move and no castling rights.
    pub fn new(variant: &Variant) -> PositionBuilder {
        PositionBuilder {
            variant: variant.clone(),
            setup: Setup::empty(variant.definition().board.area()),
            strayed: false,
        }
    }

    /// No pass has led to a position that is edited.
    fn edit(&mut self) -> &mut Setup {
        self.setup.passes = 0;
        &mut self.setup
    }

    /// Puts a piece on a square, or empties it with `None`.
    pub fn put(&mut self, square: Square, piece: impl Into<Option<Piece>>) -> &mut Self {
        match self.variant.has_square(square) {
            true => self.edit().cells[square.index()] = piece.into(),
            false => self.strayed = true,
        }
        self
    }

    /// Sets how many of a kind `side` has in its hand or airfield.
    pub fn hand(&mut self, side: Side, kind: Kind, count: u8) -> &mut Self {
        set_count(&mut self.edit().hands[side], kind, count);
        self
    }

    /// Sets how many enemy pieces of a kind `side` holds hostage.
    pub fn prison(&mut self, side: Side, kind: Kind, count: u8) -> &mut Self {
        set_count(&mut self.edit().prisons[side], kind, count);
        self
    }

    /// Sets the side to move. The move number stays.
    pub fn turn(&mut self, side: Side) -> &mut Self {
        if self.setup.turn != side {
            let notation = self.variant.definition().notation;
            self.edit().set_turn(side, notation);
            (self.setup.en_passant, self.setup.strike) = (None, None);
        }
        self
    }

    /// The position, or why it is illegal. Rights to castle or to take en passant lapse where the pieces rule
    /// them out.
    pub fn build(&self) -> Result<Position, PositionError> {
        let (setup, definition) = (&self.setup, self.variant.definition());
        let held = setup
            .hands
            .iter()
            .chain(setup.prisons.iter())
            .flatten()
            .copied();
        let mut kinds = held.chain(setup.cells.iter().flatten().map(|piece| piece.kind()));
        if self.strayed || kinds.any(|kind| kind.index() >= definition.kinds.len()) {
            let name = &definition.name;
            return Err(PositionError(format!(
                "a square or a piece does not belong to {name}"
            )));
        }
        if let Some((message, help)) = setup.fault(definition) {
            return Err(PositionError(format!("{message} ({help})")));
        }
        Position::from_setup(&self.variant, setup)
    }
}

fn set_count(held: &mut Vec<Kind>, kind: Kind, count: u8) {
    held.retain(|&other| other != kind);
    held.extend(std::iter::repeat_n(kind, count.into()));
    held.sort_unstable();
}

impl From<&Position> for PositionBuilder {
    fn from(position: &Position) -> PositionBuilder {
        PositionBuilder {
            setup: position.setup(),
            ..PositionBuilder::new(position.variant())
        }
    }
}
