//! Japanese notation: `▲５八金左`, `△同　歩`, `▲２三桂不成`, and KIF's `７六歩(77)`.

use super::gesture::Gesture;
use super::names::{self, Kinds};
use super::numerals;
use super::pattern::{self, Pattern, Promote, Source};
use crate::definition::{Definition, Side, Square};
use crate::position::Position;

/// The side that a mark such as `▲` stands for.
pub(crate) fn marked_side(mark: char) -> Option<Side> {
    match mark {
        '▲' | '☗' | '▼' | '⛊' => Some(Side::First),
        '△' | '☖' | '▽' | '⛉' => Some(Side::Second),
        _ => None,
    }
}

/// 左, 直 or 右.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Left,
    Straight,
    Right,
}

/// The words that tell one piece from others of its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Words {
    place: Option<Place>,
    /// 1 for 上, 0 for 寄, -1 for 引.
    motion: Option<i32>,
}

impl Words {
    /// Those of `origins` that the words describe.
    pub fn select(self, position: &Position, origins: &[Square], to: Square) -> Vec<Square> {
        let offset = |from: Square| offset(position, from, to);
        let mut chosen = origins.to_vec();
        chosen.retain(|&from| self.motion.is_none_or(|m| offset(from).1.signum() == m));
        let sign = match self.place {
            None => return chosen,
            Some(Place::Straight) => {
                chosen.retain(|&from| matches!(offset(from), (0, 1..)));
                return chosen;
            }
            Some(Place::Left) => 1,
            Some(Place::Right) => -1,
        };
        // Pieces are compared with each other. One alone must not be on the opposite side.
        let outermost = chosen.iter().map(|&from| sign * offset(from).0).max();
        let alone = chosen.len() == 1;
        chosen.retain(|&from| Some(sign * offset(from).0) == outermost);
        chosen.retain(|_| !alone || outermost >= Some(0));
        chosen
    }

    /// The plainest words that single out `from`.
    fn describing(position: &Position, gesture: &Gesture, rivals: &[Square]) -> Option<Words> {
        let from = gesture.from?;
        let motion = Some(offset(position, from, gesture.to).1.signum());
        let rules = &position.variant().definition().sides[position.turn()];
        let steps = rules.pieces[gesture.lifted.index()]
            .moves
            .iter()
            .all(|m| m.range == 1);
        let (left, right) = (Some(Place::Left), Some(Place::Right));
        let straight = steps.then_some(Place::Straight);
        let places = [None, None, straight, left, right, left, right];
        let motions = [None, motion, None, None, None, motion, motion];
        (places.into_iter().zip(motions))
            .map(|(place, motion)| Words { place, motion })
            .find(|words| words.select(position, rivals, gesture.to) == [from])
    }

    fn spell(self) -> String {
        let place = self.place.map(|place| ['左', '直', '右'][place as usize]);
        let motion = self
            .motion
            .map(|motion| ['引', '寄', '上'][(motion + 1) as usize]);
        place.into_iter().chain(motion).collect()
    }
}

/// How far a move goes to the mover's right and forward, by the short way round a wrapped board.
fn offset(position: &Position, from: Square, to: Square) -> (i32, i32) {
    let board = &position.variant().definition().board;
    let sign = if position.turn() == Side::First {
        1
    } else {
        -1
    };
    let along = |from: u8, to: u8, size: u8, wraps: bool| {
        let (step, size) = (i32::from(to) - i32::from(from), i32::from(size));
        let seam = wraps && step.abs() * 2 > size;
        sign * if seam {
            step - size * step.signum()
        } else {
            step
        }
    };
    (
        along(
            board.file(from),
            board.file(to),
            board.files,
            board.wrap_files,
        ),
        along(
            board.rank(from),
            board.rank(to),
            board.ranks,
            board.wrap_ranks,
        ),
    )
}

/// As in print and in KI2. Where words cannot single out a fairy piece, its origin follows.
pub(super) fn write(position: &Position, gesture: &Gesture, last: Option<Square>) -> String {
    let definition = position.variant().definition();
    let piece = names::spelling(definition, gesture.lifted);
    let kinds = names::by_spelling(definition, piece).unwrap_or(Kinds::ALL);
    let rivals = pattern::reaching(position, kinds, gesture.to);
    let mut text = piece.to_string();
    match gesture.from {
        None if rivals.is_empty() && gesture.legal.is_some() => {}
        None => text.push('打'),
        Some(from) => {
            let words = Words::describing(position, gesture, &rivals);
            text += &words.unwrap_or_default().spell();
            text += if gesture.promotes() { "成" } else { "" };
            text += if gesture.declines(position) {
                "不成"
            } else {
                ""
            };
            // Without its origin, a foul would read as some other piece's legal move or as a drop.
            let mistakable =
                rivals.len() > 1 || position.in_hand(position.turn(), gesture.lifted) > 0;
            if words.is_none() || gesture.legal.is_none() && mistakable {
                text += &origin(definition, from);
            }
        }
    }
    let mark = ['▲', '△'][position.turn().index()];
    match last == Some(gesture.to) {
        true if text.chars().count() == 1 => format!("{mark}同　{text}"),
        true => format!("{mark}同{text}"),
        false => format!("{mark}{}{text}", square(definition, gesture.to)),
    }
}

/// As in KIF: the origin or 打 always, and no other words but 成.
pub(super) fn write_kif(position: &Position, gesture: &Gesture, last: Option<Square>) -> String {
    let definition = position.variant().definition();
    let mut text = match last == Some(gesture.to) {
        true => "同　".to_string(),
        false => square(definition, gesture.to),
    };
    text += names::spelling(definition, gesture.lifted);
    text += if gesture.promotes() { "成" } else { "" };
    let source = gesture
        .from
        .map_or("打".into(), |from| origin(definition, from));
    // A piece that turns with every move is read as turning, unless its foul is spelt out.
    if gesture.legal.is_none() && position.read_move(&format!("{text}{source}"), last).is_ok() {
        text += "不成";
    }
    text + &source
}

fn square(definition: &Definition, square: Square) -> String {
    let (file, rank) = names::numbers(definition, square);
    numerals::wide(file) + &numerals::kanji(rank.into())
}

fn origin(definition: &Definition, square: Square) -> String {
    match names::numbers(definition, square) {
        (file @ ..10, rank @ ..10) => format!("({file}{rank})"),
        (file, rank) => format!("({file},{rank})"),
    }
}

/// Reads a move whose full-width digits are already ASCII, and which has no spaces and no mark.
pub(super) fn parse(definition: &Definition, text: &str, last: Option<Square>) -> Option<Pattern> {
    let mut text = text;
    let take = |text: &mut &str, words: &[&str]| {
        let rest = words.iter().find_map(|word| text.strip_prefix(word));
        *text = rest.unwrap_or(text);
        rest.is_some()
    };
    let to = if take(&mut text, &["同じく", "同", "仝"]) {
        last?
    } else {
        let to = take_square(definition, &mut text)?;
        take(&mut text, &["同"]);
        to
    };
    let kinds = names::take_spelling(definition, &mut text)?;
    let mut pattern = Pattern::new(to, kinds, Source::Either);
    while let Some(word) = text.chars().next() {
        let words = &mut pattern.words;
        match word {
            '左' => words.place = Some(Place::Left),
            '直' => words.place = Some(Place::Straight),
            '右' => words.place = Some(Place::Right),
            '上' | '行' | '入' => words.motion = Some(1),
            '寄' => words.motion = Some(0),
            '引' | '下' => words.motion = Some(-1),
            _ => break,
        }
        text = &text[word.len_utf8()..];
    }
    if take(&mut text, &["不成", "生"]) {
        pattern.promote = Promote::No;
    } else if take(&mut text, &["成"]) {
        pattern.promote = Promote::Yes;
    }
    if pattern.promote != Promote::Unsaid || pattern.words != Words::default() {
        pattern.source = Source::Board;
    } else if take(&mut text, &["打(00)", "打", "(00)", "合"]) {
        pattern.source = Source::Hand;
    }
    if pattern.source != Source::Hand && take(&mut text, &["("]) {
        let from = take_square(definition, &mut text).filter(|_| take(&mut text, &[")"]))?;
        pattern = Pattern {
            source: Source::Board,
            ..pattern.starting(definition, from)
        };
    }
    text.is_empty().then_some(pattern)
}

/// `7六`, `76` or `七六`; on large boards also `10十一` and `10,11`.
fn take_square(definition: &Definition, text: &mut &str) -> Option<Square> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut after = text[digits..].trim_start_matches(',');
    let (file, rank) = match numerals::take_number(&mut after).filter(|_| digits > 0) {
        Some(rank) => (std::mem::replace(text, after)[..digits].parse().ok()?, rank),
        None => (numerals::take_digit(text)?, numerals::take_digit(text)?),
    };
    names::numbered(definition, file, rank)
}
