//! Moves an element out of its list when it is fetched, changed and stored back, so that it is not shared meanwhile.
//!
//! ```text
//! row = List.#getUnsafe(grid, y)          rest, row = List.#take(grid, y)
//! changed = List.set(row, x, 0)           changed = List.set(row, x, 0)
//! next = List.set(grid, y, changed)       next = List.set(rest, y, changed)
//! ```
//!
//! For each fetched element there are three steps:
//!
//! 1. `hand_overs` lists the places at which the element is passed on to something that may update it.
//! 2. `dead_slot` looks for one of them after which the slot is overwritten, and never read.
//! 3. `empty` empties the slot there. It takes the element from it if it is sure to be there still, which lets
//!    inference prove the element unique. If the list may have changed since the fetch, it drops whatever is there.

mod dead_slot;
mod empty;
mod hand_overs;

use crate::optimiser::Optimiser;
use crate::{dead, roles};
use dead_slot::DeadSlots;
use empty::Emptying;
use hand_overs::{Parts, hand_overs};
use roc_ir::{Demand, Dominators, Function, Operand, Stmt, Var};
use roc_registry::Role;
use rustc_hash::FxHashSet;

/// Each attempt sweeps the function, so the elements are bounded, and the places and lists that are tried for each.
const MAX_ELEMENTS: usize = 64;
const MAX_TRIED: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot {
    list: Var,
    index: Operand,
}

impl Slot {
    /// The slot that a statement fetches from or stores into.
    fn of(role: Role, stmt: &Stmt) -> Option<Slot> {
        let call = roles::call_with(role, stmt)?;
        Some(Slot { list: call.args[0].var()?, index: call.args[1] })
    }
}

pub(crate) fn move_out(optimiser: &mut Optimiser, body: &mut Function) {
    let stored: FxHashSet<_> = stored_slots(body).map(|slot| (body.vars[slot.list].ty, slot.index)).collect();
    let is_candidate = |stmt: &&Stmt| {
        Slot::of(Role::Fetch, stmt).is_some_and(|slot| stored.contains(&(body.vars[slot.list].ty, slot.index)))
            && optimiser.program.types.is_counted(body.vars[stmt.outs[0]].ty)
    };
    let elements: Vec<Var> = body.stmts().filter(is_candidate).map(|stmt| stmt.outs[0]).take(MAX_ELEMENTS).collect();
    // Inner lists first: taking from one is an update of the outer list's element.
    for element in elements.into_iter().rev() {
        // A take serves the paths through its place, and other paths may need their own.
        for _ in 0..MAX_TRIED {
            let Some(emptying) = plan(optimiser, body, element) else { break };
            emptying.carry_out(optimiser.program, body);
            dead::remove(optimiser, body);
            if emptying.taken.is_none() {
                break;
            }
        }
    }
}

fn stored_slots(body: &Function) -> impl Iterator<Item = Slot> {
    body.stmts().filter_map(|stmt| Slot::of(Role::Store, stmt))
}

fn plan(optimiser: &Optimiser, body: &Function, element: Var) -> Option<Emptying> {
    let fetched = Slot::of(Role::Fetch, body.stmts().find(|stmt| stmt.outs.contains(&element))?)?;
    let dominators = Dominators::of(body);
    let dead_slots = DeadSlots::new(body, &dominators);
    let first_place = |slot, parts| {
        let mut places = hand_overs(optimiser, body, &dominators, element, parts).into_iter().take(MAX_TRIED + 1);
        places.find_map(|place| dead_slots.after(place, slot))
    };
    if let Some(dead) = first_place(fetched, Parts::Fields) {
        return Some(Emptying { dead, taken: Some(element) });
    } else if optimiser.program.demands(body, &optimiser.summaries)[element] != Demand::Updated {
        return None;
    }
    let is_alike = |slot: &Slot| slot.index == fetched.index && body.vars[slot.list].ty == body.vars[fetched.list].ty;
    let dead =
        stored_slots(body).filter(is_alike).take(MAX_TRIED).find_map(|slot| first_place(slot, Parts::Aliases))?;
    Some(Emptying { dead, taken: None })
}
