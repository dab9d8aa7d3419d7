//! A balance report on the rules that are on the board.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::thread::available_parallelism;

use serde::Deserialize;
use serde_json::json;

use super::library::Library;
use super::play::Opening;
use super::refusal::{Refused, Reply};
use super::work::Job;
use crate::eval::Evaluation;
use crate::lab::balance::{Means, Settings, measure};

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    opening: Opening,
    games: u64,
}

pub(super) fn report(library: &Library, request: Request, job: &Job) -> Reply {
    let start = request.opening.position(library)?;
    let usual = Settings::default();
    let settings = Settings {
        games: request.games.clamp(1, usual.games),
        ..usual
    };
    // One core is left for the board.
    let spare = available_parallelism().map_or(0, |cores| cores.get() - 1);
    let means = Means {
        concurrency: NonZeroUsize::new(spare.max(1)),
        ..Means::default()
    };
    let mut told = 0;
    let report = measure(
        &[start],
        settings,
        &Evaluation::derived(),
        &means,
        &mut |progress| {
            let percent = (progress.share * 100.0) as u8;
            if percent > std::mem::replace(&mut told, percent) {
                job.report(&json!({ "percent": percent }));
            }
            if job.signals.is_stopped() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        },
    );
    let report = report.map_err(Refused::new)?;
    Ok(json!({ "findings": json!(report.studies[0])["findings"], "html": report.html() }))
}
