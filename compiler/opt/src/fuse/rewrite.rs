//! Makes the copy of a producer that folds where the original builds: a state takes the place of the list so far.

use super::feed::{Feeder, Shape};
use super::producer::{Addition, Link, Producer};
use super::{Chain, Output, Source, steps};
use crate::optimiser::Optimiser;
use roc_ir::{Callee, Exit, Expr, FuncId, Function, Operand, Origin, Place, Stmt, Var};
use roc_registry::Direction;
use rustc_hash::{FxHashMap, FxHashSet};

struct Rewriter<'a, 'p> {
    feeder: Feeder<'a, 'p>,
    shape: Shape,
    step: Operand,
    first_state: Operand,
    /// The state that stands for each list so far, and the new names of the other results of calls.
    renamed: FxHashMap<Var, Operand>,
}

pub(super) fn copy_for(optimiser: &mut Optimiser, producer: &Producer, output: Output, shape: Shape) -> FuncId {
    let mut function = Function::clone(&producer.body);
    let list = std::mem::replace(&mut function.results[output.1], shape.state);
    if let Origin::Builtin(_) = function.origin {
        function.origin = Origin::Library;
    }
    let copy = optimiser.add_helper(Function::default());
    optimiser.fusion.copies.insert((output, shape), copy);
    optimiser.specialisations.note_offshoot(copy, output.0);

    let element = optimiser.program.types.element(list).expect("a producer makes a list");
    let step = function.new_var(steps::step_type(optimiser, shape.state, element), None);
    let state = function.new_var(shape.state, None);
    let params = &mut function.blocks[Function::ENTRY].params;
    let renamed = producer.accumulator.map(|index| (params.remove(index), state.into())).into_iter().collect();
    *params = [&[step], &params[..], &[state]].concat();

    let feeder = Feeder::new(optimiser, function);
    let mut rewriter = Rewriter { feeder, shape, step: step.into(), first_state: state.into(), renamed };
    rewriter.rewrite(producer);
    let Feeder { optimiser, builder } = rewriter.feeder;
    optimiser.program.functions[copy] = builder.function;
    optimiser.program.functions[copy].sort_blocks();
    copy
}

impl Rewriter<'_, '_> {
    fn rewrite(&mut self, producer: &Producer) {
        let chains = producer.links.values().flat_map(|link| match &link.addition {
            Addition::All(chain) => [link.start.as_ref(), Some(chain)],
            _ => [link.start.as_ref(), None],
        });
        let parts: FxHashSet<Place> = chains.flatten().flat_map(|chain| chain.parts.iter().copied()).collect();
        for (id, block) in producer.body.blocks.iter() {
            self.feeder.builder.current = id;
            self.feeder.block().stmts.clear();
            if id == Function::ENTRY && producer.body.results.len() == 1 {
                steps::return_if_over(
                    &self.feeder.optimiser.program.types,
                    &mut self.feeder.builder,
                    self.shape,
                    self.first_state,
                );
            }
            for (index, stmt) in block.stmts.iter().enumerate().filter(|&(index, _)| !parts.contains(&(id, index))) {
                self.feeder.builder.at = stmt.at;
                let mut stmt = stmt.clone();
                stmt.expr.each_operand_mut(|operand| *operand = self.value(*operand));
                match producer.links.get(&(id, index)) {
                    Some(link) => self.add(link, &stmt),
                    None => self.feeder.block().stmts.push(stmt),
                }
            }
            self.feeder.builder.at = block.exit_at;
            let mut exit = block.exit.clone();
            exit.each_operand_mut(|operand| *operand = self.value(*operand));
            if let (Some(link), Exit::Return(values) | Exit::Jump(_, values)) =
                (producer.links.get(&(id, block.stmts.len())), &mut exit)
            {
                values[link.operand] = self.state_at(link, values);
                link.next.into_iter().for_each(|param| self.feeder.builder.function.vars[param].ty = self.shape.state);
            }
            self.feeder.builder.exit(exit);
        }
    }

    fn value(&self, operand: Operand) -> Operand {
        operand.var().and_then(|var| self.renamed.get(&var)).copied().unwrap_or(operand)
    }

    fn feed(&mut self, chain: &Chain, state: Operand) -> Operand {
        let mut chain = chain.clone();
        let sources = match &mut chain.source {
            Source::Empty => &mut [],
            Source::List(list) => std::slice::from_mut(list),
            Source::Call(_, args) => &mut args[..],
        };
        let captures = chain.stages.iter_mut().flat_map(|stage| &mut stage.callback.captures);
        captures.chain(sources).for_each(|operand| *operand = self.value(*operand));
        self.feeder.feed(&chain, Direction::Forwards, self.shape, state, self.step)
    }

    fn state_at(&mut self, link: &Link, operands: &[Operand]) -> Operand {
        link.start.as_ref().map_or(operands[link.operand], |chain| self.feed(chain, self.first_state))
    }

    fn add(&mut self, link: &Link, stmt: &Stmt) {
        let mut operands = Vec::new();
        stmt.expr.each_operand(|&operand| operands.push(operand));
        let state = self.state_at(link, &operands);
        let results = match &link.addition {
            Addition::Nothing => vec![state],
            Addition::One(element) => {
                let args = vec![state, self.value(*element)];
                self.feeder.builder.call(&[self.shape.state], Callee::Closure(self.step), args)
            }
            Addition::All(chain) => vec![self.feed(chain, state)],
            Addition::Call(output) => self.feeder.call(*output, self.shape, self.step, &operands, state),
        };
        if let Expr::Builtin(call) = &stmt.expr {
            self.feeder.note_fused(call.site);
        }
        self.renamed.extend(stmt.outs.iter().copied().zip(results));
    }
}
