//! The log of a match, in JSON Lines: its settings, then one finished game a line.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::MatchError;
use super::plan::{Contest, Plan, Terms};
use super::played::Played;
use super::shard::Shard;
use crate::definition;
use crate::position::Position;
use crate::variant::Variant;

pub(super) const FILE_NAME: &str = "match.jsonl";
const FORMAT: u64 = 1;
const MAX_LINE: u64 = 64 << 20;

/// The first line.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    format: u64,
    pub shard: Shard,
    settings: Settings,
    /// The text of each start's variant, so that the log can be read without the files.
    definitions: Vec<String>,
}

/// What must be equal for two sets of games to be one match.
#[derive(Serialize, Deserialize)]
struct Settings {
    version: String,
    variants: Vec<Row>,
    #[serde(flatten)]
    terms: Terms,
}

#[derive(Serialize, Deserialize)]
struct Row {
    name: String,
    /// Two if the return game has its own.
    starts: Vec<Start>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    players: Option<[usize; 2]>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Start {
    id: String,
    rules: String,
    fen: String,
}

impl Header {
    pub fn new(plan: &Plan, shard: Shard) -> Header {
        let mut definitions = Vec::new();
        let mut row = |contest: &Contest| {
            let mut starts = Vec::new();
            for position in &contest.starts {
                let variant = position.variant();
                let rules = format!("{:016x}", variant.rules_hash());
                let start = Start {
                    id: variant.id().to_owned(),
                    rules,
                    fen: position.fen(),
                };
                if !starts.contains(&start) {
                    starts.push(start);
                    definitions.push(variant.toml().to_owned());
                }
            }
            Row {
                name: contest.name.clone(),
                players: contest.players,
                starts,
            }
        };
        let settings = Settings {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            variants: plan.contests.iter().map(&mut row).collect(),
            terms: plan.terms.clone(),
        };
        Header {
            format: FORMAT,
            shard,
            settings,
            definitions,
        }
    }

    /// The plan that the log was written under, if that still makes sense. Its book, if any, is empty.
    pub fn plan(&self) -> Option<Plan> {
        let mut definitions = self.definitions.iter();
        let mut position = |start: &Start| {
            let mut loaded = definition::parse(definitions.next()?).ok()?;
            loaded.definition.id.clone_from(&start.id);
            Position::parse(&Variant::from_loaded(loaded).ok()?, &start.fen).ok()
        };
        let mut contests = Vec::new();
        for row in &self.settings.variants {
            // Game files are called after it, and must stay in their folder and on their drive.
            if row.name.contains(std::path::is_separator) || cfg!(windows) && row.name.contains(':')
            {
                return None;
            }
            let count = self.settings.terms.players.len();
            if row.players.is_some_and(|[a, b]| a >= b || b >= count) {
                return None;
            }
            let starts: Vec<_> = row
                .starts
                .iter()
                .map(&mut position)
                .collect::<Option<_>>()?;
            let starts = [starts.first()?.clone(), starts.last()?.clone()];
            contests.push(Contest {
                name: row.name.clone(),
                players: row.players,
                starts,
            });
        }
        let plan = Plan {
            contests,
            terms: self.settings.terms.clone(),
        };
        (!plan.schedule().pairings.is_empty()).then_some(plan)
    }

    /// The first setting in which `other` differs, in words.
    pub fn difference(&self, other: &Header) -> Option<String> {
        let [ours, theirs] =
            [self, other].map(|header| serde_json::to_value(&header.settings).unwrap_or_default());
        difference("settings", &ours, &theirs)
    }
}

fn difference(path: &str, ours: &Value, theirs: &Value) -> Option<String> {
    match (ours, theirs) {
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => a
            .iter()
            .find_map(|(key, value)| difference(&format!("{path}.{key}"), value, &b[key])),
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|i| difference(&format!("{path}[{i}]"), &a[i], &b[i]))
        }
        (Value::Array(a), Value::Array(b)) => {
            Some(format!("{path} has {} entries, not {}", b.len(), a.len()))
        }
        _ => (ours != theirs).then(|| format!("{path} is {theirs}, not {ours}")),
    }
}

/// Reads a log one line at a time. A last line without its newline was cut off, and is not there.
pub(super) struct Reader {
    path: PathBuf,
    input: BufReader<File>,
    lines: u64,
    /// The length of the whole lines read so far.
    pub length: u64,
}

impl Reader {
    pub fn new(file: File, path: &Path) -> Reader {
        Reader {
            path: path.to_owned(),
            input: BufReader::new(file),
            lines: 0,
            length: 0,
        }
    }

    /// `None` if the log has not got so far.
    pub fn header(&mut self) -> Result<Option<Header>, MatchError> {
        let Some(value) = self.next::<Value>()? else {
            return Ok(None);
        };
        match value["format"].as_u64() {
            Some(FORMAT) => serde_json::from_value(value)
                .map(Some)
                .map_err(|error| self.damaged(error)),
            Some(format) => Err(MatchError::Refused(format!(
                "{} has format {format}, and this version reads only format {FORMAT}",
                self.path.display()
            ))),
            None => Err(self.damaged("it is not the head of a match's log")),
        }
    }

    pub fn game(&mut self) -> Result<Option<Played>, MatchError> {
        self.next()
    }

    fn next<T: for<'a> Deserialize<'a>>(&mut self) -> Result<Option<T>, MatchError> {
        let mut line = Vec::new();
        let read = self
            .input
            .by_ref()
            .take(MAX_LINE)
            .read_until(b'\n', &mut line);
        let length = read.map_err(|error| MatchError::File {
            path: self.path.clone(),
            error,
        })? as u64;
        self.lines += 1;
        if line.last() != Some(&b'\n') {
            return if length == MAX_LINE {
                Err(self.damaged("it is over 64 MiB"))
            } else {
                Ok(None)
            };
        }
        self.length += length;
        serde_json::from_slice(&line)
            .map(Some)
            .map_err(|error| self.damaged(error))
    }

    fn damaged(&self, why: impl std::fmt::Display) -> MatchError {
        let advice = if self.lines > 1 {
            "; delete that line to have its game played again"
        } else {
            ""
        };
        MatchError::Refused(format!(
            "line {} of {} is damaged ({why}){advice}",
            self.lines,
            self.path.display()
        ))
    }
}
