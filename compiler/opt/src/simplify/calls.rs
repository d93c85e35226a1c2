//! Calls: making them direct, specialising on known closures, and deciding what to inline.

use super::paths::Frame;
use super::{Inlining, Simplifier};
use crate::closures::is_cursor;
use crate::effects::Effect;
use crate::specialise::{MAX_PATTERN_NODES, Pattern};
use crate::summary::Summary;
use crate::{fuse, roles};
use roc_ir::{BuiltinCall, Callback, Callee, Expr, FuncId, Function, GlobalId, Operand, TypeId, Types};
use roc_registry::{Implementation, Role};
use std::rc::Rc;

/// A call passes this many words, there and back, at little cost.
const CHEAP_WORDS: usize = 16;

/// The longest literal whose map is written out.
const MAX_MAPPED: usize = 8;

/// What is gathered along with the patterns for one call.
struct Gathered {
    /// The values that the patterns leave unknown.
    rest: Vec<Operand>,
    /// How many closures they have.
    nodes: usize,
}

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
            && let Some(body) = self.body_to_inline(function).or_else(|| self.wrapper_to_inline(function))
        {
            if self.optimiser.summaries.get(function).is_some_and(|summary| summary.effect == Effect::Visible) {
                self.optimiser.took_in_unknown.extend(self.optimiser.current);
            }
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

    /// The elements of the short literal that a call maps, if they have no counts, and so no copy can come of it.
    pub(super) fn mapped_literal(&self, call: &BuiltinCall) -> Option<Vec<Operand>> {
        let is_map = call.symbol.role() == Some(Role::Map { with_index: false }) && call.callback.is_some();
        let elements = self.known_elements(*call.args.first()?).filter(|_| is_map && self.inlining == Inlining::On)?;
        let is_plain = |&element: &Operand| !self.optimiser.program.types.is_counted(self.type_of(element));
        (elements.len() <= MAX_MAPPED && elements.iter().all(is_plain)).then(|| elements.to_vec())
    }

    /// Gives the literal of the map's results, or nothing if one of them is seen never to come.
    pub(super) fn map_each(&mut self, ty: TypeId, map: &BuiltinCall, elements: Vec<Operand>) -> Option<Vec<Operand>> {
        let Callback { function, captures } = map.callback.as_ref().expect("a map has a callback");
        let result = self.optimiser.program.types.element(ty).expect("a map makes a list");
        self.optimiser.outcome.fused_sites.extend(self.optimiser.program.constants.position(map.site));
        let mut mapped = Vec::new();
        for element in elements {
            let parts = self.call(Callee::Function(*function), &[captures, &[element][..]].concat(), &[result])?;
            mapped.push(self.assemble(result, &mut parts.into_iter()));
        }
        Some(vec![self.list(ty, mapped)])
    }

    /// A counted result is not shared, since two uses of it could make an update copy.
    fn can_share(&self, function: FuncId, results: &[TypeId]) -> bool {
        let is_pure = |summary: &Summary| summary.effect != Effect::Visible && !summary.is_higher_order();
        let is_lookup = self.role(function) == Some(Role::Lookup);
        (is_lookup || self.optimiser.summaries.get(function).is_some_and(is_pure))
            && !results.iter().any(|&ty| self.optimiser.program.types.is_counted(ty))
    }

    fn role(&self, function: FuncId) -> Option<Role> {
        roles::of_function(self.optimiser.program, function)
    }

    fn is_held(&self, function: FuncId) -> bool {
        fuse::is_held(self.optimiser, function)
    }

    fn body_to_inline(&mut self, function: FuncId) -> Option<Rc<Function>> {
        let limits = self.optimiser.limits();
        match self.role(function) {
            _ if self.inlining == Inlining::Off => return None,
            _ if self.inlining == Inlining::Itself => {
                return self
                    .optimiser
                    .final_body(function)
                    .filter(|_| self.depth == 0 && self.optimiser.current == Some(function));
            }
            Some(Role::TryUpdate) => return self.optimiser.improve(function),
            Some(Role::Lookup | Role::StaysCall) => return None,
            _ if self.depth >= limits.depth => return None,
            _ => {}
        }
        let body = self.optimiser.improve(function)?;
        let summary = self.optimiser.summaries.get(function)?;
        let has_room = self.out.size < limits.full_caller;
        let limit = match (has_room, self.optimiser.used_once.contains(&function)) {
            (true, true) => limits.only_call,
            (true, false) if summary.starts_chain => limits.chain_start,
            (true, false) => limits.chain_start.min(limits.small + limits.per_spilled_word * self.spilled_words(&body)),
            (false, _) => limits.tiny,
        };
        // Each inlined call of a closure can reveal several more, so that even tiny ones could double a body without end.
        let may_multiply = summary.is_higher_order() && self.out.size >= limits.full_caller;
        if summary.size > limit || summary.is_loop || may_multiply || self.is_held(function) {
            return None;
        }
        self.optimiser.used_once.remove(&function);
        Some(body)
    }

    /// A call stores these and loads them again, as a big record that is threaded through small functions would be.
    fn spilled_words(&self, body: &Function) -> usize {
        let types = &self.optimiser.program.types;
        let passed = body.params().iter().map(|&param| body.vars[param].ty).chain(body.results.iter().copied());
        let words = passed.map(|ty| types.layout(ty).size.div_ceil(types.word().bytes()) as usize);
        words.sum::<usize>().saturating_sub(CHEAP_WORDS)
    }

    fn wrapper_to_inline(&mut self, function: FuncId) -> Option<Rc<Function>> {
        let may_inline =
            self.inlining == Inlining::On && self.depth < self.optimiser.limits().depth && !self.is_held(function);
        may_inline.then(|| self.optimiser.wrapper(function)).flatten()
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
    pub(super) fn specialised(&mut self, function: FuncId, args: &mut Vec<Operand>) -> FuncId {
        if self.inlining != Inlining::On || self.role(function) == Some(Role::TryUpdate) {
            return function;
        }
        let Some(body) = self.optimiser.improve(function) else { return function };
        let mut gathered = Gathered { rest: Vec::new(), nodes: 0 };
        let patterns = self.patterns(function, args, false, &mut gathered);
        if gathered.nodes == 0 || gathered.nodes > MAX_PATTERN_NODES || self.is_held(function) {
            return function;
        }
        // What this sweep has changed may still hide a part of the cursor that a loop passes to its next round.
        let may_learn_more = self.changed && self.optimiser.summaries.get(function).is_some_and(|it| it.takes_cursor);
        let Some(copy) = self.optimiser.specialise(function, &body, patterns, may_learn_more) else { return function };
        *args = gathered.rest;
        copy
    }

    /// What is known of the closures that `function` calls among `args`.
    ///
    /// A cursor's pattern must fit all the cursors that follow it. So it has every closure in it, since any may be called
    /// in a later round, and no constant, since what is one now may not be one then.
    fn patterns(
        &mut self,
        function: FuncId,
        args: &[Operand],
        in_cursor: bool,
        gathered: &mut Gathered,
    ) -> Vec<Pattern> {
        let mut patterns = Vec::with_capacity(args.len());
        for (index, &arg) in args.iter().enumerate() {
            let summaries = &self.optimiser.summaries;
            // A function that calls one closure may be giving it the cursor.
            let is_stepped = is_cursor(&self.optimiser.program.types, self.type_of(arg))
                && summaries.get(function).is_none_or(Summary::is_higher_order);
            let in_cursor = in_cursor || is_stepped;
            let is_called = in_cursor || summaries.applies(function, index);
            let known = self.known_closure(arg).filter(|_| is_called && gathered.nodes <= MAX_PATTERN_NODES);
            let Some((inner, captures)) = known else {
                gathered.rest.push(arg);
                patterns.push(Pattern::Any(self.type_of(arg)));
                continue;
            };
            gathered.nodes += 1;
            self.optimiser.improve(inner);
            let unknowns = gathered.rest.len();
            let captures = self.patterns(inner, &captures, in_cursor, gathered);
            patterns.push(match arg {
                // The constants that a closure holds are part of what it is, as the bytes of a parser are.
                Operand::Const(id) if !in_cursor => {
                    gathered.rest.truncate(unknowns);
                    Pattern::Const(id, 1 + captures.iter().map(Pattern::nodes).sum::<usize>())
                }
                _ => Pattern::Closure(self.type_of(arg), inner, captures),
            });
        }
        patterns
    }

    pub(super) fn global(&mut self, global: GlobalId) -> Option<Vec<Operand>> {
        let roc_ir::Global { ty, init, .. } = self.optimiser.program.globals[global];
        let body = if self.inlining == Inlining::On { self.optimiser.improve(init) } else { None };
        match body.filter(|body| is_cheap(&self.optimiser.program.types, body, self.optimiser.limits().cheap_global)) {
            Some(body) => self.inline(&body, Vec::new()),
            None => {
                let value = self.shared(ty, Expr::Global(global));
                Some(self.split_all(&[value]))
            }
        }
    }
}

/// Whether a top-level value is a constant, or a little arithmetic on constants.
fn is_cheap(types: &Types, init: &Function, max_ops: usize) -> bool {
    let is_arithmetic = |stmt: &roc_ir::Stmt| match &stmt.expr {
        Expr::Builtin(call) => {
            matches!(call.symbol.row().implementation, Implementation::Op(..))
                && call.callback.is_none()
                && !types.is_counted(init.vars[stmt.outs[0]].ty)
        }
        _ => false,
    };
    init.blocks.len() == 1 && init.stmts().count() <= max_ops && init.stmts().all(is_arithmetic)
}
