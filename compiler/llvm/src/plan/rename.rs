//! Copies of types, constants and functions that name other things, and lack the names that code does not depend on.

use super::places::{can_be_in_chain, exit_can_be_in_chain};
use roc_ir::{
    BuiltinCall, Callee, ConstId, Constant, Data, Exit, Expr, Field, FuncId, Function, GlobalId, Name, Operand,
    Position, Type, TypeId, Var, Variant,
};
use std::sync::LazyLock;

/// What to put for each thing outside itself that a function names.
pub trait Renaming {
    fn ty(&mut self, id: TypeId) -> TypeId;
    fn constant(&mut self, id: ConstId) -> ConstId;
    fn function(&mut self, id: FuncId) -> FuncId;
    fn global(&mut self, id: GlobalId) -> GlobalId;
    fn position(&mut self, at: Position, can_be_in_chain: bool) -> Position;

    fn operand(&mut self, operand: Operand) -> Operand {
        operand.constant().map_or(operand, |id| self.constant(id).into())
    }

    fn site(&mut self, call: &BuiltinCall) -> Operand {
        self.operand(call.site)
    }
}

pub fn renamed_function(function: &Function, renaming: &mut impl Renaming) -> Function {
    let mut copy = function.clone();
    copy.at = renaming.position(copy.at, false);
    copy.results.iter_mut().for_each(|ty| *ty = renaming.ty(*ty));
    for var in copy.vars.values_mut() {
        (var.ty, var.name) = (renaming.ty(var.ty), None);
    }
    for block in copy.blocks.values_mut() {
        for stmt in &mut block.stmts {
            stmt.at = renaming.position(stmt.at, can_be_in_chain(&stmt.expr));
            rename_expr(&mut stmt.expr, renaming);
        }
        block.exit_at = renaming.position(block.exit_at, exit_can_be_in_chain(&block.exit));
        block.exit.each_operand_mut(|operand| *operand = renaming.operand(*operand));
        if let Exit::TailCall { callee: Callee::Function(callee), .. } = &mut block.exit {
            *callee = renaming.function(*callee);
        }
    }
    copy
}

fn rename_expr(expr: &mut Expr, renaming: &mut impl Renaming) {
    let mut site = None;
    match expr {
        Expr::Global(global) => *global = renaming.global(*global),
        Expr::Builtin(call) => {
            site = Some(renaming.site(call));
            // The walk below passes over a variable.
            call.site = Var(0).into();
        }
        _ => {}
    }
    expr.each_operand_mut(|operand| *operand = renaming.operand(*operand));
    if let Some(function) = expr.function_mut() {
        *function = renaming.function(*function);
    }
    if let (Expr::Builtin(call), Some(site)) = (expr, site) {
        call.site = site;
    }
}

pub fn renamed_constant(constant: &Constant, renaming: &mut impl Renaming) -> Constant {
    let parts = constant.parts().iter().map(|&part| renaming.constant(part)).collect();
    match *constant {
        Constant::List(_) => Constant::List(parts),
        Constant::Data { variant, .. } => Constant::Data { variant, fields: parts },
        Constant::Closure { function, .. } => {
            Constant::Closure { function: renaming.function(function), captures: parts }
        }
        Constant::Scalar(_) | Constant::Str(_) | Constant::Bytes(_) | Constant::Site(_) => constant.clone(),
    }
}

/// Fields and variants keep their order, which is all that a layout depends on.
pub fn renamed_type(ty: &Type, mut rename: impl FnMut(TypeId) -> TypeId) -> Type {
    static NO_NAME: LazyLock<Name> = LazyLock::new(Name::default);
    match ty {
        Type::List(element) => Type::List(rename(*element)),
        Type::Hole(awaited) => Type::Hole(rename(*awaited)),
        Type::Function { params, result } => {
            Type::Function { params: params.iter().map(|&param| rename(param)).collect(), result: rename(*result) }
        }
        Type::Data(Data { kind, variants }) => {
            let variant = |variant: &Variant| Variant {
                name: NO_NAME.clone(),
                fields: variant.fields.iter().map(|field| Field { name: None, ty: rename(field.ty) }).collect(),
            };
            Type::Data(Data { kind: *kind, variants: variants.iter().map(variant).collect() })
        }
        Type::Int(_) | Type::F32 | Type::F64 | Type::Dec | Type::Bool | Type::Str | Type::Site => ty.clone(),
        Type::Token { .. } | Type::Abstract(_) | Type::Foreign(_) => ty.clone(),
    }
}
