//! Translates an IR function, block by block. A block's parameters are phis, and a self tail call is a back edge.

use super::calls::Target;
use super::data::{Remains, Token};
use super::meter::Meter;
use super::wide::unread_fields;
use super::{Body, Update, Value, concatenate};
use crate::code::{Join, Kind, Label, Odds, Region, Scalar, Scalars};
use crate::heat::has_loop;
use crate::ops::{self, Callback};
use crate::unit::{Routine, StmtPlace, entry_number};
use roc_ir::{
    Block, BlockId, BuiltinCall, Callee, Exit, Expr, FuncId, Function, HoleStep, IdVec, Operand, Position, Reuse, Stmt,
    TypeId, Types, Unpack, Var,
};
use roc_layout::CellTags;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

struct Translator<'b> {
    body: &'b Body<'b>,
    id: FuncId,
    function: &'b Function,
    blocks: IdVec<BlockId, Join>,
    /// Where a loop's rounds end.
    latch: Option<Join>,
    values: FxHashMap<Var, Scalars>,
    /// The tokens that some construction expects to find fields in.
    partly_reused: FxHashSet<Var>,
    never_null: FxHashSet<Var>,
    meter: Meter<'b>,
    /// See [`unread_fields`].
    unread: FxHashSet<Var>,
}

impl Body<'_> {
    pub fn define_function(&self, id: FuncId) {
        let mut translator = Translator::new(self, id);
        let function = translator.function;
        let params = translator.start();
        let has_entries = !function.entries().is_empty();
        if has_entries {
            translator.pick_entry(&params);
        }
        for block in function.blocks.ids().skip(has_entries.into()) {
            let params = if block == Function::ENTRY { params.clone() } else { translator.blocks[block].params() };
            translator.block(block, &params);
        }
    }

    pub fn define_loop(&self, place: StmtPlace) {
        let (mut translator, stmt) = (Translator::new(self, place.function), place.stmt(self.unit.program));
        translator.bind(&place.inputs(self.unit.program), &self.params());
        translator.locate(stmt.at);
        self.give(&translator.stmt(stmt));
    }
}

impl<'b> Translator<'b> {
    fn new(body: &'b Body<'b>, id: FuncId) -> Self {
        let function = &body.unit.program.functions[id];
        roc_bug::working_on(&function.name);
        Self {
            body,
            id,
            function,
            blocks: IdVec::default(),
            latch: None,
            values: FxHashMap::default(),
            partly_reused: FxHashSet::default(),
            never_null: FxHashSet::default(),
            meter: Meter::new(body),
            unread: FxHashSet::default(),
        }
    }

    /// Makes the blocks, and gives the values of the entry block's parameters.
    fn start(&mut self) -> Scalars {
        let (body, id, function, blocks) = (self.body, self.id, self.function, &mut self.blocks);
        let repeats =
            |block: &Block| matches!(block.exit, Exit::TailCall { callee, .. } if callee == Callee::Function(id));
        let mut params = body.params();

        if function.entries().is_empty() && function.blocks.values().any(repeats) {
            // One way back. Of several, LLVM makes nested loops, and then no `if` between them can become a select.
            let header = body.start_loop(&params);
            let latch = body.join_at(body.label(), params.iter().map(|&param| Kind::of(param)));
            body.enter(latch.label);
            body.jump(&header, &latch.params());
            params = header.params();
            blocks.push(header);
            self.latch = Some(latch);
        } else {
            blocks.push(body.join_at(body.here(), []));
        }
        for block in function.blocks.values().skip(1) {
            let kinds = body.unit.flat.kinds(block.params.iter().map(|&param| function.vars[param].ty));
            blocks.push(body.join_at(body.llvm.append_basic_block(body.function, ""), kinds));
        }
        let partly_reused = function.stmts().filter_map(|stmt| match &stmt.expr {
            Expr::Construct { reuse: Some(reuse), .. } if !reuse.unchanged.is_empty() => Some(reuse.token),
            _ => None,
        });
        self.partly_reused = partly_reused.collect();
        self.unread = unread_fields(function, &self.partly_reused);
        params
    }

    /// Stands for the first block of a function with several entries.
    fn pick_entry(&self, params: &[Scalar]) {
        let shared = self
            .body
            .unit
            .signatures
            .calling(self.id)
            .entries
            .as_ref()
            .expect("a function that is generated is called");
        let case = |&(number, entry): &(u128, BlockId)| {
            let args: Scalars = shared.positions.get(&number)?.iter().map(|&position| params[position]).collect();
            Some((number, self.body.aside(|| self.body.jump(&self.blocks[entry], &args))))
        };
        let cases: Vec<_> = self.function.entries().iter().filter_map(case).collect();
        self.body.switch(params[0], &cases, None);
    }

    fn block(&mut self, id: BlockId, params: &Scalars) {
        let block = &self.function.blocks[id];
        self.body.enter(self.blocks[id].label);
        self.bind(&block.params, params);
        self.meter.start_block();
        for (index, stmt) in block.stmts.iter().enumerate() {
            self.locate(stmt.at);
            self.meter.before(self.function, stmt);
            let results = if self.body.is_cold && self.body.unit.is_optimized() && has_loop(stmt) {
                self.call_loop(StmtPlace { function: self.id, block: id, index })
            } else {
                self.stmt(stmt)
            };
            self.bind(&stmt.outs, &results);
        }
        self.locate(block.exit_at);
        self.meter.before_exit(self.id, block);
        self.exit(&block.exit);
    }

    fn call_loop(&self, place: StmtPlace) -> Scalars {
        let inputs: Vec<_> = place.inputs(self.body.unit.program).into_iter().map(Operand::Var).collect();
        self.body.call_target(&self.body.target(Routine::Loop(place)), &self.scalars(&inputs))
    }

    /// Starts the function over.
    fn repeat(&self, args: &[Operand]) {
        match self.body.unit.program.entry_for(self.id, args) {
            Some(entry) => self.body.jump(&self.blocks[entry], &self.scalars(&args[1..])),
            None => {
                self.body.jump(self.latch.as_ref().expect("a function that repeats is a loop"), &self.scalars(args))
            }
        }
    }

    fn locate(&self, at: Position) {
        self.body.unit.debug_info.locate(self.body, self.function, at);
    }

    fn bind(&mut self, vars: &[Var], scalars: &Scalars) {
        let values = self.body.deal(vars.iter().map(|&var| self.function.vars[var].ty), scalars);
        self.values.extend(vars.iter().zip(values).map(|(&var, value)| (var, value.scalars)));
    }

    fn value(&self, operand: impl Into<Operand>) -> Value {
        match operand.into() {
            Operand::Const(id) => self.body.constant_value(id),
            Operand::Var(var) => Value {
                ty: self.function.vars[var].ty,
                scalars: self.values.get(&var).expect("a variable is defined before it is used").clone(),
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
            Expr::Construct { variant, fields, reuse, .. } => {
                self.construct(ty, *variant, fields, reuse.as_ref()).scalars
            }
            Expr::Project { .. } if self.unread.contains(&stmt.outs[0]) => {
                body.unit.flat.leaves(ty).iter().map(|leaf| body.undefined(leaf.kind)).collect()
            }
            Expr::Project { of, variant, field } => body.project(&self.value(*of), *variant, *field).scalars,
            Expr::VariantOf(of) => smallvec![body.reinterpret(body.variant_of(&self.value(*of)), Kind::WORD)],
            Expr::List(elements) => body.list_of(ty, &self.values(elements)).scalars,
            Expr::FrameList(elements) => body.list_in_frame(ty, &self.values(elements)).scalars,
            Expr::Closure { function, captures } => smallvec![body.make_closure(*function, &self.values(captures))],
            Expr::Call { callee, args } => {
                let (target, args) = self.prepare_call(*callee, args);
                body.call_target(&target, &args)
            }
            Expr::Builtin(call) => self.builtin(call, ty).scalars,
            Expr::Hosted { symbol, args } => match body.unit.crossing(symbol) {
                Some(crossing) => body.cross(symbol, crossing, &self.values(args), ty).scalars,
                None => body.call_foreign(symbol, &self.values(args), ty).scalars,
            },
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
            Expr::Hole(step) => self.hole_step(*step),
        }
    }

    /// A hole awaits boxed data, which is one pointer.
    fn hole_step(&self, step: HoleStep) -> Scalars {
        let (body, scalar) = (self.body, |operand| self.value(operand).scalar());
        match step {
            HoleStep::Start => smallvec![body.frame_words(1); 2],
            HoleStep::Finish(start) => smallvec![body.load(Kind::Pointer, scalar(start), Region::CellField)],
            HoleStep::Blank => smallvec![body.undefined(Kind::Pointer)],
            HoleStep::Open { of, variant, field } => {
                let of = self.value(of);
                smallvec![body.field_address(body.cell_of(&of, variant), of.ty, variant, field)]
            }
            HoleStep::Fill { hole, value } => {
                body.store(scalar(hole), scalar(value), Region::CellField);
                smallvec![]
            }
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
        let update = Update { site: self.value(call.site).scalar(), proved_unique: call.proved_unique };
        ops::emit(self.body, call.symbol, self.values(&call.args), callback, update, result)
    }

    fn prepare_call(&self, callee: Callee, args: &[Operand]) -> (Target, Scalars) {
        match callee {
            Callee::Function(function) => {
                (self.body.target(Routine::Function(function)), self.arguments(function, args))
            }
            Callee::Closure(closure) => {
                (self.body.closure_target(&self.value(closure)), self.scalars(&[&[closure], args].concat()))
            }
        }
    }

    /// The scalars that a direct call passes.
    fn arguments(&self, callee: FuncId, args: &[Operand]) -> Scalars {
        let (unit, scalars) = (self.body.unit, self.scalars(args));
        let Some((entry, shared)) =
            entry_number(unit.program, args).zip(unit.signatures.calling(callee).entries.as_ref())
        else {
            return scalars;
        };
        let mut passed: Scalars = shared.kinds.iter().map(|&kind| self.body.undefined(kind)).collect();
        let positions = [&0].into_iter().chain(&shared.positions[&entry]);
        positions.zip(scalars).for_each(|(&position, scalar)| passed[position] = scalar);
        passed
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
            Exit::TailCall { callee: Callee::Function(callee), args } if *callee == self.id => self.repeat(args),
            Exit::TailCall { callee, args } => {
                let (target, args) = self.prepare_call(*callee, args);
                body.tail_call(&target, &args, body.unit.signatures.is_on_cycle(self.id, *callee));
            }
            Exit::Crash { message, site } => body.crash(&self.values(&[*message, *site])),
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
