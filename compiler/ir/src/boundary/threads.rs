//! Which values two threads of a host could hold at once, so that their counts must change atomically.
//!
//! What a call makes is its own, and what crosses is copied. So threads meet only in top-level values, in boxes that the
//! host passes around without looking inside, and in what a boxed function captures. Constants need no care, since
//! their counts are never written.

use super::HostForm;
use crate::{DataKind, Expr, FuncId, Program, Type, TypeId, Types};
use rustc_hash::FxHashSet;

impl Program {
    /// The types of those values. It is empty unless the program has a boundary.
    pub fn types_shared_by_threads(&self) -> FxHashSet<TypeId> {
        let mut shared = FxHashSet::default();
        let Some(boundary) = &self.boundary else { return shared };
        let crosses = |test: fn(&HostForm) -> bool| boundary.shapes.values().any(|shape| test(&shape.form));
        let (boxes, functions) =
            (crosses(|it| *it == HostForm::SealedBox), crosses(|it| matches!(it, HostForm::Function(_))));
        let reachable = self.reachable();
        let may_cross = |&ty: &TypeId| match &self.types[ty] {
            Type::Data(data) => boxes && data.kind == DataKind::Box,
            Type::Function { .. } => functions,
            _ => false,
        };
        let globals = self.globals.values().filter(|global| reachable.binary_search(&global.init).is_ok());
        let mut pending: Vec<TypeId> = self.types.ids().filter(may_cross).chain(globals.map(|it| it.ty)).collect();

        let closures = self.types.ids().filter(|&ty| matches!(self.types[ty], Type::Function { .. }));
        let mut closures = Some(closures.chain(self.captured_types(&reachable)));
        let bytes = self.types.ids().find(|&ty| self.types.element(ty) == Some(Types::U8));
        while let Some(ty) = pending.pop() {
            match self.types[ty] {
                _ if !shared.insert(ty) => {}
                // A closure's type does not say what it holds, nor its code what its type is. So all go together.
                Type::Function { .. } => pending.extend(closures.take().into_iter().flatten()),
                // A string and its bytes can share a buffer.
                Type::Str | Type::List(Types::U8) => pending.extend(bytes.into_iter().chain([Types::STR])),
                _ => pending.extend(self.types.children(ty)),
            }
        }
        shared
    }

    fn captured_types(&self, functions: &[FuncId]) -> Vec<TypeId> {
        let mut types = Vec::new();
        for function in functions.iter().map(|&id| &self.functions[id]) {
            for stmt in function.stmts() {
                if let Expr::Closure { captures, .. } = &stmt.expr {
                    types.extend(captures.iter().map(|&capture| self.type_of(function, capture)));
                }
            }
        }
        types
    }
}
