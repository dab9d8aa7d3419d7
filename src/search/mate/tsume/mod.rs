//! Mating problems by the conventions of tsume shogi.

mod line;
mod rules;
mod setting;
mod solve;
#[cfg(test)]
mod tests;

pub(crate) use rules::as_problem;
pub(crate) use setting::Setting;
pub(crate) use solve::solve;
