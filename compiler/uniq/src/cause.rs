//! Why an update is not proved. No proof depends on anything here: it is only what the user is told.

use roc_ir::{Name, Position};
use roc_registry::Symbol;
use std::rc::Rc;

/// Why a value may be shared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The variable is handed on at `given_at`, and used again at `at`.
    UsedAgain {
        name: Option<Name>,
        given_at: Position,
        at: Position,
    },
    /// The function can still fail, at this place, and its caller then falls back on the variable.
    FallenBackOn {
        name: Option<Name>,
        at: Position,
    },
    /// The variable is given to two places at once.
    UsedTwice {
        name: Option<Name>,
        at: Position,
    },
    /// It is a field or an element of `owner`, which is used again at this place.
    PartOf {
        name: Option<Name>,
        owner: Option<Name>,
        at: Position,
    },
    /// It was read, at this place, from a value that the function only borrows.
    Borrowed {
        name: Option<Name>,
        at: Position,
    },
    /// It belongs to this top-level value.
    TopLevel(Name),
    /// It is captured by a function that may run many times.
    Captured {
        name: Option<Name>,
        at: Position,
    },
    /// It goes into or comes out of a function value whose code is not known.
    Closure,
    /// It comes from the host with a box, which the host may still hold.
    Host,
    /// It comes from this builtin, whose results may share.
    Builtin {
        symbol: Symbol,
        at: Position,
    },
    Literal,
    /// The analysis ran into one of its limits.
    Limit,
}

impl Cause {
    /// Visits the names of the variables that it speaks of.
    pub fn each_name_mut(&mut self, visit: impl FnMut(&mut Name)) {
        match self {
            Cause::UsedAgain { name, .. }
            | Cause::FallenBackOn { name, .. }
            | Cause::UsedTwice { name, .. }
            | Cause::Borrowed { name, .. }
            | Cause::Captured { name, .. } => name.iter_mut().for_each(visit),
            Cause::PartOf { name, owner, .. } => name.iter_mut().chain(owner).for_each(visit),
            Cause::TopLevel(_)
            | Cause::Closure
            | Cause::Host
            | Cause::Builtin { .. }
            | Cause::Literal
            | Cause::Limit => {}
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Blame {
    pub cause: Rc<Cause>,
    /// The other reference is sure to be held until the call in hand returns, so an update is sure to copy.
    pub is_certain: bool,
}

impl Blame {
    pub fn possible(cause: Cause) -> Self {
        Self { cause: Rc::new(cause), is_certain: false }
    }

    pub fn certain(cause: Cause) -> Self {
        Self { cause: Rc::new(cause), is_certain: true }
    }
}
