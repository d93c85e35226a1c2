//! Values that need no count, since they are only read and are made of one that is borrowed: a slice of a list, and inline
//! data around a value. So a loop over `[first, .. as rest]` borrows its list, and a `List.get` that is matched later its element.
//!
//! ```text
//! %rest = List.#slice(%words, 1, %n)         %rest = List.#view(%words, 1, %n)
//! %word = List.#getUnsafe(%words, 0)    =>   %word = List.#getUnsafe(%words, 0)
//! %found = Ok(%word)                         %found = Ok(%word) borrowing 0
//! ```

use roc_ir::{Buffers, Demand, Exit, Expr, Function, IdVec, Lender, Operand, Ownership, Program, Stmt, TypeId, Var};
use roc_registry::{Role, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

/// The results that could be views, each with the variable that it would be borrowed from.
pub(crate) type Sources = FxHashMap<Var, Operand>;

fn sliced_list(stmt: &Stmt) -> Option<Operand> {
    match &stmt.expr {
        Expr::Builtin(call) if call.symbol.role() == Some(Role::Slice) => Some(call.args[0]),
        _ => None,
    }
}

/// Whatever the demands on them.
pub(crate) fn sources(program: &Program, body: &Function) -> Sources {
    let is_counted = |field: &&Operand| field.var().is_some_and(|var| program.types.is_counted(body.vars[var].ty));
    let wrapped = |stmt: &Stmt| match &stmt.expr {
        Expr::Construct { fields, .. } if !program.types.is_boxed(body.vars[stmt.outs[0]].ty) => {
            let mut counted = fields.iter().filter(is_counted);
            counted.next().copied().filter(|_| counted.next().is_none())
        }
        _ => None,
    };
    body.stmts().filter_map(|stmt| sliced_list(stmt).or_else(|| wrapped(stmt)).map(|of| (stmt.outs[0], of))).collect()
}

/// Drops the slices that must go on consuming their lists, and returns whether there is one.
/// - A slice lets go of the other elements, which matters where those are kept, and so may be updated later.
/// - A list that is borrowed stays alive, which makes the update of a parameter copy if the two share a buffer.
pub(crate) fn drop_real_slices(
    program: &Program,
    body: &Function,
    demands: &IdVec<Var, Demand>,
    sources: &mut Sources,
) -> bool {
    let types = &program.types;
    if sources.keys().all(|&view| types.element(body.vars[view].ty).is_none()) {
        return false;
    }
    let mut updated = Buffers::default();
    let params = body.params().iter().filter(|&&param| demands[param] == Demand::Updated);
    params.for_each(|&param| updated.add(types, body.vars[param].ty));
    let may_be_updated = |list: TypeId| {
        let mut held = Buffers::default();
        held.add(types, list);
        held.overlaps(&updated)
    };
    let gives_up_element = |stmt: &Stmt| match stmt.lender()? {
        Lender::Content(list) if demands[stmt.outs[0]] > Demand::Read => Some(program.type_of(body, list)),
        _ => None,
    };
    let (lists, before): (FxHashSet<TypeId>, _) = (body.stmts().filter_map(gives_up_element).collect(), sources.len());
    let is_real = |ty: TypeId| types.element(ty).is_some() && (lists.contains(&ty) || may_be_updated(ty));
    sources.retain(|&view, _| !is_real(body.vars[view].ty));
    sources.len() < before
}

/// What keeps a variable alive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Keeper {
    /// Its own count, or that of the inline data that it is a field of.
    Itself,
    /// A list or a cell that the function owns.
    Holder,
    /// Something that outlives the function.
    Caller,
}

/// Once the views among `sources` are made.
pub(crate) fn keepers(program: &Program, body: &Function, sources: &Sources) -> IdVec<Var, Keeper> {
    let mut keepers = IdVec::filled(Keeper::Itself, body.vars.len());
    let params = body.blocks.values().flat_map(|block| &block.params);
    params.filter(|&&it| body.vars[it].ownership == Ownership::Borrowed).for_each(|&it| keepers[it] = Keeper::Caller);
    let of = |keepers: &IdVec<Var, Keeper>, value: Option<Operand>| {
        value.and_then(Operand::var).map_or(Keeper::Caller, |var| keepers[var])
    };
    for block in body.blocks.values() {
        for stmt in block.stmts.iter().filter(|stmt| !stmt.outs.is_empty()) {
            keepers[stmt.outs[0]] = match (stmt.lender(), sources.get(&stmt.outs[0])) {
                (Some(Lender::Field { of: data, .. }), _) if !program.types.is_boxed(program.type_of(body, data)) => {
                    of(&keepers, Some(data))
                }
                (Some(lender), _) => of(&keepers, lender.operand()).max(Keeper::Holder),
                // A real slice can leave a large buffer whose list dies.
                (None, Some(&list)) if sliced_list(stmt).is_some() && of(&keepers, Some(list)) < Keeper::Caller => {
                    Keeper::Itself
                }
                (None, Some(&source)) => of(&keepers, Some(source)),
                (None, None) => Keeper::Itself,
            };
        }
        if let Exit::Jump(target, args) = &block.exit {
            for (&param, &arg) in body.blocks[*target].params.iter().zip(args) {
                keepers[param] = keepers[param].min(of(&keepers, Some(arg)));
            }
        }
    }
    keepers
}

pub(crate) fn make_views(body: &mut Function, sources: &Sources, keepers: &IdVec<Var, Keeper>) {
    for stmt in body.blocks.values_mut().flat_map(|block| &mut block.stmts) {
        let source = stmt.outs.first().filter(|&&out| keepers[out] > Keeper::Itself).and_then(|out| sources.get(out));
        match (&mut stmt.expr, source) {
            (Expr::Builtin(call), Some(_)) => call.symbol = Symbol::LIST_VIEW,
            (Expr::Construct { fields, lender, .. }, Some(source)) => {
                *lender = (0..).zip(fields).find_map(|(index, field)| (field == source).then_some(index));
            }
            _ => {}
        }
    }
}
