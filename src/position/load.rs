//! Loading a variant. It ends here because only a position can tell whether a start is legal.

use super::Position;
use crate::definition::{self, DefinitionError, Faults, Loaded};
use crate::variant::Variant;

/// Refuses rules that start from an illegal position.
pub(crate) fn playable(rules: &Loaded) -> Result<(), DefinitionError> {
    Variant::from_loaded(rules.clone()).map(drop)
}

impl Variant {
    /// Loads a bundled variant, one from the user's variant folder, or a TOML file.
    pub fn load(name_or_path: &str) -> Result<Variant, DefinitionError> {
        Variant::from_loaded(definition::load(name_or_path)?)
    }

    /// Compiles a definition. Its `extends` may name a variant, but not a file.
    pub fn from_toml(text: &str) -> Result<Variant, DefinitionError> {
        Variant::from_loaded(definition::parse(text)?)
    }

    /// Compiles a definition, and refuses one that starts from an illegal position.
    pub(crate) fn from_loaded(loaded: Loaded) -> Result<Variant, DefinitionError> {
        let origin = loaded.origin.clone();
        Variant::checked(loaded).map_err(|mut faults| {
            origin.blame(&mut faults, |part| Variant::checked(part).err());
            faults.into_error()
        })
    }

    fn checked(loaded: Loaded) -> Result<Variant, Faults> {
        let variant = Variant::compile(loaded.definition, loaded.text);
        let game = variant.definition();
        let setups = game
            .setups
            .iter()
            .map(|named| (["setups", &named.name], &named.setup));
        let mut faults = loaded.origin.faults();
        for (path, setup) in [(["board", "start"], &game.start)]
            .into_iter()
            .chain(setups)
        {
            if let Err(error) = Position::from_setup(&variant, setup) {
                let help = "move a piece, or let the side that is in check move first";
                faults.add(&loaded.origin.locate(&path), error.to_string(), help);
            }
        }
        if faults.is_empty() {
            Ok(variant)
        } else {
            Err(faults)
        }
    }
}
