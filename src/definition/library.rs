//! Where definitions come from: the binary, the user's own folder, or a path.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use etcetera::BaseStrategy;

use super::dialect::fold;
use super::fault::{Source, nearest};

/// The most bytes of one definition file.
const MAX_BYTES: usize = 1 << 20;

macro_rules! bundle {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../variants/", $name, ".toml")))),*]
    };
}

const BUNDLED: &[(&str, &str)] = bundle! {
    "shogi" "minishogi" "shoshogi" "heianshoshogi" "heianshoshogi8"
    "chess" "crazyhouse" "chessgi" "hostage" "cylinder" "cylinderhouse"
    "judkins" "gorogoro" "euroshogi" "okisakishogi" "kyotoshogi" "torishogi" "yarishogi" "dobutsu"
    "microshogi" "checkshogi" "cannonshogi" "washogi" "heiandaishogi"
    "loop" "capahouse" "grandhouse" "shogun" "circular" "switching" "omega"
    "chushogi" "daishogi" "annanshogi" "whaleshogi" "gorogoroplus"
    "xiangqi" "minixiangqi" "janggi" "makruk" "sittuyin" "seirawan" "shouse" "placement"
};

macro_rules! networks {
    ($($name:literal)*) => {
        &[$(($name, include_bytes!(concat!("../../variants/networks/", $name, ".net")))),*]
    };
}

/// The bundled variants that have a network, and its file.
pub(crate) const NETWORKS: &[(&str, &[u8])] = networks! {
    "shogi" "minishogi" "shoshogi" "heianshoshogi" "crazyhouse" "chessgi" "hostage"
    "annanshogi" "chushogi" "euroshogi" "kyotoshogi" "torishogi" "capahouse" "shogun"
};

/// The opening books that come with the bundled variants.
pub(crate) const BOOKS: &[&str] = &[include_str!("../../variants/books/shogi.book")];

/// The names of the variants that are compiled into the binary.
pub(crate) fn bundled() -> impl Iterator<Item = &'static str> {
    BUNDLED.iter().map(|&(name, _)| name)
}

/// The bundled variant that one of its dialects gives this name.
pub(crate) fn bundled_as(name: &str) -> Option<&'static str> {
    // Dialects are not inherited, so each file tells its own names.
    static NAMES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
        let mut found = Vec::new();
        for &(id, text) in BUNDLED {
            let file: toml::Table = text.parse().unwrap_or_default();
            let sites = file.get("dialects").and_then(toml::Value::as_table);
            let lists = (sites.into_iter().flatten()).filter_map(|(_, site)| site.get("names"));
            let names = lists.filter_map(toml::Value::as_array).flatten();
            names
                .filter_map(toml::Value::as_str)
                .for_each(|name| found.push((fold(name), id)));
        }
        found
    });
    let name = fold(name);
    let found = NAMES.iter().find(|(known, _)| *known == name);
    found.map(|&(_, id)| id)
}

/// The folder whose definitions are known by name.
fn user_folder() -> Option<PathBuf> {
    if let Some(folder) = env::var_os("KOMADAI_VARIANTS").filter(|folder| !folder.is_empty()) {
        return Some(folder.into());
    }
    let system = etcetera::base_strategy::choose_native_strategy().ok()?;
    // What macOS calls its configuration folder is for property lists alone.
    let config = if cfg!(target_os = "macos") {
        system.data_dir()
    } else {
        system.config_dir()
    };
    Some(config.join("komadai").join("variants"))
}

/// The definitions in the user's own folder by name: those that a bundled name hides, or the others.
fn user_files(hidden: bool) -> Vec<(String, PathBuf)> {
    let files = user_folder().and_then(|folder| fs::read_dir(folder).ok());
    let mut found: Vec<(String, PathBuf)> = (files.into_iter().flatten())
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.extension().is_some_and(|ending| ending == "toml"))
        .map(|path| (stem(&path), path))
        .filter(|(name, _)| bundled().any(|own| own.eq_ignore_ascii_case(name)) == hidden)
        .collect();
    found.sort();
    found
}

/// The user's own variants by name, except those that a bundled name hides.
pub(crate) fn user_variants() -> Vec<(String, PathBuf)> {
    user_files(false)
}

pub(crate) fn hidden_variants() -> Vec<PathBuf> {
    user_files(true).into_iter().map(|(_, path)| path).collect()
}

/// One definition file, wherever it came from.
pub(super) struct Found {
    pub id: String,
    pub source: Source,
    /// What its `extends` paths are relative to. Text that came from no file has none.
    pub folder: Option<PathBuf>,
    /// The same for every way to spell the file's path.
    pub identity: PathBuf,
}

/// What went wrong, and a way forward.
pub(super) type Refusal = (String, String);

impl Found {
    pub fn from_text(id: &str, path: &str, text: &str) -> Result<Found, Refusal> {
        if text.len() > MAX_BYTES {
            return Err(too_large(path));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let lines: Vec<String> = text.split(['\n', '\r']).map(plain_spaces).collect();
        Ok(Found {
            id: id.to_owned(),
            source: Source {
                path: path.to_owned(),
                text: lines.join("\n"),
            },
            folder: None,
            identity: path.into(),
        })
    }

    pub fn from_file(path: &Path) -> Result<Found, Refusal> {
        let shown = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| {
                let help = "give the path of a TOML file, or a name from `komadai list`";
                (format!("cannot read {shown}: {error}"), help.to_owned())
            })?;
        if bytes.len() > MAX_BYTES {
            return Err(too_large(&shown));
        }
        // A byte order mark may say UTF-16, which is what Windows PowerShell's `>` writes.
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            let help = "save it with the encoding UTF-8";
            return Err((format!("{shown} is not UTF-8 text"), help.to_owned()));
        }
        Ok(Found {
            folder: path.parent().map(Path::to_owned),
            identity: path.canonicalize().unwrap_or_else(|_| path.to_owned()),
            ..Found::from_text(&stem(path), &shown, &text)?
        })
    }
}

/// A line with TOML's own spaces outside its quotes. Web pages and Japanese keyboards give others.
fn plain_spaces(line: &str) -> String {
    let (mut quote, mut escaped) = (None, false);
    let plain = |c: char| {
        match (quote, c) {
            (None, '\u{a0}' | '\u{3000}') => return ' ',
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if open == c && !escaped => quote = None,
            _ => {}
        }
        escaped = quote == Some('"') && c == '\\' && !escaped;
        c
    };
    line.chars().map(plain).collect()
}

/// Finds a variant by name or, given a folder to start from, by path.
pub(super) fn find(name: &str, folder: Option<&Path>) -> Result<Found, Refusal> {
    let same = |other: &str| other.eq_ignore_ascii_case(name);
    if let Some((id, text)) = BUNDLED.iter().find(|(id, _)| same(id)) {
        return Found::from_text(id, &format!("<bundled>/{id}.toml"), text);
    }
    let own = user_variants();
    if let Some((_, path)) = own.iter().find(|(id, _)| same(id)) {
        return Found::from_file(path);
    }
    let is_path = name.ends_with(".toml") || name.contains(std::path::is_separator);
    let file = format!("{name}.toml");
    let help = match folder {
        Some(folder) if is_path || folder.join(name).is_file() => {
            return Found::from_file(&folder.join(name));
        }
        Some(folder) if folder.join(&file).is_file() => format!("did you mean `{file}`?"),
        None if is_path => "a definition that is not a file can extend only a name".to_owned(),
        _ => {
            if let Some(id) = bundled_as(name) {
                return find(id, None);
            }
            let mut names: Vec<&str> = own.iter().map(|(id, _)| id.as_str()).collect();
            names.extend(BUNDLED.iter().map(|&(id, _)| id));
            match nearest(name, &names) {
                Some(best) => format!("did you mean `{best}`?"),
                None => "`komadai list` names the variants; a file's name ends in .toml".to_owned(),
            }
        }
    };
    Err((format!("there is no variant `{name}`"), help))
}

fn too_large(path: &str) -> Refusal {
    let message = format!("{path} is larger than the limit of 1 MiB for a definition");
    (message, "is it the file that you meant?".to_owned())
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
