//! The books and networks of the user's folder, and the engine that plays with them.

use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use serde::Deserialize;
use serde_json::{Value, json};

use super::context::Context;
use super::error::{ApiError, Reply};
use super::files::Reading;
use super::folder::{Folder, Name};
use super::moves;
use super::payload::Payload;
use super::play::Line;
use super::variants::Rules;
use super::workers::Job;
use crate::book::{Builder, Repertoire};
use crate::eval::Evaluation;
use crate::record::GameResult;
use crate::search::Engine;
use crate::variant::Variant;

/// How much of each game goes into a book.
const BOOK_PLIES: usize = 20;

/// Files of the folder. A game goes on without one that is gone, or no longer fits its rules.
#[derive(Deserialize)]
pub(super) struct EngineFiles {
    book: Option<String>,
    network: Option<String>,
}

fn read_book(folder: &Folder, name: &str, variant: &Variant) -> Option<Repertoire> {
    // A large book takes seconds to read, and each move asks for it.
    type Key = (Name, SystemTime, u64);
    static LATEST: Mutex<Option<(Key, Repertoire)>> = Mutex::new(None);
    let name = Name::new(name).ok()?;
    let (path, modified) = (
        folder.place(&name),
        folder.metadata(&name).ok()?.modified().ok()?,
    );
    let key = (name, modified, variant.play_hash());
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if latest.as_ref().is_none_or(|(known, _)| *known != key) {
        *latest = Some((key, Repertoire::named(path.to_str()?, variant).ok()?));
    }
    latest.as_ref().map(|(_, book)| book.clone())
}

fn read_network(folder: &Folder, name: &str, variant: &Variant) -> Option<Evaluation> {
    let name = Name::new(name).ok()?;
    folder.metadata(&name).ok()?;
    let network = Evaluation::read(folder.place(&name)).ok()?;
    network.fits(variant).is_ok().then_some(network)
}

impl EngineFiles {
    pub fn book(&self, context: &Context, variant: &Variant) -> Repertoire {
        let own = self
            .book
            .as_ref()
            .and_then(|name| read_book(&context.folder, name, variant));
        own.unwrap_or_else(|| context.variants.book(variant))
    }

    /// One that fits the variant.
    pub fn evaluation(&self, context: &Context, variant: &Variant) -> Evaluation {
        let name = self.network.as_ref();
        let own = name.and_then(|name| read_network(&context.folder, name, variant));
        let served =
            Some(&context.variants.evaluation).filter(|served| served.fits(variant).is_ok());
        own.or_else(|| served.cloned()).unwrap_or_default()
    }

    /// A new one each time: what one tab has searched must not colour another's game.
    pub fn engine(&self, context: &Context, variant: &Variant) -> Engine {
        let mut engine = Engine::new();
        engine.set_evaluation(self.evaluation(context, variant));
        engine
    }
}

#[derive(Deserialize)]
pub(super) struct Request {
    rules: Rules,
}

/// The books and networks that fit a variant.
pub(super) fn fitting(Context { variants, folder }: &Context, payload: Payload<Request>) -> Reply {
    let variant = variants.get(&payload.request.rules)?;
    let (mut books, mut networks) = (Vec::new(), Vec::new());
    for file in folder.list().unwrap_or_default() {
        let name = file.name.as_str();
        match file.name.parts().1 {
            "book" | "db" => books.extend(
                read_book(folder, name, &variant)
                    .map(|book| json!({ "name": name, "openings": book.openings() })),
            ),
            "net" => networks.extend(read_network(folder, name, &variant).map(|_| json!(name))),
            _ => {}
        }
    }
    Ok(json!({ "books": books, "networks": networks }))
}

#[derive(Deserialize)]
pub(super) struct Lookup {
    #[serde(flatten)]
    line: Line,
    #[serde(flatten)]
    files: EngineFiles,
}

/// The book's moves for a position.
pub(super) fn look_up(context: &Context, Payload { request, .. }: Payload<Lookup>) -> Reply {
    let game = request.line.game(&context.variants)?;
    let book = request.files.book(context, game.position().variant());
    let rows = book.moves(game.position()).map(|(mv, weight)| {
        let mut row = moves::line(&game, &[mv]);
        row["weight"] = weight.into();
        row
    });
    Ok(rows.collect::<Value>())
}

/// A book of those games of a file that are of the variant on the board.
pub(super) fn make(Context { variants, .. }: &Context, reading: Reading, job: &Job) -> Reply {
    let (variant, mut builder) = (variants.get(&reading.rules)?, Builder::default());
    let records = reading.games(variants, &job.file)?;
    for record in records.take_while(|_| !job.signals.is_stopped()).flatten() {
        let game = record.game_at(BOOK_PLIES);
        let winner = record.ending().and_then(|ending| match ending.result {
            GameResult::Win(side) => Some(side),
            GameResult::Draw | GameResult::Open => None,
        });
        if game.start().variant().play_hash() == variant.play_hash() {
            builder.add(&game, winner, BOOK_PLIES);
        }
    }
    match builder.write(&variant, 1) {
        (_, 0) => Err(ApiError::new(
            "no game of the file is of the variant on the board",
        )),
        (text, positions) => Ok(json!({ "text": text, "positions": positions })),
    }
}
