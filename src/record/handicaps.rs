//! Starts that records give by name.

use super::error::{Advice, RecordError, quote};
use crate::definition::{Dialect, NamedSetup, Setup, fold};
use crate::notation::numerals;
use crate::position::Position;
use crate::variant::Variant;

/// A start of shogi that KIF and JKF have a name for.
pub(super) struct Preset {
    pub code: &'static str,
    pub japanese: &'static str,
    /// Whether every program knows it, so that it needs no diagram.
    pub common: bool,
}

const fn preset(code: &'static str, japanese: &'static str, common: bool) -> Preset {
    Preset {
        code,
        japanese,
        common,
    }
}

pub(super) const PRESETS: [Preset; 16] = [
    preset("HIRATE", "平手", true),
    preset("KY", "香落ち", true),
    preset("KY_R", "右香落ち", true),
    preset("KA", "角落ち", true),
    preset("HI", "飛車落ち", true),
    preset("HIKY", "飛香落ち", true),
    preset("2", "二枚落ち", true),
    preset("3", "三枚落ち", false),
    preset("4", "四枚落ち", true),
    preset("5", "五枚落ち", false),
    preset("5_L", "左五枚落ち", false),
    preset("6", "六枚落ち", true),
    preset("7_L", "左七枚落ち", false),
    preset("7_R", "右七枚落ち", false),
    preset("8", "八枚落ち", true),
    preset("10", "十枚落ち", true),
];

/// A handicap's name, without what differs between its spellings.
fn key(name: &str) -> String {
    let mut rest = name.trim();
    let count = if rest.contains('枚') {
        numerals::take_number(&mut rest)
    } else {
        None
    };
    let name = count.map_or(String::new(), |count| numerals::kanji(count as usize)) + &fold(rest);
    let words = [
        "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    ];
    let name = (2..)
        .zip(words)
        .fold(name, |name, (n, word)| name.replace(word, &n.to_string()));
    name.replace("rookand", "rook")
        .trim_end_matches("handicap")
        .trim_end_matches(['ち', 's'])
        .replace("飛車", "飛")
}

fn among<'a>(setups: impl IntoIterator<Item = &'a NamedSetup>, name: &str) -> Option<&'a Setup> {
    let wanted = key(name);
    let found = setups.into_iter().find(|named| {
        let mut names = named.aliases.iter().chain([&named.name]);
        names.any(|name| key(name) == wanted)
    });
    found.map(|named| &named.setup)
}

/// The start that a handicap's name means, in Japanese or English, however it is spelt. The record's
/// dialect has the first say.
pub(super) fn find(variant: &Variant, name: &str, dialect: Option<&Dialect>) -> Option<Setup> {
    let definition = variant.definition();
    let foreign = dialect.into_iter().flat_map(|dialect| &dialect.setups);
    let even = ["", "平手", "even", "none", "no"].contains(&key(name).as_str());
    among(foreign.chain(definition.all_setups()), name)
        .or(even.then_some(&definition.start))
        .cloned()
}

/// What to add to a fault in the moves, if `name` was taken for `setup` and some site means another by it.
pub(super) fn doubt(variant: &Variant, name: &str, setup: &Setup) -> Option<String> {
    let differs = |dialect: &&Dialect| {
        among(&dialect.setups, name).is_some_and(|other| other.cells != setup.cells)
    };
    let site = &variant.definition().dialects.iter().find(differs)?.site;
    Some(format!(
        "on {site} {} is another set-up: if the game is from there, convert it with --dialect {site}",
        quote(name)
    ))
}

/// What to warn of when a position stands under a 手合割 that may be the name of a game unknown to us.
pub(super) fn warning(variant: &Variant, name: &str, line: usize) -> Option<RecordError> {
    let harmless = ["落", "その他", "詰", "不明", "任意"];
    let known =
        harmless.iter().any(|word| name.contains(word)) || find(variant, name, None).is_some();
    (!known).then(|| {
        let message = format!(
            "{} is no known game or handicap, so this is read as {}",
            quote(name),
            variant.name()
        );
        RecordError::at(line, message).advising(Advice::Variant, "--variant can name another")
    })
}

/// Whether a position is a set-up, whatever its move number.
pub(super) fn starts_as(position: &Position, setup: &Setup) -> bool {
    Position::from_setup(position.variant(), setup).is_ok_and(|other| other.key() == position.key())
}

/// The one of some named set-ups that a position is.
pub(super) fn name_of<'a>(
    position: &Position,
    setups: impl IntoIterator<Item = &'a NamedSetup>,
) -> Option<&'a NamedSetup> {
    let mut setups = setups.into_iter();
    setups.find(|named| starts_as(position, &named.setup))
}

/// The preset that a position of shogi is.
pub(super) fn preset_of(position: &Position) -> Option<&'static Preset> {
    let named = name_of(position, &position.variant().definition().setups)?;
    PRESETS
        .iter()
        .find(|preset| named.aliases.iter().any(|alias| alias == preset.japanese))
}
