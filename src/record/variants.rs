//! Which variant a record plays, and how a record says so.
//!
//! A record names a known variant or carries a whole definition. It never makes us open a file of its choice.

use std::sync::{Mutex, PoisonError};

use super::headers::{self, Headers};
use super::{RecordError, encoding, quote};
use crate::definition::{self, NamedSetup, Setup};
use crate::notation::numerals;
use crate::position::Position;
use crate::variant::Variant;

/// What a format plays when it names nothing. A position that the first cannot hold may fit the others.
pub(super) const SHOGI_FAMILY: &[&str] = &["shogi", "minishogi"];
pub(super) const CHESS_FAMILY: &[&str] = &["chess", "crazyhouse", "shogi", "minishogi"];

/// Other programs' names for bundled variants. The Japanese ones stand in KIF's 手合割.
const FOREIGN: [(&str, &str); 8] = [
    ("5五将棋", "minishogi"),
    ("５五将棋", "minishogi"),
    ("五々将棋", "minishogi"),
    ("京都将棋", "kyotoshogi"),
    ("5x5+5_shogi", "minishogi"),
    ("zh", "crazyhouse"),
    ("house", "crazyhouse"),
    ("crazy", "crazyhouse"),
];

/// Names that mean the format's usual game.
const USUAL: [&str; 5] = ["", "standard", "normal", "fromposition", "orthodox"];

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

/// How many compiled variants are kept, so that a file of many games compiles each once.
const KEPT: usize = 16;

/// A name without case, spaces or punctuation.
fn fold(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn cached<E>(key: &str, load: impl FnOnce() -> Result<Variant, E>) -> Result<Variant, E> {
    static CACHE: Mutex<Vec<(String, Variant)>> = Mutex::new(Vec::new());
    let lock = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, variant)) = lock().iter().find(|(known, _)| known == key) {
        return Ok(variant.clone());
    }
    let variant = load()?;
    let mut cache = lock();
    if cache.len() >= KEPT {
        cache.remove(0);
    }
    cache.push((key.into(), variant.clone()));
    Ok(variant)
}

fn bundled(name: &str) -> Option<Variant> {
    let foreign = FOREIGN
        .iter()
        .find(|(foreign, _)| foreign.eq_ignore_ascii_case(name));
    let name = fold(foreign.map_or(name, |(_, ours)| ours));
    let short = name.strip_suffix("chess").unwrap_or(&name);
    let spellings = [
        name.clone(),
        short.into(),
        format!("{name}shogi"),
        name.trim_end_matches("shogi").into(),
    ];
    let id = spellings
        .iter()
        .find_map(|name| Variant::bundled().find(|id| id == name))?;
    cached(id, || Variant::load(id)).ok()
}

/// The name that KIF's 手合割 has for a variant.
pub(super) fn japanese_name(variant: &Variant) -> Option<&'static str> {
    let found = FOREIGN
        .iter()
        .find(|(name, id)| !name.is_ascii() && *id == variant.id());
    found.map(|(name, _)| *name).filter(|_| is_bundled(variant))
}

/// Whether a 手合割 names a variant rather than a handicap.
pub(super) fn is_foreign_name(name: &str) -> bool {
    FOREIGN.iter().any(|(foreign, _)| *foreign == name)
}

fn is_bundled(variant: &Variant) -> bool {
    bundled(variant.id())
        .is_some_and(|ours| ours.id() == variant.id() && ours.toml() == variant.toml())
}

/// Whether the variant is what a format plays when it names nothing.
pub(super) fn is_usual(variant: &Variant, family: &[&str]) -> bool {
    variant.id() == family[0] && is_bundled(variant)
}

/// The headers that let a reader find the variant.
pub(super) fn describe(variant: &Variant, headers: &mut Headers) {
    headers.push(headers::VARIANT, variant.id());
    if !is_bundled(variant) {
        // No format may change the rules, not even one in Shift-JIS.
        let mut text = String::new();
        for c in headers::escape(variant.toml()).chars() {
            if c.is_control() || !c.is_ascii() && !encoding::shift_jis(&c.to_string()).1.is_empty()
            {
                text.extend(c.escape_unicode());
            } else {
                text.push(c);
            }
        }
        headers.push(headers::DEFINITION, text);
    }
}

/// Takes the variant's headers and finds it. Where they say nothing it is `given`, or else the first of
/// the `family` that `fits`. `line` is for the error.
pub(super) fn choose(
    headers: &mut Headers,
    given: Option<&Variant>,
    family: &[&str],
    fits: impl Fn(&Variant) -> bool,
    line: usize,
) -> Result<Variant, RecordError> {
    let name = headers.take(headers::VARIANT).unwrap_or_default();
    if let Some(text) = headers.take(headers::DEFINITION) {
        let compile = || {
            let mut loaded = definition::parse(&headers::unescape(&text))?;
            if !name.is_empty()
                && name
                    .chars()
                    .all(|c| c.is_alphanumeric() || "-_. ".contains(c))
            {
                loaded.definition.id = name.clone();
            }
            Variant::from_loaded(loaded)
        };
        return cached(&format!("{name}\n{text}"), compile).map_err(
            |error: definition::DefinitionError| {
                RecordError::at(
                    line,
                    format!("the record's own variant definition is faulty:\n{error}"),
                )
            },
        );
    }
    let folded = fold(&name);
    let usual = USUAL.contains(&folded.as_str());
    let found = match given {
        Some(given) if usual || [given.id(), given.name()].map(fold).contains(&folded) => {
            Some(given.clone())
        }
        None if usual => {
            let mut members = family.iter().filter_map(|name| bundled(name));
            members.find(fits).or_else(|| bundled(family[0]))
        }
        _ => bundled(&name)
            .or_else(|| installed(&name))
            .or_else(|| given.cloned()),
    };
    let advice = "name its definition with --variant";
    found.ok_or_else(|| {
        RecordError::at(
            line,
            format!("the variant {} is unknown; {advice}", quote(&name)),
        )
    })
}

/// A variant from the user's folder.
fn installed(name: &str) -> Option<Variant> {
    let load = || {
        let own = definition::user_variants()
            .into_iter()
            .find(|(id, _)| fold(id) == fold(name));
        own.and_then(|(id, _)| Variant::load(&id).ok()).ok_or(())
    };
    cached(&format!("installed {name}"), load).ok()
}

/// The start that a handicap's name means, in Japanese or English, however it is spelt.
pub(super) fn handicap(variant: &Variant, name: &str) -> Option<Setup> {
    let key = |name: &str| {
        let mut rest = name.trim();
        let count = if rest.contains('枚') {
            numerals::take_number(&mut rest)
        } else {
            None
        };
        let name =
            count.map_or(String::new(), |count| numerals::kanji(count as usize)) + &fold(rest);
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
    };
    let (definition, wanted) = (variant.definition(), key(name));
    let names = |named: &&NamedSetup| {
        named
            .aliases
            .iter()
            .chain([&named.name])
            .any(|name| key(name) == wanted)
    };
    let even = ["", "平手", "even", "none", "no"].contains(&wanted.as_str());
    let found = definition
        .setups
        .iter()
        .find(names)
        .map(|named| &named.setup);
    found.or(even.then_some(&definition.start)).cloned()
}

/// Whether a position is a set-up, whatever its move number.
pub(super) fn starts_as(position: &Position, setup: &Setup) -> bool {
    Position::from_setup(position.variant(), setup).is_ok_and(|other| other.key() == position.key())
}

/// The named set-up that a position is.
pub(super) fn setup_of(position: &Position) -> Option<&NamedSetup> {
    position
        .variant()
        .definition()
        .setups
        .iter()
        .find(|named| starts_as(position, &named.setup))
}

/// The preset that a position is.
pub(super) fn preset_of(position: &Position) -> Option<&'static Preset> {
    let named = setup_of(position).filter(|_| is_usual(position.variant(), SHOGI_FAMILY))?;
    PRESETS
        .iter()
        .find(|preset| named.aliases.iter().any(|alias| alias == preset.japanese))
}
