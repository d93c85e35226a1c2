//! Which top-level values are worth computing. Most are data or functions, and those must not cost a run of LLVM.

use crate::Checked;
use roc_can::{DefBody, Expr, ExprId, Global, Module};

/// The values of the root's own package that might crash or fail an `expect`, each after those that it names.
pub(super) fn fallible_values(checked: &Checked) -> Vec<Global> {
    let has_custom_literals = roc_mono::has_custom_literals(&checked.program);
    let mut values = Vec::new();
    for module in checked.own_modules().map(|own| &own.module) {
        for &id in module.groups.iter().flat_map(|group| &group.defs) {
            let def = &module.defs[id];
            if matches!(def.body, DefBody::Expr(body) if !def.generalized && runs_code(module, body, has_custom_literals))
            {
                values.push(module.global(id));
            }
        }
    }
    values
}

/// Another value that it names does not count, and nor does converting a literal: each is computed on its own.
fn runs_code(module: &Module, expr: ExprId, has_custom_literals: bool) -> bool {
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        match &module.exprs[expr].kind {
            Expr::Number(_) | Expr::Numeral(_) | Expr::Bool(_) | Expr::Str(_) | Expr::Quote(_) | Expr::Bytes(_) => {}
            Expr::Lambda { .. } | Expr::Global(_) | Expr::Method { .. } | Expr::Missing => {}
            Expr::List(parts) | Expr::Tuple(parts) | Expr::Tag { payload: parts, .. } => pending.extend(parts),
            Expr::Template { holes, .. } if !has_custom_literals => pending.extend(holes),
            Expr::Record(fields) => pending.extend(fields.iter().map(|field| field.value)),
            Expr::Update { record, fields } => pending.extend(fields.iter().map(|field| field.value).chain([*record])),
            Expr::Typed { value: part, .. }
            | Expr::Wrap { payload: part, .. }
            | Expr::Access { record: part, .. }
            | Expr::TupleAccess { tuple: part, .. } => pending.push(*part),
            _ => return true,
        }
    }
    false
}
