//! All that code generation reads to make one object file.

use super::digest::{Digest, digest};
use crate::unit::Signatures;
use crate::{Level, Options};
use roc_ir::{ConstId, FuncId, IdVec, Position, Program, TypeId};
use std::collections::{BTreeMap, BTreeSet};

/// A unit as a small program of its own. It has its own ids, and no real position unless line tables are asked for. A site
/// is a [`roc_ir::Constant::Scalar`], which counts into the unit's table of sites.
pub struct Source {
    pub program: Program,
    pub options: Options,
    pub signatures: Signatures,
    pub linking: Linking,
}

/// How a unit meets the others.
#[derive(Default, Hash)]
pub struct Linking {
    /// Sets the unit's tables apart from those of other units.
    pub name: String,
    /// The bytes from one site's text to the next.
    pub site_stride: usize,
    /// The index in the unit's table of each position that is a [place](super::places).
    pub places: BTreeMap<Position, u32>,
    /// All of the unit is cold, loops included.
    pub is_unoptimised: bool,
    pub functions: IdVec<FuncId, LinkedFunction>,
    pub blocks: BTreeMap<ConstId, LinkedBlock>,
    pub frees: BTreeMap<TypeId, Shared>,
    /// The types whose counts a host's threads may change at once, and whether that goes for closures.
    pub atomic_types: BTreeSet<TypeId>,
    pub has_atomic_closures: bool,
}

#[derive(Default, Hash)]
pub struct LinkedFunction {
    pub symbol: String,
    pub presence: Presence,
    pub is_cold: bool,
    /// Whether another unit calls it.
    pub is_exported: bool,
    /// The numbers of captures with which other units make closures of it.
    pub exported_closures: BTreeSet<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Presence {
    Own,
    /// Another unit's, with its body for inlining.
    Copy,
    /// Called only by a copy.
    UnderCopy,
    /// Another unit's. It has only parameters and results.
    #[default]
    Declared,
}

/// Something that one unit defines for all.
#[derive(Hash)]
pub struct Shared {
    pub symbol: String,
    pub is_own: bool,
}

/// A large constant. Unless it is the unit's own, the program has only a number in its place.
#[derive(Hash)]
pub struct LinkedBlock {
    pub shared: Shared,
    /// The length of a list or a string, or the variant of data.
    pub shape: usize,
}

impl Source {
    /// How hard LLVM works on it. Its calling conventions go by the level of the whole program.
    pub(crate) fn effort(&self) -> Level {
        if self.linking.is_unoptimised { Level::Dev } else { self.options.level }
    }

    /// Sources with one key give the same object file, from one compiler on one CPU.
    pub fn key(&self) -> Digest {
        let Self { program, options, signatures, linking } = self;
        let Program { types, constants, functions, globals, roots, files, scopes, wording, boundary } = program;
        let types: Vec<_> = types.ids().map(|id| &types[id]).collect();
        let constants: Vec<_> = constants.ids().map(|id| (constants.type_of(id), &constants[id])).collect();
        let scopes: Vec<_> = scopes.iter().collect();
        digest(&(
            (types, constants, functions, globals, roots, files, scopes, wording, boundary),
            options,
            signatures,
            linking,
        ))
    }
}
