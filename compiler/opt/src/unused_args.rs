//! Passes an empty constant for each counted parameter that the callee never reads.
//!
//! A record is passed as all of its fields. So a helper that reads one of them would keep the others alive, and an update
//! of those would have to copy:
//!
//! ```text
//! marked = List.set(marks, 0, 1)            marked = List.set(marks, 0, 1)
//! n = call count_done(done, marks)          n = call count_done(done, [])
//! ```

use crate::dead::{self, read_counts};
use crate::optimiser::Optimiser;
use roc_ir::{BuiltinCall, Callee, ConstId, Constant, Expr, FuncId, Function, Position, Program, Type, TypeId};

pub(crate) fn blank_unused_args(optimiser: &mut Optimiser, body: &mut Function) {
    let mut changed = false;
    for stmt in body.blocks.values_mut().flat_map(|block| &mut block.stmts) {
        let (callee, args) = match &mut stmt.expr {
            Expr::Call { callee: Callee::Function(callee), args } => (*callee, args),
            Expr::Builtin(BuiltinCall { callback: Some(callback), .. }) => (callback.function, &mut callback.captures),
            _ => continue,
        };
        let Some(summary) = optimiser.summaries.get(callee) else { continue };
        for (arg, _) in args.iter_mut().zip(&summary.ignores).filter(|&(_, &is_ignored)| is_ignored) {
            let ty = arg.var().map(|var| body.vars[var].ty).filter(|&ty| optimiser.program.types.is_counted(ty));
            if let Some(blank) = ty.and_then(|ty| blank(optimiser.program, ty)) {
                (*arg, changed) = (blank.into(), true);
            }
        }
    }
    if changed {
        dead::remove(optimiser, body);
    }
}

/// For each parameter: the function does nothing with it but pass it to itself, in the same place.
pub(crate) fn ignored_params(id: FuncId, body: &Function) -> Vec<bool> {
    let mut reads = read_counts(body);
    for stmt in body.stmts() {
        if let Expr::Call { callee, args } = &stmt.expr
            && *callee == Callee::Function(id)
        {
            let passed_on = args.iter().zip(body.params()).filter(|&(arg, &param)| arg.var() == Some(param));
            passed_on.for_each(|(_, &param)| reads[param] -= 1);
        }
    }
    body.params().iter().map(|&param| reads[param] == 0).collect()
}

/// Some constant of a type, unless that would need a function.
pub(crate) fn blank(program: &mut Program, ty: TypeId) -> Option<ConstId> {
    let types = &program.types;
    let constant = match &types[ty] {
        Type::Int(_) | Type::F32 | Type::F64 | Type::Dec | Type::Bool => Constant::Scalar(0),
        Type::Str => Constant::Str("".into()),
        Type::List(_) => Constant::List(Vec::new()),
        Type::Site => Constant::Site(Position::NONE),
        Type::Data(data) => {
            let is_plain = |&variant: &u32| types.fields(ty, variant).iter().all(|field| !types.is_counted(field.ty));
            let mut variants = 0..data.variants.len() as u32;
            let variant = variants.clone().find(is_plain).or(variants.next().filter(|_| !types.is_boxed(ty)))?;
            let fields: Vec<TypeId> = types.fields(ty, variant).iter().map(|field| field.ty).collect();
            let fields = fields.into_iter().map(|field| blank(program, field)).collect::<Option<_>>()?;
            Constant::Data { variant, fields }
        }
        Type::Function { .. } | Type::Token { .. } | Type::Hole(_) | Type::Abstract(_) | Type::Foreign(_) => {
            return None;
        }
    };
    Some(program.constants.intern(ty, constant))
}
