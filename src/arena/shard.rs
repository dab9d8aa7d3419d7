//! One machine's slice of a match.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Every `count`th round, beginning with round `index`; both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    pub(super) fn first_round(self) -> u64 {
        u64::from(self.index - 1)
    }

    pub(super) fn step(self) -> u64 {
        self.count.into()
    }

    pub(super) fn has(self, round: u64) -> bool {
        round % self.step() == self.first_round()
    }

    /// How many of the first `rounds` are in it.
    pub(super) fn share(self, rounds: u64) -> u64 {
        rounds
            .saturating_sub(self.first_round())
            .div_ceil(self.step())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("a shard is I/N with I from 1 to N, as in 2/8")]
pub(crate) struct ShardError;

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Shard, ShardError> {
        let (index, count) = text.split_once('/').ok_or(ShardError)?;
        match (index.parse(), count.parse()) {
            (Ok(index), Ok(count)) if (1..=count).contains(&index) => Ok(Shard { index, count }),
            _ => Err(ShardError),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = ShardError;

    fn try_from(text: String) -> Result<Shard, ShardError> {
        text.parse()
    }
}
