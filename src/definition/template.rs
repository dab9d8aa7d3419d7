//! The commented files that `new`, `cross` and `import` write.

use super::origin::Loaded;
use super::tree::Node;
use super::write;

/// A new game's file: another's rules in full, each key explained, and the unused keys on show.
pub(crate) fn starter(name: &str, from: &Loaded) -> String {
    let mut tree = from.origin.tree.clone();
    // Handicaps would be the first thing to break when the board changes, and no site knows a new game.
    tree.retain(|entry| !["setups", "dialects", "about"].contains(&entry.key.as_str()));
    tree.set("name", Node::of_text(name));
    let description = format!("A variant of {}", from.definition.name);
    tree.set("description", Node::of_text(description));
    let text = "# Change a rule, then run `komadai check`, `rules` and `play` on this file.\n\
                # Lines such as `# wrap = \"files\"` are rules that you could add.\n\n";
    text.to_owned() + &write::explained(&tree)
}

/// A definition that begins with some comments.
#[cfg(feature = "cli")]
pub(crate) fn annotated(notes: &[String], text: &str) -> String {
    let comment = textwrap::Options::new(100)
        .initial_indent("# ")
        .subsequent_indent("#   ");
    let notes = notes
        .iter()
        .map(|note| textwrap::fill(note, &comment) + "\n");
    format!("{}\n{text}", notes.collect::<String>())
}
