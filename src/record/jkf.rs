//! JSON Kifu Format.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::builder::Builder;
use super::error::{RecordError, quote};
use super::handicaps;
use super::headers::{Headers, Naming};
use super::input::Input;
use super::model::Record;
use super::output::{Extra, Output};
use super::tree::{NodeId, Step, Visit};
use super::{clock, csa, kif, setup, variants};
use crate::definition::{Definition, Kind, Setup, Side, Square};
use crate::notation::names::{self, Kinds};
use crate::notation::{Gesture, MoveError};
use crate::position::Position;
use crate::variant::Variant;

/// Each variation nests three levels deeper, and JSON readers stop at about 128.
const MAX_NESTING: usize = 40;

/// The key under which a move learns its line, which JSON values do not keep.
const LINE: &str = "line";

pub(super) fn read(input: &mut Input) -> Result<Record, RecordError> {
    let (first, text) = (
        input.body_line,
        input.body().trim_start_matches(['[', ',', ' ', '\t']),
    );
    if input.has_preamble() {
        input.warn(input.first_line, "text before the game is left out");
    }
    let mut root: Value = serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let message = message.split(" at line ").next().unwrap_or_default();
        RecordError::at(
            first + error.line().saturating_sub(1),
            format!("the JSON is faulty: {message}"),
        )
    })?;
    let keys = text.lines().zip(first..).flat_map(|(line, number)| {
        let is_key = |at: usize| line[at..].trim_start().starts_with(':');
        line.match_indices("\"move\"")
            .filter(move |(at, key)| is_key(at + key.len()))
            .map(move |_| number)
    });
    number_moves(&mut root, &mut keys.into_iter());
    let entries = root["moves"]
        .as_array()
        .ok_or_else(|| RecordError::at(first, "a JKF needs a list of `moves`"))?;

    let mut headers = Headers::default();
    for (key, value) in root["header"].as_object().into_iter().flatten() {
        headers.add(
            key,
            &value
                .as_str()
                .map_or_else(|| value.to_string(), String::from),
        );
    }
    let handicap = headers.take(kif::HANDICAP).unwrap_or_default();
    let handicap = variants::take_game_name(&mut headers, &handicap, input.variant);
    let is_named = input.variant.is_some() || headers.get(super::headers::VARIANT).is_some();
    let data = &root["initial"]["data"];
    let fits = |variant: &Variant| data.is_null() || read_start(variant.definition(), data).is_ok();
    let variant = variants::choose(
        &mut headers,
        input.variant,
        variants::SHOGI_FAMILY,
        fits,
        first,
    )?;
    let warning = handicaps::warning(&variant, handicap, first);
    input.warnings.extend(warning.filter(|_| !is_named));
    let start = if data.is_null() {
        let code = root["initial"]["preset"].as_str();
        let preset = handicaps::PRESETS
            .iter()
            .find(|preset| Some(preset.code) == code);
        let name = preset
            .map(|preset| preset.japanese)
            .or(code)
            .unwrap_or(handicap);
        // A preset is the format's own, whatever the site.
        let dialect = variants::dialect_of(&variant, &headers).or(input.dialect(&variant));
        handicaps::find(&variant, name, dialect.filter(|_| preset.is_none())).ok_or_else(|| {
            format!(
                "the start {} is unknown, and there is no `data`",
                quote(name)
            )
        })
    } else {
        read_start(variant.definition(), data)
    };
    let mut builder = Builder::new(
        &variant,
        start.map_err(|why| RecordError::at(first, why))?,
        headers,
        first,
    )?;
    read_line(&mut builder, entries, first)?;
    builder.finish_by_words(input.warnings)
}

/// Gives each `move` the next of `lines`, in the order of the text.
fn number_moves(value: &mut Value, lines: &mut dyn Iterator<Item = usize>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| number_moves(item, lines)),
        Value::Object(map) => map.iter_mut().for_each(|(key, item)| {
            if key != "move" {
                number_moves(item, lines);
            } else if let (line, Some(fields)) = (lines.next(), item.as_object_mut()) {
                fields.insert(LINE.into(), line.into());
            }
        }),
        _ => {}
    }
}

fn side(color: &Value) -> Side {
    if *color == 1 || *color == false {
        Side::Second
    } else {
        Side::First
    }
}

fn piece(definition: &Definition, code: &str) -> Result<Kinds, String> {
    names::by_code(definition, code)
        .ok_or_else(|| format!("{} is no piece of {}", quote(code), definition.name))
}

fn read_start(definition: &Definition, data: &Value) -> Result<Setup, String> {
    let (mut start, board) = (Setup::empty(definition.board.area()), &definition.board);
    let sized = |list: &Value, size: u8| {
        list.as_array()
            .is_some_and(|list| list.len() == usize::from(size))
    };
    let columns = data["board"].as_array().into_iter().flatten();
    if !sized(&data["board"], board.files)
        || !columns.clone().all(|column| sized(column, board.ranks))
    {
        return Err(format!(
            "the board is not {} by {}, as in {}",
            board.files, board.ranks, definition.name
        ));
    }
    for (file, column) in (1..).zip(columns) {
        for (rank, cell) in (1..).zip(column.as_array().into_iter().flatten()) {
            if let Some(code) = cell["kind"].as_str() {
                setup::place(
                    definition,
                    &mut start,
                    (file, rank),
                    piece(definition, code)?,
                    side(&cell["color"]),
                )?;
            }
        }
    }
    for side in Side::BOTH {
        for (code, count) in data["hands"][side.index()]
            .as_object()
            .into_iter()
            .flatten()
        {
            match count
                .as_u64()
                .ok_or_else(|| format!("{} is no number of pieces", quote(&count.to_string())))?
            {
                0 => {}
                count => setup::hold(
                    definition,
                    &mut start,
                    side,
                    piece(definition, code)?,
                    count as usize,
                )?,
            }
        }
    }
    Ok(Setup {
        turn: side(&data["color"]),
        ..start
    })
}

fn read_line(builder: &mut Builder, entries: &[Value], mut line: usize) -> Result<(), RecordError> {
    let mut forks = Vec::new();
    for entry in entries {
        let (parent, fields) = (builder.here(), &entry["move"]);
        line = fields[LINE].as_u64().map_or(line, |line| line as usize);
        if !fields.is_null() {
            let unreadable = || {
                MoveError::unreadable(
                    &fields.to_string(),
                    "a JKF move needs a known `piece` and `to`",
                )
            };
            let text = spell(builder, fields).ok_or_else(|| RecordError::at(line, unreadable()))?;
            builder.read(line, &text)?;
        } else if let Some(code) = entry["special"].as_str() {
            builder.end(csa::ending(code, builder.turn()));
        } else if !entry.is_object() {
            return Err(RecordError::at(
                line,
                format!("{} is no entry of `moves`", quote(&entry.to_string())),
            ));
        }
        let comments = entry["comments"].as_array().into_iter().flatten();
        comments
            .filter_map(Value::as_str)
            .for_each(|comment| builder.comment(comment));
        if let Some(now) = entry["time"]["now"].as_object() {
            let part = |key| now.get(key).and_then(Value::as_f64).unwrap_or(0.0);
            builder.notes().time =
                Duration::try_from_secs_f64(part("h") * 3600.0 + part("m") * 60.0 + part("s"))
                    .ok()
                    .filter(clock::is_plausible);
        }
        let lines = entry["forks"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_array);
        forks.extend(lines.map(|fork| (parent, fork, line)));
    }
    for (parent, fork, line) in forks {
        builder.go_to(parent);
        read_line(builder, fork, line)?;
    }
    Ok(())
}

/// A move in Western notation, or in Japanese if it has words in place of an origin.
fn spell(builder: &Builder, fields: &Value) -> Option<String> {
    let definition = builder.position().variant().definition();
    let number = |value: &Value| u32::try_from(value.as_u64()?).ok();
    let square =
        |place: &Value| names::numbered(definition, number(&place["x"])?, number(&place["y"])?);
    let kind = names::by_code(definition, fields["piece"].as_str()?)?.first()?;
    let to = square(&fields["to"]).or(builder.last_square().filter(|_| fields["same"] == true))?;
    let (letter, target) = (
        names::letter(definition, kind),
        definition.board.usi_name(to),
    );
    let promotes = fields["promote"].as_bool();
    if !fields["from"].is_null() && fields["from"]["x"] != 0 {
        let origin = definition.board.usi_name(square(&fields["from"])?);
        return Some(format!(
            "{letter}{origin}-{target}{}",
            if promotes == Some(true) { "+" } else { "" }
        ));
    }
    let relative = fields["relative"].as_str().unwrap_or_default().chars();
    let words: String = relative
        .filter_map(|c| "左直右上寄引".chars().nth("LCRUMD".find(c)?))
        .collect();
    let held = builder.position().in_hand(
        builder.turn(),
        definition.kinds[kind.index()].base.unwrap_or(kind),
    ) > 0;
    if words.is_empty() && promotes != Some(true) && held {
        return Some(format!("{letter}*{target}"));
    }
    let ((file, rank), name) = (
        names::numbers(definition, to),
        names::spelling(definition, kind),
    );
    Some(format!(
        "{file}{rank}{name}{words}{}",
        if promotes == Some(true) { "成" } else { "" }
    ))
}

pub(super) fn write(record: &Record, output: &mut Output) -> Result<(), RecordError> {
    let (tree, variant) = (&record.tree, record.start.variant());
    if tree.nodes().iter().any(|node| node.step == Step::Pass) {
        return Err(RecordError::new("JKF cannot hold a null move"));
    }
    let implied = record.implied_ending(output, |ending, turn| {
        csa::ending(&csa::code(ending, turn), turn)
    });
    let mut headers = record.headers_for(Naming::Kif, 0, &implied);
    let usual = variants::is_usual(variant, variants::SHOGI_FAMILY);
    let initial = match handicaps::preset_of(&record.start).filter(|preset| usual && preset.common)
    {
        Some(preset) => json!({ "preset": preset.code }),
        None => {
            json!({ "preset": "OTHER", "data": write_start(variant.definition(), &record.start.setup()) })
        }
    };
    if !usual {
        variants::describe(variant, &mut headers);
    }

    let totals = clock::totals(tree);
    let entry = |id: NodeId, position: &Position| {
        let (node, mut entry) = (&tree[id], json!({}));
        match &node.step {
            Step::Play(gesture) => {
                entry["move"] = write_move(position, gesture, tree.square_before(id))
            }
            Step::End(ending) => entry["special"] = csa::code(ending, record.turn_at(id)).into(),
            Step::Start | Step::Pass => {}
        }
        if let Some(spent) = node.notes.time.map(|time| time.as_secs()) {
            let [h, m, s] = clock::parts(totals[id.index()]);
            entry["time"] = json!({ "now": { "m": spent / 60, "s": spent % 60 }, "total": { "h": h, "m": m, "s": s } });
        }
        if node.notes.lines().next().is_some() {
            entry["comments"] = node.notes.lines().collect();
        }
        entry
    };
    let (mut line, mut outer, mut too_deep) =
        (vec![entry(NodeId::ROOT, &record.start)], Vec::new(), false);
    tree.walk(&record.start, |visit| match visit {
        _ if too_deep => {}
        Visit::Step(id, position) => line.push(entry(id, position)),
        Visit::Open => {
            outer.push(std::mem::take(&mut line));
            too_deep = outer.len() > MAX_NESTING;
        }
        Visit::Close => {
            let fork = Value::Array(std::mem::replace(
                &mut line,
                outer.pop().unwrap_or_default(),
            ));
            match line.last_mut().map(|replaced| &mut replaced["forks"]) {
                Some(Value::Array(forks)) => forks.push(fork),
                Some(forks) => *forks = Value::Array(vec![fork]),
                None => {}
            }
        }
    });
    if too_deep {
        return Err(RecordError::new(format!(
            "JKF cannot hold variations nested more than {MAX_NESTING} deep"
        )));
    }
    let header: Map<String, Value> = headers
        .iter()
        .map(|(key, value)| (key.into(), value.into()))
        .collect();
    let mut root = json!({ "header": header, "initial": initial });
    root["moves"] = Value::Array(line);
    output.line(root.to_string());
    output.lacks(record, &[Extra::Glyphs, Extra::Bookmarks, Extra::Fractions]);
    Ok(())
}

fn write_move(position: &Position, gesture: &Gesture, last: Option<Square>) -> Value {
    let definition = position.variant().definition();
    let place = |square| {
        let (x, y) = names::numbers(definition, square);
        json!({ "x": x, "y": y })
    };
    let mut fields = json!({ "color": position.turn().index() });
    if let Some(from) = gesture.from {
        fields["from"] = place(from);
    }
    fields["to"] = place(gesture.to);
    fields["piece"] = names::code(definition, gesture.lifted).into();
    if last == Some(gesture.to) {
        fields["same"] = true.into();
    }
    if gesture.promotes() || gesture.declines(position) {
        fields["promote"] = gesture.promotes().into();
    }
    if let Some(victim) = position.piece_at(gesture.to) {
        fields["capture"] = names::code(definition, victim.kind()).into();
    }
    fields
}

fn write_start(definition: &Definition, start: &Setup) -> Value {
    let cell = |file: u8, rank: u8| {
        let piece = names::numbered(definition, file.into(), rank.into())
            .and_then(|square| start.cells[square.index()]);
        piece.map_or(json!({}), |piece| json!({ "color": piece.side().index(), "kind": names::code(definition, piece.kind()) }))
    };
    let column = |file| {
        (1..=definition.board.ranks)
            .map(|rank| cell(file, rank))
            .collect::<Value>()
    };
    let hands = Side::BOTH.map(|side| {
        let counts = (0..definition.kinds.len() as u8)
            .map(Kind)
            .filter_map(|kind| {
                let count = start.hands[side]
                    .iter()
                    .filter(|&&held| held == kind)
                    .count();
                let usual = definition.kinds[kind.index()].base.is_none()
                    && !definition.rules(kind.of(side)).royal;
                (usual || count > 0).then(|| {
                    (
                        names::code(definition, kind).to_string(),
                        Value::from(count),
                    )
                })
            });
        counts.collect::<Map<_, _>>()
    });
    json!({ "color": start.turn.index(), "board": (1..=definition.board.files).map(column).collect::<Value>(), "hands": hands })
}
