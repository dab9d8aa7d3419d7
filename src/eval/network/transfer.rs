//! New networks: blank, grown from a smaller one, or carried over from another game.

use super::likeness::{Counterparts, PLAYABLE, TRAINABLE, likeness};
use super::{Architecture, BLOCK, Block, Feature, HIDDEN_ONE, Inputs, Network};
use crate::definition::{Piece, Side};
use crate::eval::Weights;
use crate::variant::Variant;
use crate::variant::keys::mix;

/// A new sum begins at this share of its range, and its weights differ by at most so much, to tell it from the others.
const FIRST_BIAS: i16 = (HIDDEN_ONE * 3 / 10) as i16;
const FIRST_WEIGHT: u64 = 3;
/// What a network knows of another game counts as at most so many plies of this one.
const BORROWED_EXPERIENCE: u64 = 300_000;
/// The same for a nearly equal game, where the long steps of a young network would undo more than they teach.
const NEAR_EXPERIENCE: u64 = 4_000_000;

impl Network {
    /// A network that corrects nothing yet.
    pub fn blank(variant: &Variant, architecture: Architecture, seed: u64) -> Network {
        let (inputs, blocks) = (
            Inputs::of(variant, architecture.attacks).count(),
            architecture.blocks(),
        );
        let random = |block: usize| {
            Block(std::array::from_fn(|unit| {
                let number = mix(seed, (block * BLOCK + unit) as u64);
                (number % (2 * FIRST_WEIGHT + 1)) as i16 - FIRST_WEIGHT as i16
            }))
        };
        let bias = std::iter::repeat_n(Block([FIRST_BIAS; BLOCK]), blocks);
        Network {
            variant: variant.id().to_owned(),
            rules: variant.network_hash(),
            definition: Some(variant.toml().to_owned()),
            experience: 0,
            derived: Weights::of(variant).clone(),
            hidden: (0..inputs * blocks).map(random).chain(bias).collect(),
            output: vec![Block([0; BLOCK]); 2 * architecture.buckets() * blocks],
            architecture,
        }
    }

    /// The same scores from a shape that has all its inputs and sums, and its buckets if it has several.
    pub fn grown(&self, variant: &Variant, architecture: Architecture, seed: u64) -> Network {
        self.copied(
            variant,
            Network::blank(variant, architecture, seed),
            variant,
            |_, feature| feature,
        )
    }

    /// The game that it learnt, if its file or the bundled variants tell.
    pub fn learnt(&self) -> Option<Variant> {
        let variant = match &self.definition {
            Some(text) => Variant::from_toml(text).ok()?,
            None => Variant::load(Variant::bundled().find(|&name| name == self.variant)?).ok()?,
        };
        self.fits(&variant).is_ok().then_some(variant)
    }

    /// A start for another game: each piece and square takes the weights of its like in the `learnt` game.
    /// `None` if the games are too unlike.
    pub fn adapted(&self, learnt: &Variant, variant: &Variant) -> Option<Network> {
        let (game, model) = (variant.definition(), learnt.definition());
        let mirrors = |variant| Inputs::of(variant, false).mirrors;
        // Weights for a king that is always on the left say nothing of one on the right.
        if mirrors(learnt) && !mirrors(variant) {
            return None;
        }
        let credited = match likeness(game, model, TRAINABLE)? {
            PLAYABLE.. => NEAR_EXPERIENCE,
            _ => BORROWED_EXPERIENCE,
        };
        let counterparts = Counterparts::new(game, model);
        let like = |side: Side, mut feature: Feature| {
            if let Feature::Placed { square, .. } = &mut feature {
                *square = counterparts.square(*square);
            }
            if let Feature::Placed { piece, .. }
            | Feature::Bearing { piece, .. }
            | Feature::Held { piece, .. }
            | Feature::Contested { piece, .. } = &mut feature
            {
                let turned = |piece: Piece| Piece(piece.0 ^ side.index() as u8);
                *piece = turned(counterparts.piece(turned(*piece)));
            }
            feature
        };
        let count = |variant: &Variant| variant.definition().start.cells.iter().flatten().count();
        let mut architecture = self.architecture.clone();
        for pieces in &mut architecture.thresholds {
            *pieces = (usize::from(*pieces) * count(variant) / count(learnt).max(1)) as u16;
        }
        Some(Network {
            experience: self.experience.min(credited),
            ..self.copied(
                learnt,
                Network::blank(variant, architecture, 0),
                variant,
                like,
            )
        })
    }

    /// Gives the first sums of `blank`, a network for `variant`, the weights of each feature's `like`.
    fn copied(
        &self,
        learnt: &Variant,
        mut blank: Network,
        variant: &Variant,
        like: impl Fn(Side, Feature) -> Feature,
    ) -> Network {
        let (old, new) = (self.architecture.blocks(), blank.architecture.blocks());
        let known = Inputs::of(learnt, self.architecture.attacks);
        let features = Inputs::of(variant, blank.architecture.attacks).features();
        let sources = features
            .iter()
            .map(|&(side, feature)| known.index(side, like(side, feature)));
        for (row, source) in blank
            .hidden
            .chunks_mut(new)
            .zip(sources.chain([Some(known.count())]))
        {
            match source {
                Some(input) => row[..old].copy_from_slice(&self.hidden[input * old..][..old]),
                None => row[..old].fill(Block([0; BLOCK])),
            }
        }
        for (row, source) in blank
            .output
            .chunks_mut(new)
            .zip(self.output.chunks(old).cycle())
        {
            row[..old].copy_from_slice(source);
        }
        Network {
            experience: self.experience,
            derived: self.derived.clone(),
            ..blank
        }
    }
}
