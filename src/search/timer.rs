//! Sharing the clock out over the moves of a game.

use std::time::{Duration, Instant};

use super::{Clock, Limits, Signals};

/// How many more moves a game is taken to last.
const HORIZON: u32 = 28;

#[derive(Clone, Copy)]
pub(super) struct Timer<'a> {
    start: Instant,
    signals: &'a Signals,
    /// No iteration begins after this, give or take the search's doubts.
    soft: Option<Duration>,
    hard: Option<Duration>,
}

impl Limits {
    /// The most time that its `time` and its `clock` allow one move.
    pub(crate) fn longest(&self) -> Option<Duration> {
        let share = self.clock.map(|clock| shares(clock, self.overhead).1);
        self.time.into_iter().chain(share).min()
    }
}

impl<'a> Timer<'a> {
    pub fn start(limits: &Limits, signals: &'a Signals) -> Self {
        Timer {
            start: Instant::now(),
            signals,
            soft: limits.clock.map(|clock| shares(clock, limits.overhead).0),
            hard: limits.longest(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Whether time saved on this move can be spent on a later one.
    pub fn is_thrifty(&self) -> bool {
        self.soft.is_some()
    }

    fn has_passed(&self, limit: Option<Duration>) -> bool {
        limit
            .zip(self.signals.clock_start(self.start))
            .is_some_and(|(limit, start)| start.elapsed() >= limit)
    }

    pub fn must_stop(&self) -> bool {
        self.signals.is_stopped() || self.has_passed(self.hard)
    }

    /// `percent` stretches or shrinks the move's share of the clock.
    pub fn may_deepen(&self, percent: u32) -> bool {
        !self.must_stop()
            && !self.has_passed(self.soft.map(|soft| (soft / 100).saturating_mul(percent)))
    }
}

/// The usual and the greatest time for one move.
fn shares(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let moves = clock.moves_to_go.unwrap_or(HORIZON).clamp(1, HORIZON);
    // Byoyomi is never lost by using it, so main time needs no reserve before it.
    let spendable = if clock.byoyomi.is_zero() {
        clock.remaining / 10 * 7
    } else {
        clock.remaining
    };
    let most = spendable
        .saturating_add(clock.byoyomi)
        .saturating_sub(overhead);
    let share = (clock.remaining / moves).saturating_add(clock.increment.saturating_sub(overhead));
    let hard = share
        .saturating_mul(4)
        .saturating_add(clock.byoyomi)
        .min(most);
    (
        (share / 10 * 7).saturating_add(clock.byoyomi).min(hard),
        hard,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_share_exceeds_what_the_clock_holds() {
        let millis = Duration::from_millis;
        for (remaining, increment, byoyomi) in [
            (1000, 10, 0),
            (5, 1000, 0),
            (0, 0, 200),
            (30, 0, 200),
            (0, 0, 0),
        ] {
            for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                let [remaining, increment, byoyomi] = [remaining, increment, byoyomi].map(millis);
                let (soft, hard) = shares(
                    Clock {
                        remaining,
                        increment,
                        byoyomi,
                        moves_to_go,
                    },
                    millis(10),
                );
                assert!(soft <= hard && hard <= (remaining + byoyomi).saturating_sub(millis(10)));
            }
        }
    }

    #[test]
    fn the_shorter_of_the_time_and_the_clock_counts() {
        let seconds = Duration::from_secs;
        for (time, longest) in [(1, 1), (60, 2)] {
            let limits = Limits {
                time: Some(seconds(time)),
                clock: Some(Clock {
                    byoyomi: seconds(2),
                    ..Clock::default()
                }),
                overhead: Duration::ZERO,
                ..Limits::default()
            };
            assert_eq!(limits.longest(), Some(seconds(longest)));
        }
    }

    #[test]
    fn byoyomi_alone_is_used_whole() {
        let clock = Clock {
            byoyomi: Duration::from_secs(1),
            ..Clock::default()
        };
        assert_eq!(
            shares(clock, Duration::from_millis(50)).0,
            Duration::from_millis(950)
        );
    }
}
