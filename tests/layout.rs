//! The source keeps to docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

/// The modules that may name a variant: they hold the bundled ones, a format's usual game or a default.
const MAY_NAME_VARIANTS: [&str; 5] = ["definition", "record", "protocol", "web", "cli"];

/// Each module, with its row in the table.
fn rows() -> Vec<(&'static str, usize)> {
    let page = include_str!("../docs/architecture.md");
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| `src/`"))
        .skip(2);
    let rows = table.map_while(|line| line.split('|').nth(1)).enumerate();
    rows.flat_map(|(row, cell)| {
        let names = cell.split('`').skip(1).step_by(2);
        names.map(move |name| (name.trim_end_matches(".rs").trim_end_matches('/'), row))
    })
    .collect()
}

/// The files at or under `path`, each without its tests and comments.
fn code(path: &Path) -> Vec<(PathBuf, String)> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        return Vec::new();
    } else if let Ok(entries) = fs::read_dir(path) {
        return entries
            .flat_map(|entry| code(&entry.unwrap().path()))
            .collect();
    } else if path.extension().is_none_or(|ending| ending != "rs") {
        return Vec::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text
        .lines()
        .take_while(|line| !line.ends_with("mod tests {"));
    let lines = lines.filter(|line| !line.trim_start().starts_with("//"));
    vec![(path.to_owned(), lines.collect::<Vec<_>>().join("\n"))]
}

/// The code of each module, under the module's name.
fn modules() -> impl Iterator<Item = (String, PathBuf, String)> {
    let source = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap();
    let files = source.flat_map(|entry| {
        let top = entry.unwrap().path();
        let name = top.file_stem().unwrap().to_str().unwrap().to_owned();
        code(&top)
            .into_iter()
            .map(move |(path, text)| (name.clone(), path, text))
    });
    files.filter(|(name, ..)| name != "lib" && name != "main")
}

#[test]
fn a_module_imports_only_from_rows_above_its_own() {
    let rows = rows();
    let row = |name: &str| rows.iter().find(|row| row.0 == name).map(|row| row.1);
    for (module, path, text) in modules() {
        let own = row(&module).unwrap_or_else(|| panic!("{module} is not in the table"));
        for rest in text.split("crate::").skip(1) {
            let used = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            let above = row(used).is_some_and(|row| row < own);
            assert!(above || used == module, "{path:?} uses crate::{used}");
        }
    }
}

#[test]
fn the_engine_names_no_variant() {
    let engine = modules().filter(|(module, ..)| !MAY_NAME_VARIANTS.contains(&module.as_str()));
    // A list of bundled files has to name them.
    for (_, path, text) in engine.filter(|(.., text)| !text.contains("include_bytes!")) {
        for id in komadai::Variant::bundled() {
            assert!(!text.contains(&format!("\"{id}\"")), "{path:?} names {id}");
        }
    }
}
