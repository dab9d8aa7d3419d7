//! Who plays in a match.

use std::str::FromStr;
use std::sync::Arc;

use crate::api::WorkError;
use crate::arena::{self, Agent, AgentMaker};
use crate::eval::Evaluation;
use crate::variant::Variant;

/// One of a match's players. The default is the built-in engine at full strength.
///
/// It is parsed from what `komadai match --engine` takes, such as `level=5` or `uci=fairy-stockfish,tc=10+0.1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    spec: arena::Player,
    evaluation: Option<Evaluation>,
}

impl Default for Player {
    fn default() -> Player {
        Player {
            spec: arena::Player::default(),
            evaluation: None,
        }
        .named("komadai")
    }
}

impl FromStr for Player {
    type Err = WorkError;

    fn from_str(text: &str) -> Result<Player, WorkError> {
        Ok(Player {
            spec: text.parse().map_err(WorkError::new)?,
            evaluation: None,
        })
    }
}

impl Player {
    /// A player of your own. `make` is called for each game with a seed, and also once or twice before the first.
    pub fn custom<A: Agent + 'static>(
        name: &str,
        make: impl Fn(u64) -> A + Send + Sync + 'static,
    ) -> Player {
        let mut player = Player::default().named(name);
        player.spec.agent = Some(AgentMaker(Arc::new(move |seed| Box::new(make(seed)))));
        player
    }

    /// The same player under another name.
    #[must_use]
    pub fn named(mut self, name: &str) -> Player {
        name.clone_into(&mut self.spec.name);
        self
    }

    /// The built-in engine with another evaluation. Other players ignore it.
    #[must_use]
    pub fn with_evaluation(mut self, evaluation: Evaluation) -> Player {
        self.evaluation = Some(evaluation);
        self
    }

    /// Whether it is the built-in engine, and no evaluation was chosen for it.
    #[cfg(feature = "cli")]
    pub(crate) fn evaluates_by_default(&self) -> bool {
        self.spec.launch.is_none() && self.spec.eval.is_none() && self.evaluation.is_none()
    }

    /// The player with its evaluation, which must fit each of `variants`.
    pub(super) fn equipped<'a>(
        &self,
        mut variants: impl Iterator<Item = &'a Variant>,
    ) -> Result<arena::Player, WorkError> {
        let name = self.spec.eval.as_deref();
        let evaluation = self
            .evaluation
            .clone()
            .map_or_else(|| Evaluation::named(name.unwrap_or("bundled")), Ok);
        let fitting = evaluation.and_then(|evaluation| {
            variants.try_for_each(|variant| {
                evaluation.preload(variant);
                evaluation.fits(variant)
            })?;
            Ok(evaluation)
        });
        let unfit = |error| {
            WorkError::new(format!(
                "cannot use {}: {error}",
                name.unwrap_or("the network")
            ))
        };
        let mut player = self.spec.clone().with_evaluation(fitting.map_err(unfit)?);
        if player.agent.is_some() {
            // So that the log does not take it for the built-in engine.
            player.eval = Some("agent".into());
        }
        Ok(player)
    }
}
