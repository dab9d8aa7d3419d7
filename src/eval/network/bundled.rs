//! The networks that are compiled in. Each is found by its rules, not by a name.

use std::sync::{Arc, OnceLock};

use super::Network;
use super::file::rules_of;
use crate::definition::NETWORKS;
use crate::variant::Variant;

impl Network {
    pub fn bundled(variant: &Variant) -> Option<Arc<Network>> {
        static READ: [OnceLock<Option<Arc<Network>>>; NETWORKS.len()] =
            [const { OnceLock::new() }; NETWORKS.len()];
        let rules = Some(variant.network_hash());
        let (bytes, read) = NETWORKS
            .iter()
            .zip(&READ)
            .find(|(bytes, _)| rules_of(bytes) == rules)?;
        read.get_or_init(|| Network::from_bytes(bytes).ok().map(Arc::new))
            .clone()
            .filter(|network| network.fits(variant).is_ok())
    }
}
