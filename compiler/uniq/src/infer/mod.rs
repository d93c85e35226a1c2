//! Infers a uniqueness signature for every function of a counted program.
//!
//! A function is run abstractly with its parameters' leaves (see `leaves`) as unknowns, so that each fact is the set
//! of them that must be unique for it to hold:
//!
//! ```text
//! fn grow(%xs: List U8, %ys: List U8) -> (List U8, List U8, List U8)      # xs needs {0}, ys needs {1}
//!     %a = List.append(%xs, 1)        # in place if {0} holds; `a` is unique either way, so it needs {}
//!     retain %ys                      # ys is shared, until the append has let go of it
//!     %b = List.append(%ys, 2)        # never proved
//!     return %a, %b, %ys              # the results need {}, {} and {1}; the function wants {0}
//! ```
//!
//! Recursive groups start from "all is unique" and are run again until nothing changes; facts only ever gain needs, so
//! that ends. The facts of a part always include those of its holder: a part of something shared is shared.
//!
//! | File | Says |
//! |---|---|
//! | `sweep` | how facts move through blocks |
//! | `values` | the facts of constants, of new data and of top-level values |
//! | `loans` | what a `Retain` makes shared. Nothing else duplicates a reference. |
//! | `calls` | what calls give, and give back |
//! | `blame` | why something is shared, for messages. It can change no need. |

mod blame;
mod calls;
mod loans;
mod sweep;
mod values;

use crate::fact::{Fact, LITERAL, Needs, SHARED};
use crate::graph::Group;
use crate::leaves::LeafTable;
use roc_ir::{FuncId, IdVec, Operand, Place, Program};

/// An update of a buffer, or the unpacking of a cell.
pub(crate) struct Update {
    pub place: Place,
    pub fact: Fact,
    /// Only an update that the user may be told about has one.
    pub site: Option<Operand>,
}

/// A direct call, or an op's calls of its callback.
pub(crate) struct Call {
    pub place: Place,
    pub callee: FuncId,
    /// One for each leaf of the callee's parameters.
    pub arguments: Vec<Fact>,
    /// The sites among the arguments.
    pub sites: Vec<Operand>,
}

#[derive(Default)]
pub(crate) struct Signature {
    /// One for each leaf of the results.
    pub results: Vec<Fact>,
    /// The leaves of borrowed parameters that the results may hold on to.
    pub retains: Needs,
    /// The leaves of the parameters whose uniqueness would prove something, here or in a callee.
    pub wants: Needs,
    pub updates: Vec<Update>,
    pub calls: Vec<Call>,
}

#[derive(Default)]
pub(crate) struct Inference {
    pub signatures: IdVec<FuncId, Signature>,
}

pub(crate) fn infer(program: &Program, groups: &[Group]) -> Inference {
    let mut table = LeafTable::default();
    let mut signatures: IdVec<FuncId, Signature> = program.functions.ids().map(|_| Signature::default()).collect();
    for group in groups {
        for &id in &group.members {
            let leaves = program.functions[id].results.iter().map(|&ty| table.of(&program.types, ty).len());
            signatures[id].results = vec![Fact::default(); leaves.sum()];
        }
        let calls = group.calls(program);
        group.until_stable(&calls, |id| {
            roc_bug::working_on(&program.functions[id].name);
            let mut new = sweep::sweep(program, &signatures, &mut table, id);
            let old = &signatures[id];
            new.results.iter_mut().zip(&old.results).for_each(|(new, old)| new.meet(old));
            new.retains |= old.retains;
            let differ = |(a, b): (&Fact, &Fact)| (a.needs, a.allocated) != (b.needs, b.allocated);
            let changed = new.retains != old.retains || new.results.iter().zip(&old.results).any(differ);
            signatures[id] = new;
            changed
        });
        group.until_stable(&calls, |id| {
            let wants = wants(&signatures, id);
            std::mem::replace(&mut signatures[id].wants, wants) != wants
        });
    }
    Inference { signatures }
}

fn wants(signatures: &IdVec<FuncId, Signature>, id: FuncId) -> Needs {
    let passed = signatures[id]
        .calls
        .iter()
        .flat_map(|call| crate::fact::leaves_of(signatures[call.callee].wants).map(|leaf| &call.arguments[leaf]));
    let facts = signatures[id].updates.iter().map(|update| &update.fact).chain(passed);
    facts.map(|fact| fact.needs).filter(|needs| needs & (SHARED | LITERAL) == 0).fold(0, |all, needs| all | needs)
}
