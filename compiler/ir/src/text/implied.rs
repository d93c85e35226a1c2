//! The types that the text leaves out.
//!
//! These are guesses, and need not be right: the printer writes each type that differs from the guess, and the reader
//! makes the same guess. So a guess at a constant's type must not look at other constants, which have none yet. The
//! verifier prints broken code, so nothing here may rely on the code's being well formed.

use crate::{BuiltinCall, Callee, Exit, Expr, FuncId, Function, Operand, Program, Type, TypeId, Types};
use roc_registry::{NumberType, Scalar, UniqType};

/// A guess for each operand, in the order of `each_operand`. It may stop early.
pub(super) type Guesses = Vec<Option<TypeId>>;

pub(super) struct Implied<'a> {
    pub program: &'a Program,
    pub function: &'a Function,
}

fn known(types: impl IntoIterator<Item = TypeId>) -> Guesses {
    types.into_iter().map(Some).collect()
}

impl Program {
    pub(super) fn param_types(&self, id: FuncId) -> Vec<TypeId> {
        let function = &self.functions[id];
        let params = function.blocks.get(Function::ENTRY).map_or(&[][..], |entry| &entry.params);
        params.iter().map(|&param| function.vars[param].ty).collect()
    }

    pub(super) fn field_types(&self, ty: TypeId, variant: u32) -> Vec<TypeId> {
        let variant = self.types.data(ty).and_then(|data| data.variants.get(variant as usize));
        variant.iter().flat_map(|variant| &variant.fields).map(|field| field.ty).collect()
    }
}

impl Implied<'_> {
    /// `result` is the type of the statement's result, where that builds data or a list.
    pub fn operands(&self, expr: &Expr, result: Option<TypeId>) -> Guesses {
        let program = self.program;
        match (expr, result) {
            (Expr::Construct { variant, .. }, Some(ty)) => known(program.field_types(ty, *variant)),
            (Expr::List(elements) | Expr::FrameList(elements), Some(ty)) => {
                vec![program.types.element(ty); elements.len()]
            }
            (Expr::Closure { function, .. }, _) => known(program.param_types(*function)),
            (Expr::Call { callee, .. }, _) => self.arguments(*callee),
            (Expr::Builtin(call), _) => {
                let mut guesses: Guesses = call.params().map(|(_, param)| self.in_row(call, &param.ty)).collect();
                if let Some(callback) = &call.callback {
                    guesses.extend(
                        known(program.param_types(callback.function)).into_iter().take(callback.captures.len()),
                    );
                }
                guesses
            }
            _ => Vec::new(),
        }
    }

    pub fn exit_operands(&self, exit: &Exit) -> Guesses {
        match exit {
            Exit::Return(_) => known(self.function.results.iter().copied()),
            Exit::Jump(target, _) => {
                known(self.function.blocks[*target].params.iter().map(|&param| self.function.vars[param].ty))
            }
            Exit::TailCall { callee, .. } => self.arguments(*callee),
            Exit::Switch { .. } | Exit::Crash { .. } | Exit::Unreachable => Vec::new(),
        }
    }

    /// The type of one result of a statement.
    pub fn result(&self, expr: &Expr, index: usize) -> Option<TypeId> {
        let program = self.program;
        match *expr {
            Expr::Project { of, variant, field } => {
                program.field_types(program.type_of(self.function, of), variant).get(field as usize).copied()
            }
            Expr::VariantOf(_) => Some(Types::U64),
            Expr::Call { callee: Callee::Function(id), .. } => program.functions[id].results.get(index).copied(),
            Expr::Call { callee: Callee::Closure(closure), .. } => self.closure(closure).map(|(_, result)| result),
            Expr::Builtin(ref call) => self.in_row(call, &call.primitive().result),
            Expr::Global(global) => Some(program.globals[global].ty),
            _ => None,
        }
    }

    fn closure(&self, closure: Operand) -> Option<(&[TypeId], TypeId)> {
        match &self.program.types[self.function.vars[closure.var()?].ty] {
            Type::Function { params, result } => Some((params, *result)),
            _ => None,
        }
    }

    fn arguments(&self, callee: Callee) -> Guesses {
        match callee {
            Callee::Function(id) => known(self.program.param_types(id)),
            Callee::Closure(closure) => {
                let params = self.closure(closure).map_or(&[][..], |(params, _)| params);
                [None].into_iter().chain(params.iter().copied().map(Some)).collect()
            }
        }
    }

    /// What a row leaves open is most often the type of the first variable that is passed, or of its elements.
    fn in_row(&self, call: &BuiltinCall, declared: &UniqType) -> Option<TypeId> {
        let first = call.args.iter().find_map(|arg| arg.var()).map(|var| self.function.vars[var].ty);
        let element = first.and_then(|ty| self.program.types.element(ty));
        match declared {
            UniqType::Scalar(Scalar::Bool) => Some(Types::BOOL),
            UniqType::Scalar(Scalar::Number(NumberType::U8)) => Some(Types::U8),
            UniqType::Scalar(Scalar::Number(NumberType::U64)) => Some(Types::U64),
            UniqType::Scalar(Scalar::Generic) => first,
            UniqType::Str(_) => Some(Types::STR),
            UniqType::Var(_) => element.or(first),
            UniqType::List(..) => element.and(first),
            UniqType::Scalar(_) | UniqType::Box(..) | UniqType::Tuple(_) | UniqType::Function(..) => None,
        }
    }
}
