//! Translates an IR function, block by block. A block's parameters are phis, and a self tail call is a back edge.

use super::calls::Target;
use super::data::{Remains, Token};
use super::{Body, Value, concatenate, support};
use crate::code::{Join, Kind, Label, Odds, Scalars};
use crate::ops::{self, Callback};
use crate::{CellTags, body::Update};
use roc_ir::{
    BlockId, BuiltinCall, Callee, Exit, Expr, FuncId, Function, IdVec, Operand, Position, Reuse, Stmt, TypeId, Types,
    Unpack, Var,
};
use roc_registry::Failure;
use rustc_hash::FxHashSet;
use smallvec::smallvec;

struct Translator<'b> {
    body: &'b Body<'b>,
    id: FuncId,
    function: &'b Function,
    blocks: IdVec<BlockId, Join>,
    values: IdVec<Var, Option<Scalars>>,
    /// The tokens that some construction expects to find fields in.
    partly_reused: FxHashSet<Var>,
    never_null: FxHashSet<Var>,
}

impl<'u> Body<'u> {
    pub fn define_function(&self, id: FuncId) {
        let function = &self.unit.program.functions[id];
        roc_bug::working_on(&function.name);
        if let Some(debug_info) = &self.unit.debug_info {
            debug_info.start(self, function);
        }
        let is_loop = function
            .blocks
            .values()
            .any(|block| matches!(block.exit, Exit::TailCall { callee: Callee::Function(callee), .. } if callee == id));
        let mut blocks = IdVec::default();
        let entry = blocks.push(if is_loop { self.start_loop(&self.params()) } else { self.join_at(self.here(), []) });
        for block in function.blocks.values().skip(1) {
            let kinds = self.unit.shapes.kinds(block.params.iter().map(|&param| function.vars[param].ty));
            blocks.push(self.join_at(self.llvm.append_basic_block(self.function, ""), kinds));
        }
        let partly_reused = function.stmts().filter_map(|stmt| match &stmt.expr {
            Expr::Construct { reuse: Some(reuse), .. } if !reuse.unchanged.is_empty() => Some(reuse.token),
            _ => None,
        });
        let mut translator = Translator {
            body: self,
            id,
            function,
            blocks,
            values: IdVec::filled(None, function.vars.len()),
            partly_reused: partly_reused.collect(),
            never_null: FxHashSet::default(),
        };
        for block in function.blocks.ids() {
            let params = if block == entry && !is_loop { self.params() } else { translator.blocks[block].params() };
            translator.block(block, &params);
        }
    }
}

impl Translator<'_> {
    fn block(&mut self, id: BlockId, params: &Scalars) {
        let block = &self.function.blocks[id];
        self.body.enter(self.blocks[id].label);
        self.bind(&block.params, params);
        for stmt in &block.stmts {
            self.locate(stmt.at);
            let results = self.stmt(stmt);
            self.bind(&stmt.outs, &results);
        }
        self.locate(block.exit_at);
        self.exit(&block.exit);
    }

    fn locate(&self, at: Position) {
        if let Some(debug_info) = &self.body.unit.debug_info {
            debug_info.locate(self.body, self.function, at);
        }
    }

    fn bind(&mut self, vars: &[Var], scalars: &Scalars) {
        let values = self.body.deal(vars.iter().map(|&var| self.function.vars[var].ty), scalars);
        vars.iter().zip(values).for_each(|(&var, value)| self.values[var] = Some(value.scalars));
    }

    fn value(&self, operand: impl Into<Operand>) -> Value {
        match operand.into() {
            Operand::Const(id) => self.body.constant_value(id),
            Operand::Var(var) => Value {
                ty: self.function.vars[var].ty,
                scalars: self.values[var].clone().expect("a variable is defined before it is used"),
            },
        }
    }

    fn values(&self, operands: &[Operand]) -> Vec<Value> {
        operands.iter().map(|&operand| self.value(operand)).collect()
    }

    fn scalars(&self, operands: &[Operand]) -> Scalars {
        concatenate(&self.values(operands))
    }

    /// The scalars of all the statement's results.
    fn stmt(&mut self, stmt: &Stmt) -> Scalars {
        let body = self.body;
        let ty = stmt.outs.first().map_or(Types::UNIT, |&out| self.function.vars[out].ty);
        match &stmt.expr {
            Expr::Construct { variant, fields, reuse } => self.construct(ty, *variant, fields, reuse.as_ref()).scalars,
            Expr::Project { of, variant, field } => body.project(&self.value(*of), *variant, *field).scalars,
            Expr::VariantOf(of) => smallvec![body.reinterpret(body.variant_of(&self.value(*of)), Kind::WORD)],
            Expr::List(elements) => body.list_of(ty, &self.values(elements)).scalars,
            Expr::Closure { function, captures } => smallvec![body.make_closure(*function, &self.values(captures))],
            Expr::Call { callee, args } => {
                let (target, args) = self.prepare_call(*callee, args);
                body.call_target(&target, &args)
            }
            Expr::Builtin(call) => self.builtin(call, ty).scalars,
            Expr::Hosted { symbol, args } => body.call_foreign(symbol, &self.values(args), ty).scalars,
            Expr::Global(id) => body.global(*id).scalars,
            Expr::Retain(var) => {
                body.retain(&self.value(*var));
                smallvec![]
            }
            Expr::Release(var) => {
                body.release(&self.value(*var));
                smallvec![]
            }
            Expr::Unpack(unpack) => self.unpack(unpack, stmt.outs.first().copied()),
        }
    }

    fn construct(&self, ty: TypeId, variant: u32, fields: &[Operand], reuse: Option<&Reuse>) -> Value {
        let fields = self.values(fields);
        let Some(Reuse { token, unchanged }) = reuse else { return self.body.construct(ty, variant, &fields) };
        let token =
            Token { cell: self.value(*token).scalar(), may_be_null: !self.never_null.contains(token), unchanged };
        self.body.construct_in(&token, ty, variant, &fields)
    }

    fn unpack(&mut self, unpack: &Unpack, token: Option<Var>) -> Scalars {
        let remains = match token {
            None => Remains::Nothing,
            Some(token) if unpack.proved_unique || self.partly_reused.contains(&token) => {
                self.never_null.insert(token);
                Remains::FilledToken
            }
            Some(_) => Remains::Token,
        };
        let kept: Vec<_> = unpack.kept.iter().map(|&(_, var)| self.value(var)).collect();
        self.body.unpack(&self.value(unpack.of), unpack, &kept, remains)
    }

    fn builtin(&self, call: &BuiltinCall, result: TypeId) -> Value {
        let callback = call
            .callback
            .as_ref()
            .map(|callback| Callback { function: callback.function, captures: self.values(&callback.captures) });
        let row = call.symbol.row().primitive().expect("a builtin call is of an op or a runtime function");
        // A site's text is worth a place in the object only if something may print it.
        let is_used = row.failure == Failure::Crashes || (self.body.unit.options.checked && row.takes_site());
        let site = if is_used { self.value(call.site).scalar() } else { self.body.null() };
        let update = Update { site, proved_unique: call.proved_unique };
        ops::emit(self.body, call.symbol, self.values(&call.args), callback, update, result)
    }

    fn prepare_call(&self, callee: Callee, args: &[Operand]) -> (Target, Scalars) {
        match callee {
            Callee::Function(function) => (self.body.target(function), self.scalars(args)),
            Callee::Closure(closure) => {
                (self.body.closure_target(&self.value(closure)), self.scalars(&[&[closure], args].concat()))
            }
        }
    }

    fn exit(&self, exit: &Exit) {
        let body = self.body;
        match exit {
            Exit::Return(results) => body.give(&self.scalars(results)),
            Exit::Jump(target, args) => body.jump(&self.blocks[*target], &self.scalars(args)),
            Exit::Switch { on, cases, default } => {
                let cases = cases.iter().map(|&(bits, target)| (bits, self.blocks[target].label)).collect();
                self.switch(&self.value(*on), cases, default.map(|target| self.blocks[target].label));
            }
            Exit::TailCall { callee: Callee::Function(callee), args } if *callee == self.id => {
                body.jump(&self.blocks[Function::ENTRY], &self.scalars(args));
            }
            Exit::TailCall { callee, args } => {
                let (target, args) = self.prepare_call(*callee, args);
                let callee = if let Callee::Function(function) = callee { Some(*function) } else { None };
                body.tail_call(&target, &args, body.unit.tail_cycles.joins(Some(self.id), callee));
            }
            Exit::Crash { message, site } => {
                body.call_foreign(support!(roc_crash), &self.values(&[*message, *site]), Types::UNIT);
                body.unreachable();
            }
            Exit::Unreachable => body.unreachable(),
        }
    }

    fn switch(&self, on: &Value, mut cases: Vec<(u128, Label)>, default: Option<Label>) {
        let body = self.body;
        if body.types.data(on.ty).is_none() {
            return body.switch(on.scalar(), &cases, default);
        }
        let Some(CellTags::Sole { cell, .. }) = body.types.is_boxed(on.ty).then(|| body.cell_tags(on.ty)) else {
            return body.switch(body.variant_of(on), &cases, default);
        };
        // Branching on the very test that retain and release make lets LLVM drop theirs.
        let with_cell =
            cases.iter().position(|&(variant, _)| variant == u128::from(cell)).map(|index| cases.remove(index).1);
        let without = body.aside(|| body.switch(body.reinterpret(on.scalar(), Kind::WORD), &cases, default));
        match with_cell.or(default) {
            Some(with_cell) => body.branch(body.has_cell(on), Odds::Even, with_cell, without),
            None => body.go_to(without),
        }
    }
}
