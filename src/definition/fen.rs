//! Reads a FEN or an SFEN into a [`Setup`].

use super::model::{Definition, Destination, Dialect, Duty, Notation};
use super::placement::{Placement, SetupError};
use super::setup::{Count, Rights, Setup};
use super::terms::{BySide, Kind, Side};

/// Far beyond any game, and far from overflow.
const MAX_MOVE_NUMBER: u32 = 1_000_000_000;
const MAX_OF_A_KIND: usize = u8::MAX as usize;
/// Longer than any position on the largest board with the fullest hands.
const MAX_BYTES: usize = 32 << 10;

impl Setup {
    /// The files of unmoved pieces in a castling field, where `K` is a wing.
    pub const FILE_LETTERS: [char; 16] = [
        'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J', 'X', 'L', 'M', 'N', 'O', 'P',
    ];

    /// Reads a FEN or an SFEN, told apart by shape. Whether the position is legal is not asked.
    pub fn parse(text: &str, game: &Definition) -> Result<Setup, SetupError> {
        Setup::parse_in_any_dialect(text, game).map(|(setup, _)| setup)
    }

    /// The same, with the dialect whose letters the text has, if they are not the game's own.
    pub fn parse_in_any_dialect<'a>(
        text: &str,
        game: &'a Definition,
    ) -> Result<(Setup, Option<&'a Dialect>), SetupError> {
        let reader = Reader::new(text, game);
        let fault = match reader.setup().and_then(|setup| setup.checked(&reader)) {
            Ok(setup) => return Ok((setup, None)),
            Err(fault) => fault,
        };
        let read = |dialect: &'a Dialect| {
            let kinds = dialect.kinds(game);
            let mut reader = Reader::new(text, game);
            reader.pieces.kinds = &kinds;
            let mut setup = reader.setup().ok()?;
            for hand in &mut setup.hands.0 {
                let faces = hand.iter_mut().filter(|_| !dialect.held_as.is_empty());
                faces.for_each(|kind| *kind = kinds[kind.index()].base.unwrap_or(*kind));
                hand.sort_unstable();
            }
            Some((setup.checked(&reader).ok()?, Some(dialect)))
        };
        let mut lettered = (game.dialects.iter()).filter(|dialect| !dialect.letters.is_empty());
        lettered.find_map(read).ok_or(fault)
    }

    fn checked(self, reader: &Reader) -> Result<Setup, SetupError> {
        match self.fault(reader.game) {
            Some((message, help)) => Err(reader.pieces.error(reader.pieces.text, message, help)),
            None => Ok(self),
        }
    }

    /// A [flaw](Setup::flaw), or pieces in hand in a game that has none.
    pub fn fault(&self, game: &Definition) -> Option<(String, &'static str)> {
        let holds = |setup: &Setup| setup.hands.iter().any(|hand| !hand.is_empty());
        let keeps = game
            .sides
            .iter()
            .any(|side| side.captures != Destination::Nowhere);
        let given = holds(&game.start) || game.setups.iter().any(|named| holds(&named.setup));
        if holds(self) && !keeps && !given {
            let message = format!("there are pieces in hand, but {} has no drops", game.name);
            return Some((message, "leave the hands empty"));
        }
        self.flaw(game)
    }

    /// An empty board, with the first player to move.
    pub fn empty(area: usize) -> Setup {
        Setup {
            cells: vec![None; area],
            hands: BySide::default(),
            prisons: BySide::default(),
            turn: Side::First,
            castling: BySide::default(),
            unmoved: BySide::default(),
            count: Count::default(),
            passes: 0,
            en_passant: None,
            strike: None,
            checks: BySide::default(),
            clock: 0,
            ply: 0,
        }
    }

    /// Gives a side the turn, and keeps the move number: an SFEN's counts plies, whoever moves, and a FEN's pairs.
    pub fn set_turn(&mut self, side: Side, notation: Notation) {
        self.turn = side;
        if notation != Notation::Shogi {
            self.ply = self.ply / 2 * 2 + side.index() as u32;
        }
    }

    /// What is wrong with the pieces off the board, and a way forward.
    pub fn flaw(&self, game: &Definition) -> Option<(String, &'static str)> {
        let name = |kind: Kind| &game.kinds[kind.index()].name;
        for side in Side::BOTH {
            let rules = &game.sides[side];
            if !self.prisons[side].is_empty() && rules.captures != Destination::Prison {
                let message = "there are hostages, but their captor has no prison".to_owned();
                return Some((message, "list only pieces in hand, without `#`"));
            }
            let is_placed = |kind: &&Kind| {
                rules.turn.must == Some(Duty::Drop) && rules.pieces[kind.index()].royal
            };
            let hand = self.hands[side].iter().filter(|kind| !is_placed(kind));
            let hand = hand.map(|&kind| (kind, side));
            for (kind, owner) in hand.chain(self.prisons[side].iter().map(|&kind| (kind, !side))) {
                if game.sides[owner].pieces[kind.index()].royal {
                    let message = format!("a {} is off the board", name(kind));
                    return Some((
                        message,
                        "a royal piece is held only where drops are compulsory",
                    ));
                }
                // A hostage, freed or not, is as its captor left it.
                let captor = if game.sides[!owner].captures == Destination::Prison {
                    !owner
                } else {
                    owner
                };
                // A hand that also takes the side's own captures holds what either left.
                let demoted = game.sides[captor].demote
                    && (game.sides[owner].captures != Destination::Hand
                        || game.sides[owner].demote);
                let made = game
                    .pieces()
                    .any(|piece| game.rules(piece).captured_as == Some(kind));
                if demoted && !made && game.kinds[kind.index()].base.is_some() {
                    let message = format!("a {} is off the board", name(kind));
                    return Some((message, "pieces are held unpromoted"));
                }
            }
        }
        let message = format!(
            "there are too many of the piece {}",
            name(self.surplus(game)?)
        );
        Some((
            message,
            "the limit is 255 of a kind, with those that can become it",
        ))
    }

    /// A kind of which play could bring more into one hand than a hand counts.
    fn surplus(&self, game: &Definition) -> Option<Kind> {
        let held = self
            .hands
            .iter()
            .chain(self.prisons.iter())
            .flatten()
            .copied();
        let pieces = held.chain(self.cells.iter().flatten().map(|piece| piece.kind()));
        pieces.clone().nth(MAX_OF_A_KIND)?;
        let mut present = vec![0; game.kinds.len()];
        pieces.for_each(|kind| present[kind.index()] += 1);
        let mut possible = vec![0; game.kinds.len()];
        for (index, count) in present.into_iter().enumerate() {
            for kind in successors(game, Kind(index as u8)) {
                possible[kind.index()] += count;
            }
        }
        let index = possible.iter().position(|&count| count > MAX_OF_A_KIND)?;
        Some(Kind(index as u8))
    }
}

/// A kind, and all that promotions and captures can make of it.
fn successors(game: &Definition, kind: Kind) -> Vec<Kind> {
    let (mut found, mut done) = (vec![kind], 0);
    while let Some(&kind) = found.get(done) {
        for piece in Side::BOTH.map(|side| kind.of(side)) {
            let choices = game.sides[piece.side()].pieces[kind.index()]
                .promotion
                .iter()
                .flat_map(|rule| &rule.choices);
            let identity = &game.kinds[kind.index()];
            let kept = identity
                .unmarked
                .filter(|_| !game.sides[!piece.side()].demote);
            for next in choices
                .copied()
                .chain(identity.base)
                .chain(kept)
                .chain(game.rules(piece).captured_as)
            {
                if !found.contains(&next) {
                    found.push(next);
                }
            }
        }
        done += 1;
    }
    found
}

pub(super) struct Reader<'a> {
    pieces: Placement<'a>,
    game: &'a Definition,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, game: &'a Definition) -> Self {
        let pieces = Placement {
            text,
            shape: &game.board,
            kinds: &game.kinds,
        };
        Reader { pieces, game }
    }

    pub fn setup(&self) -> Result<Setup, SetupError> {
        let text = self.pieces.text;
        if text.len() > MAX_BYTES {
            let message = "the position is longer than the limit of 32 KiB".to_owned();
            return Err(self.pieces.error(text, message, "give a FEN or an SFEN"));
        }
        let fields: Vec<&str> = text.split_whitespace().collect();
        let (&["fen" | "sfen", board, ref fields @ ..] | &[board, ref fields @ ..]) = &fields[..]
        else {
            let message = "the position is empty".to_owned();
            return Err(self.pieces.error(text, message, "give a FEN or an SFEN"));
        };
        let mut setup = Setup::empty(self.game.board.area());
        let pocket = self.board(board, &mut setup)?;
        let Some((&turn, fields)) = fields.split_first() else {
            return Ok(setup);
        };
        let shogi = self.game.notation == Notation::Shogi;
        // Where there are hands too, the square of a strike follows the move number.
        let mut fields = fields;
        let trades = self.game.sides.iter().any(|side| side.trading.is_some());
        if let [_, number, last] = *fields
            && trades
            && is_number(number)
            && let Some(square) = self.game.board.parse_usi(last)
        {
            (setup.strike, fields) = (Some(square), &fields[..2]);
        }
        let sfen = !pocket
            && match *fields {
                [first, ..] if is_number(first) || is_check_count(first) => false,
                [] | [_] => shogi,
                [_, second] => is_number(second),
                _ => false,
            };
        setup.turn = match (turn, sfen) {
            ("w", false) | ("b", true) => Side::First,
            ("b", false) | ("w", true) => Side::Second,
            _ => {
                let message = format!("`{turn}` is not a side to move");
                return Err(self.pieces.error(turn, message, "write w or b"));
            }
        };
        if !sfen {
            self.fen_fields(fields, &mut setup)?;
        } else if let [hands, number @ ..] = fields {
            match self
                .game
                .board
                .parse_usi(hands)
                .filter(|_| trades && !self.game.holds_pieces())
            {
                Some(square) => setup.strike = Some(square),
                None => setup.hands = self.pieces.held(hands)?,
            }
            if let [number] = number {
                setup.ply = self.number(number, "move number", MAX_MOVE_NUMBER)?.max(1) - 1;
            }
        }
        Ok(setup)
    }

    /// Reads the first field, and tells whether it has a FEN's pocket.
    fn board(&self, field: &str, setup: &mut Setup) -> Result<bool, SetupError> {
        let (board, mut pocket) = match field.split_once('[') {
            Some((board, rest)) => {
                let unclosed = || {
                    let message = "the pieces in hand lack their closing `]`".to_owned();
                    self.pieces.error(rest, message, "write them as in [QPn]")
                };
                (board, Some(rest.strip_suffix(']').ok_or_else(unclosed)?))
            }
            None => (field, None),
        };
        let mut rows: Vec<&str> = board.split('/').collect();
        let extra = rows.len() == usize::from(self.game.board.ranks) + 1;
        if extra && pocket.is_none() && self.game.notation == Notation::Chess {
            pocket = rows.pop_if(|row| !row.contains(|c: char| c.is_ascii_digit()));
        }
        let cells = self.pieces.ranks(&rows);
        let cells = cells.map_err(|mut errors| errors.swap_remove(0))?;
        let shape = &self.game.board;
        if let Some(&hole) = cells.holes.iter().find(|&&hole| !shape.missing.has(hole)) {
            let message = format!("{} is marked `*`, but that square exists", shape.name(hole));
            return Err(self.pieces.error(board, message, "count it as empty"));
        }
        setup.cells = cells.pieces;
        if let Some(pocket) = pocket {
            let (hands, prisons) = pocket.split_once('#').unwrap_or((pocket, &pocket[..0]));
            setup.hands = self.pieces.held(hands)?;
            // A hostage is written in its own colour, and held by the other side.
            setup.prisons = self.pieces.held(prisons)?;
            setup.prisons.0.reverse();
        }
        Ok(pocket.is_some())
    }

    fn fen_fields(&self, fields: &[&str], setup: &mut Setup) -> Result<(), SetupError> {
        let (checks, fields): (Vec<&str>, Vec<&str>) =
            fields.iter().partition(|field| is_check_count(field));
        let counts = (self.game.sides.iter()).any(|side| side.endings.counting.is_some());
        let mut fields = fields;
        // A count's limit has the en passant field, or follows the square there, and its plies the clock's.
        let mut limit = None;
        if let [_, field, _, ..] = &mut fields[..]
            && counts
            && let (square, number) = field.split_once(',').unwrap_or(("-", field))
            && is_number(number)
        {
            limit = Some(self.number(number, "limit of a count", u8::MAX.into())? as u8);
            *field = square;
        }
        let mut fields = fields.into_iter().peekable();
        if let Some(field) = fields.next_if(|field| !is_number(field)) {
            self.castling(field, setup)?;
        }
        if let Some(field) = fields
            .next_if(|field| !is_number(field))
            .filter(|&f| f != "-")
        {
            let unknown = || {
                let message = format!("`{field}` is not an en-passant square");
                self.pieces
                    .error(field, message, "write a square of the board, or -")
            };
            let square = |text| self.game.board.parse(text).ok_or_else(unknown);
            match field.strip_prefix('x') {
                Some(strike) => setup.strike = Some(square(strike)?),
                None => setup.en_passant = Some(square(field)?),
            }
        }
        if let Some(field) = fields.next() {
            setup.clock = self.number(field, "clock", u16::MAX.into())? as u16;
        }
        if let Some(limit) = limit.filter(|&limit| limit > 0) {
            let plies = std::mem::take(&mut setup.clock).min(u8::MAX.into()) as u8;
            setup.count = Count { limit, plies };
        }
        let number = fields.next();
        let number = number.map_or(Ok(1), |n| self.number(n, "move number", MAX_MOVE_NUMBER))?;
        setup.ply = 2 * (number.max(1) - 1) + setup.turn.index() as u32;
        if let Some(extra) = fields.next().or(checks.get(1).copied()) {
            let message = format!("`{extra}` follows the end of the position");
            return Err(self
                .pieces
                .error(extra, message, "a FEN ends with the move number"));
        }
        if let Some(field) = checks.first() {
            setup.checks = self.checks(field)?;
        }
        Ok(())
    }

    fn castling(&self, field: &str, setup: &mut Setup) -> Result<(), SetupError> {
        let rights: &mut BySide<Rights> = &mut setup.castling;
        for letter in field.chars().filter(|_| field != "-") {
            let lower = letter.is_ascii_lowercase();
            let side = if lower { Side::Second } else { Side::First };
            let rule = self.game.sides[side].castling.as_ref();
            let wing = "KQ".find(letter.to_ascii_uppercase());
            let king_file = |from| char::from(b'A' + self.game.board.file(from));
            let is_it = |file: &char| file.eq_ignore_ascii_case(&letter);
            let file = Setup::FILE_LETTERS
                .iter()
                .position(is_it)
                .unwrap_or(usize::MAX);
            let tracks = self.game.sides[side].tracks_unmoved();
            match (rule, wing) {
                (Some(rule), Some(wing)) if rule.wings[wing].is_some() => {
                    rights[side].wings[wing] = true;
                    rights[side].king_unmoved = true;
                }
                _ if tracks && file < self.game.board.files.into() => {
                    setup.unmoved[side] |= 1 << file;
                }
                (Some(rule), _) if king_file(rule.king_from).eq_ignore_ascii_case(&letter) => {
                    rights[side].king_unmoved |= rule.dropped_rooks;
                }
                _ => {
                    let message = format!("`{letter}` is not a castling right in this game");
                    let help = if tracks {
                        "write the files of the unmoved pieces, or -"
                    } else if rule.is_some() {
                        "use KQkq, or -"
                    } else {
                        "write -"
                    };
                    return Err(self.pieces.error(field, message, help));
                }
            }
        }
        Ok(())
    }

    /// The checks given, from `3+3` (those that remain) or `+0+0` (those given).
    fn checks(&self, field: &str) -> Result<BySide<u8>, SetupError> {
        let mut checks = BySide::default();
        if self
            .game
            .sides
            .iter()
            .all(|side| side.endings.checks.is_none())
        {
            let message = format!("`{field}` counts checks, but this game does not");
            return Err(self.pieces.error(field, message, "leave it out"));
        }
        let given = field.strip_prefix('+');
        for (side, count) in Side::BOTH
            .into_iter()
            .zip(given.unwrap_or(field).split('+'))
        {
            if let Some(needed) = self.game.sides[side].endings.checks {
                let count = self.number(count, "count of checks", needed.into())? as u8;
                checks[side] = given.map_or(needed - count, |_| count);
            }
        }
        Ok(checks)
    }

    fn number(&self, field: &str, what: &str, most: u32) -> Result<u32, SetupError> {
        field
            .parse()
            .ok()
            .filter(|&number| number <= most)
            .ok_or_else(|| {
                let message = format!("`{field}` is not a {what}");
                self.pieces
                    .error(field, message, format!("write a number up to {most}"))
            })
    }
}

fn is_number(field: &str) -> bool {
    !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_check_count(field: &str) -> bool {
    let counts = field.strip_prefix('+').unwrap_or(field).split_once('+');
    counts.is_some_and(|(first, second)| is_number(first) && is_number(second))
}
