//! A network's file. `docs/training.md` gives the layout.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{HIDDEN, Inputs, Network, OUTPUT_LIMIT, Row};
use crate::eval::Weights;
use crate::variant::Variant;

const MAGIC: &[u8; 12] = b"KOMADAI-NET\n";
const FORMAT: u32 = 1;
/// More than the largest board with the most pieces needs.
const MAX_BYTES: u64 = 32 << 20;

/// Why a network cannot be read, or cannot play a variant.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct NetworkError(#[from] Fault);

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a Komadai network")]
    Foreign,
    #[error("it has format {0}, and this version reads only format {FORMAT}")]
    Newer(u32),
    #[error("it is cut short or damaged: its checksum does not match")]
    Damaged,
    #[error("it is damaged: its parts do not fit together")]
    Malformed,
    #[error(
        "it was trained on {trained}, and the rules or piece values of {wanted} differ from those that it learnt"
    )]
    OtherRules { trained: String, wanted: String },
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = u32::from_le_bytes(self.array()?);
        std::str::from_utf8(self.0.split_off(..length as usize)?).ok()
    }

    fn row(&mut self) -> Option<Row> {
        let bytes: [u8; 2 * HIDDEN] = self.array()?;
        Some(Row(std::array::from_fn(|index| {
            i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]])
        })))
    }

    fn network(mut self) -> Option<Network> {
        let rules = u64::from_le_bytes(self.array()?);
        let (variant, derived) = (self.text()?.to_owned(), Weights::parse(self.text()?));
        let output = [self.row()?, self.row()?];
        let hidden = std::iter::from_fn(|| self.row()).collect();
        let in_range = output
            .iter()
            .flat_map(|row| &row.0)
            .all(|weight| (-OUTPUT_LIMIT..=OUTPUT_LIMIT).contains(weight));
        (in_range && self.0.is_empty()).then_some(Network {
            variant,
            rules,
            derived,
            hidden,
            output,
        })
    }
}

/// The hash of the rules that a file says it learnt, whether or not the rest is sound.
pub(super) fn rules_of(bytes: &[u8]) -> Option<u64> {
    Bytes(bytes.get(MAGIC.len() + 8..)?)
        .array()
        .map(u64::from_le_bytes)
}

impl Network {
    pub fn read(path: &Path) -> Result<Network, NetworkError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .map_err(Fault::from)?;
        Network::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let mut rest = Bytes(bytes.strip_prefix(MAGIC).ok_or(Fault::Foreign)?);
        let mut number = || rest.array().map(u32::from_le_bytes).ok_or(Fault::Damaged);
        match (number()?, number()?) {
            (FORMAT, checksum) if checksum == crc32fast::hash(rest.0) => {
                Ok(rest.network().ok_or(Fault::Malformed)?)
            }
            (FORMAT, _) => Err(Fault::Damaged.into()),
            (format, _) => Err(Fault::Newer(format).into()),
        }
    }

    fn body(&self) -> Vec<u8> {
        let mut body = self.rules.to_le_bytes().to_vec();
        for text in [&self.variant, &self.derived.to_string()] {
            body.extend((text.len() as u32).to_le_bytes());
            body.extend(text.as_bytes());
        }
        body.extend(
            self.output
                .iter()
                .chain(&self.hidden)
                .flat_map(|row| row.0)
                .flat_map(|weight| weight.to_le_bytes()),
        );
        body
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.body())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [
            MAGIC.as_slice(),
            &FORMAT.to_le_bytes(),
            &self.checksum().to_le_bytes(),
            &self.body(),
        ]
        .concat()
    }

    /// Names, starts and set-ups do not matter; every rule of play does, and every value given.
    pub fn fits(&self, variant: &Variant) -> Result<(), NetworkError> {
        if self.rules != variant.network_hash() {
            return Err(Fault::OtherRules {
                trained: self.variant.clone(),
                wanted: variant.id().to_owned(),
            }
            .into());
        }
        let inputs = Inputs::count_of(variant);
        if self.hidden.len() == inputs + 1 {
            Ok(())
        } else {
            Err(Fault::Malformed.into())
        }
    }
}
