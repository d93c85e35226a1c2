//! What an editor needs to know of a module's names, and the tree does not keep.

use roc_report::{Loc, Span};

use crate::{DeclRef, Global, LocalId, ModuleId, Name};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Named {
    Local(LocalId),
    Value(Global),
    /// An item that has no definition of its own, or with no owner, that of whichever type a variable stands for.
    Method(Option<DeclRef>, Name),
    Type(DeclRef),
    Module(ModuleId),
    BuiltinModule(roc_registry::Module),
}

/// No later stage reads this, and the modules that are built into the compiler do not have it.
#[derive(Clone, Debug, Default)]
pub struct Index {
    /// Every name of a type or a module, and those names of values that are no expression or definition: in a header, an
    /// import, an annotation or an assignment. The span may start with a qualifier or an `@`. One may be listed twice.
    pub mentions: Vec<Loc<Named>>,
    /// The names that the top level can use unqualified, nearest first.
    pub scope: Vec<(Name, Named)>,
}

impl Index {
    pub fn mention(&mut self, span: Span, named: Named) {
        self.mentions.push(Loc::new(span, named));
    }
}
