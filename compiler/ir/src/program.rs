//! A whole specialised program.

use crate::{
    BlockId, Boundary, Constant, Constants, FuncId, Function, GlobalId, IdVec, Operand, ScopeId, Scopes, TypeId, Types,
    VarInfo, Wording,
};
use std::sync::Arc;

pub type Name = Arc<str>;

/// A place in the user's source. Library and generated code is at [`Position::NONE`] until it is inlined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// An index into [`Program::files`].
    pub file: u32,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// Only statements and functions have one, from the optimiser on.
    pub scope: ScopeId,
}

impl Position {
    pub const NONE: Position = Position { file: 0, line: 0, column: 0, scope: ScopeId::NONE };

    pub fn is_none(self) -> bool {
        self.line == 0
    }

    pub fn or(self, other: Position) -> Position {
        if self.is_none() { other } else { self }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub types: Types,
    pub constants: Constants,
    pub functions: IdVec<FuncId, Function>,
    pub globals: IdVec<GlobalId, Global>,
    pub roots: Vec<Root>,
    /// Paths as messages show them.
    pub files: Vec<Name>,
    pub scopes: Scopes,
    pub wording: Wording,
    /// Only a program for the host of someone's own platform has one.
    pub boundary: Option<Boundary>,
}

/// A top-level value, computed at its first use and kept.
#[derive(Clone, Debug, Hash)]
pub struct Global {
    pub name: Name,
    pub ty: TypeId,
    /// Has no parameters.
    pub init: FuncId,
}

/// A function that is entered from outside, with owned arguments.
#[derive(Clone, Debug, Hash)]
pub struct Root {
    /// Its symbol in the object file.
    pub name: Name,
    pub function: FuncId,
    /// A tuple of the parameters, which is how they are passed.
    pub arguments: TypeId,
    pub result: TypeId,
}

impl Program {
    pub fn type_of(&self, function: &Function, operand: Operand) -> TypeId {
        match operand {
            Operand::Var(var) => function.vars[var].ty,
            Operand::Const(id) => self.constants.type_of(id),
        }
    }

    /// Which of a function's [entries](Function::entries) a call with these arguments goes to, if it has any.
    pub fn entry_for(&self, id: FuncId, args: &[Operand]) -> Option<BlockId> {
        let Constant::Scalar(which) = self.constants[args.first()?.constant()?] else { return None };
        self.functions[id].entries().iter().find(|&&(number, _)| number == which).map(|&(_, entry)| entry)
    }

    /// The parameters that the arguments of a direct call go to.
    pub fn params_for(&self, id: FuncId, args: &[Operand]) -> impl Iterator<Item = &VarInfo> + use<'_> {
        let function = &self.functions[id];
        let of_entry = self.entry_for(id, args).map_or(&[][..], |entry| &function.blocks[entry].params);
        function.params().iter().chain(of_entry).map(|&param| &function.vars[param])
    }

    /// Whether the hosted call of this symbol consumes its arguments, and may give a shared result.
    pub fn shares_with_host(&self, symbol: &str) -> bool {
        self.boundary.as_ref().is_some_and(|boundary| boundary.shares_blocks(symbol))
    }

    /// `file:line:column`.
    pub fn describe(&self, position: Position) -> String {
        match self.files.get(position.file as usize) {
            Some(file) if !position.is_none() => format!("{file}:{}:{}", position.line, position.column),
            _ => "the standard library".to_owned(),
        }
    }
}
