//! Talking to an XBoard engine. It is kept in force mode, and let go for one move at a time.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::{Answer, Budget, Conversation, Peer, Reply, VARIANT_FILE, no_such_option};
use crate::definition::Side;
use crate::position::{Game, Position};
use crate::protocol::dialect::{is_bundled, is_usual_start};
use crate::protocol::lines::{excerpt, split_word};
use crate::protocol::{Dialect, Fault, Timer};

const XBOARD: Dialect = Dialect::XBoard;
/// The features that we act on, or whose every value suits us.
const ACCEPTED: &str = "done myname variants option setboard usermove ping time memory smp nps \
                        reuse sigint sigterm colors draw analyze playother name debug";
const RESULTS: [(&str, Option<Side>); 3] = [
    ("1-0", Some(Side::First)),
    ("0-1", Some(Side::Second)),
    ("1/2-1/2", None),
];

/// An engine need not say `done=1`, and one of the protocol's first version says nothing. So long is
/// given for the first feature, and for each further one.
const FIRST_FEATURE: Duration = Duration::from_secs(10);
const NEXT_FEATURE: Duration = Duration::from_secs(2);
/// What older engines say for `resign`.
const RESIGNATIONS: [&str; 3] = ["White resigns", "Black resigns", "computer resigns"];
/// Commands that older engines do without, and call an illegal move.
const DISPENSABLE: [&str; 8] = [
    "xboard", "protover", "easy", "post", "st", "sd", "time", "otim",
];

/// After so many quiet plies a game is restarted, from so many plies back to keep repetitions in view.
const QUIET_PLIES: usize = 80;
const REPLAYED_PLIES: usize = 30;

#[derive(Default)]
pub(super) struct XBoard {
    features: HashMap<String, String>,
    options: Vec<String>,
    pings: u64,
    /// The ply of the last `setboard` in this game.
    restarted: usize,
    /// The position that the engine has, and how many of the game's moves led to it.
    told: Option<(Position, usize)>,
}

impl XBoard {
    pub fn greet(peer: &mut Peer, hash: Option<u32>, threads: Option<u32>) -> Result<Self, Fault> {
        let mut engine = XBoard::default();
        let deadline = peer.deadline();
        peer.process.send("xboard\nprotover 2");
        let mut lull = Instant::now() + FIRST_FEATURE;
        while !engine.has("done") {
            let promised = engine.refuses("done") || deadline < lull;
            let line = match peer.process.read(if promised { deadline } else { lull }) {
                Err(Fault::Late) if !promised => break,
                heard => heard?.0,
            };
            let ("feature", rest) = split_word(&line) else {
                continue;
            };
            lull = Instant::now() + NEXT_FEATURE;
            for (name, value) in read_features(rest) {
                let accepted = ACCEPTED.split(' ').any(|known| known == name);
                peer.process.send(format!(
                    "{} {name}",
                    if accepted { "accepted" } else { "rejected" }
                ));
                if name == "option" {
                    engine
                        .options
                        .extend(value.split(" -").next().map(str::to_owned));
                }
                engine.features.insert(name.to_owned(), value.to_owned());
            }
        }
        for (feature, command, value) in [("memory", "memory", hash), ("smp", "cores", threads)] {
            if let Some(value) = value {
                engine.require(feature)?;
                peer.process.send(format!("{command} {value}"));
            }
        }
        for (name, value) in &peer.launch.options {
            let offered = || engine.options.iter().map(String::as_str);
            let known = offered().find(|option| option.eq_ignore_ascii_case(name));
            let name = known.ok_or_else(|| no_such_option(name, offered()))?;
            peer.process.send(match value.as_str() {
                "" => format!("option {name}"),
                _ => format!("option {name}={value}"),
            });
        }
        Ok(engine)
    }

    fn has(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }

    fn refuses(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "0")
    }

    fn require(&self, feature: &str) -> Result<(), Fault> {
        let missing = || {
            Fault::Unfit(format!(
                "lacks the feature `{feature}`, which this match needs"
            ))
        };
        self.has(feature).then_some(()).ok_or_else(missing)
    }

    /// Waits until the engine has dealt with all that it was sent, dropping what it says meanwhile.
    fn synchronise(&mut self, peer: &mut Peer) -> Result<(), Fault> {
        if !self.has("ping") {
            return Ok(());
        }
        self.pings += 1;
        peer.process.send(format!("ping {}", self.pings));
        peer.process
            .expect(&format!("pong {}", self.pings), peer.deadline())
    }

    /// XBoard engines claim the fifty-move rule even in games without it. Before that can happen,
    /// they are given a recent position, with its count at zero, to replay the game from.
    fn restart(&mut self, game: &Game) -> Option<(Position, usize)> {
        let (variant, length) = (game.start().variant(), game.moves().len());
        let has_rule = variant
            .definition()
            .sides
            .iter()
            .all(|side| side.endings.quiet_plies.is_some());
        if has_rule || !self.has("setboard") || length < self.restarted + QUIET_PLIES {
            return None;
        }
        if usize::from(game.position().setup().clock) < QUIET_PLIES {
            return None;
        }
        self.restarted = length - REPLAYED_PLIES;
        let earlier = game.moves()[..self.restarted].iter();
        let mut setup = earlier
            .fold(game.start().clone(), |position, &mv| position.after(mv))
            .setup();
        setup.clock = 0;
        Some((Position::from_setup(variant, &setup).ok()?, self.restarted))
    }

    fn write_limits(&self, budget: &Budget) -> Result<Vec<String>, Fault> {
        let mut commands = vec![match (budget.nodes, budget.time, budget.clock) {
            (Some(_), Some(_), _) | (Some(_), _, Some(_)) => {
                return Err(Fault::Unfit(
                    "takes a node limit or a time, not both".to_owned(),
                ));
            }
            (Some(nodes), ..) => {
                self.require("nps")?;
                format!("st 1\nnps {nodes}")
            }
            (_, _, Some(timer)) => {
                // XBoard has no byoyomi, so it is told as an increment that cannot be saved up.
                let increment = timer.allotment.increment + timer.allotment.byoyomi;
                let main = timer.allowance().as_secs_f64().ceil() as u64;
                let period = timer.allotment.period.unwrap_or(0);
                format!(
                    "level {period} {}:{:02} {}",
                    main / 60,
                    main % 60,
                    increment.as_secs_f64()
                )
            }
            (_, time, None) => format!("st {}", time.unwrap_or(budget.patience).as_secs_f64()),
        }];
        commands.extend(budget.depth.map(|depth| format!("sd {depth}")));
        Ok(commands)
    }
}

impl Conversation for XBoard {
    fn begin(&mut self, peer: &mut Peer, game: &Game, budget: &Budget) -> Result<(), Fault> {
        let (start, variant) = (game.start(), game.start().variant());
        let home = XBOARD.variant_name(XBOARD.home_variant());
        let reads_files = self.options.iter().any(|option| option == VARIANT_FILE);
        let name = if reads_files && peer.launch.variant.is_none() && !is_bundled(variant) {
            let path = peer.write_definition(variant)?;
            peer.process
                .send(format!("option {VARIANT_FILE}={}", path.display()));
            variant.id().to_owned()
        } else {
            let listed = self.features.get("variants").map_or(home, String::as_str);
            peer.name_of(
                variant,
                &listed
                    .split(',')
                    .map(|name| name.trim().to_owned())
                    .collect::<Vec<_>>(),
            )?
        };
        let mut commands = vec!["new".to_owned()];
        commands.extend((name != home).then(|| format!("variant {name}")));
        commands.push("force\neasy\npost".to_owned());
        if !is_usual_start(start) {
            self.require("setboard")?;
            commands.push(format!("setboard {}", start.fen()));
        }
        commands.extend(self.write_limits(budget)?);
        peer.process.send(commands.join("\n"));
        (self.told, self.restarted) = (None, 0);
        self.synchronise(peer)
    }

    fn think(&mut self, peer: &mut Peer, game: &Game, budget: &Budget) -> Result<Reply, Fault> {
        let mut commands = Vec::new();
        let (position, plies) = match (self.restart(game), self.told.take()) {
            (Some((position, plies)), _) => {
                commands.push(format!("setboard {}", position.fen()));
                (position, plies)
            }
            (None, told) => told.unwrap_or_else(|| (game.start().clone(), 0)),
        };
        let prefix = if self.has("usermove") {
            "usermove "
        } else {
            ""
        };
        let moves = XBOARD.write_moves(&position, &game.moves()[plies..]);
        commands.extend(moves.iter().map(|text| format!("{prefix}{text}")));
        if let Some(own) = budget.clock.filter(|_| !self.refuses("time")) {
            let hundredths = |timer: Timer| timer.allowance().as_millis() / 10;
            let (own, other) = (hundredths(own), hundredths(budget.opponent.unwrap_or(own)));
            commands.push(format!("time {own}\notim {other}"));
        }
        commands.push("go".to_owned());
        let started = Instant::now();
        peer.process.send(commands.join("\n"));

        let mut score = None;
        loop {
            let (line, at) = peer.process.read(started + budget.patience)?;
            let (word, rest) = split_word(&line);
            let answer = if let Some(text) = announced_move(&line) {
                let mv = XBOARD.read_move(game.position(), text);
                let mv = mv.ok_or_else(|| Fault::IllegalMove(excerpt(text)))?;
                peer.process.send("force");
                self.told = Some((game.position().after(mv), game.moves().len() + 1));
                Answer::Move(mv)
            } else if word == "resign" || RESIGNATIONS.iter().any(|old| line.starts_with(old)) {
                Answer::Resign
            } else if let Some(&(_, winner)) = RESULTS.iter().find(|result| result.0 == word) {
                Answer::Claim(winner, excerpt(&line))
            } else if is_dispute(&line) {
                return Err(Fault::Dispute(excerpt(&line)));
            } else {
                // Thinking output starts with the depth and the score.
                if word.starts_with(|c: char| c.is_ascii_digit()) {
                    score = XBOARD.read_score("cp", split_word(rest).0).or(score);
                }
                continue;
            };
            let elapsed = at.saturating_duration_since(started);
            return Ok(Reply {
                answer,
                score,
                elapsed,
            });
        }
    }

    fn end(&mut self, peer: &mut Peer, _: Side, winner: Option<Side>) -> bool {
        let result = RESULTS
            .iter()
            .find(|result| result.1 == winner)
            .map_or("*", |result| result.0);
        peer.process.send(format!("result {result} {{game over}}"));
        // Without `ping`, this game's last words could be taken for the next one's first.
        self.has("ping") && !self.refuses("reuse")
    }
}

/// The move of `move e2e4`, or of the older `1. ... e2e4`.
fn announced_move(line: &str) -> Option<&str> {
    let (word, rest) = split_word(line);
    let numbered = word.trim_end_matches('.').parse::<u32>().is_ok();
    match split_word(rest) {
        (text, _) if word == "move" => Some(text),
        ("...", rest) if numbered => Some(split_word(rest).0),
        _ => None,
    }
}

fn is_dispute(line: &str) -> bool {
    let subject = line
        .rsplit_once(':')
        .map_or("", |(_, subject)| subject.trim());
    line.to_lowercase().starts_with("illegal move") && !DISPENSABLE.contains(&split_word(subject).0)
}

/// The `name=value` and `name="some value"` pairs of a `feature` line.
fn read_features(mut text: &str) -> Vec<(&str, &str)> {
    let mut features = Vec::new();
    while let Some((name, rest)) = text.split_once('=') {
        let (value, rest) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => split_word(rest),
        };
        features.push((name.trim(), value));
        text = rest;
    }
    features
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_features_keep_their_spaces() {
        assert_eq!(
            read_features(r#"ping=1  myname="A b=c" done=1"#),
            [("ping", "1"), ("myname", "A b=c"), ("done", "1")]
        );
    }
}
