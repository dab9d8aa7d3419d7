use super::accumulator::scaled;
use super::{Accumulator, Architecture, BLOCK, HIDDEN_ONE, Inputs, Network};
use crate::definition::Side;
use crate::eval::attack_map::AttackMap;
use crate::eval::{Derived, Memory, Weights};
use crate::position::tests::{bundled_variants, game, invented_variants, playout};
use crate::position::{Board, Position, Scope, with_board};
use crate::variant::{Bitboard, Cpu, Variant};

/// With attack inputs, and two buckets that random games both reach.
pub(crate) fn random_network(variant: &Variant) -> Network {
    let pieces = variant.definition().start.cells.iter().flatten().count();
    let architecture = Architecture {
        attacks: true,
        thresholds: vec![pieces.saturating_sub(1) as u16],
        ..Architecture::PLAIN
    };
    randomised(Network::blank(variant, architecture, 0))
}

fn randomised(mut network: Network) -> Network {
    let mut random = fastrand::Rng::with_seed(2);
    for (blocks, limit) in [(&mut network.hidden, 30), (&mut network.output, 127)] {
        let weights = blocks.iter_mut().flat_map(|block| &mut block.0);
        weights.for_each(|weight| *weight = random.i16(-limit..=limit));
    }
    network
}

/// The plain twin: every sum from nothing, one weight at a time.
fn recomputed<B: Bitboard>(
    network: &Network,
    inputs: &Inputs,
    board: &Board<B>,
    attacks: &AttackMap,
) -> i32 {
    let (shape, mut total) = (&network.architecture, 0);
    let weight = |blocks: &[super::Block], row: usize, unit: usize| {
        i32::from(blocks[row * shape.blocks() + unit / BLOCK].0[unit % BLOCK])
    };
    let bucket = shape.bucket(board.occupied().count());
    for (view, side) in [board.turn(), !board.turn()].into_iter().enumerate() {
        let mut active = Vec::new();
        inputs.list(board, attacks, side, &mut active);
        for unit in 0..shape.width {
            let rows = active.iter();
            let sum: i32 = rows
                .map(|&input| weight(&network.hidden, input as usize, unit))
                .sum();
            total +=
                sum.clamp(0, HIDDEN_ONE).pow(2) * weight(&network.output, 2 * bucket + view, unit);
        }
    }
    scaled(total)
}

/// The derived score, the network's own output, and what the search is given.
fn scores(network: &Network, position: &Position) -> [i32; 3] {
    with_board!(position, |tables, board| {
        let derived = Derived::new(tables, position.variant().geometry(), &network.derived);
        let (score, attacks) = derived.evaluate(tables, board, &mut Memory::default());
        let inputs = Inputs::new(tables, network.architecture.attacks);
        let mut accumulator = Accumulator::new(network, &inputs);
        [
            score,
            recomputed(network, &inputs, board, &attacks),
            accumulator.evaluate(tables, &derived, board, &mut Memory::default()),
        ]
    })
}

#[test]
fn incremental_equals_recomputed() {
    let variants = bundled_variants().chain(invented_variants().take(20));
    for (number, variant) in variants.enumerate() {
        let architecture = Architecture {
            attacks: number % 3 > 0,
            width: [64, 128, 64, 256, 64, 512, 64][number % 7],
            ..random_network(&variant).architecture
        };
        let network = randomised(Network::blank(&variant, architecture, 0));
        with_board!(Position::start(&variant), |tables, start| {
            let inputs = Inputs::new(tables, network.architecture.attacks);
            let derived = Derived::new(tables, variant.geometry(), Weights::of(&variant));
            let (mut running, mut line) = (Accumulator::new(&network, &inputs), vec![*start]);
            let (mut random, mut memory) = (fastrand::Rng::with_seed(3), Memory::default());
            let mut portable = Accumulator::new(&network, &inputs);
            for _ in 0..100 {
                // Like a search, it goes back as well as on.
                let board =
                    line[line.len() - 1 - random.usize(..4).saturating_sub(2).min(line.len() - 1)];
                let attacks = derived.evaluate(tables, &board, &mut memory).1;
                assert_eq!(
                    [
                        running.correction(tables.cpu, &board, &attacks),
                        portable.correction(Cpu::plain(), &board, &attacks)
                    ],
                    [recomputed(&network, &inputs, &board, &attacks); 2],
                    "{variant:?}"
                );
                let mut moves = Vec::new();
                board.list(tables, &board.check_info(tables), &Scope::ALL, &mut moves);
                let captures: Vec<_> = moves
                    .iter()
                    .copied()
                    .filter(|&mv| board.victim(tables, mv).is_some())
                    .collect();
                line.extend(
                    random
                        .choice(captures)
                        .or(random.choice(moves))
                        .map(|mv| board.after(tables, mv)),
                );
            }
        });
    }
}

#[test]
fn a_network_adds_its_share_of_the_derived_evaluation() {
    let variant = Variant::load("shogi").unwrap();
    let mut network = random_network(&variant);
    for position in playout(&variant, 1, 60).step_by(7) {
        for (share, quarters) in [(16, 4), (4, 1), (0, 0)] {
            network.architecture.derived_share = share;
            let [derived, own, total] = scores(&network, &position);
            assert_eq!(total, own + derived * quarters / 4);
        }
    }
}

#[test]
fn each_input_has_the_number_of_its_feature() {
    for name in ["hostage", "extends = 'minishogi'\nfirst.endings.checks = 3"] {
        let inputs = Inputs::of(game(name, "", "").position().variant(), true);
        let features = inputs.features().into_iter();
        let numbers = features.map(|(side, feature)| inputs.index(side, feature));
        assert!(numbers.eq((0..inputs.count()).map(Some)));
    }
}

#[test]
fn a_grown_network_keeps_its_scores() {
    let variant = Variant::load("minishogi").unwrap();
    let small = randomised(Network::blank(&variant, Architecture::PLAIN, 0));
    let architecture = Architecture {
        width: 256,
        ..random_network(&variant).architecture
    };
    let large = small.grown(&variant, architecture, 1);
    large.fits(&variant).unwrap();
    for position in playout(&variant, 1, 30) {
        assert_eq!(scores(&large, &position), scores(&small, &position));
    }
}

#[test]
fn a_changed_game_borrows_the_network_of_its_like() {
    let variant = |text: &str| game(text, "", "").position().variant().clone();
    // With the game whose network starts its training, and whether that plays it untrained.
    for (text, model, plays) in [
        (
            "extends = 'shogi'\npieces.pawn.drop.per_file = 2",
            Some("shogi"),
            true,
        ),
        (
            "extends = 'minishogi'\npromotion.zone = 2",
            Some("minishogi"),
            true,
        ),
        ("checkshogi", Some("shogi"), false),
        ("shouse", Some("crazyhouse"), false),
        (
            "extends = 'crazyhouse'\nturn.must = 'capture'",
            Some("crazyhouse"),
            false,
        ),
        (
            "extends = 'crazyhouse'\nendings.checkmate = 'win'",
            None,
            false,
        ),
        ("dobutsu", None, false),
    ] {
        let variant = variant(text);
        let borrowed = Network::borrowed(&variant);
        assert_eq!(borrowed.as_ref().map(|found| found.lender), model, "{text}");
        let network = borrowed.map(|found| found.network);
        network
            .iter()
            .for_each(|network| network.fits(&variant).unwrap());
        // The second answer is a remembered one.
        for _ in 0..2 {
            let playing = crate::Evaluation::default().network(&variant);
            assert_eq!(playing, network.clone().filter(|_| plays), "{text}");
        }
    }
    // A new piece renumbers the inputs, and yet positions without it are judged as they were.
    let old = variant("crazyhouse");
    let new = variant("extends = 'crazyhouse'\npieces.hawk = { letter = 'H', betza = 'BN' }");
    let network = random_network(&old);
    let adapted = network.adapted(&old, &new).unwrap();
    for position in playout(&old, 1, 30) {
        let twin = Position::parse(&new, &position.fen()).unwrap();
        assert_eq!(scores(&adapted, &twin)[1], scores(&network, &position)[1]);
    }
}

#[test]
fn experience_counts_for_more_in_a_nearly_equal_game() {
    let variant = |name| Variant::load(name).unwrap();
    let credited = |experience, name| {
        let learnt = variant("crazyhouse");
        let network = Network {
            experience,
            ..random_network(&learnt)
        };
        network.adapted(&learnt, &variant(name)).unwrap().experience
    };
    assert!(credited(1 << 30, "chessgi") > 10 * credited(1 << 30, "capahouse"));
    assert_eq!(credited(1_000, "chessgi"), 1_000);
}

#[test]
fn mirror_images_look_alike_only_where_the_rules_are_symmetric() {
    for (name, positions, alike) in [
        (
            "minishogi",
            ["4k/5/1S3/5/K4 b P 1", "k4/5/3S1/5/4K b P 1"],
            true,
        ),
        (
            "extends = 'minishogi'\nendings.goal = { pieces = ['king'], zone = ['c3', 'a3'] }",
            ["4k/5/1S3/5/K4 b P 1", "k4/5/3S1/5/4K b P 1"],
            false,
        ),
        (
            "torishogi",
            ["6k/7/7/1L5/7/7/K6 b - 1", "k6/7/7/5L1/7/7/6K b - 1"],
            false,
        ),
    ] {
        let [one, other] = positions.map(|text| {
            let position = game(name, text, "").position().clone();
            let mut active = Vec::new();
            with_board!(position, |tables, board| {
                let derived = Derived::new(
                    tables,
                    position.variant().geometry(),
                    Weights::of(position.variant()),
                );
                let attacks = derived.attacks(tables, board, &mut Memory::default());
                Inputs::new(tables, true).list(board, &attacks, Side::First, &mut active);
            });
            active.sort();
            active
        });
        assert_eq!(one == other, alike, "{name}");
    }
}

#[test]
fn sides_that_win_in_other_ways_have_inputs_of_their_own() {
    let count = |variant| Inputs::of(game(variant, "", "").position().variant(), true).count();
    assert_eq!(
        count("extends = 'minishogi'\nfirst.endings.checks = 3"),
        2 * count("minishogi")
    );
}

#[test]
fn a_file_comes_back_whole_or_is_refused_with_the_reason() {
    let network = random_network(&Variant::load("dobutsu").unwrap());
    let bytes = network.to_bytes();
    assert_eq!(Network::from_bytes(&bytes).unwrap(), network);
    let refusal = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err().to_string();
    assert!(refusal(&bytes[..bytes.len() - 128]).contains("cut short"));
    assert!(refusal(&bytes[..14]).contains("cut short"));
    assert!(refusal(b"format = 1").contains("not a Komadai network"));
    assert!(refusal(&[&bytes[..12], &[3], &bytes[13..]].concat()).contains("format 3"));
    let mut odd = network;
    odd.architecture.width = 96;
    assert!(refusal(&odd.to_bytes()).contains("its width is 96"));
}

#[test]
fn names_and_handicaps_keep_a_network_and_rules_do_not() {
    let network = random_network(&Variant::load("minishogi").unwrap());
    let fits = |change: &str| {
        network
            .fits(
                game(&format!("extends = \"minishogi\"\n{change}"), "", "")
                    .position()
                    .variant(),
            )
            .is_ok()
    };
    assert!(
        fits("pieces.gold.letter = \"X\"\nboard.start = \"rbsxk/4p/5/P4/KXSBR\"")
            && fits("board.start = \"2sgk/4p/5/P4/KGSBR\"")
    );
    assert!(!fits("promotion.zone = 2") && !fits("pieces.pawn.drop.per_file = 2"));
    assert!(!fits("pieces.gold.value = 900"));
}

#[test]
fn each_bundled_network_serves_its_own_rules_and_no_others() {
    let served: Vec<_> = bundled_variants()
        .filter_map(|variant| Some((Network::bundled(&variant)?.variant.clone(), variant)))
        .collect();
    assert_eq!(served.len(), crate::definition::NETWORKS.len());
    for (trained, variant) in served {
        assert_eq!(trained, variant.id());
        let has_network = |change: &str| {
            let text = format!("format = 1\nname = \"Mine\"\nextends = \"{trained}\"\n{change}");
            Network::bundled(&Variant::from_toml(&text).unwrap()).is_some()
        };
        let rules = variant.definition();
        let royal = rules.pieces().find(|&piece| rules.rules(piece).royal);
        let king = &rules.kinds[royal.unwrap().kind().index()].name;
        assert!(
            has_network("") && !has_network(&format!("pieces.{king}.betza = 'WFA'")),
            "{trained}"
        );
    }
}

/// The scores of a sample file. Later releases must read the same meaning into it as the one that wrote it.
fn stored_scores(bytes: &[u8]) -> [[i32; 3]; 3] {
    let variant =
        Variant::from_toml(include_str!("../../../tests/data/format-1/sample.toml")).unwrap();
    let network = Network::from_bytes(bytes).unwrap();
    network.fits(&variant).unwrap();
    [
        "2k1h/1p1p1/5/1P1P1/H1K1R w Cc 1",
        "r1kc+R/3p1/1p3/1PHP1/H1K2 b C 5",
        "k4/2p2/5/3P1/4K b RHPcp 1",
    ]
    .map(|sfen| scores(&network, &Position::parse(&variant, sfen).unwrap()))
}

#[test]
fn a_network_of_format_1_keeps_its_scores() {
    let bytes = include_bytes!("../../../tests/data/format-1/sample.net");
    assert!(Network::from_bytes(bytes).unwrap().to_bytes() == bytes);
    assert_eq!(
        stored_scores(bytes),
        [[-613, -12, -625], [1069, 65, 1134], [594, -48, 546]]
    );
}

#[test]
fn a_network_of_format_2_keeps_its_scores() {
    let bytes = include_bytes!("../../../tests/data/format-2/run/latest.net");
    assert_eq!(
        stored_scores(bytes).map(|[.., total]| total),
        [-550, 1274, 698]
    );
}
