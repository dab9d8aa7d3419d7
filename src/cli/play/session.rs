//! A game in progress: who plays it, how it is shown, and where it is kept.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use super::lists;
use super::rescue::{self, Arguments};
use super::saving::{self, Saving};
use super::steps::{self, FirstStep};
use crate::book::Repertoire;
use crate::cli::output::note;
use crate::cli::source::{self, LoadedGame};
use crate::cli::{analyse, interrupt};
use crate::definition::{BySide, Definition, Side};
use crate::diagram::{self, Scene};
use crate::notation::{Style, names};
use crate::position::{Game, Move};
use crate::record::{Cause, Ending, GameResult};
use crate::search::{Analysis, Engine, Limits, MAX_LEVEL};
use crate::terminal;
use crate::variant::keys::scatter;

const USUAL_LEVEL: u8 = 4;

pub(super) fn say(text: impl AsRef<str>) -> io::Result<()> {
    writeln!(terminal::stdout(), "{}", text.as_ref().trim_end())
}

pub(super) struct Session {
    game: Game,
    /// An ending that the board does not show: a resignation, a declaration.
    ending: Option<Ending>,
    first_step: Option<FirstStep>,
    saving: Saving,
    arguments: Arguments,
    pub autosave: bool,
    pub engine: Engine,
    pub book: Repertoire,
    /// The engine resigns, and may take a draw.
    pub concedes: bool,
    pub seats: BySide<bool>,
    pub level: u8,
    time: Duration,
    pub flipped: bool,
    pub letters: bool,
}

impl Session {
    /// `path` is where the record came from, if there is one.
    pub fn new(loaded: LoadedGame, path: &Path, arguments: Arguments, time: Duration) -> Session {
        let mut session = Session {
            game: loaded.game.clone(),
            ending: None,
            first_step: None,
            saving: Saving::default(),
            arguments,
            autosave: false,
            engine: Engine::new(),
            book: Repertoire::default(),
            concedes: false,
            seats: BySide([false, true]),
            level: USUAL_LEVEL,
            time,
            flipped: false,
            letters: false,
        };
        session.adopt(loaded, path);
        session
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    fn definition(&self) -> &Definition {
        self.game.position().variant().definition()
    }

    fn name(&self, side: Side) -> &'static str {
        names::side(self.definition(), side)
    }

    fn kanji(&self) -> bool {
        !self.letters && names::has_kanji(self.definition())
    }

    fn ending(&self) -> Option<Ending> {
        self.ending
            .clone()
            .or_else(|| self.game.outcome().map(Ending::from))
    }

    fn check_open(&self) -> anyhow::Result<()> {
        ensure!(
            self.ending().is_none(),
            "the game is over; you can undo, save, start a new one or quit"
        );
        Ok(())
    }

    /// Seats the engine, and turns the board towards a lone player.
    pub fn seat(&mut self, seats: BySide<bool>) {
        self.seats = seats;
        self.flipped = seats.0 == [true, false];
    }

    pub fn engine_is_to_move(&self) -> bool {
        self.seats[self.game.position().turn()] && self.ending().is_none()
    }

    pub fn prompt(&self) -> String {
        let turn = self.name(self.game.position().turn());
        format!(
            "{}> ",
            if self.ending().is_some() {
                "Game over"
            } else {
                turn
            }
        )
    }

    pub fn greet(&self) -> io::Result<()> {
        let engine: Vec<&str> = Side::BOTH
            .into_iter()
            .filter(|&side| self.seats[side])
            .map(|side| self.name(side))
            .collect();
        let players = match engine[..] {
            [] => "You play both sides".into(),
            _ => format!(
                "The engine plays {} at level {} of {MAX_LEVEL}",
                engine.join(" and "),
                self.level
            ),
        };
        say(format!("{}. {players}.", self.definition().name))?;
        let position = self.game.position();
        let example = position.example_move().map_or(String::new(), |mv| {
            let mut forms = vec![Style::usual(self.definition()).write(position, mv, None)];
            forms.push(if position.prefers_sfen() {
                position.usi(mv)
            } else {
                position.coordinates(mv)
            });
            forms.extend(self.kanji().then(|| {
                Style::Japanese
                    .write(position, mv, None)
                    .chars()
                    .skip(1)
                    .collect()
            }));
            format!(" ({})", forms.join(", "))
        });
        say(format!("Type a move{example}, or `help`."))?;
        let definition = self.definition();
        let steps_twice = |piece| !definition.rules(piece).two_legs.is_empty();
        if definition.pieces().any(steps_twice) {
            say("To move a piece twice, put a comma after its first step.")?;
        }
        self.draw()
    }

    pub fn draw(&self) -> io::Result<()> {
        let mut scene = Scene::of(&self.game);
        (scene.ending, scene.flipped, scene.kanji) = (self.ending(), self.flipped, self.kanji());
        scene.first_step = self.first_step.map(|step| [step.from, step.middle]);
        terminal::stdout().write_styled(|colour| format!("\n{}", diagram::text(&scene, colour)))?;
        if let Some(step) = self.first_step {
            return say(step.question(&self.game));
        }
        if scene.ending.is_none() && !self.engine_is_to_move() && self.game.declaration().is_some()
        {
            say("You may `declare`.")?;
        }
        Ok(())
    }

    /// Follows every change of the game.
    fn changed(&mut self) -> anyhow::Result<()> {
        self.first_step = None;
        rescue::at_exit(&self.game, self.arguments.clone());
        if self.autosave
            && let Err(error) = self.save(None, false)
        {
            note(format!("warning: the game is not saved: {error:#}"));
        }
        Ok(self.draw()?)
    }

    pub fn play(&mut self, text: &str) -> anyhow::Result<()> {
        self.check_open()?;
        self.game.play(match self.first_step {
            Some(step) => step.finish(&self.game, text)?,
            None => self.game.parse_move(text)?,
        })?;
        self.changed()
    }

    /// Begins a move in two legs, and finishes it if there is a `second` step.
    pub fn step(&mut self, first: &str, second: &str) -> anyhow::Result<()> {
        self.check_open()?;
        ensure!(self.first_step.is_none(), "a move has at most two steps");
        let step = FirstStep::read(&self.game, first)?;
        if second.is_empty() {
            self.first_step = Some(step);
            return Ok(self.draw()?);
        }
        self.game.play(step.finish(&self.game, second)?)?;
        self.changed()
    }

    pub fn pass(&mut self) -> anyhow::Result<()> {
        self.check_open()?;
        self.game.play(steps::pass(&self.game)?)?;
        self.changed()
    }

    /// `None` after Ctrl-C.
    fn think(&mut self, level: u8, book: &Repertoire) -> Option<Analysis> {
        self.engine.set_level(level);
        let limits = Limits {
            time: Some(self.time),
            ..Limits::default()
        };
        let signals = interrupt::signals();
        let analysis = book.search(&mut self.engine, &self.game, &limits, &signals, &mut |_| {});
        Some(analysis).filter(|_| !interrupt::pressed())
    }

    pub fn engine_moves(&mut self) -> anyhow::Result<()> {
        self.check_open()?;
        if self
            .game
            .declaration()
            .is_some_and(|outcome| outcome.winner().is_some())
        {
            return self.declare();
        }
        self.engine.set_variety(true);
        let Some(analysis) = self.think(self.level, &self.book.clone()) else {
            return Ok(());
        };
        // After `go` the move is a person's, who decides when to give up.
        if self.concedes && self.engine_is_to_move() && self.engine.resigns(&self.game, &analysis) {
            return self.resign();
        }
        self.game
            .play(analysis.best().context("the engine found no move")?)?;
        self.changed()
    }

    pub fn hint(&mut self) -> anyhow::Result<()> {
        self.check_open()?;
        self.engine.set_variety(false);
        let analysis = self
            .think(MAX_LEVEL, &Repertoire::default())
            .unwrap_or_default();
        // The opponent must not profit from so deep a search.
        self.engine.clear();
        if let Some(line) = analysis.lines().first() {
            say(format!(
                "Hint: {} ({})",
                self.spell(line.moves()[0]),
                analyse::score_text(line.score())
            ))?;
        }
        Ok(())
    }

    fn spell(&self, mv: Move) -> String {
        Style::usual(self.definition()).write(self.game.position(), mv, None)
    }

    /// Goes back to the last time that it was a player's turn.
    pub fn undo(&mut self) -> anyhow::Result<()> {
        if self.first_step.take().is_some() {
            return Ok(self.draw()?);
        }
        if self.seats.0 == [true; 2] {
            self.seats = BySide([false; 2]);
            say("You now play both sides.")?;
        }
        let mut game = self.game.clone();
        let mut undone = self.ending.is_some() && game.outcome().is_none();
        while !undone || self.seats[game.position().turn()] {
            undone = game.undo().is_some();
            ensure!(undone, "you have no move to take back");
        }
        (self.game, self.ending) = (game, None);
        self.changed()
    }

    pub fn declare(&mut self) -> anyhow::Result<()> {
        self.check_open()?;
        let Some(outcome) = self.game.declaration() else {
            let rules = &self.definition().sides[self.game.position().turn()];
            let rule = rules
                .endings
                .declaration
                .as_ref()
                .context("this game has no declaration")?;
            let (pieces, points) = (rule.pieces, rule.draw_points.unwrap_or(rule.points));
            bail!(
                "to declare you must be out of check, with your king and {pieces} other pieces in the enemy camp, and have {points} points there and in hand"
            );
        };
        self.ending = Some(outcome.into());
        self.changed()
    }

    pub fn resign(&mut self) -> anyhow::Result<()> {
        self.check_open()?;
        self.ending = Some(Ending {
            cause: Cause::Resignation,
            result: GameResult::Win(!self.game.position().turn()),
        });
        self.changed()
    }

    /// Between two people, it is their agreement.
    pub fn offer_draw(&mut self) -> anyhow::Result<()> {
        self.check_open()?;
        let other = !self.game.position().turn();
        if self.seats[other] && !(self.concedes && self.engine.accepts_draw(&self.game, other)) {
            return Ok(say("The engine declines the draw.")?);
        }
        self.ending = Some(Ending {
            cause: Cause::Draw,
            result: GameResult::Draw,
        });
        self.changed()
    }

    pub fn choose_opening(&mut self, name: &str) -> anyhow::Result<()> {
        self.book = self.book.with_opening(name)?;
        let name = if name.is_empty() { "any" } else { name };
        Ok(say(format!("The engine's opening: {name}."))?)
    }

    pub fn list_moves(&self) -> anyhow::Result<()> {
        self.check_open()?;
        Ok(say(lists::legal_moves(self.game.position()))?)
    }

    pub fn list_history(&self) -> anyhow::Result<()> {
        ensure!(!self.game.moves().is_empty(), "no move has been played");
        let style = if self.kanji() {
            Style::Japanese
        } else {
            Style::usual(self.definition())
        };
        Ok(say(lists::history(&self.game, style))?)
    }

    fn adopt(&mut self, loaded: LoadedGame, path: &Path) {
        (self.game, self.ending) = (loaded.game, None);
        let Some((record, ply)) = loaded.record else {
            return;
        };
        if ply == Some(record.plies().count()) {
            let ending = record.ending();
            self.ending = ending
                .filter(|ending| ending.result != GameResult::Open)
                .cloned();
        }
        if let Some(levels) = saving::engine_levels(&record) {
            let level = levels.into_iter().flatten().next();
            self.level = level.unwrap_or(self.level).clamp(1, MAX_LEVEL);
            self.seat(BySide(levels.map(|level| level.is_some())));
        }
        self.saving = Saving::of(record, loaded.alone.then_some(path));
    }

    /// Starts again from the same position. The old game's file is left alone.
    pub fn restart(&mut self) -> anyhow::Result<()> {
        self.set_aside()?;
        (self.game, self.ending) = (Game::new(self.game.start().clone()), None);
        Ok(self.greet()?)
    }

    pub fn load(&mut self, path: &Path) -> anyhow::Result<()> {
        ensure!(path != Path::new("-"), "name the file: load FILE");
        let variant = self.game.position().variant();
        // A file that names no variant is most likely of the format's usual game, and else of this one.
        let (record, alone) = source::read_game(path, 1, None)
            .or_else(|error| source::read_game(path, 1, Some(variant)).or(Err(error)))?;
        let (game, end) = (record.game(), record.plies().count());
        if self.arguments.is_record || game.start().variant().toml() != variant.toml() {
            self.arguments = Arguments {
                words: vec![path.display().to_string()],
                is_record: true,
            };
        }
        self.set_aside()?;
        let record = Some((record, Some(end)));
        self.adopt(
            LoadedGame {
                game,
                record,
                alone,
            },
            path,
        );
        Ok(self.greet()?)
    }

    fn set_aside(&mut self) -> anyhow::Result<()> {
        interrupt::run_exit_hook();
        if std::mem::take(&mut self.autosave) {
            say("Saving after every move has stopped, so that the file keeps the last game.")?;
        }
        (self.saving, self.first_step) = (Saving::default(), None);
        self.engine.clear();
        // The next game is to be another one.
        self.engine.set_seed(scatter(self.engine.seed()));
        Ok(())
    }

    /// Returns what to tell the player.
    pub fn save(&mut self, path: Option<&Path>, force: bool) -> anyhow::Result<String> {
        let levels = self.seats.0.map(|engine| engine.then_some(self.level));
        let record = self.saving.record(&self.game, self.ending(), levels);
        self.saving.save(&record, path, force)
    }
}
