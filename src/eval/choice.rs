//! Which evaluation an engine plays with.

use std::path::Path;
use std::sync::Arc;

use super::{Network, NetworkError};
use crate::variant::Variant;

/// How an [`Engine`](crate::Engine) judges positions.
///
/// The default is the bundled network where a variant has one, and otherwise the evaluation derived
/// from its rules.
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

    /// Refuses a variant whose rules of play are not those that the network learnt.
    pub fn fits(&self, variant: &Variant) -> Result<(), NetworkError> {
        match &self.0 {
            Choice::Own(network) => network.fits(variant),
            Choice::Bundled | Choice::Derived => Ok(()),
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
            Choice::Own(network) => Some(format!("{:08x}", network.checksum())),
        }
    }

    /// The network that plays a variant, if any does.
    pub(crate) fn network(&self, variant: &Variant) -> Option<Arc<Network>> {
        match &self.0 {
            Choice::Derived => None,
            Choice::Own(network) if network.fits(variant).is_ok() => Some(Arc::clone(network)),
            Choice::Own(_) | Choice::Bundled => Network::bundled(variant),
        }
    }
}
