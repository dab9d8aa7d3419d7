use std::ops::ControlFlow;

use super::fit::{Samples, fit};
use super::float::{Active, Layers, Sample};
use super::lesson::Lesson;
use crate::arena::{self, Player, Run};
use crate::eval::{HIDDEN, Inputs, Network, Running, Weights};
use crate::position::with_board;
use crate::variant::Variant;

fn lessons(variant: &Variant, games: u64) -> Vec<Lesson> {
    let plan = Lesson::plan(variant, vec![Player::default()], 60, 1);
    let mut played = Vec::new();
    let mut keep = |news: arena::Progress| {
        played.push(news.played.clone());
        ControlFlow::Continue(())
    };
    arena::run(&plan, &Run::new(games), &mut keep).unwrap();
    played.sort_by_key(|played| played.game);
    played
        .iter()
        .filter_map(|played| Lesson::new(variant, played))
        .collect()
}

fn random_layers(variant: &Variant) -> Layers {
    let mut random = fastrand::Rng::with_seed(4);
    let inputs = Inputs::count_of(variant);
    let mut layers = Layers::new(inputs, &mut random);
    layers.0[inputs + 1..]
        .iter_mut()
        .flatten()
        .for_each(|weight| *weight = random.f32() - 0.5);
    layers
}

#[test]
fn gradients_match_finite_differences() {
    let variant = Variant::load("minishogi").unwrap();
    let (samples, layers) = (
        Samples::new(&variant, &lessons(&variant, 4), Weights::tuned()),
        random_layers(&variant),
    );
    let mut steep = 0;
    for sample in samples.fitted.iter().take(20) {
        // Level by the evaluation and yet won, so that the slopes are far from zero.
        let sample = &Sample {
            picture: sample.picture.clone(),
            base: 0.0,
            target: 1.0,
        };
        let (mut gradient, mut active) = (layers.zeroed(), Active::default());
        let active = active.of(&samples.inputs, &sample.picture);
        layers.backward(sample, active, samples.scale, &mut gradient);
        for row in active
            .0
            .concat()
            .into_iter()
            .chain(layers.0.len() - 2..layers.0.len())
        {
            let unit = row % HIDDEN;
            let loss = |change: f32| {
                let mut changed = layers.clone();
                changed.0[row][unit] += change;
                changed.loss(sample, active, samples.scale)
            };
            let (measured, computed) = ((loss(0.01) - loss(-0.01)) / 0.02, gradient.0[row][unit]);
            assert!(
                (measured - computed).abs() < 2e-5 + 0.01 * computed.abs(),
                "{measured} against {computed}"
            );
            steep += usize::from(computed.abs() > 1e-3);
        }
    }
    assert!(steep > 50);
}

#[test]
fn the_quantised_network_stays_close_to_the_float_one() {
    let variant = Variant::load("minishogi").unwrap();
    let (layers, derived) = (random_layers(&variant), Weights::tuned().clone());
    let (hidden, output) = layers.quantised();
    let network = Network {
        variant: String::new(),
        rules: 0,
        derived,
        hidden,
        output,
    };
    for lesson in lessons(&variant, 4) {
        let samples = Samples::new(&variant, std::slice::from_ref(&lesson), &network.derived);
        let mut floats = samples.fitted.iter().map(|sample| {
            layers
                .forward(
                    sample,
                    Active::default().of(&samples.inputs, &sample.picture),
                )
                .1
                - sample.base
        });
        with_board!(lesson.start, |tables, _start| {
            let inputs = Inputs::new(tables);
            let mut running = Running::new(&network, &inputs);
            lesson.teach(tables, samples.scale, 0.0, |board, _| {
                let (whole, float) = (
                    running.correction(tables.cpu, board),
                    floats.next().unwrap(),
                );
                assert!(
                    (whole as f32 - float).abs() < 8.0,
                    "{whole} against {float}"
                );
            });
        });
    }
}

#[test]
fn a_short_run_on_a_tiny_game_lowers_the_held_out_loss() {
    let variant = Variant::load("dobutsu").unwrap();
    let (network, fitted) = fit(&variant, &lessons(&variant, 1_500), None, 0, 2);
    let [before, tuned, corrected] = fitted.losses;
    assert!(corrected < tuned && tuned < before, "{fitted:?}");
    network.fits(&variant).unwrap();
}
