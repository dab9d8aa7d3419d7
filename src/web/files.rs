//! Opening a file of games: one of them, or the list of them all.

use axum::Json;
use serde::Deserialize;
use serde_json::{Value, json};

use super::context::Context;
use super::error::{ApiError, Reply};
use super::language;
use super::payload::Payload;
use super::record::RecordJson;
use super::variants::{Rules, Variants};
use super::workers::Job;
use crate::notation::{Phrase, phrase};
use crate::position::Position;
use crate::record::{Advice, Encoding, Record, RecordError, Records};
use crate::variant::Variant;

/// How many games of a file are listed, and how many go into one report.
const MAX_GAMES: usize = 200_000;
const BATCH: usize = 500;
/// How many characters of a game's headers can be searched.
const SEARCHED: usize = 400;
/// The longest text in which a position is looked for, and the most fields that one has.
const MAX_ROW: usize = 16 << 10;
const MAX_FIELDS: usize = 7;

/// How a file is to be read.
#[derive(Deserialize)]
pub(super) struct Reading {
    /// The variant on the board.
    pub rules: Rules,
    /// Whether a game that names no variant is of that one, rather than of its format's usual one.
    assume: bool,
    encoding: Option<String>,
    /// The site whose dialect decides where a game can be read in two ways.
    site: Option<String>,
}

impl Reading {
    fn records<'a>(&self, file: &'a [u8], variant: Option<&Variant>) -> Reply<Records<'a>> {
        let encoding = self.encoding.as_deref().map(str::parse::<Encoding>);
        let games = Record::read_all(file, variant).in_dialect(self.site.as_deref());
        Ok(games.in_encoding(encoding.transpose().map_err(ApiError::new)?))
    }

    pub fn games<'a>(&self, variants: &Variants, file: &'a [u8]) -> Reply<Records<'a>> {
        let shown = variants.get(&self.rules)?;
        self.records(file, self.assume.then_some(&shown))
    }
}

#[derive(Deserialize)]
pub(super) struct Opening {
    #[serde(flatten)]
    reading: Reading,
    game: usize,
    #[serde(default)]
    language: language::Choice,
}

struct Found {
    game: Result<Record, RecordError>,
    warnings: Vec<Phrase>,
    /// Whether the file has other games.
    many: bool,
}

fn find(mut games: Records, number: usize) -> Reply<Found> {
    games.pass_over(number);
    let game = games
        .next()
        .ok_or_else(|| ApiError::new("there is no game in it"))?;
    let mut warnings: Vec<Phrase> = games.warnings().iter().map(explain).collect();
    let many = number > 0 || games.next().is_some();
    if !many {
        warnings.extend(games.warnings().iter().map(explain));
    }
    Ok(Found {
        game,
        warnings,
        many,
    })
}

/// A reader's message, with what it advises on the command line turned into advice for the page.
fn explain(fault: &RecordError) -> Phrase {
    let cause = fault.without_advice().to_string();
    match fault.advice().last() {
        Some(Advice::Variant) => phrase!(
            "{cause}. Put its variant on the board, from New game or by opening its TOML, and open the record again.",
            cause
        ),
        Some(Advice::Encoding) => phrase!(
            "{cause}. If the file has another encoding, choose it under “How to read it”.",
            cause
        ),
        Some(Advice::HandicapSite) => phrase!(
            "{cause}. Sites mean different set-ups by this handicap: choose the game's site under “How to read it”.",
            cause
        ),
        Some(Advice::SpellingSite) => phrase!(
            "{cause}. If the game is from that site, choose it under “How to read it”.",
            cause
        ),
        None => cause.into(),
    }
}

/// The position in a row that has other columns too, as one from a table of problems has.
fn position_within(file: &[u8], shown: &Variant) -> Option<String> {
    let row = str::from_utf8(file).ok()?.trim();
    if row.len() > MAX_ROW || row.contains('\n') || row.split(' ').any(|word| word == "moves") {
        return None;
    }
    let words = row.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let words = words.filter(|word| !word.is_empty());
    let words = words.skip_while(|word| word.matches('/').count() < 2);
    let words: Vec<&str> = words.take(MAX_FIELDS).collect();
    let mut candidates = (2..=words.len())
        .rev()
        .map(|count| words[..count].join(" "));
    candidates
        .find(|text| Position::parse(shown, text).is_ok() || Record::read(text.as_bytes()).is_ok())
}

pub(super) fn open(
    Context { variants, .. }: &Context,
    Payload { request, file }: Payload<Opening>,
) -> Reply<Json<Value>> {
    let (reading, language) = (&request.reading, request.language.get());
    let shown = variants.get(&reading.rules)?;
    // A bare position never names its variant.
    let is_position =
        str::from_utf8(&file).is_ok_and(|text| Position::parse(&shown, text.trim()).is_ok());
    let mut assumed = reading.assume || is_position;
    let mut found = find(
        reading.records(&file, assumed.then_some(&shown))?,
        request.game,
    )?;
    if let Some(error) = found.game.as_ref().err().filter(|_| !assumed) {
        let mut other = find(reading.records(&file, Some(&shown))?, request.game)?;
        // An unknown variant is a better explanation than a move that the one on the board forbids.
        let gets_further = |other: &RecordError| {
            other.line() > error.line() && !error.advice().any(|advice| advice == Advice::Variant)
        };
        if other.game.as_ref().err().is_none_or(gets_further) {
            other.warnings.push(phrase!(
                "it is read as {name}, the variant on the board",
                name = shown.name()
            ));
            (found, assumed) = (other, true);
        }
    }
    let mut reply = json!({ "many": found.many, "assumed": assumed });
    match found.game {
        Ok(record) => {
            reply["warnings"] = found
                .warnings
                .iter()
                .map(|warning| warning.say(language))
                .collect();
            reply["composed"] = record.position_at(0).is_composed().into();
            reply["record"] = json!(RecordJson::new(record, variants)?);
        }
        Err(error) => {
            let fault = position_within(&file, &shown).map_or_else(
                || explain(&error),
                |position| phrase!("this row has more columns than a position. Keep only the position: {position}", position),
            );
            reply["fault"] = fault.say(language).into();
        }
    }
    Ok(Json(reply))
}

fn row(game: Result<Record, RecordError>) -> Value {
    let record = match game {
        Ok(record) => record,
        Err(error) => return json!({ "fault": error.to_string() }),
    };
    let values = record
        .headers()
        .flat_map(|(_, value)| value.chars().chain([' ']));
    json!({
        "players": (["White", "Black"].map(|key| record.header(key))),
        "event": record.header("Event").or(record.header("Title")),
        "date": record.header("Date"),
        "result": record.result(),
        "plies": record.plies().count(),
        "words": values.take(SEARCHED).collect::<String>(),
    })
}

/// Reports a row for each game.
pub(super) fn list(Context { variants, .. }: &Context, reading: Reading, job: &Job) -> Reply {
    let mut games = reading.games(variants, &job.file)?;
    let mut rows = games.by_ref().take(MAX_GAMES).map(row).peekable();
    while rows.peek().is_some() && !job.signals.is_stopped() {
        job.report(&json!({ "games": rows.by_ref().take(BATCH).collect::<Value>() }));
    }
    Ok(json!({ "games": [], "more": games.next().is_some() }))
}
