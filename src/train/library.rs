//! The games that a course learns from.

use std::path::Path;

use super::TrainError;
use super::lesson::Lesson;
use crate::arena;
use crate::variant::Variant;

/// The oldest games are forgotten once all have more plies than this.
const MAX_PLIES: usize = 10_000_000;

/// The latest games, within a bound on memory.
#[derive(Default)]
pub(super) struct Library {
    pub lessons: Vec<Lesson>,
    plies: usize,
}

impl Library {
    /// A game's start takes about as much room as this many plies.
    const OVERHEAD: usize = 60;

    pub fn add(&mut self, lesson: Option<Lesson>) {
        let size = |lesson: &Lesson| lesson.moves.len() + Library::OVERHEAD;
        self.plies += lesson.as_ref().map_or(0, size);
        self.lessons.extend(lesson);
        if self.plies > MAX_PLIES {
            self.plies -= self
                .lessons
                .drain(..self.lessons.len() / 8)
                .map(|lesson| size(&lesson))
                .sum::<usize>();
        }
    }

    pub fn read(&mut self, folder: &Path, variant: &Variant) -> Result<(), TrainError> {
        let (plan, _) = arena::merge(&[folder.to_owned()], None, None, &mut |played| {
            self.add(Lesson::new(variant, played))
        })?;
        let mut starts = plan.contests.iter().flat_map(|contest| &contest.starts);
        match starts.find(|start| start.variant().play_hash() != variant.play_hash()) {
            Some(other) => Err(TrainError::Refused(format!(
                "{} holds games of {} under other rules",
                folder.display(),
                other.variant().id()
            ))),
            None => Ok(()),
        }
    }
}
