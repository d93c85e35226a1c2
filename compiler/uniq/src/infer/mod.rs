//! Infers a uniqueness signature for every function of a counted program.
//!
//! A function is run abstractly with its parameters' leaves (see `leaves`) as unknowns, so that each fact is the set
//! of them that must be unique for it to hold. Recursive groups start from "all is unique" and are run again until
//! nothing changes; facts only ever gain needs, so that ends.
//!
//! A reference is duplicated only by `Retain`, so that is the one statement that makes things shared: the value, all
//! below it, and the same leaves of whatever lent it. There is one way back. A reference that is retained only to be
//! given to a call is gone when the call returns, unless it is in the results; so afterwards the value is as unique as
//! before, provided that every result which could hold it is unique.
//!
//! The facts of a part always include those of its holder: a part of something shared is shared.

mod blame;
mod calls;
mod sweep;

use crate::fact::{Fact, LITERAL, Needs, SHARED};
use crate::graph::Group;
use crate::leaves::Shapes;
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
    /// The site that is passed, if any is.
    pub site: Option<Operand>,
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
    let mut shapes = Shapes::default();
    let mut signatures: IdVec<FuncId, Signature> = program.functions.ids().map(|_| Signature::default()).collect();
    for group in groups {
        for &id in &group.members {
            let leaves = program.functions[id].results.iter().map(|&ty| shapes.of(&program.types, ty).leaves.len());
            signatures[id].results = vec![Fact::default(); leaves.sum()];
        }
        let calls = group.calls(program);
        group.until_stable(&calls, |id| {
            roc_bug::working_on(&program.functions[id].name);
            let mut new = sweep::sweep(program, &signatures, &mut shapes, id);
            let old = &signatures[id];
            new.results.iter_mut().zip(&old.results).for_each(|(new, old)| new.meet(old));
            new.retains |= old.retains;
            let changed =
                new.retains != old.retains || new.results.iter().zip(&old.results).any(|(a, b)| a.needs != b.needs);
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
