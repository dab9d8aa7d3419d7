//! Which variant a record plays, and how a record says so.
//!
//! A record names a known variant or carries a whole definition. It never makes us open a file of its choice.

use std::sync::{Mutex, PoisonError};

use super::encoding::Encoding;
use super::error::{Advice, RecordError, quote};
use super::handicaps;
use super::headers::{self, Headers};
use crate::definition::{self, Dialect, fold};
use crate::variant::Variant;

/// What a format plays when it names nothing. A position that the first cannot hold may fit the others.
pub(super) const SHOGI_FAMILY: &[&str] =
    &["shogi", "minishogi", "kyotoshogi", "dobutsu", "chushogi"];
pub(super) const CHESS_FAMILY: &[&str] = &["chess", "crazyhouse", "shogi", "minishogi"];

/// Names that mean the format's usual game.
const USUAL: [&str; 5] = ["", "standard", "normal", "fromposition", "orthodox"];

/// How many compiled variants are kept, so that a file of many games compiles each once.
const CACHE_SIZE: usize = 16;

fn cached<E>(key: &str, load: impl FnOnce() -> Result<Variant, E>) -> Result<Variant, E> {
    static CACHE: Mutex<Vec<(String, Variant)>> = Mutex::new(Vec::new());
    let lock = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, variant)) = lock().iter().find(|(known, _)| known == key) {
        return Ok(variant.clone());
    }
    let variant = load()?;
    let mut cache = lock();
    if cache.len() >= CACHE_SIZE {
        cache.remove(0);
    }
    cache.push((key.into(), variant.clone()));
    Ok(variant)
}

fn bundled(name: &str) -> Option<Variant> {
    let name = fold(name);
    let short = name.strip_suffix("chess").unwrap_or(&name);
    let spellings = [
        name.clone(),
        short.into(),
        format!("{name}shogi"),
        name.trim_end_matches("shogi").into(),
    ];
    let id = spellings
        .iter()
        .find_map(|name| Variant::bundled().find(|id| id == name))
        .or_else(|| definition::bundled_as(&name))?;
    cached(id, || Variant::load(id)).ok()
}

/// The name that KIF's 手合割 has for a variant that readers know by it.
pub(super) fn japanese_name(variant: &Variant) -> Option<&str> {
    let mut dialects = variant.definition().dialects.iter();
    let name = dialects.find_map(Dialect::japanese_name);
    name.filter(|_| is_bundled(variant))
}

/// Takes a 手合割 for the variant's name if that is what it is, and gives back a handicap's name.
pub(super) fn take_game_name<'a>(
    headers: &mut Headers,
    name: &'a str,
    given: Option<&Variant>,
) -> &'a str {
    let usual = || given.cloned().or_else(|| bundled(SHOGI_FAMILY[0]));
    let is_handicap = usual().is_some_and(|usual| handicaps::find(&usual, name, None).is_some());
    if is_handicap || bundled(name).or_else(|| installed(name)).is_none() {
        return name;
    }
    if headers.get(headers::VARIANT).is_none() {
        headers.push(headers::VARIANT, name);
    }
    ""
}

/// The dialect of the site that a record's headers name.
pub(super) fn dialect_of<'a>(variant: &'a Variant, headers: &Headers) -> Option<&'a Dialect> {
    let places = ["Site", "Event"].map(|key| headers.get(key).unwrap_or_default().to_lowercase());
    let is_named = |dialect: &&Dialect| {
        let site = dialect.site.to_lowercase();
        places.iter().any(|place| place.contains(&site))
    };
    variant.definition().dialects.iter().find(is_named)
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
            if c.is_control() || !c.is_ascii() && !Encoding::SHIFT_JIS.holds(&c.to_string()) {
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
    found.ok_or_else(|| {
        RecordError::at(line, format!("the variant {} is unknown", quote(&name)))
            .advising(Advice::Variant, "name its definition with --variant")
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
