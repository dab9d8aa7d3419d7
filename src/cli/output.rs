//! The one way in which a command writes its result: to standard output, or to a file that is replaced
//! only once the new one is complete and [loses nothing](overwrite::lost).

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{interrupt, overwrite};
use crate::atomic_file::AtomicFile;
use crate::record::{Encoding, Format, Record};
use crate::terminal;
use crate::variant::Variant;

/// Where a result is to go.
#[derive(Clone)]
pub(super) struct Destination {
    /// `None` for standard output.
    path: Option<PathBuf>,
    force: bool,
    is_input: bool,
    /// For reading games that name none.
    variant: Option<Variant>,
    /// That of the inputs, if the user gave it.
    encoding: Option<Encoding>,
}

impl Destination {
    /// With `force`, the file is replaced whatever it holds.
    pub fn new(path: Option<&Path>, force: bool) -> Destination {
        Destination {
            path: path.filter(|path| *path != Path::new("-")).map(Into::into),
            force,
            is_input: false,
            variant: None,
            encoding: None,
        }
    }

    /// Names the files that the command reads.
    pub fn with_inputs(mut self, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Destination {
        if let Some(path) = &self.path {
            let mut inputs = inputs.into_iter();
            self.is_input |= inputs.any(|input| overwrite::same_file(input.as_ref(), path));
        }
        self
    }

    pub fn with_variant(mut self, variant: Option<&Variant>) -> Destination {
        self.variant = variant.cloned();
        self
    }

    pub fn with_encoding(mut self, encoding: Option<Encoding>) -> Destination {
        self.encoding = encoding;
        self
    }

    /// The encoding of an input that is saved over itself. A byte-order mark overrules the user, as in reading.
    fn own_encoding(&self) -> Option<Encoding> {
        let path = self
            .path
            .as_ref()
            .filter(|path| self.is_input && path.is_file())?;
        let found = File::open(path).and_then(Encoding::of).ok().flatten();
        let marked = found.filter(|found| !found.bom().is_empty());
        marked.or(self.encoding).or(found)
    }

    /// Fails if the file may not be replaced by `new`. A long command asks before it begins.
    pub fn check(&self, new: impl Read) -> anyhow::Result<()> {
        let guarded = |path: &&PathBuf| !self.force && path.is_file();
        if let Some(path) = self.path.as_ref().filter(guarded)
            && let Some(what) = overwrite::lost(path, self.is_input, new, self.variant.as_ref())
        {
            bail!(
                "{} would lose {what}, so it is left as it was; choose another name, or use --force",
                path.display()
            );
        }
        Ok(())
    }

    pub fn create(&self) -> anyhow::Result<Output> {
        let stream = |stream: Box<dyn Write>| Sink::Stream(BufWriter::new(stream));
        let sink = match &self.path {
            None => Ok(stream(Box::new(terminal::data()))),
            Some(path) if is_special(path) => {
                let device = File::options().write(true).open(path);
                device.map(|device| stream(Box::new(device)))
            }
            Some(path) => AtomicFile::create(path).map(Sink::File),
        };
        let mut output = Output {
            sink: self.explain(sink)?,
            encoding: self.own_encoding(),
            destination: self.clone(),
        };
        output.write(&output.encoding.map_or(Vec::new(), Encoding::bom))?;
        Ok(output)
    }

    /// Writes all that there is to write.
    pub fn put(&self, text: &str) -> anyhow::Result<()> {
        let mut output = self.create()?;
        output.write_text(text)?;
        output.finish()
    }

    fn explain<T>(&self, result: io::Result<T>) -> anyhow::Result<T> {
        match &self.path {
            Some(path) => result.with_context(|| format!("cannot write {}", path.display())),
            None => Ok(result?),
        }
    }
}

/// Whether a path names something that is no plain file.
fn is_special(path: &Path) -> bool {
    // Windows' devices, such as `NUL`, have no metadata, and lie in no folder.
    fs::metadata(path).is_ok_and(|old| !old.is_file())
        || std::path::absolute(path).is_ok_and(|whole| whole.parent().is_none())
}

enum Sink {
    /// Standard output, a device or a pipe.
    Stream(BufWriter<Box<dyn Write>>),
    File(AtomicFile),
}

pub(super) struct Output {
    sink: Sink,
    /// That of an input that is being saved over itself.
    encoding: Option<Encoding>,
    destination: Destination,
}

impl Output {
    /// The encoding in which records of this format must be written.
    pub fn encoding(&self, format: Format) -> Encoding {
        self.encoding.unwrap_or(format.encoding())
    }

    pub fn write_text(&mut self, text: &str) -> anyhow::Result<()> {
        self.write(&self.encoding.unwrap_or(Encoding::UTF_8).encode(text).0)
    }

    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.destination.explain(match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(bytes),
            Sink::File(file) => file.write(bytes),
        })
    }

    /// Without this, a file stays as it was.
    pub fn finish(self) -> anyhow::Result<()> {
        let destination = self.destination;
        destination.explain(match self.sink {
            Sink::Stream(mut stream) => stream.flush(),
            Sink::File(mut file) => {
                destination.check(destination.explain(file.contents())?)?;
                interrupt::hold_off();
                file.commit()
            }
        })
    }

    /// Returns a warning if the format loses anything.
    pub fn write_record(
        &mut self,
        record: &Record,
        format: Format,
    ) -> anyhow::Result<Option<String>> {
        let export = record.write_in(format, self.encoding(format))?;
        self.write(export.bytes())?;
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
    let _ = writeln!(terminal::stderr(), "{line}");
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
    let utf8 = named == Some(format.in_utf8()) || path.is_none() && terminal::data().is_terminal();
    Some(if utf8 { format.in_utf8() } else { format })
}

/// The format for games of `variants`: the chosen one, or else KIF or PGN, as their players expect.
pub(super) fn format_for(
    variants: &[Variant],
    asked: Option<Format>,
    path: Option<&Path>,
) -> anyhow::Result<Format> {
    let games = || variants.iter().map(Variant::definition);
    let format = choose_format(asked, path).unwrap_or_else(|| Format::Kifu.or_pgn(games()));
    games().try_for_each(|game| format.check(game))?;
    Ok(format)
}
