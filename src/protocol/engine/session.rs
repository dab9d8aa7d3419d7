//! What every protocol's conversation has: a variant, a game, options, and a search in the background.
//!
//! Input and search each have a thread and report through one channel, so commands are answered
//! during a search and only one thread ever prints.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::inspect;
use super::letters::MoveWriter;
use super::opponent::Opponent;
use super::options::Options;
use crate::definition::{self, Dialect, Side};
use crate::eval::Evaluation;
use crate::position::{Game, Position};
use crate::protocol::lines::{Line, lines};
use crate::protocol::spelling::{Protocol, one_word};
use crate::search::mate::STACK_BYTES;
use crate::search::{Analysis, Engine, Limits, Signals};
use crate::variant::Variant;

pub(super) const NAME: &str = concat!("Komadai ", env!("CARGO_PKG_VERSION"));

pub(super) enum Event {
    Command(String),
    TooLong,
    /// The input has ended. It comes again when a search that was then running is over.
    Closed,
    Progress(Analysis),
    Finished(Analysis),
}

enum Message {
    Input(Option<Line>),
    /// From the search of this number.
    Progress(u64, Analysis),
    Finished(u64),
}

struct Search {
    signals: Signals,
    thread: JoinHandle<(Engine, Analysis)>,
}

pub(super) struct Session<'a> {
    pub protocol: Protocol,
    pub options: Options,
    pub opponent: Opponent,
    /// This game's, unless the options give one.
    seed: u64,
    /// The variant given on the command line or as a file, which goes before others of its name.
    pub own_variant: Option<Variant>,
    /// After a bad variant or position these hold the fault, so nothing else is searched in its place.
    pub variant: Result<Variant, String>,
    pub game: Result<Game, String>,
    /// The site in whose letters the game was given, and so is answered.
    pub dialect: Option<Dialect>,
    output: &'a mut dyn Write,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    /// Commands that came too early. They are offered again, in order, before any new one.
    waiting: VecDeque<String>,
    /// How many of those wait for the running search to end.
    deferred: usize,
    closed: bool,
    /// The search has it meanwhile.
    engine: Engine,
    applied: Options,
    evaluation: Evaluation,
    /// What an empty `EvalFile` means.
    own_evaluation: Evaluation,
    /// Why the last search did without the network, so that this is said only once.
    network_error: Option<String>,
    search: Option<Search>,
    searches: u64,
}

impl<'a> Session<'a> {
    pub fn new(
        evaluation: Evaluation,
        input: impl Read + Send + 'static,
        output: &'a mut dyn Write,
    ) -> io::Result<Self> {
        let (sender, messages) = mpsc::channel();
        let reader = sender.clone();
        thread::Builder::new().spawn(move || {
            let mut input = lines(BufReader::new(input)).map(Some).chain([None]);
            input.all(|line| reader.send(Message::Input(line)).is_ok())
        })?;
        Ok(Session {
            protocol: Protocol::Uci,
            options: Options::new(),
            opponent: Opponent::default(),
            seed: fastrand::u64(..),
            own_variant: None,
            variant: Err(String::new()),
            game: Err(String::new()),
            dialect: None,
            output,
            sender,
            messages,
            waiting: VecDeque::new(),
            deferred: 0,
            closed: false,
            engine: Engine::new(),
            applied: Options::default(),
            own_evaluation: evaluation.clone(),
            evaluation,
            network_error: None,
            search: None,
            searches: 0,
        })
    }

    pub fn begin(&mut self, protocol: Protocol, variant: Option<Variant>) {
        (self.protocol, self.own_variant) = (protocol, variant);
        self.choose_default();
    }

    pub fn send(&mut self, line: impl Display) -> io::Result<()> {
        self.output.write_all(format!("{line}\n").as_bytes())?;
        self.output.flush()
    }

    pub fn next(&mut self) -> Event {
        loop {
            if !self.is_searching() {
                self.deferred = 0;
            }
            if let Some(line) = self.waiting.remove(self.deferred) {
                return Event::Command(line);
            } else if self.closed && !self.is_searching() {
                return Event::Closed;
            }
            match self.messages.recv() {
                Ok(Message::Input(Some(Line::Text(line)))) => return Event::Command(line),
                Ok(Message::Input(Some(Line::TooLong))) => return Event::TooLong,
                Ok(Message::Input(None)) | Err(_) => {
                    self.closed = true;
                    return Event::Closed;
                }
                Ok(Message::Progress(number, analysis)) => {
                    if number == self.searches && self.is_searching() {
                        return Event::Progress(analysis);
                    }
                }
                Ok(Message::Finished(number)) => {
                    if number == self.searches
                        && let Some(analysis) = self.join()
                    {
                        return Event::Finished(analysis);
                    }
                }
            }
        }
    }

    /// Keeps a command until the search is over.
    pub fn defer(&mut self, line: String) {
        self.waiting.insert(self.deferred, line);
        self.deferred += 1;
    }

    /// Keeps the waiting commands behind it too, so that a long script is not gone through at every
    /// search. The search must have a limit, since none of them can now end it.
    pub fn defer_with_the_rest(&mut self, line: String) {
        self.defer(line);
        self.deferred = self.waiting.len();
    }

    pub fn has_deferred(&self) -> bool {
        self.deferred > 0
    }

    /// Whether no command can come any more to end a search.
    pub fn is_input_closed(&self) -> bool {
        self.closed
    }

    /// The variants that a GUI may choose from.
    pub fn variant_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .own_variant
            .iter()
            .map(|own| one_word(own.id()))
            .collect();
        let users = definition::user_variants()
            .into_iter()
            .map(|(name, _)| one_word(&name));
        for name in Variant::bundled().map(str::to_owned).chain(users) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    pub fn choose_default(&mut self) {
        let own = self
            .own_variant
            .as_ref()
            .map(|variant| variant.id().to_owned());
        self.choose(own.as_deref().unwrap_or(self.protocol.home_variant()));
    }

    /// Switches to the start of a variant.
    pub fn choose(&mut self, name: &str) {
        let at_hand = [self.own_variant.as_ref(), self.variant.as_ref().ok()];
        let found = at_hand
            .into_iter()
            .flatten()
            .find(|known| one_word(known.id()).eq_ignore_ascii_case(&one_word(name)))
            .cloned();
        let load = || {
            let mut users = definition::user_variants().into_iter().map(|(id, _)| id);
            let listed = users.find(|id| one_word(id) == name);
            Variant::load(name).or_else(|error| listed.map_or(Err(error), |id| Variant::load(&id)))
        };
        self.set_variant(found.map_or_else(|| load().map_err(|e| e.to_string()), Ok));
    }

    /// Switches to the variant in a file. GUIs send an empty path for none.
    pub fn choose_file(&mut self, path: &str) {
        if !matches!(path, "" | "<empty>") {
            self.set_variant(Variant::load(path).map_err(|error| error.to_string()));
            self.own_variant = self.variant.clone().ok();
        }
    }

    /// Sets any option that means the same in every protocol.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        (self.opponent.set(name, value)).unwrap_or_else(|| self.options.set(name, value))
    }

    /// Takes the value of `EvalFile`.
    pub fn choose_network(&mut self, name: &str) -> Result<(), String> {
        self.evaluation = match name {
            "" | "<empty>" => self.own_evaluation.clone(),
            _ => Evaluation::named(name).map_err(|error| format!("cannot use {name}: {error}"))?,
        };
        Ok(())
    }

    fn set_variant(&mut self, variant: Result<Variant, String>) {
        self.game = variant
            .clone()
            .map(|variant| Game::new(Position::start(&variant)));
        (self.variant, self.dialect) = (variant, None);
    }

    pub fn writer(&self) -> MoveWriter {
        MoveWriter {
            protocol: self.protocol,
            dialect: self.dialect.clone(),
        }
    }

    /// Applies the options, so that the next search need not. No search may be running.
    pub fn prepare(&mut self) -> io::Result<()> {
        let outcome = self.options.apply(&self.applied, &mut self.engine);
        self.applied = self.options;
        self.engine.set_evaluation(self.evaluation.clone());
        if let Ok(variant) = &self.variant {
            self.evaluation.preload(variant);
        }
        self.engine
            .set_seed(self.options.seed().unwrap_or(self.seed));
        self.engine.set_variety(self.opponent.varies);
        outcome.or_else(|fault| self.send_error(&fault))
    }

    /// Reads the book for the present variant, if that is still to do.
    pub fn open_book(&mut self) -> io::Result<()> {
        let variant = self.variant.as_ref();
        let outcome = variant.map_or(Ok(()), |variant| self.opponent.open_book(variant));
        outcome.or_else(|fault| self.send_error(&fault))
    }

    /// Whether the search that has just ended finds the game lost, and the options let the engine say so.
    pub fn resigns(&self, analysis: &Analysis) -> bool {
        let game = self.game.as_ref();
        self.opponent.resigns && game.is_ok_and(|game| self.engine.resigns(game, analysis))
    }

    pub fn accepts_draw(&self, side: Side) -> bool {
        // A search may have the session's own engine.
        let (game, mut engine) = (self.game.as_ref(), Engine::new());
        engine.set_evaluation(self.evaluation.clone());
        self.opponent.draws && game.is_ok_and(|game| engine.accepts_draw(game, side))
    }

    pub fn new_game(&mut self) -> io::Result<()> {
        self.engine.clear();
        self.seed = fastrand::u64(..);
        self.prepare()
    }

    pub fn send_error(&mut self, fault: &str) -> io::Result<()> {
        let fault = fault.strip_prefix("error: ").unwrap_or(fault);
        if self.protocol == Protocol::XBoard {
            let words: Vec<_> = fault.split_whitespace().collect();
            return self.send(format!("tellusererror {}", words.join(" ")));
        }
        format!("error: {fault}")
            .lines()
            .try_for_each(|line| self.send(format!("info string {line}")))
    }

    /// Answers `d` or `eval`. No search may be running.
    pub fn inspect(&mut self, command: &str) -> io::Result<()> {
        let game = match self.game.clone() {
            Ok(game) => game,
            Err(fault) => return self.send_error(&fault),
        };
        if command == "d" {
            return self.send(inspect::display(self.protocol, game.position()));
        }
        self.prepare()?;
        let score = self.engine.evaluate(&game);
        self.send(inspect::evaluation(game.position(), score))
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn signals(&self) -> Option<&Signals> {
        self.search.as_ref().map(|search| &search.signals)
    }

    /// A search without a limit is an analysis, and makes no use of the book.
    pub fn start(&mut self, game: Game, mut limits: Limits, signals: Signals) -> io::Result<()> {
        limits.overhead = self.options.overhead();
        self.open_book()?;
        let book = match (limits.depth, limits.nodes, limits.time, limits.clock) {
            (None, None, None, None) => Default::default(),
            _ => self.opponent.book.clone(),
        };
        let watched = signals.clone();
        self.spawn(signals, move |engine, report| {
            book.search(engine, &game, &limits, &watched, report)
        })
    }

    /// Runs `job` as the search. It must heed `signals`, and may report its progress.
    pub fn spawn(
        &mut self,
        signals: Signals,
        job: impl FnOnce(&mut Engine, &mut dyn FnMut(&Analysis)) -> Analysis + Send + 'static,
    ) -> io::Result<()> {
        self.abort();
        self.deferred = 0;
        self.prepare()?;
        let fit = self
            .variant
            .as_ref()
            .map(|variant| self.evaluation.fits(variant));
        let network_error = fit
            .ok()
            .and_then(Result::err)
            .map(|why| format!("the network is set aside: {why}"));
        if std::mem::replace(&mut self.network_error, network_error.clone()) != network_error
            && let Some(network_error) = network_error
        {
            self.send_error(&network_error)?;
        }
        let mut engine = std::mem::take(&mut self.engine);
        self.searches += 1;
        let (number, sender) = (self.searches, self.sender.clone());
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                let _guard = FinishGuard(sender.clone(), number);
                let analysis = job(&mut engine, &mut |analysis| {
                    let _ = sender.send(Message::Progress(number, analysis.clone()));
                });
                (engine, analysis)
            })?;
        self.search = Some(Search { signals, thread });
        Ok(())
    }

    /// Ends the search, if there is one, and gives its result in place of [`Event::Finished`].
    pub fn abort(&mut self) -> Option<Analysis> {
        self.signals()?.stop();
        self.join()
    }

    fn join(&mut self) -> Option<Analysis> {
        let joined = self.search.take()?.thread.join();
        let (engine, analysis) = joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.engine = engine;
        Some(analysis)
    }
}

/// Reports the end of a search however it ends: a GUI copes with a crash better than with a hang.
struct FinishGuard(Sender<Message>, u64);

impl Drop for FinishGuard {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Finished(self.1));
    }
}

/// Whether the side to move wins by declaring now.
pub(super) fn may_declare(game: &Game) -> bool {
    game.declaration()
        .is_some_and(|outcome| outcome.winner() == Some(game.position().turn()))
}
