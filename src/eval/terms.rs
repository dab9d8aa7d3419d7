//! What the evaluation counts. Each term has a row of weights in the files of `weights/`.

use std::ops::Add;

/// A game without drops at its start and at its end, then a drop game with empty and with full hands.
pub(crate) const COLUMNS: usize = 4;

/// An amount under each column of weights.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
pub(crate) struct Worth(pub [f32; COLUMNS]);

impl Add for Worth {
    type Output = Worth;

    #[inline(always)]
    fn add(self, other: Worth) -> Worth {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Worth([a + e, b + f, c + g, d + h])
    }
}

impl Worth {
    #[inline(always)]
    pub fn times(self, amount: f32) -> Worth {
        let [a, b, c, d] = self.0;
        Worth([a * amount, b * amount, c * amount, d * amount])
    }

    #[inline(always)]
    pub fn mixed(self, shares: Worth) -> f32 {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, shares.0);
        (a * e + b * f) + (c * g + d * h)
    }
}

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $rows:expr,)*) => {
        terms!(@ 0; $($(#[$doc])* $name: $rows,)*);
        /// Each term's name and number of rows.
        pub(super) const TERMS: &[(&str, usize)] = &[$((stringify!($name), $rows)),*];
    };
    (@ $start:expr; $(#[$doc:meta])* $name:ident: $rows:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: usize = $start;
        terms!(@ $name + $rows; $($rest)*);
    };
    (@ $start:expr;) => {
        pub(super) const ROWS: usize = $start;
    };
}

/// The rows of [`MATERIAL`], and of the other terms that weigh a piece by its make-up.
pub(super) const TRAITS: usize = 7;
/// Distances from a king up to this count, behind or level with it and then ahead of it.
pub(super) const NEAR: usize = 5;

// Networks carry their weights for these terms. So none may change its meaning, and new ones go last.
terms! {
    TEMPO: 1,
    /// A piece on the board, by the traits in [`Character::traits`](super::character::Character).
    MATERIAL: TRAITS,
    /// The same, added for the first copy in hand, for each later one, and for a hostage.
    FIRST_IN_HAND: TRAITS,
    MORE_IN_HAND: TRAITS,
    HOSTAGE: TRAITS,
    /// The best piece that could be rescued now.
    RESCUE: 1,
    /// For a small piece, a stepping one, a sliding one and a royal one: how central it stands, how far
    /// forward, the square of that, whether at home, and its targets here against its average.
    PLACE: 4 * 5,
    /// What promotion adds, when it is one to four moves away, or more.
    PROMOTION: 5,
    /// The same, for a piece that nothing of its sort can stop.
    PASSER: 5,
    DOUBLED: 1,
    ISOLATED: 1,
    /// Small pieces and others that a small piece guards.
    SUPPORTED: 2,
    /// For a small piece, a stepping one and a sliding one, by where it stands from a king.
    NEAR_OWN_KING: 3 * 2 * NEAR,
    NEAR_ENEMY_KING: 3 * 2 * NEAR,
    /// A slider's safe targets: their number, its root, those in the enemy's half, and those that promote.
    MOBILITY: 4,
    /// Squares attacked, those in the enemy's half, and those in the middle.
    CONTROL: 3,
    /// Pieces that nothing guards, and empty squares at home that nothing guards, for the enemy to drop on.
    LOOSE: 2,
    /// For the side to move and then the other: the dearest enemy piece that hangs, how many hang, the
    /// dearest that a small piece attacks, and how many are attacked more often than guarded.
    THREAT: 2 * 4,
    /// For the three rings round its king: squares that the side guards, and guards twice.
    GUARD: 3 * 2,
    /// The same for the squares that it attacks round the enemy's king.
    ATTACK: 3 * 2,
    /// By the number of the enemy king's safe steps.
    FLIGHTS: 5,
    /// By the number of attacked squares beside the enemy king that only it guards.
    WEAK: 4,
    /// By the weight of the attack on the enemy king; then the same, times the force in hand.
    PRESSURE: 2 * 12,
    /// Unguarded empty squares in the first two rings, times the force in hand.
    HOLES: 2,
    /// For the side to move and then the other: safe checks by a move, by a drop from afar, and by a
    /// supported drop; and all of them, if the king has at most one step.
    SAFE_CHECKS: 2 * 4,
    SPARE_ROYAL: 1,
    /// By the moves that a piece needs to reach a goal that wins.
    GOAL: 4,
    /// By how few pieces are left, where a bare king loses.
    BARING: 3,
    /// By how few checks are still needed; then the pressure on the enemy king, where checks count.
    CHECKS: 4,
    /// Against a king with almost nothing left: how near the edge it is, and how near ours.
    HUNT: 2,
    /// With the king in the zone where it may declare: pieces there.
    ENTERED: 2,
    /// As [`PLACE`] for each [`Grade`](super::character::Grade), and then for being of that grade at all.
    GRADE_PLACE: 4 * 6,
    /// The terms from here on count only in games without free drops. By grade: safe targets, and their root.
    GRADE_MOBILITY: 4 * 2,
    /// By grade: pieces that have a safe check.
    GRADE_CHECKS: 4,
    /// By the number of pieces that bear on the squares round the enemy king; then the square of their force.
    KING_ATTACKERS: 6,
    /// Attacks on dearer pieces, for the side to move and then the other.
    HARRIED: 2,
    /// For a line piece and then a major one: on a file with no small piece of its own, and with none at all.
    OPEN_FILE: 2 * 2,
    /// Files at or beside its king that lack a small piece of its own, and one of the enemy's.
    OPEN_NEAR_KING: 2,
    /// A leaper and a confined piece in the enemy's half, where a small piece guards it and none can attack it.
    OUTPOST: 2,
    /// A confined piece that reaches what another cannot; and small pieces of its own in its way.
    CONFINED: 2,
    /// Against a bare king: a piece that can mate it, or its nearness to a corner that a confined piece reaches.
    CORNER: 1,
    /// Small pieces that no fellow can guard: held back by the enemy's, and on an open file.
    WEAK_SMALL: 2,
    /// Small pieces abreast; and how far forward those stand that are abreast or guarded.
    CONNECTED: 2,
    /// For a passer, by how near promotion is: the distances of the two kings from its next square.
    PASSER_KINGS: 2,
    /// Likewise: its next square is occupied; is safe; its whole path is safe; its next square is guarded.
    PASSER_PATH: 4,
    /// A passer that only a king could stop, and too late.
    UNSTOPPABLE: 1,
    /// The terms from here on count only where the kings keep to palaces. For each [`Gait`](super::character::Gait): being
    /// such a piece, how central, how far forward, the square of that, at home, in the enemy's half, its safe
    /// targets, their root, and whether it has at most one.
    GAIT_PLACE: 4 * 9,
    /// For each gait: pieces on a route to the enemy's king, by the number of pieces in the way.
    GAIT_AIM: 4 * 4,
    /// For each gait: attacks on the enemy's palace; and pieces near it, times the guards that the enemy has.
    GAIT_SIEGE: 4 * 2,
    /// By the number of pieces that cannot leave their own half; then those of them that guard each other.
    HOME_GUARD: 6,
    /// The terms from here on are the details. They count only without free drops, and only if some of them has a weight.
    /// By grade: attacks on what no small piece guards. On small pieces, and on others for the side to move and the other.
    TARGETS: 4 * 3,
    /// By grade, what a slider would attack through one larger piece: the king, dearer pieces, and any squares.
    X_RAY: 4 * 3,
    /// By grade: pieces with no safe move, and with one.
    TRAPPED: 4 * 2,
    /// By grade: pieces, times its own small pieces, the enemy's, and the enemy's larger ones; and having two.
    IMBALANCE: 4 * 4,
    /// Squares that both sides attack and the enemy does not hold firmly; free room behind the middle, times the pieces.
    SPACE: 2,
    /// Small pieces: blocked, blocked by their like in the enemy's home, and attacked by their like.
    BLOCKED: 3,
    /// Small pieces whose next square is within two steps of the enemy's king, free and then blocked.
    STORM: 2,
    /// Larger pieces that a small one could attack after a safe step, for the side to move and then the other.
    PUSH_THREAT: 2,
    /// For small pieces, and then the king: how central the file is and the square of that, alone and then times
    /// how far forward a small piece stands, or whether the king is at home.
    FILE_PLACE: 2 * 4,
    /// For a passer, by how far forward: its file is central; a fellow guards it, is abreast or is in its way; an enemy is
    /// in its way; anything guards it; it has the move. Then a small piece with enough help to become a passer.
    PASSER_HELP: 8,
    /// The right to castle; and the king's distance from the nearest small piece of its own.
    KING_PROSPECTS: 2,
    /// A lead in material: times its small pieces, with one confined piece each that can never meet, and with no larger piece.
    LEAD: 3,
}

/// Takes the terms that one side scores.
pub(super) trait Tally {
    fn add(&mut self, row: usize, amount: f32);
    /// Terms that were summed beforehand to `worth`. `explain` lists them again.
    fn add_known(&mut self, worth: Worth, explain: impl FnOnce(&mut Self));

    #[inline(always)]
    fn count(&mut self, row: usize, count: u32) {
        self.add(row, count as i32 as f32);
    }
}

/// Weighs the terms as they come.
pub(super) struct Sum<'a> {
    weights: &'a [Worth; ROWS],
    pub total: Worth,
}

impl<'a> Sum<'a> {
    #[inline(always)]
    pub fn new(weights: &'a [Worth; ROWS]) -> Self {
        Sum {
            weights,
            total: Worth::default(),
        }
    }
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, row: usize, amount: f32) {
        self.total = self.total + self.weights[row].times(amount);
    }

    #[inline(always)]
    fn add_known(&mut self, worth: Worth, _: impl FnOnce(&mut Self)) {
        self.total = self.total + worth;
    }
}

/// For a pass that wants only the attacks. The compiler then drops the terms.
pub(super) struct Unheeded;

impl Tally for Unheeded {
    #[inline(always)]
    fn add(&mut self, _: usize, _: f32) {}

    #[inline(always)]
    fn add_known(&mut self, _: Worth, _: impl FnOnce(&mut Self)) {}
}

/// A position as the tuner sees it: the evaluation is the sum of `amount * weight * share`.
pub(crate) struct Trace {
    /// By row, for the side to move less the other.
    pub amounts: Vec<f32>,
    pub shares: [f32; COLUMNS],
}

impl Tally for Vec<f32> {
    fn add(&mut self, row: usize, amount: f32) {
        self[row] += amount;
    }

    fn add_known(&mut self, _: Worth, explain: impl FnOnce(&mut Self)) {
        explain(self);
    }
}
