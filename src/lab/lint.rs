//! Warnings about a definition: what is legal, but surely unmeant.

use super::reach::Reach;
use crate::definition::{
    BareKing, Definition, DefinitionError, Faults, Kind, Loaded, Origin, Piece, RoyalRule, Side,
    Square, Verdict,
};
use crate::position::{Game, Position};
use crate::variant::Variant;

/// A definition that loads, and the doubts about it.
pub(crate) struct Lint {
    pub variant: Variant,
    pub warnings: Faults,
}

impl Lint {
    pub fn new(loaded: Loaded) -> Result<Lint, DefinitionError> {
        let origin = loaded.origin.clone();
        let mut lint = Lint::of(loaded)?;
        origin.blame(&mut lint.warnings, |part| {
            Some(Lint::of(part).ok()?.warnings)
        });
        Ok(lint)
    }

    fn of(loaded: Loaded) -> Result<Lint, DefinitionError> {
        let origin = loaded.origin.clone();
        let variant = Variant::from_loaded(loaded)?;
        let mut linter = Linter {
            game: variant.definition(),
            reach: Reach::new(&variant),
            warnings: origin.faults(),
            origin,
        };
        for (_, index) in linter
            .game
            .kinds
            .iter()
            .zip(0..)
            .filter(|(kind, _)| kind.unmarked.is_none())
        {
            linter.piece(Kind(index));
        }
        linter.start(&Game::new(Position::start(&variant)));
        linter.idle_rules();
        linter.ways_to_win();
        let warnings = linter.warnings;
        Ok(Lint { variant, warnings })
    }
}

struct Linter<'a> {
    game: &'a Definition,
    reach: Reach,
    origin: Origin,
    warnings: Faults,
}

/// The subject of a warning that holds for some of the sides.
fn whose(holds: impl Fn(Side) -> bool) -> Option<&'static str> {
    match Side::BOTH.map(holds) {
        [true, true] => Some("the"),
        [true, false] => Some("the first player's"),
        [false, true] => Some("the second player's"),
        [false, false] => None,
    }
}

impl Linter<'_> {
    fn warn(&mut self, path: &[&str], message: impl Into<String>, help: impl Into<String>) {
        self.warnings.add(&self.origin.locate(path), message, help);
    }

    /// A side's pieces that can come onto the board.
    fn army(&self, side: Side) -> impl Iterator<Item = Piece> {
        let own = move |piece: &Piece| piece.side() == side && self.reach.appears(*piece);
        self.game.pieces().filter(own)
    }

    fn piece(&mut self, kind: Kind) {
        let game = self.game;
        let identity = &game.kinds[kind.index()];
        let name = identity.name.as_str();
        let forms = |side| {
            self.army(side)
                .filter(|piece| game.unmarked(piece.kind()) == kind)
        };
        let appears = |side| forms(side).next().is_some();
        let never =
            |side, does: &[bool]| appears(side) && !forms(side).any(|piece| does[piece.index()]);
        let absent = !Side::BOTH.into_iter().any(appears);
        let stuck = whose(|side| never(side, &self.reach.moves));
        let unpromoted = whose(|side| {
            game.rules(kind.of(side)).promotion.is_some() && never(side, &self.reach.promotes)
        });
        let astray = whose(|side| {
            let zone = game.rules(kind.of(side)).zone;
            let holds = |square: &Square| game.start.cells[square.index()] == Some(kind.of(side));
            game.board
                .squares()
                .filter(holds)
                .any(|square| !zone.has(square))
        });
        // A face that never appears is its base's fault.
        if absent && identity.base.is_none() {
            let help = format!(
                "put `{}` in the start, promote to it, or remove it",
                identity.symbol
            );
            self.warn(&["pieces", name], format!("the {name} never appears"), help);
        }
        if let Some(whose) = astray {
            let help =
                "widen the zone, which is written as its owner sees the board, or move the piece";
            self.warn(
                &["pieces", name, "zone"],
                format!("{whose} {name} starts outside its zone"),
                help,
            );
        } else if let Some(whose) = stuck {
            let help = "give it a move that stays on the board and in its zone";
            self.warn(
                &["pieces", name],
                format!("{whose} {name} can never move"),
                help,
            );
        } else if let Some(whose) = unpromoted {
            let message = format!("{whose} {name} can never reach its promotion");
            let help = "widen the promotion zone, or give the piece a move that leads there";
            self.warn(&["pieces", name, "promotes_to"], message, help);
        }
    }

    fn start(&mut self, start: &Game) {
        let (path, help) = (["board", "start"], "change the starting position");
        if let Some(outcome) = start.outcome() {
            let message = format!("the game is over before it starts: {}", outcome.reason());
            self.warn(&path, message, help);
        } else if start.position().in_check() {
            self.warn(
                &path,
                "the game starts with the side to move in check",
                help,
            );
        }
    }

    /// Rules that are written but can never apply.
    fn idle_rules(&mut self) {
        let game = self.game;
        if !game.holds_pieces() && !self.origin.has(&["captures", "go_to"]) {
            let pieces = game
                .kinds
                .iter()
                .map(|kind| vec!["pieces", &kind.name, "drop"]);
            if let Some(path) = [vec!["drops"]]
                .into_iter()
                .chain(pieces)
                .find(|path| self.origin.has(path))
            {
                let message = "there are rules for drops, but captured pieces leave the game";
                self.warn(&path, message, "set go_to = \"hand\" under [captures]");
            }
        }
        self.idle_castling();
        let far = |side| game.sides[side].endings.goal.is_some() && !self.reaches_goal(side);
        if let Some(whose) = whose(far) {
            let help = "name a piece that can get to the zone";
            self.warn(
                &["endings", "goal"],
                format!("{whose} goal can never be reached"),
                help,
            );
        }
    }

    fn idle_castling(&mut self) {
        let game = self.game;
        let able = |side: Side| {
            let rights = game.start.castling[side];
            let placed =
                game.sides[side].castling.iter().any(|rule| rule.placed) && game.holds_pieces();
            rights.king_unmoved
                || rights.wings.contains(&true)
                || placed
                || game.start.unmoved[side] != 0
        };
        for (side, key) in Side::BOTH.into_iter().zip(["first", "second"]) {
            if game.sides[side].castling.is_none() || able(side) {
                continue;
            }
            let help =
                "start the pieces on the squares that [castling] names, or set castling = false";
            if self.origin.has(&[key, "castling"]) {
                let message = format!("the {key} player's king can never castle");
                self.warn(&[key, "castling"], message, format!("{help} under [{key}]"));
            } else if !able(!side) {
                // Where armies differ, a shared rule that serves one of them is meant.
                self.warn(&["castling"], "the king can never castle", help);
            }
        }
    }

    fn reaches_goal(&self, side: Side) -> bool {
        self.game.sides[side]
            .endings
            .goal
            .as_ref()
            .is_some_and(|goal| {
                let mut squares = goal
                    .pieces
                    .iter()
                    .flat_map(|kind| self.reach.squares(kind.of(side)));
                squares.any(|square| goal.zone.has(square))
            })
    }

    fn ways_to_win(&mut self) {
        let game = self.game;
        let kingless = game.pieces().all(|piece| !game.rules(piece).royal);
        // A race or a losing game needs no king.
        let aimless = (game.sides.iter()).all(|side| {
            side.endings.goal.is_none()
                && side.endings.material.is_empty()
                && side.endings.stalemate != Verdict::Win
        });
        let message = match Side::BOTH.map(|side| self.can_win(side)) {
            [true, true] if kingless && aimless => "no piece is royal, so there is no checkmate",
            [true, true] => return,
            [false, false] => "the game cannot be won",
            [false, true] => "the first player cannot win",
            [true, false] => "the second player cannot win",
        };
        let help =
            "a side wins by attacking a piece with royal = true, or by a rule under [endings]";
        let path = if self.origin.has(&["endings"]) {
            "endings"
        } else {
            "pieces"
        };
        self.warn(&[path], message, help);
    }

    fn can_win(&self, side: Side) -> bool {
        let game = self.game;
        let (ours, theirs) = (&game.sides[side].endings, &game.sides[!side].endings);
        let royal = |piece: &Piece| game.rules(*piece).royal;
        let royals: Vec<Piece> = self.army(!side).filter(royal).collect();
        let start = || game.start.cells.iter().flatten();
        // A lone king cannot give check, since it would be in check itself.
        let timid = ours.royal == RoyalRule::Checkmate
            && theirs.royal == RoyalRule::Checkmate
            && self.army(side).filter(royal).count() == 1
            && start()
                .filter(|piece| piece.side() == side && royal(piece))
                .count()
                == 1;
        let harmless =
            |ours: Piece, theirs: Piece| timid && royal(&ours) && ours.kind() == theirs.kind();
        let attacks = |victim: Piece| {
            (self.army(side))
                .any(|piece| !harmless(piece, victim) && self.reach.can_attack(piece, victim))
        };
        let helped = self.army(side).any(|piece| !royal(&piece));
        let in_hand: usize = game.start.hands.iter().map(Vec::len).sum();
        let enough = |pieces: u8| helped && start().count() + in_hand > usize::from(pieces);
        royals.iter().copied().any(attacks)
            || self.reaches_goal(side)
            || ours
                .declaration
                .as_ref()
                .is_some_and(|rule| enough(rule.pieces))
            || (theirs.bare_king != BareKing::PlayOn && !royals.is_empty())
            || (theirs.stalemate == Verdict::Loss && (helped || royals.is_empty()))
            || ours.stalemate == Verdict::Win
            || ours.rewards_losing()
            || ours.tiebreak.is_some()
            || theirs
                .material
                .iter()
                .any(|rule| rule.verdict == Verdict::Loss)
            || ours
                .repetition
                .is_some_and(|rule| rule.verdict == Verdict::Win)
            || theirs
                .repetition
                .is_some_and(|rule| rule.verdict == Verdict::Loss)
    }
}
