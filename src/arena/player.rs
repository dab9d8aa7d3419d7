//! Who plays: the text of `--engine`, and what it means.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::agent::AgentMaker;
use crate::eval::Evaluation;
use crate::protocol::{Launch, Protocol, TimeControl};

const KEYS: &str = "uci, usi, xboard, name, level, eval, hash, threads, nodes, depth, tc, variant, dir \
                    and option.NAME";

/// How much a player may search for each move. The first limit that is reached counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Effort {
    pub nodes: Option<u64>,
    pub depth: Option<u8>,
    pub tc: Option<TimeControl>,
}

/// The default is the built-in engine at full strength. It still needs an [`Effort`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    /// `None` for the built-in engine.
    pub launch: Option<Launch>,
    pub level: Option<u8>,
    /// In MiB.
    pub hash: Option<u32>,
    pub threads: Option<u32>,
    /// As the user wrote it, until [`Player::with_evaluation`] puts a network's checksum here for the log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub eval: Option<String>,
    #[serde(skip)]
    pub evaluation: Evaluation,
    /// What plays in place of the built-in engine.
    #[serde(skip)]
    pub agent: Option<AgentMaker>,
    #[serde(flatten)]
    pub effort: Effort,
}

impl Player {
    pub fn with_evaluation(self, evaluation: Evaluation) -> Player {
        Player {
            eval: evaluation.label(),
            evaluation,
            ..self
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct SpecError(String);

fn number<T: TryFrom<u64>>(key: &str, text: &str, most: u64) -> Result<Option<T>, SpecError> {
    let number = text
        .parse()
        .ok()
        .filter(|number| (1..=most).contains(number));
    let fault = || SpecError(format!("{key} is a number from 1 to {most}, not `{text}`"));
    number
        .and_then(|number| T::try_from(number).ok())
        .map(Some)
        .ok_or_else(fault)
}

/// The words of a command, quoted as in a shell. On Windows a backslash is part of a path, and no escape.
fn split(command: &str) -> Option<Vec<String>> {
    if !cfg!(windows) {
        return shlex::split(command);
    }
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

fn launch(protocol: Protocol, command: &str) -> Result<Launch, SpecError> {
    // The path of a file is one word, whatever spaces or backslashes it has.
    let is_file = Path::new(command).is_file();
    let words = if is_file {
        Some(vec![command.to_owned()])
    } else {
        split(command)
    };
    let Some([program, arguments @ ..]) = words.as_deref() else {
        return Err(SpecError(format!("`{command}` is not a command")));
    };
    Ok(Launch {
        protocol,
        program: program.into(),
        arguments: arguments.to_vec(),
        folder: None,
        variant: None,
        options: Vec::new(),
    })
}

impl FromStr for Player {
    type Err = SpecError;

    /// Reads `builtin`, or `key=value` pairs with commas between. `,,` is a comma in a value.
    fn from_str(text: &str) -> Result<Player, SpecError> {
        let refuse = |message: String| Err(SpecError(message));
        let mut player = Player::default();
        let (mut folder, mut variant, mut options) = (None, None, Vec::new());
        let mut traits = Vec::new();
        for part in text
            .replace(",,", "\0")
            .split(',')
            .map(|part| part.trim().replace('\0', ","))
        {
            let Some((key, value)) = part.split_once('=') else {
                if part == "builtin" {
                    continue;
                }
                return refuse(format!(
                    "`{part}` is not KEY=VALUE; a program is uci=COMMAND, usi=COMMAND or \
                     xboard=COMMAND, and our own engine is `builtin`"
                ));
            };
            if (key == "variant" || key == "eval" || key.starts_with("option."))
                && part.contains(['\n', '\r'])
            {
                return refuse(format!(
                    "`{key}` cannot be sent to an engine with a line break"
                ));
            }
            match key {
                "name" => player.name = value.to_owned(),
                "eval" => player.eval = Some(value.to_owned()),
                "level" => player.level = number(key, value, 10)?,
                "hash" => player.hash = number(key, value, 1 << 20)?,
                "threads" => player.threads = number(key, value, 256)?,
                "nodes" => player.effort.nodes = number(key, value, 1 << 60)?,
                "depth" => player.effort.depth = number(key, value, 255)?,
                "tc" => {
                    player.effort.tc = Some(value.parse().map_err(|e| SpecError(format!("{e}")))?)
                }
                "dir" => folder = Some(PathBuf::from(value)),
                "variant" => variant = Some(value.to_owned()),
                _ => match (key.strip_prefix("option."), Protocol::from_greeting(key)) {
                    (Some(name), _) => options.push((name.to_owned(), value.to_owned())),
                    (_, Some(protocol)) if player.launch.is_none() => {
                        player.launch = Some(launch(protocol, value)?);
                    }
                    (_, Some(_)) => return refuse("one engine has one command".to_owned()),
                    _ => return refuse(format!("there is no key `{key}`; the keys are {KEYS}")),
                },
            }
            if matches!(key, "level" | "eval" | "threads" | "nodes" | "depth" | "tc") {
                traits.push(part.clone());
            }
        }
        let mut program = "komadai".to_owned();
        if let Some(launch) = &mut player.launch {
            options.extend(
                player
                    .level
                    .take()
                    .map(|level| ("Level".to_owned(), level.to_string())),
            );
            options.extend(player.eval.take().map(|file| ("EvalFile".to_owned(), file)));
            (launch.folder, launch.variant, launch.options) = (folder, variant, options);
            program = launch
                .program
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
        } else if folder.is_some() || variant.is_some() || !options.is_empty() {
            return refuse("dir, variant and option.NAME are for external programs".to_owned());
        }
        if player.name.is_empty() {
            traits.insert(0, program);
            player.name = traits.join(" ");
        }
        Ok(player)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spec_names_a_command_and_its_settings() {
        let text = "usi='my engines/old' -N 1,option.Book=a,,b,level=3,tc=0b1";
        let player: Player = text.parse().unwrap();
        assert_eq!(player.name, "old level=3 tc=0b1");
        let launch = player.launch.unwrap();
        assert_eq!(launch.program, Path::new("my engines/old"));
        assert_eq!(launch.arguments, ["-N", "1"]);
        let options: Vec<_> = launch
            .options
            .iter()
            .map(|(k, v)| format!("{k}={v}"))
            .collect();
        assert_eq!(options, ["Book=a,b", "Level=3"]);
    }

    #[test]
    fn a_backslash_escapes_only_outside_windows() {
        let words = split(r#"C:\a\x.exe "\\host\my nets" 'b\c'"#).unwrap();
        let expected = if cfg!(windows) {
            [r"C:\a\x.exe", r"\\host\my nets", r"b\c"]
        } else {
            ["C:ax.exe", r"\host\my nets", r"b\c"]
        };
        assert_eq!(words, expected);
    }

    #[test]
    fn mistakes_are_named() {
        for (text, expected) in [
            ("stockfish", "uci=COMMAND"),
            ("levle=3", "no key `levle`"),
            ("level=11", "from 1 to 10"),
            ("uci=", "not a command"),
            ("uci=a,usi=b", "one command"),
            ("uci=a,option.Book=b\nquit", "line break"),
            ("option.Hash=1", "external"),
        ] {
            let error = text.parse::<Player>().unwrap_err().to_string();
            assert!(error.contains(expected), "{text}: {error}");
        }
    }
}
