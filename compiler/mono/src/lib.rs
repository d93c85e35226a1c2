//! Whole-program specialisation: from a checked program to first-order IR.
//!
//! The input has no errors. Starting from the roots, each definition is compiled once for each type that it is used
//! at, so nothing that the roots do not reach costs any time. The output is in `roc_ir`'s pure form, and naive: one
//! result a function, whole records, and a tail call as a call followed by a return.
//!
//! - `types` interns the specialised types, and erases them to those of the IR.
//! - `resolve` says what a name means at a type, and queues the functions that this needs. `abilities` and `methods`
//!   do the same for what is dispatched on a type.
//! - `lower` compiles the body of a function, lifting its lambdas.
//! - `boundary` describes what crosses to the host of someone's own platform.
//! - `derive` writes the functions that have no source: derived abilities, conversions and wrappers.
//!
//! Code of the standard library and the platform, and derived code, has no positions of its own. It is handed the
//! user's position as a *site*: the last parameter of a top-level function, and the last capture of a lambda.

mod abilities;
mod boundary;
mod derive;
mod emit;
mod lower;
mod methods;
mod positions;
mod resolve;
mod roots;
mod types;
mod worklist;

use roc_can::{Global, HostInterface, ModuleId};
use roc_report::{Diagnostic, SourceMap};

pub use boundary::host_symbol;
pub use derive::WIDENING;
pub use resolve::MAX_SPECIALIZATIONS;

/// The labels of a comparison's operands, in the details of an `expect`.
pub const LEFT_SIDE: &str = "left side";
pub const RIGHT_SIDE: &str = "right side";

/// A function that will be entered from outside.
#[derive(Clone, Debug)]
pub struct Root {
    /// Its symbol in the object file.
    pub name: String,
    pub entry: Entry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Calls a top-level function, or with no arguments gives a top-level value. Type variables take their defaults.
    Definition(Global),
    /// As `Definition`, for analysis only: a variable that can be any type is [`roc_ir::Type::Abstract`], and a member
    /// of an ability on it is a hosted call.
    Generic(Global),
    /// Runs the top-level `expect` with this index in its module, and returns whether it holds.
    Expect(ModuleId, usize),
    /// Returns what explains the failure of that `expect`, as a `List (Str, Str)` of labels and inspected values:
    /// [`LEFT_SIDE`] and [`RIGHT_SIDE`] if it is a comparison, and then its local names.
    ExpectDetails(ModuleId, usize),
    /// Converts each literal of a type of the program's own, and returns `{}`: those that the other roots reach, and
    /// those elsewhere whose type is known. One that its type refuses crashes, at the literal, with the type's message.
    Literals,
}

/// What becomes of an `expect` inside a block. One that fails calls `roc_fx_expect_failed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum InlineExpects {
    #[default]
    Off,
    /// The details are empty, which spares compiling the code that inspects them.
    Terse,
    /// The details are one `label = value` a line.
    Detailed,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    pub inline_expects: InlineExpects,
    /// The modules, besides the standard library, whose crashes and copies are charged to their callers.
    pub library: &'a [ModuleId],
    /// That of someone's own platform, if the program is for its host. Without it, a function of that host crashes.
    pub host: Option<&'a HostInterface>,
}

/// Whether [`Entry::Literals`] could have anything to do.
pub fn has_custom_literals(checked: &roc_types::Program) -> bool {
    checked.modules().flat_map(|it| it.module.items.keys()).any(|&(_, name)| roc_can::PROTOCOL.is_for_literal(name))
}

/// Compiles all that the roots reach. The program's roots are in the same order, and its types are laid out.
pub fn specialize(
    checked: &roc_types::Program,
    sources: &SourceMap,
    roots: &[Root],
    options: &Options,
) -> Result<roc_ir::Program, Box<Diagnostic>> {
    let mut specializer = worklist::Specializer::new(checked, sources, *options);
    if let Some(host) = options.host {
        specializer.describe_boundary(host)?;
    }
    for root in roots {
        specializer.add_root(root);
    }
    specializer.finish()
}
