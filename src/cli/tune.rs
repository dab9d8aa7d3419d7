//! `komadai tune`, in builds with the `tuning` feature.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use super::output::note;
use crate::arena;
use crate::eval::Weights;
use crate::train::{Lesson, Tuner};

/// Fit the derived evaluation's weights to the games of several variants, and print the new weights.tsv
#[derive(clap::Args)]
#[command(after_help = "Example:\n  komadai tune games > new.tsv")]
pub(super) struct Args {
    /// Folders that `match --out` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut lessons: BTreeMap<u64, Vec<Lesson>> = BTreeMap::new();
    for folder in args.folders {
        let mut games = Vec::new();
        let (plan, _) = arena::merge(&[folder], None, None, &mut |played| {
            games.push(played.clone());
        })?;
        for contest in &plan.contests {
            let variant = contest.starts[0].variant();
            let own = games.iter().filter(|played| played.variant == contest.name);
            let all = lessons.entry(variant.play_hash()).or_default();
            all.extend(own.filter_map(|played| Lesson::new(variant, played)));
        }
    }
    let mut tuner = Tuner::default();
    lessons.values().for_each(|lessons| tuner.add(lessons));
    let weights = tuner.fit(Weights::tuned());
    let [before, after] = [Weights::tuned(), &weights].map(|weights| tuner.held_out_loss(weights));
    note(format!(
        "held-out loss {before:.5} before, {after:.5} after"
    ));
    Ok(write!(io::stdout(), "{weights}")?)
}
