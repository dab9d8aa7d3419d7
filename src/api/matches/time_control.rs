//! A match's clock.

use std::fmt;
use std::str::FromStr;

use crate::api::WorkError;
use crate::protocol;

/// How long a player may think.
///
/// It is parsed from seconds: `60`, `10+0.1` (increment), `60b10` (byoyomi), `40/60` (periods) or `0.1/move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl(pub(super) protocol::TimeControl);

impl FromStr for TimeControl {
    type Err = WorkError;

    fn from_str(text: &str) -> Result<TimeControl, WorkError> {
        text.parse().map(TimeControl).map_err(WorkError::new)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
