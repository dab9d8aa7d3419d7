//! A balance report on the rules that are on the board.

use serde::Deserialize;
use serde_json::{Value, json};

use super::context::Context;
use super::error::{ApiError, Reply};
use super::play::Origin;
use super::workers::{Job, spare_cores};
use crate::api::balance::Balance;

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    origin: Origin,
    games: u64,
}

pub(super) fn report(Context { variants, .. }: &Context, request: Request, job: &Job) -> Reply {
    let mut study = Balance::new([request.origin.position(variants)?]);
    study.games = request.games.clamp(1, study.games);
    study.concurrency = Some(spare_cores());
    let mut reported = 0;
    let report = study.run_with(&job.signals, &mut |progress| {
        let percent = (progress.share * 100.0) as u8;
        if percent > std::mem::replace(&mut reported, percent) {
            job.report(&json!({ "percent": percent }));
        }
    });
    let report = report.map_err(ApiError::new)?;
    let studies: Value = report.json().parse().map_err(ApiError::new)?;
    Ok(json!({ "findings": studies[0]["findings"], "html": report.html() }))
}
