//! Adds the elements of a short literal to a list one by one, so that the literal is never built.
//!
//! ```text
//! pair = [x, y]                          longer = List.append(xs, x)
//! all = List.concat(xs, pair)            all = List.append(longer, y)
//! ```

use crate::dead::{self, read_counts};
use crate::optimiser::Optimiser;
use crate::roles;
use roc_ir::{BuiltinCall, Expr, Function, Operand, Stmt};
use roc_registry::{Role, Symbol};
use rustc_hash::FxHashMap;

/// Each append tests for room.
const MAX_ELEMENTS: usize = 8;

pub(crate) fn append_literals(optimiser: &mut Optimiser, body: &mut Function) {
    if !body.stmts().any(|stmt| roles::call_with(Role::Concat, stmt).is_some()) {
        return;
    }
    let reads = read_counts(body);
    let literal = |stmt: &Stmt| match &stmt.expr {
        Expr::List(elements) if reads[stmt.outs[0]] == 1 && (1..=MAX_ELEMENTS).contains(&elements.len()) => {
            Some((stmt.outs[0].into(), elements.clone()))
        }
        _ => None,
    };
    let literals: FxHashMap<Operand, Vec<Operand>> = body.stmts().filter_map(literal).collect();
    for id in body.blocks.ids() {
        for stmt in std::mem::take(&mut body.blocks[id].stmts) {
            let concat = roles::call_with(Role::Concat, &stmt);
            let Some((call, elements)) = concat.and_then(|call| Some((call, literals.get(&call.args[1])?))) else {
                body.blocks[id].stmts.push(stmt);
                continue;
            };
            let (mut list, all) = (call.args[0], stmt.outs[0]);
            for (count, &element) in (1..).zip(elements) {
                let longer = if count == elements.len() { all } else { body.new_var(body.vars[all].ty, None) };
                let append = BuiltinCall { symbol: Symbol::LIST_APPEND, args: vec![list, element], ..call.clone() };
                body.blocks[id].stmts.push(Stmt {
                    outs: [longer][..].into(),
                    expr: Expr::Builtin(append),
                    at: stmt.at,
                });
                list = longer.into();
            }
        }
    }
    dead::remove(optimiser, body);
}
