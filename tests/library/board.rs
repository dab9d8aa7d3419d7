//! Squares, pieces, moves and definitions.

use std::collections::BTreeMap;

use komadai::{Game, MoveDetails, Position, PositionBuilder, Side, Variant, VariantBuilder};

use crate::game;

fn details(game: &Game, text: &str) -> MoveDetails {
    game.position()
        .details(game.parse_move(text).unwrap())
        .unwrap()
}

#[test]
fn a_board_can_be_drawn_and_animated_from_the_details_of_its_moves() {
    let mut random = fastrand::Rng::with_seed(3);
    for name in Variant::bundled() {
        let mut position = Position::start(&Variant::load(name).unwrap());
        let mut drawn: BTreeMap<_, _> = position.pieces().collect();
        for _ in 0..150 {
            let Some(mv) = random.choice(position.legal_moves()) else {
                break;
            };
            let details = position.details(mv).unwrap();
            if !details.passes {
                let partner = details
                    .partner
                    .map(|(from, to)| (to, drawn.remove(&from).unwrap()));
                let moved = mv.from().map(|from| drawn.remove(&from).unwrap());
                let promoted = moved
                    .filter(|&moved| moved != mv.piece())
                    .map(|_| mv.piece().kind());
                assert_eq!(details.promotion, promoted);
                for (square, piece) in details.captures {
                    assert_eq!(drawn.remove(&square), Some(piece), "{name}: {position}");
                }
                drawn.extend(
                    [(mv.to(), mv.piece())]
                        .into_iter()
                        .chain(partner)
                        .chain(details.gated),
                );
            }
            position.play(mv).unwrap();
            assert_eq!(drawn, position.pieces().collect(), "{name}: {position}");
            assert_eq!(
                details.checks,
                !position.checkers().is_empty(),
                "{name}: {position}"
            );
            let rebuilt = PositionBuilder::from(&position).build();
            assert_eq!(rebuilt.map(|rebuilt| rebuilt.fen()), Ok(position.fen()));
        }
    }
}

#[test]
fn special_moves_name_their_squares() {
    let chess = game("chess", "4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 2", "");
    let name = |square| chess.start().variant().square_name(square);
    assert_eq!(name(details(&chess, "exd6").captures[0].0), "d5");
    let castling = details(&chess, "O-O");
    assert!(castling.castles);
    assert_eq!(
        castling
            .partner
            .map(|(from, to)| name(from) + &name(to))
            .unwrap(),
        "h1f1"
    );

    let hostage = game("hostage", "", "e4 d5 exd5 Qxd5");
    let pawn = hostage.start().variant().kind("pawn").unwrap();
    assert_eq!(
        Vec::from_iter(hostage.position().prison(Side::First)),
        [(pawn, 1)]
    );
    let exchange = hostage
        .position()
        .legal_moves()
        .into_iter()
        .find(|mv| mv.is_drop());
    assert_eq!(exchange.unwrap().released(), Some(pawn));
}

#[test]
fn an_exchange_comes_to_the_values_that_change_hands() {
    let game = game("chess", "4k3/8/2p5/3n4/8/8/3R4/3RK3 w - - 0 1", "");
    let chess = game.start().variant();
    let value = |name| chess.value(chess.kind(name).unwrap().of(Side::First));
    let see = |text| game.position().see(game.parse_move(text).unwrap());
    assert_eq!(
        see("Rxd5"),
        Some(value("knight") - value("rook") + value("pawn"))
    );
    assert_eq!(see("Rd3"), Some(0));
    let lions = crate::game("chushogi", "", "");
    assert_eq!(
        lions.position().see(lions.position().legal_moves()[0]),
        None
    );
}

#[test]
fn another_games_squares_pieces_and_moves_cause_no_panic() {
    let [large, small] = ["daishogi", "dobutsu"].map(|name| Variant::load(name).unwrap());
    let (square, kind) = (
        large.squares().last().unwrap(),
        large.kinds().last().unwrap(),
    );
    let (position, piece) = (Position::start(&small), kind.of(Side::Second));
    assert_eq!(
        (
            position.piece_at(square),
            position.in_hand(Side::First, kind)
        ),
        (None, 0)
    );
    assert!(position.attackers(square, Side::First).is_empty());
    assert_eq!(
        (small.kind_name(kind), small.symbol(piece).as_str()),
        ("", "")
    );
    assert_eq!((small.value(piece), small.is_royal(piece)), (0, false));
    for mv in Position::start(&large).legal_moves() {
        assert_eq!((position.details(mv), position.see(mv)), (None, None));
    }
    let builder = || PositionBuilder::from(&position);
    assert!(builder().put(square, None).build().is_err());
    assert!(
        builder()
            .put(small.square(0, 1).unwrap(), piece)
            .build()
            .is_err()
    );
    assert!(builder().hand(Side::First, kind, 1).build().is_err());
}

#[test]
fn an_illegal_set_up_is_refused_with_the_reason() {
    let start = game("chess", "", "e4 f6 Qh5+").position().clone();
    let refusal = |builder: &mut PositionBuilder| builder.build().unwrap_err().to_string();
    assert!(refusal(PositionBuilder::from(&start).turn(Side::First)).contains("queen on h5"));
    let pawn = start.variant().kind("P").unwrap();
    assert!(
        refusal(PositionBuilder::from(&start).hand(Side::First, pawn, 1)).contains("has no drops")
    );
}

#[test]
fn a_definition_in_code_names_its_faults() {
    let shogi = Variant::load("shogi").unwrap();
    let refusal = |builder: &mut VariantBuilder| builder.build().unwrap_err().to_string();
    let draft = || VariantBuilder::extending("Draft", &shogi);
    assert!(refusal(draft().set("promotion.zome", 2)).contains("did you mean `zone`"));
    assert!(refusal(draft().set("promotion.zone", ())).contains("no form in TOML"));
    let variant = draft()
        .set("promotion.zone", 99)
        .set("promotion.zone", 2)
        .build()
        .unwrap();
    assert_eq!(variant.name(), "Draft");
    assert_eq!(
        Variant::from_toml(variant.toml()).unwrap().toml(),
        variant.toml()
    );
}

#[test]
fn a_game_is_imported_from_fairy_stockfish() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "[slow:chess]\ndoubleStep = false\n").unwrap();
    assert_eq!(
        Position::start(&Variant::import(&file, "slow").unwrap()).perft(1),
        12
    );
    assert!(Variant::import(&file, "fast").is_err());
}

#[test]
fn a_change_of_turn_keeps_the_move_number() {
    let turned = |variant, fen| {
        let mut builder = PositionBuilder::from(game(variant, fen, "").position());
        builder.turn(Side::Second).build().unwrap()
    };
    let shogi = turned("shogi", "4k4/9/4P4/9/9/9/9/9/9 b G 1");
    assert_eq!(shogi.sfen(), "4k4/9/4P4/9/9/9/9/9/9 w G 1");
    let chess = turned("chess", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 7");
    assert_eq!(chess.fen(), "4k3/8/8/8/8/8/4P3/4K3 b - - 0 7");
}

#[test]
fn an_edit_forgets_the_passes_that_ended_a_game() {
    let ended = game("janggi", "", "pass pass");
    assert!(ended.outcome().is_some());
    let corner = ended.start().variant().square(0, 0).unwrap();
    let edited = PositionBuilder::from(ended.position())
        .put(corner, None)
        .build();
    assert!(Game::new(edited.unwrap()).outcome().is_none());
}
