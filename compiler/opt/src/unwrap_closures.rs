//! Shows callers the closures that a function returns, when it is too big to inline.
//!
//! If every path returns closures of the same functions, the function is split into a *worker*, which returns only what
//! they capture, and a *wrapper*, which builds them and is always inlined. This is GHC's constructed product result
//! (Baker-Finch, Glynn and Peyton Jones), for closures. So a chain of iterators is seen through wherever it is made:
//!
//! ```text
//! fn evens(n)                          fn worker(n)           at each call of evens(n):
//!     end = ...much code...                end = ...              end = call worker(n)
//!     all = closure range(0, end)          return end             all = closure range(0, end)
//!     return closure keeping(all)                                 closure keeping(all)
//! ```

use crate::closures::Closures;
use crate::dead::{self, read_counts};
use crate::optimiser::Optimiser;
use crate::specialise::MAX_PATTERN_NODES;
use roc_ir::{Builder, Callee, Exit, Expr, FuncId, Function, Operand, Origin, Position, Program, Type, TypeId};
use std::rc::Rc;

/// What all paths give for one result, or one capture in it.
enum Returned {
    Constant(Operand),
    /// The parameter at this index.
    Argument(usize),
    Closure(TypeId, FuncId, Vec<Returned>),
    /// The worker's result at this index.
    Result(usize),
}

impl Optimiser<'_> {
    /// The body to inline in place of a call of a finished function, if that shows the caller a closure.
    pub fn wrapper(&mut self, id: FuncId) -> Option<Rc<Function>> {
        let body = self.improve(id)?;
        if !body.results.iter().any(|&ty| matches!(self.program.types[ty], Type::Function { .. })) {
            return None;
        } else if let Some(known) = self.wrappers.get(&id) {
            return known.clone();
        }
        let wrapper = split(self, &body).map(|(worker, wrapper)| {
            self.specialisations.note_copy(worker, id);
            Rc::new(wrapper)
        });
        self.wrappers.insert(id, wrapper.clone());
        wrapper
    }
}

/// Adds the worker to the program, and returns it with the wrapper.
fn split(optimiser: &mut Optimiser, body: &Function) -> Option<(FuncId, Function)> {
    let program = &*optimiser.program;
    let returns = body.blocks.values().filter_map(|block| match &block.exit {
        Exit::Return(values) => Some(values.clone()),
        _ => None,
    });
    let returns: Vec<Vec<Operand>> = returns.collect();
    let mut comparison =
        Comparison { program, body, known: Closures::of(program, body), results: Vec::new(), closures: 0 };
    let returned = comparison.of_rows(returns.first().map(|_| &returns[..])?);
    let Comparison { results, closures, .. } = comparison;
    if closures == 0 || closures > MAX_PATTERN_NODES {
        return None;
    }
    let types: Vec<TypeId> = results.iter().map(|values| program.type_of(body, values[0])).collect();
    let mut worker = Function { results: types.clone(), ..body.clone() };
    let exits = worker.blocks.values_mut().map(|block| &mut block.exit).filter(|exit| matches!(exit, Exit::Return(_)));
    exits
        .enumerate()
        .for_each(|(path, exit)| *exit = Exit::Return(results.iter().map(|values| values[path]).collect()));
    // A closure that is only passed through must not have to be built for the call.
    dead::remove(optimiser, &mut worker);
    let reads = read_counts(&worker);
    worker.blocks[Function::ENTRY].params.retain(|&param| reads[param] > 0);
    let worker = optimiser.program.functions.push(worker);

    let mut builder = Builder::new(body.name.clone(), Origin::Library, Position::NONE, body.results.clone());
    let params = body.params().iter().map(|&param| builder.param(Function::ENTRY, body.vars[param].ty, None).into());
    let args: Vec<Operand> = params.collect();
    let needed = args.iter().zip(body.params()).filter(|&(_, &param)| reads[param] > 0).map(|(&arg, _)| arg).collect();
    let results = builder.call(&types, Callee::Function(worker), needed);
    let values = returned.iter().map(|value| value.build(&mut builder, &args, &results)).collect();
    builder.exit(Exit::Return(values));
    Some((worker, builder.function))
}

impl Returned {
    fn build(&self, builder: &mut Builder, args: &[Operand], results: &[Operand]) -> Operand {
        match self {
            Returned::Constant(value) => *value,
            Returned::Argument(index) => args[*index],
            Returned::Result(index) => results[*index],
            Returned::Closure(ty, function, captures) => {
                let captures = captures.iter().map(|capture| capture.build(builder, args, results)).collect();
                builder.push(*ty, Expr::Closure { function: *function, captures })
            }
        }
    }
}

/// Finds what the paths of a function have in common.
struct Comparison<'a> {
    program: &'a Program,
    body: &'a Function,
    known: Closures<'a>,
    /// For each result of the worker, its value on each path.
    results: Vec<Vec<Operand>>,
    closures: usize,
}

impl Comparison<'_> {
    /// Each path has a row of values, and all are equally long.
    fn of_rows(&mut self, rows: &[Vec<Operand>]) -> Vec<Returned> {
        (0..rows[0].len()).map(|index| self.of_values(rows.iter().map(|row| row[index]).collect())).collect()
    }

    fn of_values(&mut self, values: Vec<Operand>) -> Returned {
        let same = Some(values[0]).filter(|first| values.iter().all(|value| value == first));
        if let Some(constant @ Operand::Const(_)) = same {
            self.closures += usize::from(self.known.get(constant).is_some());
            return Returned::Constant(constant);
        } else if let Some(index) = self.body.params().iter().position(|&param| same == Some(param.into())) {
            return Returned::Argument(index);
        }
        let known: Option<(Vec<FuncId>, Vec<Vec<Operand>>)> =
            values.iter().map(|&value| self.known.get(value)).collect();
        if let Some((functions, rows)) = known.filter(|_| self.closures <= MAX_PATTERN_NODES)
            && functions
                .iter()
                .zip(&rows)
                .all(|(&function, row)| (function, row.len()) == (functions[0], rows[0].len()))
        {
            self.closures += 1;
            return Returned::Closure(self.program.type_of(self.body, values[0]), functions[0], self.of_rows(&rows));
        }
        self.results.push(values);
        Returned::Result(self.results.len() - 1)
    }
}
