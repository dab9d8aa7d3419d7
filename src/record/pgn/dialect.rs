//! PGN in a dialect with its own letters, where `Bg7+` is a check and in ours a promotion.

use super::syntax::Token;
use crate::definition::{Dialect, Notation};
use crate::position::{Move, Position};
use crate::record::error::{Advice, RecordError};
use crate::record::headers::{self, Headers};
use crate::record::model::Record;
use crate::record::variants;
use crate::variant::Variant;

/// How far, in plies and in positions at each, later moves are followed to tell two readings apart.
const LOOKAHEAD: usize = 200;
const MAX_BRANCHES: usize = 32;

/// What says that a record is in a dialect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    /// It spells the game's name as the dialect does, and so might anybody.
    Name,
    /// Some move is spelt as only the dialect does.
    Moves,
    /// It or the user names the site.
    Site,
}

/// One way to read a game, with its warnings.
pub(super) type Reading = Result<(Record, Vec<RecordError>), RecordError>;

/// The dialect that a record may be in. `headers` still have the variant's name.
pub(super) fn suspect<'a, 'w>(
    variant: &'a Variant,
    headers: &Headers,
    given: Option<&Dialect>,
    words: impl Iterator<Item = &'w str> + Clone,
) -> Option<(&'a Dialect, Evidence)> {
    let name = headers.get(headers::VARIANT).unwrap_or_default();
    // We and XBoard write the short name, even for a game that began on a site.
    let foreign_name = name != variant.id();
    let mut dialects = variant.definition().dialects.iter();
    dialects.find_map(|dialect| {
        dialect.san.first()?;
        let is_it = |other: Option<&Dialect>| other.is_some_and(|other| other.site == dialect.site);
        let marked = words.clone().any(|word| is_marked(variant, dialect, word));
        let spelt = foreign_name && dialect.ascii_name() == Some(name);
        let named = is_it(variants::dialect_of(variant, headers)) && (marked || foreign_name);
        let evidence = match () {
            _ if named || is_it(given) && (marked || spelt) => Evidence::Site,
            _ if marked => Evidence::Moves,
            _ if spelt => Evidence::Name,
            _ => return None,
        };
        Some((dialect, evidence))
    })
}

/// Whether a move has a pawn's letter, or a letter that the dialect gives to a promoted piece alone.
fn is_marked(variant: &Variant, dialect: &Dialect, word: &str) -> bool {
    let definition = variant.definition();
    let pawn = word
        .strip_prefix('P')
        .filter(|_| definition.notation == Notation::Shogi || dialect.pawn_letter);
    let promotion = word.split_once('=').map_or("", |(_, letter)| letter);
    pawn.is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
        || promotion.starts_with(char::is_uppercase)
        || dialect.san.iter().any(|(_, letter)| {
            word.starts_with(letter) && definition.kinds.iter().all(|kind| kind.symbol != *letter)
        })
}

/// Chooses between our reading and the dialect's. `line` is for what has to be said of the choice.
pub(super) fn choose(
    ours: Reading,
    theirs: Reading,
    (dialect, evidence): (&Dialect, Evidence),
    line: usize,
) -> Reading {
    let (ours, mut theirs) = match (ours, theirs) {
        (Ok(ours), Ok(theirs)) => (ours, theirs),
        (Err(fault), Err(_)) if evidence == Evidence::Name => return Err(fault),
        (Err(_), theirs) => return theirs,
        (ours, Err(_)) => return ours,
    };
    let (own_nodes, their_nodes) = (ours.0.tree.nodes(), theirs.0.tree.nodes());
    // A variation that fails becomes a comment, so the right reading has the most moves.
    if own_nodes.len() != their_nodes.len() {
        let plies = |record: &Record| {
            record
                .tree
                .nodes()
                .iter()
                .filter(|node| node.step.is_ply())
                .count()
        };
        match plies(&ours.0).cmp(&plies(&theirs.0)) {
            std::cmp::Ordering::Greater => return Ok(ours),
            std::cmp::Ordering::Less => return Ok(theirs),
            std::cmp::Ordering::Equal => {}
        }
    }
    let mut pairs = own_nodes.iter().zip(their_nodes);
    if evidence == Evidence::Site || pairs.all(|(a, b)| a.step == b.step) {
        return Ok(theirs);
    }
    let (site, id) = (&dialect.site, ours.0.start.variant().id());
    if evidence == Evidence::Moves {
        let message = format!("the moves are spelt as on {site}, so + is read as check");
        theirs.1.push(RecordError::at(line, message));
        return Ok(theirs);
    }
    let message = format!(
        "a + is check on {site} and promotion in XBoard, and these moves are legal both ways"
    );
    let words = format!("convert with --dialect {site}, or for promotion write [Variant \"{id}\"]");
    Err(RecordError::at(line, message).advising(Advice::SpellingSite, &words))
}

/// The words of this line that follow, without those of its variations.
pub(super) fn later_words<'a>(
    tokens: impl Iterator<Item = (usize, Token<'a>)>,
) -> impl Iterator<Item = &'a str> {
    let levels = tokens
        .take(4 * LOOKAHEAD)
        .scan(0_usize, |depth, (_, token)| {
            match token {
                Token::Open => *depth += 1,
                Token::Close => *depth = depth.checked_sub(1)?,
                Token::Word(word) if *depth == 0 => return Some(Some(word)),
                _ => {}
            }
            Some(None)
        });
    levels.flatten()
}

/// Those of several moves with one spelling after which the game can be followed furthest.
pub(super) fn likeliest<'a>(
    position: &Position,
    dialect: &Dialect,
    moves: Vec<Move>,
    later: impl Iterator<Item = &'a str>,
) -> Vec<Move> {
    let branch = |mv: Move| (mv, vec![position.after(mv)]);
    let mut branches: Vec<(Move, Vec<Position>)> = moves.into_iter().map(branch).collect();
    let later = later.filter(|word| word.starts_with(char::is_alphabetic));
    for word in later.take(LOOKAHEAD) {
        let word = word.trim_end_matches(['!', '?']);
        let step = |positions: &[Position]| {
            let mut next = Vec::new();
            for position in positions {
                let moves = position.read_in(dialect, word).unwrap_or_default();
                next.extend(moves.into_iter().map(|mv| position.after(mv)));
            }
            next.sort_by_key(Position::key);
            next.dedup_by_key(|position| position.key());
            next.truncate(MAX_BRANCHES);
            next
        };
        let next = branches
            .iter()
            .map(|(mv, positions)| (*mv, step(positions)));
        let next: Vec<_> = next
            .filter(|(_, positions)| !positions.is_empty())
            .collect();
        if next.is_empty() {
            break;
        }
        branches = next;
        // Readings that have led to the same positions can no longer part.
        let keys = |positions: &[Position]| Vec::from_iter(positions.iter().map(Position::key));
        if branches
            .windows(2)
            .all(|pair| keys(&pair[0].1) == keys(&pair[1].1))
        {
            break;
        }
    }
    branches.into_iter().map(|(mv, _)| mv).collect()
}
