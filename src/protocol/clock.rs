//! Time controls, and the clock of one player under them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// No clock holds more than this, so that sums of times never overflow.
pub(crate) const MAX_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

/// How long a player may think.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) enum TimeControl {
    /// The same time for every move: `0.1/move`.
    PerMove(Duration),
    /// `60`, `10+0.1`, `40/60` or `60b10`.
    Clock(ClockSettings),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ClockSettings {
    pub main: Duration,
    pub increment: Duration,
    /// What each move may take once the main time is gone.
    pub byoyomi: Duration,
    /// The main time is given again after so many moves.
    pub period: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "`{0}` is not a time control: write seconds, as in 60 (sudden death), 10+0.1 (increment), \
     60b10 (byoyomi), 40/60 (moves a period) or 0.1/move"
)]
pub(crate) struct TimeControlError(String);

/// A number of seconds, from zero to a year.
pub(crate) fn seconds(text: &str) -> Option<Duration> {
    let time = Duration::try_from_secs_f64(text.parse().ok()?).ok()?;
    (time <= MAX_TIME).then_some(time)
}

/// A figure from a GUI, which may have a sign or decimals.
pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

impl TimeControl {
    fn read(text: &str) -> Option<TimeControl> {
        if let Some(time) = text.strip_suffix("/move") {
            return seconds(time)
                .filter(|time| !time.is_zero())
                .map(TimeControl::PerMove);
        }
        let (period, text) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
            None => (None, text),
        };
        let (main, increment, byoyomi) = match (text.split_once('+'), text.split_once('b')) {
            (Some((main, increment)), None) => (main, increment, "0"),
            (None, Some((main, byoyomi))) => (main, "0", byoyomi),
            _ => (text, "0", "0"),
        };
        let settings = ClockSettings {
            main: seconds(main)?,
            increment: seconds(increment)?,
            byoyomi: seconds(byoyomi)?,
            period,
        };
        let total = settings.main + settings.increment + settings.byoyomi;
        (!total.is_zero()).then_some(TimeControl::Clock(settings))
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        TimeControl::read(text).ok_or_else(|| TimeControlError(text.to_owned()))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let secs = |time: Duration| time.as_nanos() as f64 / 1e9;
        let settings = match *self {
            TimeControl::PerMove(time) => return write!(f, "{}/move", secs(time)),
            TimeControl::Clock(settings) => settings,
        };
        if let Some(moves) = settings.period {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", secs(settings.main))?;
        for (mark, time) in [('+', settings.increment), ('b', settings.byoyomi)] {
            if !time.is_zero() {
                write!(f, "{mark}{}", secs(time))?;
            }
        }
        Ok(())
    }
}

impl From<TimeControl> for String {
    fn from(control: TimeControl) -> String {
        control.to_string()
    }
}

impl TryFrom<String> for TimeControl {
    type Error = TimeControlError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// One player's clock during a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayerClock {
    pub settings: ClockSettings,
    pub remaining: Duration,
    moves: u32,
}

impl PlayerClock {
    /// The clock of a player for whom `moves` have been made already. They count towards the
    /// period, since XBoard engines count them, but earn no time.
    pub fn new(settings: ClockSettings, moves: u32) -> PlayerClock {
        let remaining = settings.main.max(settings.increment);
        PlayerClock {
            settings,
            remaining,
            moves,
        }
    }

    /// The longest that the next move may take.
    pub fn available(&self) -> Duration {
        self.remaining + self.settings.byoyomi
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.settings
            .period
            .map(|period| period - self.moves % period)
    }

    /// Ends a move that took `elapsed`.
    pub fn press(&mut self, elapsed: Duration) {
        self.remaining = self.remaining.saturating_sub(elapsed) + self.settings.increment;
        if self.moves_to_go() == Some(1) {
            self.remaining += self.settings.main;
        }
        self.moves += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The allowance before each move, in milliseconds, for moves that take the given times.
    fn available_times(control: &str, opening: u32, times: &[u64]) -> Vec<u128> {
        let Ok(TimeControl::Clock(settings)) = control.parse() else {
            panic!("{control} is a clock");
        };
        let mut timer = PlayerClock::new(settings, opening);
        let play = |&time| {
            let available = timer.available().as_millis();
            timer.press(Duration::from_millis(time));
            available
        };
        times.iter().map(play).collect()
    }

    #[test]
    fn each_kind_of_clock_runs_by_its_rule() {
        assert_eq!(available_times("1", 0, &[300, 300, 0]), [1000, 700, 400]);
        assert_eq!(available_times("1+0.1", 0, &[300, 0, 0]), [1000, 800, 900]);
        assert_eq!(available_times("0+0.1", 0, &[40, 0]), [100, 160]);
        assert_eq!(
            available_times("1b0.5", 0, &[600, 700, 10, 0]),
            [1500, 900, 500, 500]
        );
        assert_eq!(
            available_times("2/1", 0, &[300, 300, 300, 0]),
            [1000, 700, 1400, 1100]
        );
        assert_eq!(
            available_times("3/1", 2, &[300, 300, 0]),
            [1000, 1700, 1400]
        );
    }

    #[test]
    fn time_controls_are_written_as_they_are_read() {
        for text in [
            "60",
            "10+0.1",
            "1.14+0.01",
            "0b1",
            "60b10",
            "40/60+2",
            "0.1/move",
        ] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
        }
        for text in [
            "", "0", "-1", "nan", "1e30", "0/60", "1+", "1+1b1", "0/move", "fast",
        ] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
