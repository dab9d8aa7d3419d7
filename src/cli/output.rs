//! Where a command's result goes: standard output, or a file that is replaced only once it is complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::interrupt;
use crate::draft::Draft;
use crate::record::{Format, Record};

pub(super) enum Output {
    /// Standard output, a device or a pipe.
    Stream(BufWriter<Box<dyn Write>>),
    /// A draft, and the file that it will replace.
    Draft(Draft, PathBuf),
}

impl Output {
    pub fn create(path: Option<&Path>) -> anyhow::Result<Output> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Output::Stream(BufWriter::new(Box::new(
                io::stdout().lock(),
            ))));
        };
        Output::open(path).with_context(|| format!("cannot write {}", path.display()))
    }

    fn open(path: &Path) -> io::Result<Output> {
        if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            let device = File::create(path)?;
            return Ok(Output::Stream(BufWriter::new(Box::new(device))));
        }
        Ok(Output::Draft(Draft::create(path)?, path.to_owned()))
    }

    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        match self {
            Output::Stream(stream) => Ok(stream.write_all(bytes)?),
            Output::Draft(draft, path) => draft
                .write(bytes)
                .with_context(|| format!("cannot write {}", path.display())),
        }
    }

    /// Without this, a file stays as it was.
    pub fn finish(self) -> anyhow::Result<()> {
        match self {
            Output::Stream(mut stream) => Ok(stream.flush()?),
            Output::Draft(draft, path) => {
                interrupt::hold_off();
                (draft.commit()).with_context(|| format!("cannot write {}", path.display()))
            }
        }
    }

    /// Writes all that there is to write.
    pub fn put(path: Option<&Path>, text: &str) -> anyhow::Result<()> {
        let mut output = Output::create(path)?;
        output.write(text.as_bytes())?;
        output.finish()
    }

    /// Writes one record and finishes. Returns a warning if the format loses anything.
    pub fn save(mut self, record: &Record, format: Format) -> anyhow::Result<Option<String>> {
        let export = record.write(format)?;
        self.write(export.bytes())?;
        self.finish()?;
        let losses = export.losses().join("; ");
        Ok((!losses.is_empty()).then(|| loss_warning(format, &losses)))
    }
}

pub(super) fn loss_warning(format: Format, what: &str) -> String {
    format!(
        "warning: {} cannot hold {what}",
        format.name().to_uppercase()
    )
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub(super) fn note(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Whether a stream is a terminal, and the user's settings allow colour there.
pub(super) fn takes_colour(stream: &impl IsTerminal) -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    stream.is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
}

pub(super) fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::NAMES.map(|(name, _)| name))
        .try_map(|name| Format::from_name(&name).ok_or("unknown"))
}

/// The format that a file's extension names.
pub(super) fn format_of(path: &Path) -> Option<Format> {
    Format::from_name(path.extension()?.to_str()?)
}

/// The format to write. KIF and KI2 are in UTF-8 where the extension asks for that, and on a terminal.
pub(super) fn choose_format(asked: Option<Format>, path: Option<&Path>) -> Option<Format> {
    let named = path.and_then(format_of);
    let format = asked.or(named)?;
    let utf8 = named == Some(format.in_utf8()) || path.is_none() && io::stdout().is_terminal();
    Some(if utf8 { format.in_utf8() } else { format })
}
