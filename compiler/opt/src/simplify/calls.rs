//! Calls: making them direct, specialising on known closures, and deciding what to inline.

use super::paths::Frame;
use super::{Inlining, Simplifier};
use crate::optimiser::Phase;
use crate::specialise::{MAX_PATTERN_NODES, Pattern};
use crate::summary::{Effect, Summary};
use crate::{Level, fuse};
use roc_ir::{
    BuiltinCall, Callback, Callee, Expr, FuncId, Function, GlobalId, Operand, Origin, Position, Type, TypeId, Types,
};
use roc_registry::{Failure, Implementation, Shape, Symbol};

// Sizes are those of `summary::size_of`.
/// No bigger than the call and the test of its result: `List.get` is about this size.
const TINY: usize = 36;
const SMALL: usize = 110;
/// Enough for `List.range`, most of which LLVM folds away.
const CHAIN_START: usize = 600;
/// A function that is called from one place is inlined up to this size.
const ONLY_CALL: usize = 1500;
/// A caller of this size takes only what is tiny, which keeps the work linear in the size of the program.
const FULL_CALLER: usize = 4000;
const MAX_DEPTH: usize = 10;
/// A top-level number of up to this many ops is recomputed where it is used, and LLVM folds it.
const CHEAP_GLOBAL: usize = 24;
/// The code that prints a value is long and gains nothing. The other two stay calls so that `Dict.get` and
/// `Dict.insert` are tiny, and then one key is looked up once and its value can be moved out. LLVM may inline them.
const NEVER_INLINED: [Symbol; 3] = [Symbol::INSPECT_TO_STR, Symbol::DICT_FIND, Symbol::DICT_NOTE_ENTRY];

impl Simplifier<'_, '_> {
    /// Returns the split results, or nothing if the call is seen never to return.
    pub(super) fn call(&mut self, callee: Callee, args: &[Operand], results: &[TypeId]) -> Option<Vec<Operand>> {
        let mut args = self.split_all(args);
        let direct = match callee {
            Callee::Function(function) => Some(function),
            Callee::Closure(closure) => self.known_closure(closure).map(|(function, captures)| {
                args.splice(0..0, captures);
                function
            }),
        };
        let callee = direct.map_or(callee, |function| Callee::Function(self.specialised(function, &mut args)));
        if let Callee::Function(function) = callee
            && let Some(body) = self.body_to_inline(function)
        {
            return self.inline(&body, args);
        }
        self.out.size += 4;
        let results = self.optimiser.program.types.split(results);
        Some(match callee {
            Callee::Function(function) if self.can_share(function, &results) => {
                self.shared_call(&results, callee, args)
            }
            _ => self.out.builder.call(&results, callee, args),
        })
    }

    /// A counted result is not shared, since two uses of it could make an update copy.
    fn can_share(&self, function: FuncId, results: &[TypeId]) -> bool {
        let is_pure = |summary: &Summary| summary.effect != Effect::Visible && !summary.is_higher_order();
        // Nothing says how often a Dict hashes and compares a key.
        let is_lookup = self.optimiser.program.functions[function].origin == Origin::Builtin(Symbol::DICT_FIND);
        (is_lookup || self.optimiser.summaries.get(function).is_some_and(is_pure))
            && !results.iter().any(|&ty| self.optimiser.program.types.is_counted(ty))
    }

    fn is_held(&self, function: FuncId) -> bool {
        self.optimiser.phase == Phase::HoldFolds && fuse::is_held(self.optimiser.program, function)
    }

    fn body_to_inline(&mut self, function: FuncId) -> Option<std::rc::Rc<Function>> {
        if self.inlining == Inlining::Off || self.depth >= MAX_DEPTH {
            return None;
        }
        let body = self.optimiser.improve(function)?;
        let summary = self.optimiser.summaries.get(function)?;
        let has_room = self.optimiser.options.level == Level::Full && self.out.size < FULL_CALLER;
        let limit = match (has_room, self.optimiser.used_once.contains(&function)) {
            (true, true) => ONLY_CALL,
            (true, false) if summary.starts_chain => CHAIN_START,
            (true, false) => SMALL,
            (false, _) => TINY,
        };
        // Each inlined call of a closure can reveal several more, so that even tiny ones could double a body without end.
        let may_multiply = summary.is_higher_order() && self.out.size >= FULL_CALLER;
        let stays_whole = matches!(body.origin, Origin::Builtin(row) if NEVER_INLINED.contains(&row));
        if summary.size > limit || summary.is_loop || may_multiply || stays_whole || self.is_held(function) {
            return None;
        }
        self.optimiser.used_once.remove(&function);
        Some(body)
    }

    fn inline(&mut self, body: &Function, args: Vec<Operand>) -> Option<Vec<Operand>> {
        // A library loop that takes in the user's lambda is known by it, to a profiler and in a stack overflow.
        let function = &mut self.out.builder.function;
        if function.at.is_none() && !body.at.is_none() {
            (function.name, function.at) = (body.name.clone(), body.at);
        }
        let at = self.out.builder.at;
        self.changed = true;
        self.depth += 1;
        let results = self.run(&mut Frame::new(body, Some(at)), args);
        self.depth -= 1;
        self.out.builder.at = at;
        results
    }

    /// Swaps a function for its copy for the closures among its first arguments, and those for what they capture.
    fn specialised(&mut self, function: FuncId, args: &mut Vec<Operand>) -> FuncId {
        if self.inlining == Inlining::Off {
            return function;
        }
        let body = self.optimiser.improve(function);
        let Some(body) = body.filter(|_| self.optimiser.options.level == Level::Full) else { return function };
        let (mut rest, mut nodes) = (Vec::new(), 0);
        let patterns = self.patterns(function, args, &mut rest, &mut nodes);
        if nodes == 0 || nodes > MAX_PATTERN_NODES || self.is_held(function) {
            return function;
        }
        let Some(copy) = self.optimiser.specialise(function, &body, patterns, nodes) else { return function };
        *args = rest;
        copy
    }

    /// What is known of the closures that `function` calls among `args`. The unknown values are added to `rest`.
    fn patterns(
        &mut self,
        function: FuncId,
        args: &[Operand],
        rest: &mut Vec<Operand>,
        nodes: &mut usize,
    ) -> Vec<Pattern> {
        let mut patterns = Vec::with_capacity(args.len());
        for (index, &arg) in args.iter().enumerate() {
            let is_wanted = *nodes <= MAX_PATTERN_NODES && self.optimiser.summaries.applies(function, index);
            patterns.push(match self.known_closure(arg).filter(|_| is_wanted) {
                Some((inner, captures)) => {
                    *nodes += 1;
                    self.optimiser.improve(inner);
                    let captures = self.patterns(inner, &captures, rest, nodes);
                    // The constants that a closure holds are part of what it is, as the bytes of a parser are.
                    match arg {
                        Operand::Const(id) => {
                            rest.truncate(rest.len() - captures.iter().map(Pattern::unknowns).sum::<usize>());
                            Pattern::Const(id)
                        }
                        Operand::Var(_) => Pattern::Closure(self.type_of(arg), inner, captures),
                    }
                }
                None => {
                    rest.push(arg);
                    Pattern::Any(self.type_of(arg))
                }
            });
        }
        patterns
    }

    pub(super) fn global(&mut self, global: GlobalId) -> Option<Vec<Operand>> {
        let roc_ir::Global { ty, init, .. } = self.optimiser.program.globals[global];
        let body = if self.inlining == Inlining::On { self.optimiser.improve(init) } else { None };
        match body.filter(|body| is_cheap(&self.optimiser.program.types, body)) {
            Some(body) => self.inline(&body, Vec::new()),
            None => {
                let value = self.shared(ty, Expr::Global(global));
                Some(self.split_all(&[value]))
            }
        }
    }

    pub(super) fn builtin(&mut self, ty: TypeId, mut call: BuiltinCall) -> Operand {
        let first_type = call.args.first().map(|&arg| &self.optimiser.program.types[self.type_of(arg)]);
        let known = match call.symbol {
            Symbol::BOOL_TRUE => Some(true),
            Symbol::BOOL_FALSE => Some(false),
            Symbol::NUM_IS_INT => Some(matches!(first_type, Some(Type::Int(_)))),
            _ => None,
        };
        if let Some(known) = known {
            return self.optimiser.program.constants.bool(known);
        }
        if call.symbol == Symbol::LIST_TAKE_IF_UNIQUE {
            let (types, list) = (&self.optimiser.program.types, call.args[0]);
            let element = types.fields(ty, 0)[1].ty;
            if !types.is_counted(element) {
                let element = self.builtin(element, BuiltinCall { symbol: Symbol::LIST_GET_UNSAFE, ..call });
                return self.construct(ty, 0, vec![list, element]);
            }
        }
        let primitive = call.primitive();
        let callback = primitive.params.iter().position(|param| matches!(param.shape, Shape::Function(..)));
        if let (None, Some(index)) = (&call.callback, callback) {
            let closure = call.args.remove(index);
            let known = self.known_closure(closure);
            let (function, captures) =
                known.unwrap_or_else(|| (self.optimiser.thunk(self.type_of(closure)), vec![closure]));
            call.callback = Some(Callback { function, captures });
        }
        if let Some(Callback { function, captures }) = &mut call.callback {
            *function = self.specialised(*function, captures);
        }
        let is_read = call.updated().is_none() && call.callback.is_none();
        if is_read && primitive.failure != Failure::Crashes {
            call.site = self.optimiser.program.constants.site(Position::NONE);
        }
        if is_read && !self.optimiser.program.types.is_counted(ty) {
            // `List.last` subtracts one with no test. If the user's subtraction returns, it gives the same index.
            let unchecked = BuiltinCall { symbol: Symbol::NUM_SUB_WRAP, ..call.clone() };
            let same = (call.symbol == Symbol::NUM_SUB).then(|| self.earlier(&Expr::Builtin(unchecked))).flatten();
            let value = self.shared(ty, Expr::Builtin(call));
            same.unwrap_or(value)
        } else {
            self.fresh(ty, Expr::Builtin(call))
        }
    }
}

/// Whether a top-level value is a constant, or a little arithmetic on constants.
fn is_cheap(types: &Types, init: &Function) -> bool {
    let is_arithmetic = |stmt: &roc_ir::Stmt| match &stmt.expr {
        Expr::Builtin(call) => {
            matches!(call.symbol.row().implementation, Implementation::Op(..))
                && call.callback.is_none()
                && !types.is_counted(init.vars[stmt.outs[0]].ty)
        }
        _ => false,
    };
    init.blocks.len() == 1 && init.stmts().count() <= CHEAP_GLOBAL && init.stmts().all(is_arithmetic)
}
