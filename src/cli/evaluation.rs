//! `--eval`, wherever the engine runs.

use anyhow::Context;

use super::output::note;
use crate::eval::Evaluation;
use crate::variant::Variant;

#[derive(clap::Args, Clone, Default)]
pub(super) struct Eval {
    /// A network from `train`, or `derived` for none [default: `bundled`, the variant's own or a nearly equal game's]
    #[arg(long, value_name = "FILE")]
    pub eval: Option<String>,
}

impl Eval {
    /// The chosen evaluation, which must fit each of `variants`.
    pub fn fitting<'a>(
        &self,
        variants: impl IntoIterator<Item = &'a Variant>,
    ) -> anyhow::Result<Evaluation> {
        let Some(name) = &self.eval else {
            variants.into_iter().take(1).for_each(mention_lender);
            return Ok(Evaluation::default());
        };
        let checked = Evaluation::named(name).and_then(|evaluation| {
            let mut variants = variants.into_iter();
            variants.try_for_each(|variant| evaluation.fits(variant))?;
            Ok(evaluation)
        });
        checked.with_context(|| format!("cannot use {name}"))
    }
}

/// Says so if the default evaluation of a variant is another game's network.
pub(super) fn mention_lender(variant: &Variant) {
    if let Some(lender) = Evaluation::lender(variant) {
        note(format_args!(
            "these rules have no network of their own, so the engine adapts that of {lender}"
        ));
    }
}
