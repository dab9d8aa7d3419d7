//! Variants that a program makes: key by key, by crossing two, or from Fairy-Stockfish's file.

use std::path::Path;

use serde::Serialize;

use super::cross::cross;
use super::load::playable;
use crate::definition::{self, DefinitionError, Ini, Loaded};
use crate::variant::Variant;

/// A definition that is being written in code. Its keys and values are those of a TOML file.
///
/// ```
/// use komadai::{Position, Variant, VariantBuilder};
///
/// let variant = VariantBuilder::extending("Long Pawns", &Variant::load("minishogi")?)
///     .set("pieces.pawn.betza", "fW2")
///     .build()?;
/// assert_eq!(Position::start(&variant).perft(1), 15);
///
/// let duel = VariantBuilder::new("Duel")
///     .set("board.files", 3)
///     .set("board.ranks", 4)
///     .set("board.start", "1k1/3/3/1K1")
///     .set("pieces.king", serde_json::json!({ "letter": "K", "betza": "K", "royal": true }))
///     .build()?;
/// assert_eq!(Position::start(&duel).perft(1), 5);
/// # Ok::<(), komadai::DefinitionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct VariantBuilder {
    parent: Option<Variant>,
    /// Each key, with its value as TOML or the reason why it has no such form.
    settings: Vec<(String, Result<String, String>)>,
}

impl VariantBuilder {
    /// A game with no rules yet.
    pub fn new(name: &str) -> VariantBuilder {
        let mut builder = VariantBuilder {
            parent: None,
            settings: Vec::new(),
        };
        builder.set("format", 1).set("name", name);
        builder
    }

    /// A game that begins with another's rules, as under `extends`.
    pub fn extending(name: &str, parent: &Variant) -> VariantBuilder {
        VariantBuilder {
            parent: Some(parent.clone()),
            ..VariantBuilder::new(name)
        }
    }

    /// Gives a dotted key a value, in place of any earlier one.
    pub fn set(&mut self, key: &str, value: impl Serialize) -> &mut Self {
        let value = toml::Value::try_from(value).map(|value| value.to_string());
        self.settings.retain(|(earlier, _)| earlier != key);
        self.settings
            .push((key.to_owned(), value.map_err(|error| error.to_string())));
        self
    }

    /// The variant, or every fault in its rules.
    pub fn build(&self) -> Result<Variant, DefinitionError> {
        let line = |(key, value): &(String, Result<String, String>)| match value {
            Ok(value) => Ok(format!("{key} = {value}")),
            Err(why) => Err(DefinitionError::unlocated(
                format!("the value of `{key}` has no form in TOML: {why}"),
                "give text, a number, a boolean, a list or a table".to_owned(),
            )),
        };
        let lines: Vec<String> = self.settings.iter().map(line).collect::<Result<_, _>>()?;
        Variant::from_loaded(match &self.parent {
            Some(parent) => parent.rules()?.with_settings("<settings>", &lines)?,
            None => definition::parse(&lines.join("\n"))?,
        })
    }
}

impl Variant {
    pub(crate) fn rules(&self) -> Result<Loaded, DefinitionError> {
        definition::parse_as(self.id(), self.toml())
    }

    /// The game in which this variant's army and rules move first against another's. `board` is a size such as
    /// `9x9`, or a variant whose board to use; without it, the board is the smallest that holds both armies.
    ///
    /// ```
    /// use komadai::Variant;
    ///
    /// let both = Variant::load("minishogi")?.cross(&Variant::load("chess")?, None)?;
    /// assert_eq!((both.files(), both.ranks()), (8, 8));
    /// # Ok::<(), komadai::DefinitionError>(())
    /// ```
    pub fn cross(&self, other: &Variant, board: Option<&str>) -> Result<Variant, DefinitionError> {
        Ok(cross(&self.rules()?, &other.rules()?, board)?.variant)
    }

    /// A game of one of Fairy-Stockfish's `variants.ini` files. What cannot be stated exactly is refused.
    pub fn import(file: impl AsRef<Path>, name: &str) -> Result<Variant, DefinitionError> {
        let game = Ini::read(file.as_ref())?.import(name, &playable)?;
        Variant::from_toml(&game.text)
    }
}
