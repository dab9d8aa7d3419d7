//! A program that uses every item of the public API. If it stops compiling, so do other people's.

use std::collections::HashSet;
use std::error::Error;
use std::time::Duration;

use komadai::{
    Analysis, DefinitionError, Engine, Evaluation, Export, Format, Game, IllegalMove, Limits, Line,
    Move, MoveError, MoveNotation, NetworkError, Outcome, Position, PositionError, Reason, Record,
    RecordError, Records, Score, Side, Variant,
};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

fn game(variant: &str, moves: &str) -> Fallible<Game> {
    let mut game = Game::new(Position::start(&Variant::load(variant)?));
    for text in moves.split_whitespace() {
        game.play(game.parse_move(text)?)?;
    }
    Ok(game)
}

#[test]
fn variants_come_by_name_or_as_text() -> Fallible {
    assert!(Variant::bundled().any(|id| id == "shoshogi"));
    let variant = Variant::load("ShoShogi")?;
    assert_eq!((variant.id(), variant.name()), ("shoshogi", "Sho Shogi"));
    assert_eq!(
        Variant::from_toml("format = 1\nname = 'Mine'\nextends = 'chess'")?.name(),
        "Mine"
    );
    let error: DefinitionError = Variant::from_toml("format = 1\nextends = 'ches'").unwrap_err();
    assert!(error.to_string().contains("did you mean `chess`?"));
    Ok(())
}

#[test]
fn positions_are_read_played_and_written() -> Fallible {
    let shogi = Variant::load("shogi")?;
    let mut position = Position::named(&shogi, "2-piece")?;
    assert_eq!(
        position.sfen(),
        "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"
    );
    assert_eq!(
        (position.turn(), position.in_check()),
        (Side::Second, false)
    );
    assert_eq!(
        Position::parse(position.variant(), &position.fen())?.to_string(),
        position.fen()
    );
    let _: PositionError = Position::parse(&shogi, "9/9").unwrap_err();

    let moves: Vec<Move> = position.legal_moves();
    assert_eq!(
        moves.iter().collect::<HashSet<_>>().len() as u64,
        position.perft(1)
    );
    position.play(moves[0])?;
    assert_eq!(position.turn(), !Side::Second);
    assert!(!position.is_legal(moves[0]));
    let _: IllegalMove = position.play(moves[0]).unwrap_err();
    Ok(())
}

#[test]
fn moves_are_written_in_each_notation_and_read_back() -> Fallible {
    let game = game("shogi", "7g7f 3c3d 8h2b+")?;
    let mv = game.parse_move("Sx2b")?;
    let written = [
        (MoveNotation::Western, "Sx2b"),
        (MoveNotation::Japanese, "△同　銀"),
        (MoveNotation::Usi, "3a2b"),
        (MoveNotation::Algebraic, "Sxh8"),
        (MoveNotation::Coordinates, "g9h8"),
    ];
    assert_eq!(
        game.position().variant().notations(),
        written.map(|pair| pair.0)
    );
    for (notation, text) in written {
        assert_eq!(game.write_move(mv, notation).as_deref(), Some(text));
        assert_eq!(game.parse_move(text)?, mv);
    }
    let error: MoveError = game.parse_move("P-3f").unwrap_err();
    assert!(error.to_string().contains("illegal"));
    Ok(())
}

#[test]
fn a_move_of_another_variant_is_only_illegal() -> Fallible {
    let games = Variant::bundled()
        .map(|id| game(id, ""))
        .collect::<Fallible<Vec<_>>>()?;
    let moves: HashSet<Move> = games
        .iter()
        .flat_map(|game| game.position().legal_moves())
        .collect();
    for game in &games {
        let own = game.position().legal_moves();
        for mv in &moves {
            assert_eq!(
                game.write_move(*mv, MoveNotation::Algebraic).is_some(),
                own.contains(mv)
            );
        }
    }
    Ok(())
}

#[test]
fn a_game_is_refereed() -> Fallible {
    let mut game = game("chess", "f3 e5 g4 Qh4")?;
    let outcome: Outcome = game.outcome().ok_or("it is mate")?;
    assert_eq!(
        (outcome.winner(), outcome.reason()),
        (Some(Side::Second), Reason::Checkmate)
    );
    assert_eq!(
        (outcome.result(), outcome.to_string().as_str()),
        ("0-1", "0-1 checkmate")
    );
    assert_eq!(game.moves().last().copied(), game.undo());
    assert_eq!((game.outcome(), game.start().turn()), (None, Side::First));

    let camp = "RBGGSSNNL/L3K4/9/9/9/9/9/9/4k4 b RB 1";
    let game = Game::new(Position::parse(&Variant::load("shogi")?, camp)?);
    assert_eq!(
        game.declaration().map(|outcome| outcome.reason()),
        Some(Reason::Declaration)
    );
    Ok(())
}

#[test]
fn reasons_keep_their_words() {
    use Reason::*;
    let reasons = [
        Checkmate,
        Stalemate,
        Repetition,
        PerpetualCheck,
        BareKing,
        FiftyMoves,
        InsufficientMaterial,
        Declaration,
        RoyalCaptured,
        Goal,
        Checks,
    ];
    assert_eq!(
        reasons.map(|reason| reason.to_string()).join(", "),
        "checkmate, stalemate, repetition, perpetual check, bare king, fifty moves, \
         insufficient material, declaration, royal captured, goal reached, checks given"
    );
}

#[test]
fn the_engine_finds_a_mate() -> Fallible {
    let game = game("chess", "f3 e5 g4")?;
    let mut engine = Engine::default();
    engine.set_hash(1)?;
    engine.set_threads(1);
    engine.set_lines(2);
    engine.set_level(10);
    engine.set_seed(1);
    engine.set_evaluation(Evaluation::derived());
    engine.clear();
    let mut limits = Limits::default();
    (limits.depth, limits.nodes) = (Some(2), Some(100_000));
    limits.time = Some(Duration::from_secs(600));
    let analysis: Analysis = engine.search(&game, &limits);
    let lines: &[Line] = analysis.lines();
    assert_eq!(analysis.best(), Some(game.parse_move("Qh4")?));
    assert_eq!(
        (lines[0].score(), lines[0].moves().len()),
        (Score::Mate(1), 1)
    );
    assert!(matches!(lines[1].score(), Score::Cp(_)));
    assert!((1..=2).contains(&analysis.depth()) && analysis.nodes() > 0);
    Ok(())
}

#[test]
fn a_network_is_read_and_fits_only_its_rules() -> Fallible {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1");
    let network = Evaluation::read(format!("{folder}/sample.net"))?;
    network.fits(&Variant::load(&format!("{folder}/sample.toml"))?)?;
    let chess = Variant::load("chess")?;
    assert!(network.fits(&chess).is_err() && Evaluation::default().fits(&chess).is_ok());
    Ok(())
}

#[test]
fn records_are_written_in_each_format_and_streamed_back() -> Fallible {
    use Format::*;
    let game = game("shogi", "7g7f 3c3d")?;
    let mut record = Record::new(&game);
    record.set_header("White", "Amano");
    for format in [Kif, Kifu, Ki2, Ki2u, Bod, Csa, Jkf, Psn, Pgn, Usi, Uci] {
        assert_eq!(Format::from_name(format.name()), Some(format));
        let export: Export = record.write(format)?;
        let read = Record::read(export.bytes())?;
        let whole = read.header("White") == Some("Amano") && read.game().moves() == game.moves();
        assert_eq!(whole, export.losses().is_empty(), "{format:?}");
    }

    let file = ["1. e4 1-0\n\n", "1. e5 *\n\n"].join(Pgn.separator());
    let mut records: Records = Record::read_all(file.as_bytes(), Some(&Variant::load("chess")?));
    assert_eq!(records.next().ok_or("no game")??.result(), "1-0");
    assert!(records.warnings().is_empty());
    let error: RecordError = records.next().ok_or("no second game")?.unwrap_err();
    assert!(error.line() == Some(3) && error.message().contains("e5"));
    Ok(())
}

/// These are checked as it compiles.
const _: () = {
    const fn value<T: Clone + std::fmt::Debug + Send + Sync>() {}
    const fn error<T: Error + Send + Sync + 'static>() {}
    const fn movable<T: Send>() {}
    value::<(
        Variant,
        Position,
        Move,
        Game,
        Outcome,
        Record,
        Export,
        Analysis,
        Limits,
        Evaluation,
    )>();
    error::<DefinitionError>();
    error::<PositionError>();
    error::<MoveError>();
    error::<IllegalMove>();
    error::<RecordError>();
    error::<NetworkError>();
    movable::<Engine>();
};
