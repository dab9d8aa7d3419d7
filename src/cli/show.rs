//! `komadai show`.

use std::path::PathBuf;

use anyhow::ensure;
use serde_json::json;

use super::output::Destination;
use super::source::{LoadedGame, Source};
use crate::diagram::{self, Scene};
use crate::notation::names;
use crate::record::{self, Ending, GameResult, Step};
use crate::terminal;

/// Draw a position of a variant or of a game record
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  komadai show shogi --moves \"P-7f P-3d\"\n  komadai show game.kif --ply 40 -o diagram.svg"
)]
pub(super) struct Args {
    /// A variant's name, a TOML file, or a game record
    #[arg(value_name = "VARIANT|RECORD")]
    name: String,
    #[command(flatten)]
    source: Source,
    /// The kind of diagram [default: kanji where the pieces have them, else letters]
    #[arg(long, value_enum)]
    format: Option<Diagram>,
    /// Draw the board from the second player's side
    #[arg(long)]
    flip: bool,
    /// Write to this file; one that ends in .svg or .bod gets that format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file even if it then holds less than it did
    #[arg(long, requires = "output")]
    force: bool,
    /// Print JSON: the position, check and result
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Diagram {
    Kanji,
    Letters,
    /// The classic e-mail diagram, with cells such as wL and bP
    Email,
    /// The Japanese text diagram that shogi programs read
    Bod,
    Svg,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let LoadedGame { game, record, .. } = args.source.load(&args.name)?;
    let mut scene = Scene::of(&game);
    if let Some((record, Some(ply))) = &record {
        if let Some(step @ Step::Play(foul)) = record.plies().take(*ply).last()
            && step.is_foul()
        {
            scene = Scene::after(
                record.position_at(*ply),
                game.position(),
                foul,
                game.last_square(),
            );
        }
        if *ply == record.plies().count() {
            scene.ending = record
                .ending()
                .filter(|ending| ending.result != GameResult::Open)
                .cloned()
                .or(scene.ending);
        }
    }
    let definition = game.position().variant().definition();
    let extension = args
        .output
        .as_ref()
        .and_then(|path| path.extension()?.to_str());
    let named = extension.and_then(|extension| clap::ValueEnum::from_str(extension, true).ok());
    let (asked, kanji) = (args.format.or(named), names::has_kanji(definition));
    ensure!(
        kanji || !matches!(asked, Some(Diagram::Kanji | Diagram::Bod)),
        "the pieces of {} have no kanji",
        definition.name
    );
    scene.flipped = args.flip;
    scene.kanji = kanji && asked != Some(Diagram::Letters);

    let position = &scene.position;
    let text = match asked {
        _ if args.json => format!("{}\n", describe(&scene)),
        Some(Diagram::Email) => diagram::email(&scene),
        Some(Diagram::Bod) => record::write_diagram(definition, &position.setup()),
        Some(Diagram::Svg) => diagram::svg(&scene),
        _ => {
            let line = diagram::position_line(position);
            let render = |colour| format!("{}{line}\n", diagram::text(&scene, colour));
            if args.output.is_none() {
                return Ok(terminal::stdout().write_styled(render)?);
            }
            render(false)
        }
    };
    let destination = Destination::new(args.output.as_deref(), args.force);
    let destination = destination.with_variant(Some(position.variant()));
    destination.with_inputs([&args.name]).put(&text)
}

fn describe(scene: &Scene) -> serde_json::Value {
    let (position, ending) = (&scene.position, scene.ending.as_ref());
    let mut fields = json!({ "fen": position.fen() });
    if position.prefers_sfen() {
        fields["sfen"] = position.sfen().into();
    }
    fields["check"] = position.in_check().into();
    fields["result"] = ending.unwrap_or(&Ending::NONE).result.text().into();
    fields["reason"] = ending.map(|ending| ending.cause.name()).into();
    fields
}
