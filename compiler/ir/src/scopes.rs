//! Which function a position is in, and through which inlined calls it came to be where it is.
//!
//! The optimiser gives every position a scope before it moves any code. After `g` is inlined at a call in `f`, a
//! statement of `g` has the scope "`g`, called at P", and the position P has the scope "`f`".

use crate::{Name, Position, Program};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A longer chain of inlined calls loses its outer ones, so that a tower of wrappers does not take quadratic time.
const LONGEST_CHAIN: u32 = 32;

/// The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScopeId(u32);

impl ScopeId {
    pub const NONE: ScopeId = ScopeId(0);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    pub function: Name,
    pub defined_at: Position,
    /// None unless it was inlined at a call of the user's.
    pub call: Position,
}

#[derive(Clone, Debug, Default)]
pub struct Scopes {
    scopes: IndexSet<Scope, FxBuildHasher>,
    /// What each scope became when it was inlined at a call.
    inlined: FxHashMap<(ScopeId, Position), ScopeId>,
}

impl Scopes {
    pub fn iter(&self) -> impl Iterator<Item = &Scope> {
        self.scopes.iter()
    }

    pub fn of(&self, at: Position) -> Option<&Scope> {
        self.scopes.get_index((at.scope.0 as usize).checked_sub(1)?)
    }

    pub fn intern(&mut self, scope: Scope) -> ScopeId {
        ScopeId(self.scopes.insert_full(scope).0 as u32 + 1)
    }

    /// The position of a function's statement, once that function is inlined at `call`.
    pub fn inlined(&mut self, own: Position, call: Position) -> Position {
        self.inlined_within(own, call, LONGEST_CHAIN)
    }

    fn inlined_within(&mut self, own: Position, call: Position, room: u32) -> Position {
        if own.is_none() || room == 0 {
            return call;
        }
        let Some(scope) = self.of(own).filter(|_| !call.is_none()) else { return own };
        if let Some(&scope) = self.inlined.get(&(own.scope, call)) {
            return Position { scope, ..own };
        }
        let mut scope = scope.clone();
        scope.call = self.inlined_within(scope.call, call, room - 1);
        let scope = self.intern(scope);
        self.inlined.insert((own.scope, call), scope);
        Position { scope, ..own }
    }
}

impl Program {
    /// Puts each position that has no scope in that of its function.
    pub fn add_scopes(&mut self) {
        for function in self.functions.values_mut().filter(|function| !function.at.is_none()) {
            let defined_at = Position { scope: ScopeId::NONE, ..function.at };
            let scope = self.scopes.intern(Scope { function: function.name.clone(), defined_at, call: Position::NONE });
            function
                .positions_mut()
                .filter(|at| !at.is_none() && at.scope == ScopeId::NONE)
                .for_each(|at| at.scope = scope);
        }
    }

    /// Makes positions equal again if they are one place in the source.
    pub fn forget_scopes(&mut self) {
        self.functions
            .values_mut()
            .flat_map(|function| function.positions_mut())
            .for_each(|at| at.scope = ScopeId::NONE);
    }
}

impl crate::Function {
    fn positions_mut(&mut self) -> impl Iterator<Item = &mut Position> {
        let blocks = self.blocks.values_mut();
        let inner =
            blocks.flat_map(|block| block.stmts.iter_mut().map(|stmt| &mut stmt.at).chain([&mut block.exit_at]));
        inner.chain([&mut self.at])
    }
}
