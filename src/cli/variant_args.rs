//! Arguments that choose or change a command's variant.

use anyhow::ensure;

use crate::definition::{self, Cross, DefinitionError, Loaded};
use crate::position;
use crate::variant::Variant;

/// Changes to a variant's rules.
#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct Settings {
    /// Change a rule, as a file that extends the variant would: a dotted key and a TOML value. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl Settings {
    pub fn is_empty(&self) -> bool {
        self.set.is_empty()
    }

    pub fn apply(&self, rules: &Loaded) -> Result<Loaded, DefinitionError> {
        rules.with_settings("--set", &self.set)
    }

    /// A variant by name or path, with the changes.
    pub fn rules(&self, name: &str) -> Result<Loaded, DefinitionError> {
        self.apply(&definition::load(name)?)
    }

    pub fn variant(&self, name: &str) -> Result<Variant, DefinitionError> {
        Variant::from_loaded(self.rules(name)?)
    }

    /// Two variants crossed, with the changes.
    pub fn cross(
        &self,
        first: &str,
        second: &str,
        board: Option<&str>,
    ) -> Result<Variant, DefinitionError> {
        let both = cross(first, second, board)?;
        match self.is_empty() {
            true => Ok(both.variant),
            false => Variant::from_loaded(self.apply(&both.rules)?),
        }
    }

    /// The variant of an `argument` that may be left out, unless there are changes.
    pub fn optional(&self, name: Option<&str>, argument: &str) -> anyhow::Result<Option<Variant>> {
        ensure!(
            name.is_some() || self.is_empty(),
            "--set needs {argument} to change"
        );
        Ok(name.map(|name| self.variant(name)).transpose()?)
    }
}

/// What `--board` is, wherever it stands.
pub(super) const BOARD_HELP: &str = "The board of the cross: a size such as 9x9, or a variant \
                                     [default: the smallest that holds both armies]";

/// Two variants in place of a command's one.
#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct Crossing {
    /// In place of a variant: A's army and rules for the first player, against B's
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    cross: Vec<String>,
    #[arg(long, value_name = "SPEC", help = BOARD_HELP, requires = "cross")]
    board: Option<String>,
}

impl Crossing {
    /// The options as they were given, if a cross was asked for.
    pub fn arguments(&self) -> Option<Vec<String>> {
        let [first, second] = &self.cross[..] else {
            return None;
        };
        let board = self.board.iter().flat_map(|board| ["--board", board]);
        let words = ["--cross", first, second].into_iter().chain(board);
        Some(words.map(String::from).collect())
    }

    /// The crossed game with its changes, if one was asked for.
    pub fn rules(&self, settings: &Settings) -> anyhow::Result<Option<Loaded>> {
        let [first, second] = &self.cross[..] else {
            ensure!(self.board.is_none(), "--board is for --cross A B");
            return Ok(None);
        };
        let both = cross(first, second, self.board.as_deref())?;
        Ok(Some(settings.apply(&both.rules)?))
    }
}

/// Crosses two variants by name or path. A fault in either is shown in its own file.
pub(super) fn cross(
    first: &str,
    second: &str,
    board: Option<&str>,
) -> Result<Cross<Variant>, DefinitionError> {
    position::cross(&army(first)?, &army(second)?, board)
}

/// One side of a cross, by name or path.
pub(super) fn army(name: &str) -> Result<Loaded, DefinitionError> {
    let rules = definition::load(name)?;
    position::playable(&rules)?;
    Ok(rules)
}
