//! Which evaluation an engine plays with.

use std::path::Path;
use std::sync::Arc;

use super::{Custom, Network, NetworkError};
use crate::position::Position;
use crate::variant::Variant;

/// How an [`Engine`](crate::Engine) judges positions.
///
/// The default is the bundled network of the variant or of a nearly equal one, and otherwise the evaluation
/// derived from its rules.
///
/// ```
/// use komadai::{Engine, Evaluation};
///
/// let mut engine = Engine::new();
/// engine.set_evaluation(Evaluation::derived());
/// assert!(Evaluation::read("Cargo.toml").is_err());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evaluation(Choice);

#[derive(Clone, Debug, Default, PartialEq)]
enum Choice {
    #[default]
    Bundled,
    Derived,
    Own(Arc<Network>),
    Custom(Custom),
}

impl Evaluation {
    /// The evaluation derived from the rules, with no network.
    pub fn derived() -> Evaluation {
        Evaluation(Choice::Derived)
    }

    /// A network that `komadai train` wrote. In a variant that it does not [fit](Evaluation::fits), the
    /// default serves.
    pub fn read(path: impl AsRef<Path>) -> Result<Evaluation, NetworkError> {
        Network::read(path.as_ref()).map(|network| Evaluation::of(Some(Arc::new(network))))
    }

    /// A function of your own, which gives hundredths of a pawn for the side to move. The search scores the game's
    /// endings itself. It may ask about a position in check or after a null move, and from several threads.
    ///
    /// ```
    /// use komadai::{Engine, Evaluation, Game, Limits, Position, Score, Variant};
    ///
    /// // Only the number of pieces on the board counts.
    /// let counting = Evaluation::custom(|position| {
    ///     let signs = position.pieces().map(|(_, piece)| match piece.side() == position.turn() {
    ///         true => 100,
    ///         false => -100,
    ///     });
    ///     signs.sum()
    /// });
    /// let mut engine = Engine::new();
    /// engine.set_evaluation(counting);
    /// let fen = "4k3/pp6/8/q7/8/8/7P/R5K1 w - - 0 1";
    /// let game = Game::new(Position::parse(&Variant::load("chess")?, fen)?);
    /// assert_eq!(engine.evaluate(&game), -100);
    /// let mut limits = Limits::default();
    /// limits.depth = Some(1);
    /// assert_eq!(engine.search(&game, &limits).lines()[0].score(), Score::Cp(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn custom(function: impl Fn(&Position) -> i32 + Send + Sync + 'static) -> Evaluation {
        Evaluation(Choice::Custom(Custom::new(Arc::new(function))))
    }

    /// The network of a file, whatever it fits.
    pub(crate) fn own_network(&self) -> Option<&Arc<Network>> {
        match &self.0 {
            Choice::Own(network) => Some(network),
            _ => None,
        }
    }

    pub(crate) fn function(&self) -> Option<&Custom> {
        match &self.0 {
            Choice::Custom(function) => Some(function),
            _ => None,
        }
    }

    /// Refuses a variant whose rules of play are not those that the network learnt.
    pub fn fits(&self, variant: &Variant) -> Result<(), NetworkError> {
        match &self.0 {
            Choice::Own(network) => network.fits(variant),
            Choice::Bundled | Choice::Derived | Choice::Custom(_) => Ok(()),
        }
    }

    pub(crate) fn of(network: Option<Arc<Network>>) -> Evaluation {
        Evaluation(network.map_or(Choice::Derived, Choice::Own))
    }

    /// What a user writes: `bundled`, `derived` or a file.
    pub(crate) fn named(name: &str) -> Result<Evaluation, NetworkError> {
        match name {
            "bundled" => Ok(Evaluation::default()),
            "derived" => Ok(Evaluation::derived()),
            path => Evaluation::read(path),
        }
    }

    /// What tells it from any other in a match's log; the default has none.
    pub(crate) fn label(&self) -> Option<String> {
        match &self.0 {
            Choice::Bundled => None,
            Choice::Derived => Some("derived".into()),
            Choice::Custom(_) => Some("custom".into()),
            Choice::Own(network) => Some(format!("{:08x}", network.checksum())),
        }
    }

    /// The network that plays a variant, if any does.
    pub(crate) fn network(&self, variant: &Variant) -> Option<Arc<Network>> {
        match &self.0 {
            Choice::Derived | Choice::Custom(_) => None,
            Choice::Own(network) if network.fits(variant).is_ok() => Some(Arc::clone(network)),
            Choice::Own(_) | Choice::Bundled => {
                Network::bundled(variant).or_else(|| Some(Network::stand_in(variant)?.network))
            }
        }
    }

    /// The bundled game whose network the default borrows for a variant.
    #[cfg(feature = "cli")]
    pub(crate) fn lender(variant: &Variant) -> Option<&'static str> {
        match Network::bundled(variant) {
            Some(_) => None,
            None => Some(Network::stand_in(variant)?.lender),
        }
    }

    /// Reads or adapts the network now, so that no search does it on its clock.
    pub(crate) fn preload(&self, variant: &Variant) {
        self.network(variant);
    }
}
