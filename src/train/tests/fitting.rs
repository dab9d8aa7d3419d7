//! Gradients, samples and the optimiser.

use super::{dataset, self_play};
use crate::eval::{
    Accumulator, Architecture, BLOCK, Derived, Inputs, Memory, Network, Weights, random_network,
};
use crate::position::with_board;
use crate::train::adam::Adam;
use crate::train::fit::Trainer;
use crate::train::float::{Activations, Floats, Gradient, LIMIT, Layers};
use crate::train::game_file::Packed;
use crate::train::samples::{BUFFER, PARTS, Stream};
use crate::train::tune::Tuner;
use crate::variant::Variant;

#[test]
fn gradients_match_finite_differences() {
    let variant = Variant::load("minishogi").unwrap();
    let ((_folder, dataset), network) = (dataset(&variant, 4), random_network(&variant));
    let (inputs, parts) = (Inputs::of(&variant, true), Vec::from_iter(0..4 * PARTS));
    let mut stream = Stream::new(&dataset, &network, &inputs, &parts, BUFFER, 0.8);
    let (mut layers, activations) = (Layers::of(&network), &mut Activations::default());
    let mut steep = 0;
    for mut sample in stream.draw(20).unwrap() {
        // Level by the evaluation and yet won, so that the slopes are far from zero.
        (sample.base, sample.target) = (-layers.forward(&sample, activations) * sample.unit, 1.0);
        let mut gradient = Gradient::new(layers.rows(), 1);
        layers.backward(&sample, activations, &mut gradient);
        let active = sample.active.concat().into_iter().map(|row| row as usize);
        for row in active.chain(layers.output..layers.rows()) {
            let unit = row % BLOCK;
            let weight = layers.weights[row].0[unit];
            // Half a step of the weights' grid, so that only a sum that stands at the clip crosses it.
            let [up, down, level] = [0.002, -0.002, 0.0].map(|change| {
                layers.weights[row].0[unit] = weight + change;
                (layers.predict(&sample, activations) - 1.0).powi(2)
            });
            let (measured, computed) = ((up - down) / 0.004, gradient.slopes[row].0[unit]);
            let kink = (up + down - 2.0 * level).abs() / 0.004;
            assert!(
                (measured - computed).abs() < 1e-4 + 0.01 * computed.abs() + kink,
                "{measured} against {computed}"
            );
            steep += usize::from(computed.abs() > 1e-2 && kink < 1e-3);
        }
    }
    assert!(steep > 50);
}

#[test]
fn the_trainer_scores_a_position_as_the_engine_does() {
    let variant = Variant::load("minishogi").unwrap();
    let ((_folder, dataset), network) = (dataset(&variant, 1), random_network(&variant));
    let (inputs, layers) = (Inputs::of(&variant, true), Layers::of(&network));
    let mut stored = Network::blank(&variant, network.architecture.clone(), 1);
    layers.store(&mut stored);
    assert!(stored == network);

    let mut stream = Stream::new(&dataset, &network, &inputs, &[0, 1, 2], BUFFER, 0.8);
    let (samples, game) = (stream.draw(usize::MAX).unwrap(), dataset.game(0).unwrap());
    assert!(samples.len() > 3);
    let mut wholes = Vec::new();
    with_board!(game.start, |tables, _start| {
        let derived = Derived::new(tables, variant.geometry(), &network.derived);
        let mut accumulator = Accumulator::new(&network, &inputs);
        game.for_each_sample(tables, 1.0, 0.0, &|_| true, &mut |board, _| {
            wholes.push(accumulator.evaluate(tables, &derived, board, &mut Memory::default()));
        });
    });
    for sample in samples {
        let float =
            sample.base / sample.unit + layers.forward(&sample, &mut Activations::default());
        assert!(
            wholes
                .iter()
                .any(|&whole| (whole as f32 - float).abs() < 1.5)
        );
    }
}

#[test]
fn a_repeated_position_is_drawn_once() {
    let variant = Variant::load("minishogi").unwrap();
    let ((_folder, mut dataset), network) = (dataset(&variant, 1), random_network(&variant));
    dataset
        .add(&Packed::new(&dataset.game(0).unwrap()).unwrap())
        .unwrap();
    let inputs = Inputs::of(&variant, true);
    let [once, twice] = [1, 2].map(|games| {
        let parts = Vec::from_iter(0..games * PARTS);
        let mut stream = Stream::new(&dataset, &network, &inputs, &parts, BUFFER, 0.8);
        stream.draw(usize::MAX).unwrap().len()
    });
    assert!(once > 0 && once == twice);
}

#[test]
fn fitting_lowers_the_loss_on_games_that_it_has_not_seen() {
    let variant = Variant::load("dobutsu").unwrap();
    let (_folder, dataset) = dataset(&variant, 1_500);
    // Enough experience for batches that two threads share.
    for (experience, threads) in [(0, 1), (1_000_000, 2)] {
        let blank = Network::blank(&variant, Architecture::PLAIN, 0);
        let mut trainer = Trainer::new(
            &variant,
            Network {
                experience,
                ..blank
            },
        );
        let [before, _] = trainer.losses(&dataset, 1_200..1_500).unwrap();
        for _ in 0..8 {
            trainer.learn(&dataset, 0..1_200, 0, threads).unwrap();
        }
        let [tuned, corrected] = trainer.losses(&dataset, 1_200..1_500).unwrap();
        assert!(corrected < tuned, "{corrected} against {tuned}");
        // Only a new network refits the derived weights.
        assert!(if experience == 0 {
            tuned < before
        } else {
            tuned == before
        });
        trainer.network.fits(&variant).unwrap();
    }
}

#[test]
fn held_out_games_are_never_tuned_on() {
    let games = self_play(&Variant::load("minishogi").unwrap(), 20);
    let [some, all] = [&games[..18], &games].map(|games| {
        let mut tuner = Tuner::default();
        tuner.add(games);
        tuner.held_out_loss(Weights::of(games[0].start.variant()))
    });
    assert!(some == 0.0 && all > 0.0);
}

#[test]
fn tuning_leaves_the_terms_that_steer_a_mate() {
    let rook_ending = "format = 1\nextends = 'chess'\nboard.start = '4k3/p7/8/8/8/8/8/R3K2R'";
    let variant = Variant::from_toml(rook_ending).unwrap();
    let (mut tuner, start) = (Tuner::default(), Weights::of(&variant));
    tuner.add(&self_play(&variant, 4));
    let [before, after] = [start, &tuner.fit(start)].map(Weights::to_string);
    let changed = |term| {
        let mut rows = before.lines().zip(after.lines());
        rows.any(|(old, new)| old.starts_with(term) && old != new)
    };
    assert!(changed("material") && !changed("hunt") && !changed("corner"));
}

/// Three inputs after one step in which two threads saw the first. It shares a factor with the second.
fn stepped(weight: f32, slopes: [f32; 2], decay: f32) -> [f32; 3] {
    let mut layers = Layers {
        weights: vec![Floats([weight; BLOCK]); 3],
        blocks: 1,
        output: 3,
    };
    let mut gradients = slopes.map(|slope| {
        let mut gradient = Gradient::new(3, 1);
        (gradient.slopes[0], gradient.touched[0]) = (Floats([slope; BLOCK]), true);
        gradient
    });
    let mut adam = Adam::new(&layers, (vec![vec![0], vec![0], vec![]], 1));
    adam.step(&layers, &mut gradients, 0.1);
    adam.fold(&mut layers, decay);
    assert!(
        gradients
            .iter()
            .all(|gradient| gradient.slopes[0] == Floats::ZERO)
    );
    [0, 1, 2].map(|row| layers.weights[row].0[0])
}

#[test]
fn adam_goes_downhill_shares_factors_and_keeps_weights_storable() {
    // A first step has the length of the rate, whatever the size of the summed slope; a factor's has twice that.
    for (weight, slopes, decay, right) in [
        (1.0, [300.0, -100.0], 0.0, [0.7, 0.8, 1.0]),
        (1.0, [100.0, -900.0], 0.0, [1.3, 1.2, 1.0]),
        (1.0, [0.0; 2], 0.2, [0.8; 3]),
        (LIMIT, [-900.0; 2], 0.0, [LIMIT + 0.2, LIMIT + 0.2, LIMIT]),
    ] {
        let found = stepped(weight, slopes, decay);
        let near = |row: usize| (found[row] - right[row]).abs() < 0.003;
        assert!((0..3).all(near), "{found:?}");
    }
}

#[test]
fn a_long_run_grows_a_wide_network_that_stands_alone() {
    let variant = Variant::load("dobutsu").unwrap();
    let (_folder, dataset) = dataset(&variant, 10);
    let blank = Network::blank(&variant, Architecture::PLAIN, 0);
    let mut trainer = Trainer::new(
        &variant,
        Network {
            experience: 1 << 30,
            ..blank
        },
    );
    trainer.learn(&dataset, 0..10, 0, 1).unwrap();
    let network = Network::from_bytes(&trainer.network.to_bytes()).unwrap();
    network.fits(&variant).unwrap();
    let shape = network.architecture;
    assert_eq!(
        (shape.width, shape.buckets(), shape.derived_share),
        (512, 4, 0)
    );
}
