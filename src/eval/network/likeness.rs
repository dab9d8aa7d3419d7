//! How alike two games are, and which piece and square of one stands for each of the other's.

use std::collections::BTreeSet;

use crate::definition::{Definition, Kind, Mode, Path, Piece, Side, SideRules, Square};

/// Slides are compared up to this many steps.
const STEPS: u8 = 3;
/// Below this [likeness], a network is no better a start for training than none.
pub(super) const TRAINABLE: f32 = 0.6;
/// Below this one, it may play worse than the derived evaluation until it is trained.
pub(super) const PLAYABLE: f32 = 0.86;

/// A piece's targets near it: the offset, whether it captures there, and whether by a hop.
type Targets = BTreeSet<([i16; 2], bool, bool)>;

fn targets(game: &Definition, piece: Piece) -> Targets {
    let mut targets = Targets::new();
    for movement in &game.rules(piece).moves {
        let hops = matches!(movement.path, Path::Hop { .. });
        for steps in 1..=movement.range.min(STEPS) {
            let offset = movement
                .vector
                .map(|part| i16::from(part) * i16::from(steps));
            let uses = [(false, Mode::CaptureOnly), (true, Mode::MoveOnly)];
            let allowed = uses
                .into_iter()
                .filter(|&(_, barred)| movement.mode != barred);
            targets.extend(allowed.map(|(captures, _)| (offset, captures, hops)));
        }
    }
    targets
}

/// The share of their targets that two pieces have in common.
fn overlap(one: &Targets, other: &Targets) -> f32 {
    let common = one.intersection(other).count();
    (common + 1) as f32 / (one.len() + other.len() - common + 1) as f32
}

/// For each piece of `game`, the kind of `model` that moves most like it, and how alike they are.
fn nearest(game: &Definition, model: &Definition) -> Vec<(Kind, f32)> {
    let all = |game: &Definition| Vec::from_iter(game.pieces().map(|piece| targets(game, piece)));
    let (own, theirs) = (all(game), all(model));
    let choose = |piece: Piece| {
        let rate = |other: Piece| {
            let royal = game.rules(piece).royal == model.rules(other).royal;
            let moves = f32::from(royal) * overlap(&own[piece.index()], &theirs[other.index()]);
            // Of pieces that move alike, the one that is captured as the like piece; then the namesake.
            let held =
                |game: &Definition, piece: Piece| game.fate(piece).1.of(piece.side()).index();
            let fate = overlap(&own[held(game, piece)], &theirs[held(model, other)]);
            let named =
                game.kinds[piece.kind().index()].name == model.kinds[other.kind().index()].name;
            (
                other.kind(),
                moves,
                moves + 0.01 * fate + 0.001 * f32::from(named),
            )
        };
        let rated = model
            .pieces()
            .filter(|other| other.side() == piece.side())
            .map(rate);
        let best = rated.max_by(|one, other| one.2.total_cmp(&other.2));
        best.map_or((Kind(0), 0.0), |(kind, moves, _)| (kind, moves))
    };
    game.pieces().map(choose).collect()
}

/// The mean likeness of the pieces that a game begins with.
fn of_army(game: &Definition, nearest: &[(Kind, f32)]) -> f32 {
    let army = || game.start.cells.iter().flatten();
    army().map(|piece| nearest[piece.index()].1).sum::<f32>() / army().count().max(1) as f32
}

/// From 0 for games whose captures go to different places, to 1 for the same board, army and zones.
/// `None` below `least`.
pub(super) fn likeness(game: &Definition, model: &Definition, least: f32) -> Option<f32> {
    let setting = of_rules(game, model) * of_scale(game, model);
    // The armies take longest to compare.
    let armies =
        || of_army(game, &nearest(game, model)).midpoint(of_army(model, &nearest(model, game)));
    (setting >= least)
        .then(|| setting * armies())
        .filter(|&likeness| likeness >= least)
}

/// What is left of a likeness by the rules that no piece's moves show.
fn of_rules(game: &Definition, model: &Definition) -> f32 {
    let alike = |test: &dyn Fn(&SideRules, &SideRules) -> bool| {
        (Side::BOTH.into_iter()).all(|side| test(&game.sides[side], &model.sides[side]))
    };
    let aims = |rules: &SideRules| (rules.captures, rules.endings.checkmate);
    let endings = |rules: &SideRules| {
        let endings = &rules.endings;
        let others = (endings.goal.is_some(), endings.material.len());
        (endings.stalemate, endings.bare_king, endings.checks, others)
    };
    let shape = |game: &Definition| {
        let board = &game.board;
        let holes = Vec::from_iter(board.missing.iter());
        (board.wrap_files, board.wrap_ranks, holes)
    };
    let turns = |rules: &SideRules| (rules.turn, rules.gates());
    let marks = [
        alike(&|one, other| endings(one) == endings(other)),
        alike(&|one, other| turns(one) == turns(other)),
        alike(&|one, other| one.borrows == other.borrows),
        shape(game) == shape(model),
    ];
    let differences = marks.into_iter().filter(|alike| !alike).count();
    f32::from(alike(&|one, other| aims(one) == aims(other))) * 0.8_f32.powi(differences as i32)
}

/// The likeness of the sizes of their boards, armies and promotion zones.
fn of_scale(game: &Definition, model: &Definition) -> f32 {
    let ratio =
        |one: usize, other: usize| (one.min(other) + 1) as f32 / (one.max(other) + 1) as f32;
    let count = |game: &Definition| game.start.cells.iter().flatten().count();
    // How much of the board promotes, and how many pieces do.
    let promotions = |game: &Definition| {
        let army = game.start.cells.iter().flatten();
        let zones = army.filter_map(|&piece| game.rules(piece).promotion.as_ref());
        zones.map(|promotion| promotion.zone.iter().count()).sum()
    };
    (ratio(game.board.area(), model.board.area()) * ratio(count(game), count(model))).sqrt()
        * ratio(promotions(game), promotions(model)).powf(0.1)
}

/// What stands for each piece and square of a game in another.
pub(super) struct Counterparts {
    kinds: Vec<(Kind, f32)>,
    squares: Vec<Square>,
}

impl Counterparts {
    pub fn new(game: &Definition, model: &Definition) -> Counterparts {
        // A board is stretched, so that edges stay edges.
        let stretch = |place: u8, own: u8, theirs: u8| {
            let steps = f32::from(theirs - 1) / f32::from(own - 1).max(1.0);
            (f32::from(place) * steps).round() as u8
        };
        let (own, theirs) = (&game.board, &model.board);
        let square = |index: usize| {
            let square = Square(index as u8);
            let file = stretch(own.file(square), own.files, theirs.files);
            let rank = stretch(own.rank(square), own.ranks, theirs.ranks);
            Square(rank * theirs.files + file)
        };
        Counterparts {
            kinds: nearest(game, model),
            squares: (0..own.area()).map(square).collect(),
        }
    }

    pub fn piece(&self, piece: Piece) -> Piece {
        self.kinds[piece.index()].0.of(piece.side())
    }

    pub fn square(&self, square: Square) -> Square {
        self.squares[square.index()]
    }
}
