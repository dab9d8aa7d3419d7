//! Writing PGN and PSN.

use std::borrow::Cow;

use super::syntax::{ELAPSED, GOTE, SENTE};
use crate::definition::{Dialect, Side};
use crate::notation::{Gesture, Style};
use crate::position::Position;
use crate::record::ending::{Cause, Ending, GameResult};
use crate::record::headers::{self, Naming};
use crate::record::model::Record;
use crate::record::output::{Extra, Output};
use crate::record::tree::{NodeId, Notes, Step, Tree, Visit};
use crate::record::{clock, variants};

const WIDTH: usize = 79;
const UNPRINTABLE: &str = "tabs and control characters";

fn is_unprintable(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\r')
}

/// `style` is [`Style::Algebraic`] for PGN and [`Style::LongWestern`] for PSN.
pub(in crate::record) fn write(
    record: &Record,
    style: Style,
    dialect: Option<&Dialect>,
    output: &mut Output,
) {
    let (start, psn) = (&record.start, style != Style::Algebraic);
    // A FEN counts moves in pairs, each begun by the first player.
    let first_ply = if psn {
        start.ply()
    } else {
        start.ply() / 2 * 2 + start.turn().index() as u32
    };
    write_tags(record, psn, dialect, first_ply, output);
    let lettered = dialect.filter(|dialect| !dialect.san.is_empty());

    let tree = without_branches_at_the_end(&record.tree, output);
    let main_end = tree.main_line().last();
    let mut movetext = Movetext {
        output,
        column: 0,
        opened: 0,
        glued: false,
    };
    movetext.notes(&tree[NodeId::ROOT].notes);
    let mut interrupted = true;
    tree.walk(start, |visit| match visit {
        Visit::Step(id, position) => {
            let node = &tree[id];
            let text = match &node.step {
                Step::Play(gesture) => match lettered {
                    Some(dialect) => spell_in(dialect, position, gesture, movetext.output),
                    None => style.spell(position, gesture, None),
                },
                Step::Pass => "--".into(),
                _ if Some(id) == main_end => return,
                _ => {
                    movetext.output.lose("how variations end");
                    return movetext.comment(&node.notes.comment);
                }
            };
            movetext.comment(&node.notes.preface);
            let ply = first_ply + node.depth - 1;
            let number = match position.turn() {
                _ if psn => format!("{}. ", ply + 1),
                Side::First => format!("{}. ", ply / 2 + 1),
                Side::Second if interrupted => format!("{}... ", ply / 2 + 1),
                Side::Second => String::new(),
            };
            movetext.word(&(number + &text));
            interrupted = movetext.notes(&node.notes);
        }
        Visit::Open => {
            movetext.opened += 1;
            interrupted = true;
        }
        Visit::Close => {
            movetext.glued = movetext.column < WIDTH;
            movetext.word(")");
            interrupted = true;
        }
    });
    // Other programs skip what follows the result, so what was said at the end stands before it.
    if let Some(end) = main_end
        .map(|id| &tree[id])
        .filter(|node| !node.step.is_ply())
    {
        movetext.comment(&end.notes.comment);
        if !end.notes.comment.is_empty() {
            movetext
                .output
                .lose("comments on the ending, which join the last move's");
        }
        if end.notes.time.is_some() {
            movetext.output.lose("the time spent on the ending");
        }
    }
    movetext.word(record.result());
    output.line("\n");
    output.lacks(record, &[Extra::Bookmarks]);
}

fn spell_in(
    dialect: &Dialect,
    position: &Position,
    gesture: &Gesture,
    output: &mut Output,
) -> String {
    let text = position.spell_in(dialect, gesture);
    let readings = || {
        position
            .read_in(dialect, &text)
            .map_or(0, |moves| moves.len())
    };
    if gesture.from.is_none() && readings() > 1 {
        let site = &dialect.site;
        output.lose(&format!(
            "which piece is dropped, where {site} has one letter for two"
        ));
    }
    text
}

fn write_tags(
    record: &Record,
    psn: bool,
    dialect: Option<&Dialect>,
    first_ply: u32,
    output: &mut Output,
) {
    let (start, variant) = (&record.start, record.start.variant());
    let ending = record.ending().unwrap_or(&Ending::NONE);
    let mated = || {
        let mut position = start.clone();
        record.plies().for_each(|step| step.apply(&mut position));
        ending.result == GameResult::Win(!position.turn()) && position.is_mated()
    };
    let cause = if ending.cause == Cause::Mate && mated() {
        Cause::Mate
    } else {
        Cause::Unstated
    };
    let mut headers = record.headers_for(
        Naming::Pgn,
        first_ply,
        &Ending {
            cause,
            result: ending.result,
        },
    );
    let mut tag = |key: &str, value: &str| {
        if value.contains(is_unprintable) {
            output.lose(UNPRINTABLE);
        }
        let value = output
            .one_line(value)
            .replace(is_unprintable, " ")
            .replace('\\', "\\\\")
            .replace('"', "\\\"");
        output.line(format!("[{key} \"{value}\"]"));
    };
    let players =
        [headers::FIRST, headers::SECOND].map(|key| headers.take(key).unwrap_or("?".into()));
    if psn {
        // Some programs tell a PSN by these two lines.
        tag(SENTE, &players[0]);
        tag(GOTE, &players[1]);
    } else {
        for (key, unknown) in [
            ("Event", "?"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", "?"),
        ] {
            tag(key, headers.take(key).as_deref().unwrap_or(unknown));
        }
        tag(headers::FIRST, &players[0]);
        tag(headers::SECOND, &players[1]);
    }
    tag(headers::RESULT, record.result());
    if let Some(name) = dialect.and_then(Dialect::ascii_name) {
        headers.push(headers::VARIANT, name);
    } else if !variants::is_usual(
        variant,
        if psn {
            variants::SHOGI_FAMILY
        } else {
            variants::CHESS_FAMILY
        },
    ) {
        variants::describe(variant, &mut headers);
    }
    if start.setup() != Position::start(variant).setup() {
        if psn && !start.fen().contains('#') {
            headers.push("SFEN", start.sfen());
        } else {
            headers.push("SetUp", "1");
            headers.push("FEN", start.fen());
        }
    }
    headers.sort();
    headers.iter().for_each(|(key, value)| tag(key, value));
    output.line("");
}

/// A variation replaces a move, so moves that stand beside an ending cannot be written as they are. Beside
/// the main line's ending they hang from a copy of the last move; beside another, they take its place.
fn without_branches_at_the_end<'a>(tree: &'a Tree, output: &mut Output) -> Cow<'a, Tree> {
    let is_end = |id: NodeId| !tree[id].step.is_ply();
    let branched = |id: NodeId| {
        tree[id]
            .alternative
            .is_some_and(|other| is_end(id) || is_end(other))
    };
    if !tree.ids().any(branched) {
        return Cow::Borrowed(tree);
    }
    let (main_end, mut copy) = (tree.main_line().last(), Tree::new());
    copy[NodeId::ROOT].notes = tree[NodeId::ROOT].notes.clone();
    let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
    while let Some((old, mut parent)) = pending.pop() {
        let Some(first) = tree[old].next else {
            continue;
        };
        for id in [first].into_iter().chain(tree.alternatives(first)) {
            let beside_others = id != first || tree[id].alternative.is_some();
            if is_end(id) && beside_others && Some(id) != main_end {
                output.lose("how variations end");
                if !tree[id].notes.comment.is_empty() {
                    output.lose("comments on those endings");
                }
                continue;
            }
            let new = copy.add(parent, tree[id].step.clone());
            copy[new].notes = tree[id].notes.clone();
            pending.push((id, new));
            if is_end(id) && tree.alternatives(id).any(|other| !is_end(other)) {
                if old == NodeId::ROOT {
                    output.lose("variations of a game with no moves");
                    break;
                }
                parent = copy.add(copy[parent].parent, tree[old].step.clone());
            }
        }
    }
    Cow::Owned(copy)
}

/// Movetext, wrapped.
struct Movetext<'a> {
    output: &'a mut Output,
    column: usize,
    /// How many variations open with the next word.
    opened: usize,
    /// The next word follows with no space.
    glued: bool,
}

impl Movetext<'_> {
    fn word(&mut self, word: &str) {
        let word = &("(".repeat(std::mem::take(&mut self.opened)) + word);
        let first_line = word.find('\n').unwrap_or(word.len());
        if !std::mem::take(&mut self.glued) && self.column > 0 {
            let wraps = self.column + 1 + first_line > WIDTH;
            self.output.text.push(if wraps { '\n' } else { ' ' });
            self.column = if wraps { 0 } else { self.column + 1 };
        }
        self.output.text += word;
        self.column = word
            .rfind('\n')
            .map_or(self.column + word.len(), |at| word.len() - at - 1);
    }

    /// Braces have no escapes, so text that they cannot hold goes after semicolons.
    fn comment(&mut self, text: &str) {
        if text.contains(is_unprintable) {
            self.output.lose(UNPRINTABLE);
        }
        let text = text.replace(is_unprintable, " ");
        let risky =
            |line: &str| line.starts_with('%') || line.starts_with('[') && !line.starts_with("[%");
        if text.contains('}') || text.lines().skip(1).any(risky) {
            text.lines()
                .for_each(|line| self.word(&format!("; {line}\n")));
        } else if !text.is_empty() {
            self.word(&format!("{{{text}}}"));
        }
    }

    /// Whether there was anything to write.
    fn notes(&mut self, notes: &Notes) -> bool {
        let before = self.output.text.len();
        notes
            .glyphs
            .iter()
            .for_each(|glyph| self.word(&format!("${glyph}")));
        if let Some(time) = notes.time {
            let [hours, minutes, seconds] = clock::parts(time);
            self.comment(&format!(
                "{ELAPSED} {hours}:{minutes:02}:{seconds:02}{}]",
                clock::fraction(time)
            ));
        }
        self.comment(&notes.comment);
        self.output.text.len() > before
    }
}
