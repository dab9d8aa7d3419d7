//! Training a network for the rules on the board.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::context::Context;
use super::error::{ApiError, Reply};
use super::folder::Name;
use super::variants::Rules;
use super::workers::{Job, spare_cores};
use crate::api::training::{Event, Training};

const MAX_MINUTES: f64 = 600.0;

#[derive(Deserialize)]
pub(super) struct Request {
    rules: Rules,
    /// On top of what earlier runs have spent.
    minutes: f64,
}

pub(super) fn train(Context { variants, folder }: &Context, request: Request, job: &Job) -> Reply {
    if !(request.minutes > 0.0 && request.minutes <= MAX_MINUTES) {
        return Err(ApiError::new("train for up to 600 minutes at a time"));
    }
    let variant = variants.get(&request.rules)?;
    // Other rules under the same name need another network.
    let name = Name::like(
        &format!("{:.40}-{:08x}", variant.id(), variant.network_hash() as u32),
        "net",
    )?;
    let mut training = Training::new(&variant, folder.place(&name));
    let cannot = |error| {
        ApiError::new(format!(
            "cannot train {}: {error}",
            training.output.display()
        ))
    };
    let _reservation = folder.reserve(&name).map_err(cannot)?;
    let (before, more) = (training.spent(), request.minutes * 60.0);
    training.time = before.saturating_add(Duration::from_secs_f64(more));
    training.concurrency = Some(spare_cores());
    let mut reported = None;
    let trained = training.run_with(&job.signals, &mut |event| {
        if let Event::Game { round, seconds, .. } = event {
            let percent = (100.0 * (seconds - before.as_secs_f64()) / more).min(99.0) as u8;
            if reported.replace((round, percent)) != reported {
                job.report(&json!({ "percent": percent, "round": round }));
            }
        }
    });
    let elo = trained.map_err(ApiError::new)?.elo;
    Ok(json!({ "network": elo.map(|_| name), "elo": elo }))
}
