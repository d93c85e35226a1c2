//! Writes the three functions: the careful loop as it was, the quick loop, and the one that runs batches of the quick one.

use super::BATCH_BITS;
use super::bounds::Bounds;
use super::counted::CountedLoop;
use crate::arithmetic::Arithmetic;
use crate::optimiser::Optimiser;
use crate::writer::Writer;
use roc_ir::{BlockId, Callee, Exit, Expr, FuncId, Function, IdVec, Operand, Origin, Stmt, TypeId, Types, Var};
use roc_registry::{Role, Symbol};
use rustc_hash::FxHashSet;

/// Fewer rounds than this do not pay for a batch.
const FEWEST_ROUNDS: u64 = 32;

/// The values of one type that may have as many bits. One *tally* gathers them all.
type Class = (TypeId, u32);

pub(super) struct Plan {
    counter: usize,
    limit: Operand,
    blocks: Vec<BlockId>,
    bounds: Bounds,
    classes: Vec<Class>,
    /// The indices of the parameters that change.
    carried: Vec<usize>,
    /// The results of the operations that lose their tests.
    deferred: FxHashSet<Var>,
    absolutes: FxHashSet<Var>,
}

impl Plan {
    pub fn new(found: &CountedLoop, bounds: Bounds) -> Self {
        let mut classes: Vec<Class> =
            bounds.in_rounds.iter().map(|(&var, &bits)| (found.body.vars[var].ty, bits)).collect();
        classes.sort();
        classes.dedup();
        let params = found.body.params();
        let carried = (0..params.len()).filter(|&index| !found.is_fixed(params[index].into())).collect();
        let results = |wanted: fn(Arithmetic) -> bool| {
            found.stmts().filter(|stmt| found.checked(stmt).is_some_and(wanted)).map(|stmt| stmt.outs[0]).collect()
        };
        let (deferred, absolutes) = (results(|kind| kind != Arithmetic::Abs), results(|kind| kind == Arithmetic::Abs));
        Self {
            counter: found.counter,
            limit: found.shape.limit,
            blocks: found.shape.blocks.clone(),
            bounds,
            classes,
            carried,
            deferred,
            absolutes,
        }
    }

    /// Gives the function's new body.
    pub fn write(&self, optimiser: &mut Optimiser, id: FuncId, body: &Function) -> Function {
        let careful = optimiser.add_loop_copy(id, body.clone());
        optimiser.careful_loops.insert(careful);
        let quick = self.quick_loop(optimiser, body);
        let results = quick.results.clone();
        let quick = optimiser.add_copy(id, quick);

        let mut writer = Writer::over(optimiser, body);
        let (params, give_up) = (writer.params(), writer.builder.new_block());
        let left = writer.op(Types::U64, Symbol::NUM_SUB_WRAP, &[self.limit, params[self.counter]]);
        let fewest = writer.constant(Types::U64, FEWEST_ROUNDS.into());
        writer.go_on_if(Symbol::NUM_IS_LT, &[params[self.counter], self.limit], give_up);
        writer.go_on_if(Symbol::NUM_IS_LT, &[fewest, left], give_up);
        for (&sum, &bits) in &self.bounds.at_start {
            let class = (body.vars[sum].ty, bits);
            let lifted = writer.lifted(sum.into(), class);
            writer.go_on_if_small(lifted, class, give_up);
        }
        let most = writer.constant(Types::U64, 1 << BATCH_BITS);
        let is_last = writer.op(Types::BOOL, Symbol::NUM_IS_LT, &[left, most]);
        let rounds = writer.choose(is_last, Types::U64, left, most);
        let end = writer.op(Types::U64, Symbol::NUM_ADD_WRAP, &[params[self.counter], rounds]);
        let zeros: Vec<Operand> = self.classes.iter().map(|&(ty, _)| writer.constant(ty, 0)).collect();
        let outs = writer.builder.call(&results, Callee::Function(quick), [&params[..], &[end], &zeros].concat());
        let (carried, tallies) = outs.split_at(self.carried.len());
        tallies.iter().zip(&self.classes).for_each(|(&tally, &class)| writer.go_on_if_small(tally, class, give_up));
        let mut later = params.clone();
        self.carried.iter().zip(carried).for_each(|(&index, &value)| later[index] = value);
        writer.tail_call(id, later);
        writer.builder.current = give_up;
        writer.tail_call(careful, params);
        writer.finish()
    }

    /// It also takes the counter's last value and the tallies, and gives what changes and the tallies.
    fn quick_loop(&self, optimiser: &mut Optimiser, body: &Function) -> Function {
        let id = optimiser.program.functions.next_id();
        let mut writer = Writer::over(optimiser, body);
        let params = writer.params();
        let end: Operand = writer.builder.param(Function::ENTRY, Types::U64, None).into();
        let mut tallies = self.add_tallies(&mut writer, Function::ENTRY);
        let results: Vec<Operand> =
            self.carried.iter().map(|&index| params[index]).chain(tallies.iter().copied()).collect();
        writer.builder.function.results = results.iter().map(|&value| writer.type_of(value)).collect();
        writer.builder.function.origin = Origin::Library;
        let done = writer.builder.new_block();
        writer.go_on_if(Symbol::NUM_IS_LT, &[params[self.counter], end], done);
        body.blocks[Function::ENTRY].defined().for_each(|var| self.tally(&mut writer, var, &mut tallies));
        writer.builder.exit(Exit::Jump(self.blocks[0], Vec::new()));
        writer.builder.current = done;
        writer.builder.exit(Exit::Return(results));

        // With several ways back to its start, LLVM might take the loop for a nest of loops.
        let latch = writer.builder.new_block();
        let next =
            params.iter().map(|&param| writer.builder.param(latch, writer.type_of(param), None).into()).collect();
        let next = [next, vec![end], self.add_tallies(&mut writer, latch)].concat();
        writer.builder.current = latch;
        writer.tail_call(id, next);

        let mut at_start = IdVec::filled(None, body.blocks.len());
        at_start[self.blocks[0]] = Some(tallies);
        for &block_id in &self.blocks {
            let block = &body.blocks[block_id];
            writer.builder.current = block_id;
            writer.builder.function.blocks[block_id].stmts.clear();
            let mut tallies = at_start[block_id].take().unwrap_or_else(|| self.add_tallies(&mut writer, block_id));
            block.params.iter().for_each(|&param| self.tally(&mut writer, param, &mut tallies));
            let mut exit = block.exit.clone();
            for stmt in &block.stmts {
                if let Expr::Call { args, .. } = &stmt.expr {
                    exit = Exit::Jump(latch, args.clone());
                } else {
                    self.without_test(&mut writer, stmt);
                    self.tally(&mut writer, stmt.outs[0], &mut tallies);
                }
            }
            match &mut exit {
                Exit::Jump(_, args) => args.extend(tallies),
                switch => switch.successors().for_each(|next| at_start[next] = Some(tallies.clone())),
            }
            writer.builder.exit(exit);
        }
        writer.finish()
    }

    fn add_tallies(&self, writer: &mut Writer, block: BlockId) -> Vec<Operand> {
        self.classes.iter().map(|&(ty, _)| writer.builder.param(block, ty, None).into()).collect()
    }

    fn tally(&self, writer: &mut Writer, var: Var, tallies: &mut [Operand]) {
        let Some(&bits) = self.bounds.in_rounds.get(&var) else { return };
        let class = (writer.type_of(var.into()), bits);
        let index = self.classes.binary_search(&class).expect("each bound has its class");
        let lifted = writer.lifted(var.into(), class);
        tallies[index] = writer.op(class.0, Symbol::NUM_BITWISE_OR, &[tallies[index], lifted]);
    }

    fn without_test(&self, writer: &mut Writer, stmt: &Stmt) {
        let (mut stmt, out) = (stmt.clone(), stmt.outs[0]);
        writer.builder.at = stmt.at;
        if let Expr::Builtin(call) = &mut stmt.expr {
            if self.absolutes.contains(&out) {
                let (ty, number) = (writer.type_of(out.into()), call.args[0]);
                let zero = writer.constant(ty, 0);
                let negated = writer.op(ty, Symbol::NUM_SUB_WRAP, &[zero, number]);
                let is_negative = writer.op(Types::BOOL, Symbol::NUM_IS_LT, &[number, zero]);
                return writer.choose_into(out, is_negative, negated, number);
            } else if let (true, Some(Role::Checked { wrapping })) = (self.deferred.contains(&out), call.symbol.role())
            {
                call.symbol = wrapping;
            }
        }
        writer.builder.function.blocks[writer.builder.current].stmts.push(stmt);
    }
}

impl Writer<'_, '_> {
    /// The value moved up so that the lowest of its class is zero.
    fn lifted(&mut self, value: Operand, (ty, bits): Class) -> Operand {
        let offset = self.constant(ty, u128::from(self.is_signed(ty)) << bits);
        self.op(ty, Symbol::NUM_ADD_WRAP, &[value, offset])
    }

    fn go_on_if_small(&mut self, lifted: Operand, (ty, bits): Class, otherwise: BlockId) {
        let (high, zero) =
            (self.constant(ty, u128::MAX << (bits + u32::from(self.is_signed(ty)))), self.constant(ty, 0));
        let excess = self.op(ty, Symbol::NUM_BITWISE_AND, &[lifted, high]);
        self.go_on_if(Symbol::NUM_IS_EQ, &[excess, zero], otherwise);
    }
}
