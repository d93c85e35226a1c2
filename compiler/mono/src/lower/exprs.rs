//! Expressions that compute a value without branching.

use super::Lowering;
use crate::derive::Helper;
use crate::emit::Value;
use crate::resolve::Resolved;
use crate::types::{Head, Ty, with_stack};
use roc_can::{Expr, ExprId, Global, Name, PROTOCOL};
use roc_ir::{Constant, Operand};
use roc_registry::Symbol;

impl Lowering<'_, '_> {
    pub(super) fn value(&mut self, expr: ExprId) -> Option<Value> {
        with_stack(|| self.compute(expr))
    }

    pub(super) fn values(&mut self, exprs: &[ExprId]) -> Option<Vec<Value>> {
        exprs.iter().map(|&expr| self.value(expr)).collect()
    }

    fn compute(&mut self, expr: ExprId) -> Option<Value> {
        Some(match &self.module.exprs[expr].kind {
            Expr::Number(number) => {
                let ty = self.type_of(expr);
                let resolved = self.emit.cx.number(*number, ty);
                self.use_resolved(expr, resolved, &[])
            }
            Expr::Bool(value) => self.emit.bool(*value),
            Expr::Str(text) => self.emit.str(text),
            Expr::Bytes(bytes) => {
                let ty = self.type_of(expr);
                self.emit.constant(ty, Constant::Bytes(bytes[..].into()))
            }
            Expr::Interpolation(pieces) => {
                let pieces = self.values(pieces)?;
                self.concatenate(expr, pieces)
            }
            Expr::Numeral(_) | Expr::Quote(_) => self.literal(expr),
            Expr::Template { pieces, holes } => self.template_literal(expr, pieces, holes)?,
            Expr::Typed { value, .. } => self.value(*value)?,
            Expr::Method { name, .. } => {
                let resolved = self.method(*name, expr);
                self.use_resolved(expr, resolved, &[])
            }
            Expr::Local(local) => match self.local(*local) {
                Some(value) => self.fit(value, expr),
                None => {
                    let (resolved, captures) = self.local_instance(*local, expr);
                    self.use_resolved(expr, resolved, &captures)
                }
            },
            Expr::Global(global) => {
                let resolved = self.global(*global, expr);
                self.use_resolved(expr, resolved, &[])
            }
            Expr::List(elements) => {
                let (elements, ty) = (self.values(elements)?, self.type_of(expr));
                self.at(expr);
                self.emit.list(self.emit.cx.typing.table.parts(ty)[0], &elements)
            }
            Expr::Tuple(elements) => {
                let elements = self.values(elements)?;
                self.construct(expr, 0, &elements)
            }
            Expr::Record(fields) => self.record(expr, None, fields)?,
            Expr::Update { record, fields } => {
                let original = self.value(*record)?;
                self.record(expr, Some(original), fields)?
            }
            Expr::Access { record, field } => self.access(expr, *record, *field)?,
            Expr::OptionalAccess { record, field } => {
                let stored = self.access(expr, *record, *field)?;
                self.fit(stored, expr)
            }
            Expr::TupleAccess { tuple, index } => {
                let tuple = self.value(*tuple)?;
                self.at(expr);
                self.emit.project(tuple, 0, *index)
            }
            Expr::Tag { name, payload } => self.tag(expr, *name, payload)?,
            Expr::Wrap { payload, .. } => Value { operand: self.value(*payload)?.operand, ty: self.type_of(expr) },
            Expr::Lambda { .. } => self.lambda(expr),
            Expr::Call { callee, args, .. } => self.call(expr, *callee, args)?,
            Expr::Loop(body) => self.endless_loop(expr, *body).map(|()| self.emit.unit())?,
            Expr::For { pattern, iterator, body, effectful } => {
                self.for_loop(expr, *pattern, *iterator, *body, *effectful).map(|()| self.emit.unit())?
            }
            Expr::If { .. }
            | Expr::When { .. }
            | Expr::Block { .. }
            | Expr::Return { .. }
            | Expr::Break
            | Expr::Crash(_) => self.joined(expr)?,
            Expr::Missing => unreachable!("only a field is missing"),
            Expr::Error => unreachable!("a program with errors is not compiled"),
        })
    }

    /// Gives a value the type of the expression that it stands as, in which a closed union may have gained tags.
    pub(super) fn fit(&mut self, value: Value, expr: ExprId) -> Value {
        if !self.emit.cx.typing.rules.closed_unions_widen {
            return value;
        }
        let ty = self.type_of(expr);
        self.emit.widen(value, ty)
    }

    fn method(&mut self, name: Name, expr: ExprId) -> Resolved {
        let (source, graph, typing) = (self.types.receivers[&expr], &self.types.graph, &mut self.emit.cx.typing);
        let mut receiver = typing.instantiate(self.frame, source);
        // The checker has derived it for the union. The `map` of a type that this stands for may be quite another.
        if [PROTOCOL.map, PROTOCOL.map_effectful].contains(&name)
            && matches!(graph[graph.resolve(source)], roc_types::Type::Union { .. })
        {
            receiver = typing.unwrapped(receiver);
        }
        let ty = self.type_of(expr);
        self.emit.cx.method(receiver, name, ty)
    }

    fn use_resolved(&mut self, expr: ExprId, resolved: Resolved, captures: &[Operand]) -> Value {
        let ty = self.type_of(expr);
        self.at(expr);
        self.emit.value_of(resolved, captures, ty)
    }

    fn global(&mut self, global: Global, expr: ExprId) -> Resolved {
        if let Some(symbol) = global.symbol().filter(|_| self.emit.cx.takes_walker(global)) {
            let (cx, source) = (&mut *self.emit.cx, self.types.exprs[expr]);
            // A frame of its own, so that ours does not remember the default that the walker's state takes.
            let trial = cx.typing.new_frame(self.module.id, Some(self.frame));
            let by_default = cx.typing.instantiate(trial, source);
            let ty = cx.with_walker_state(symbol, by_default);
            cx.typing.bind(self.frame, source, ty);
        }
        let ty = self.type_of(expr);
        self.emit.cx.resolve(global, ty)
    }

    pub(super) fn construct(&mut self, expr: ExprId, variant: u32, fields: &[Value]) -> Value {
        let ty = self.type_of(expr);
        self.at(expr);
        self.emit.construct(ty, variant, fields)
    }

    fn tag(&mut self, expr: ExprId, name: Name, payload: &[ExprId]) -> Option<Value> {
        let ty = self.type_of(expr);
        if *self.emit.cx.typing.table.head(ty) == Head::Function {
            let (_, union) = self.emit.cx.typing.table.signature(ty);
            let variant = self.emit.variant(union, name).expect("a union has the tags that are built");
            self.at(expr);
            return Some(self.emit.helper_closure(Helper::Tag(variant), &[], ty));
        }
        let payload = self.values(payload)?;
        self.at(expr);
        Some(self.emit.tag(ty, name, &payload))
    }

    /// All pieces come first, so that the string that is appended to is no longer needed by a later one.
    pub(super) fn concatenate(&mut self, expr: ExprId, pieces: Vec<Value>) -> Value {
        self.at(expr);
        let joined = pieces.into_iter().reduce(|text, piece| self.emit.op(Symbol::STR_CONCAT, &[text, piece], Ty::STR));
        joined.unwrap_or_else(|| self.emit.str(""))
    }

    fn call(&mut self, expr: ExprId, callee: ExprId, args: &[ExprId]) -> Option<Value> {
        match self.module.exprs[callee].kind {
            Expr::Tag { name, .. } => self.tag(expr, name, args),
            _ => self.call_with(expr, callee, |this| this.values(args)),
        }
    }

    /// `args` gives the arguments, after the callee has been evaluated.
    pub(super) fn call_with(
        &mut self,
        expr: ExprId,
        callee: ExprId,
        args: impl FnOnce(&mut Self) -> Option<Vec<Value>>,
    ) -> Option<Value> {
        let (resolved, captures) = match &self.module.exprs[callee].kind {
            Expr::Global(global) => (self.global(*global, callee), Vec::new()),
            Expr::Method { name, .. } => (self.method(*name, callee), Vec::new()),
            Expr::Local(local) if !self.locals.contains_key(local) => self.local_instance(*local, callee),
            _ => {
                let (closure, args) = (self.value(callee)?, args(self)?);
                self.at(callee);
                let (returned, result) = (self.emit.call_closure(closure, &args), self.type_of(expr));
                return Some(self.emit.widen(returned, result));
            }
        };
        let (args, result) = (args(self)?, self.type_of(expr));
        self.at(callee);
        Some(self.emit.call(resolved, &captures, &args, result))
    }
}
