//! The engine's judgement of each move of a game, and its remarks in the record.

use crate::definition::Side;
use crate::notation::Style;
use crate::position::{Game, Move};
use crate::record::{Notes, Record};
use crate::search::{Analysis, Score};

/// The score, in hundredths of a pawn, at which the odds of winning are e to 1.
const SCALE: f64 = 350.0;
/// How much of a better line is shown.
const LINE_PLIES: usize = 8;

/// A kind of bad move.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Grade {
    pub name: &'static str,
    /// PGN's number for it.
    glyph: u8,
    /// The least share of a game that it throws away.
    cost: f64,
}

impl Grade {
    /// The worst first.
    pub const ALL: [Grade; 3] = [
        Grade::new("blunder", 4, 0.25),
        Grade::new("mistake", 2, 0.15),
        Grade::new("inaccuracy", 6, 0.08),
    ];

    const fn new(name: &'static str, glyph: u8, cost: f64) -> Grade {
        Grade { name, glyph, cost }
    }
}

/// What the engine makes of a position.
pub(crate) struct View {
    /// For the first player.
    score: Score,
    /// The share of the game that the first player may expect.
    share: f64,
    line: Vec<Move>,
}

impl View {
    pub fn new(game: &Game, analysis: &Analysis) -> View {
        let score = analysis.score(game).for_first(game.position().turn());
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        let share = match score {
            Score::Cp(score) => 1.0 / (1.0 + (-f64::from(score) / SCALE).exp()),
            Score::Mate(0) => f64::from(winner == Some(Side::First)),
            Score::Mate(plies) => f64::from(plies > 0),
        };
        let line = analysis
            .lines()
            .first()
            .map_or(&[][..], |line| line.moves());
        let line = line.iter().copied().take(LINE_PLIES).collect();
        View { score, share, line }
    }
}

pub(crate) struct Judgement {
    /// After the move, for the first player.
    pub score: Score,
    pub grade: Option<Grade>,
    /// What the engine would have played.
    pub line: Vec<Move>,
}

impl Judgement {
    /// `played` is `None` for a null move, which is never graded.
    pub fn new(mover: Side, played: Option<Move>, before: View, after: &View) -> Judgement {
        let thrown = (before.share - after.share) * [1.0, -1.0][mover.index()];
        let differs = played
            .zip(before.line.first())
            .is_some_and(|(played, &best)| played != best);
        Judgement {
            score: after.score,
            grade: (Grade::ALL.into_iter()).find(|grade| differs && thrown >= grade.cost),
            line: before.line,
        }
    }
}

/// Gives each judged ply of the main line its score, and each bad move the better line in `style`.
/// With `glyphs`, bad moves are also marked.
pub(crate) fn annotate(record: &mut Record, judgements: &[Judgement], style: Style, glyphs: bool) {
    let steps: Vec<_> = record.plies().cloned().collect();
    let (mut game, mut remarks) = (record.game_at(0), Vec::new());
    for (ply, (step, judgement)) in steps.iter().zip(judgements).enumerate() {
        let mut remark = judgement.score.comment();
        if let Some(Grade { name, .. }) = judgement.grade {
            let better = style.write(game.position(), judgement.line[0], game.last_square());
            let (initial, rest) = (name[..1].to_uppercase(), &name[1..]);
            remark += &format!(" {initial}{rest}. Better was {better}.");
            record.add_variation(ply, game.position(), &judgement.line);
        }
        remarks.push((remark, judgement.grade.filter(|_| glyphs)));
        step.advance(&mut game);
    }
    record.annotate(|ply, notes| {
        if let Some((remark, grade)) = remarks.get(ply) {
            add(notes, remark, *grade);
        }
    });
}

fn add(notes: &mut Notes, remark: &str, grade: Option<Grade>) {
    let comment = format!("{remark}\n{}", without_eval(&notes.comment));
    notes.comment = comment.trim().into();
    if notes.glyphs.is_empty() {
        notes.glyphs.extend(grade.map(|grade| grade.glyph));
    }
}

/// A comment without the score of an earlier analysis.
fn without_eval(comment: &str) -> String {
    let parts = comment
        .split_once("[%eval")
        .and_then(|(before, rest)| Some((before, rest.split_once(']')?.1)));
    parts.map_or(comment.into(), |(before, after)| {
        format!("{before}{}", after.trim_start()).trim().into()
    })
}
