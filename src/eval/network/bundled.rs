//! The networks that are compiled in. Each is found by its rules, not by a name.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use super::Network;
use super::file::rules_of;
use super::likeness::{PLAYABLE, TRAINABLE, likeness};
use crate::definition::{self, Definition, NETWORKS};
use crate::variant::Variant;

/// So many games' stand-ins are remembered, since every engine of a match asks for them.
const REMEMBERED: usize = 16;

/// A bundled network, adapted to another game than its own.
#[derive(Clone)]
pub(crate) struct Borrowed {
    pub network: Arc<Network>,
    /// The game that it learnt.
    pub lender: &'static str,
}

fn read(index: usize) -> Option<Arc<Network>> {
    static READ: [OnceLock<Option<Arc<Network>>>; NETWORKS.len()] =
        [const { OnceLock::new() }; NETWORKS.len()];
    READ[index]
        .get_or_init(|| Network::from_bytes(NETWORKS[index].1).ok().map(Arc::new))
        .clone()
}

/// The network of the most similar bundled game that has at least this [likeness].
fn borrow(variant: &Variant, least: f32) -> Option<Borrowed> {
    static GAMES: LazyLock<Vec<(usize, Definition)>> = LazyLock::new(|| {
        let game =
            |index: usize| Some((index, definition::load(NETWORKS[index].0).ok()?.definition));
        (0..NETWORKS.len()).filter_map(game).collect()
    });
    let mut rated: Vec<_> = (GAMES.iter())
        .filter_map(|(index, game)| Some((*index, likeness(variant.definition(), game, least)?)))
        .collect();
    rated.sort_by(|one, other| other.1.total_cmp(&one.1));
    rated.into_iter().find_map(|(index, _)| {
        let network = read(index)?;
        Some(Borrowed {
            network: Arc::new(network.adapted(&network.learnt()?, variant)?),
            lender: NETWORKS[index].0,
        })
    })
}

impl Network {
    pub fn bundled(variant: &Variant) -> Option<Arc<Network>> {
        let rules = Some(variant.network_hash());
        let fits = |(_, bytes): &(&str, &[u8])| rules_of(bytes) == rules;
        read(NETWORKS.iter().position(fits)?).filter(|network| network.fits(variant).is_ok())
    }

    /// What a game without a network of its own begins its training with.
    pub fn borrowed(variant: &Variant) -> Option<Borrowed> {
        borrow(variant, TRAINABLE)
    }

    /// What such a game plays with until then.
    pub fn stand_in(variant: &Variant) -> Option<Borrowed> {
        static KNOWN: Mutex<VecDeque<(String, Option<Borrowed>)>> = Mutex::new(VecDeque::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, found)) = known.iter().find(|(rules, _)| rules == variant.toml()) {
            return found.clone();
        }
        let found = borrow(variant, PLAYABLE);
        known.truncate(REMEMBERED - 1);
        known.push_front((variant.toml().to_owned(), found.clone()));
        found
    }
}
