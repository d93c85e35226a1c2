//! Keeps a short list in its function's frame, if nothing can hold on to it: a literal, or the bytes of a short string.
//!
//! ```text
//! %sizes = [%a, %b, %c]                  %sizes = frame [%a, %b, %c]
//! %least = call smallest(%sizes)    =>   %least = call smallest(%sizes)
//! release %sizes                         release %sizes
//! ```
//!
//! A list *escapes* unless it is only fetched from, counted, lent to primitives that give plain data, and passed to
//! parameters that do not escape.
//! A tail call gives up the frame, so the function that makes the list must not pass it in one.
//!
//! Releasing a frame list does nothing to its elements. If they are counted, the function keeps them itself, and
//! releases them along with the list. So such a list must be only lent until then.

use crate::{Block, Callee, Exit, Expr, FuncId, Function, HoleStep, Operand, Ownership, Program, Stmt, Var};
use roc_registry::{Mode, Role, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// The most bytes of lists in one frame, on all its paths together. A recursion pays for them at each level.
const MAX_BYTES: usize = 512;

impl Expr {
    /// Whether the result points into the function's frame, and so must not outlive it.
    pub fn fills_frame(&self) -> bool {
        match self {
            Expr::Builtin(call) => call.symbol == Symbol::STR_TO_UTF8_IN_FRAME,
            other => matches!(other, Expr::FrameList(_) | Expr::Hole(HoleStep::Start)),
        }
    }
}

type Node = (FuncId, Var);

/// Some variables, and all that are passed to them.
#[derive(Default)]
struct Flow {
    marked: FxHashSet<Node>,
    sources: FxHashMap<Node, Vec<Node>>,
}

impl Flow {
    fn pass(&mut self, from: Node, to: Node) {
        self.sources.entry(to).or_default().push(from);
    }

    fn close(mut self) -> FxHashSet<Node> {
        let mut pending: Vec<Node> = self.marked.iter().copied().collect();
        while let Some(node) = pending.pop() {
            let sources = self.sources.remove(&node).into_iter().flatten();
            pending.extend(sources.filter(|&source| self.marked.insert(source)));
        }
        self.marked
    }
}

struct Uses<'a> {
    program: &'a Program,
    escaping: Flow,
    in_tail_calls: Flow,
    /// Something other than a release consumes it, or gives it another name.
    handed_on: FxHashSet<Node>,
}

pub(super) fn keep_lists_in_frames(program: &mut Program) {
    let functions = program.reachable();
    let mut uses =
        Uses { program, escaping: Flow::default(), in_tail_calls: Flow::default(), handed_on: FxHashSet::default() };
    for &id in &functions {
        program.functions[id].blocks.values().for_each(|block| uses.block(id, block));
    }
    let (escaping, in_tail_calls, handed_on) = (uses.escaping.close(), uses.in_tail_calls.close(), uses.handed_on);
    for id in functions {
        let (types, Function { blocks, vars, .. }) = (&program.types, &mut program.functions[id]);
        let (mut kept, mut room) = (FxHashMap::<Var, Vec<Var>>::default(), MAX_BYTES);
        let mut take_room = |bytes: usize| {
            room.checked_sub(types.word().buffer().elements as usize + bytes).map(|left| room = left).is_some()
        };
        for stmt in blocks.values_mut().flat_map(|block| &mut block.stmts) {
            let Some(list) = stmt.outs.first().map(|&out| (id, out)) else { continue };
            let stays = !escaping.contains(&list) && !in_tail_calls.contains(&list);
            let Some(element) = types.element(vars[list.1].ty).filter(|_| stays) else { continue };
            if let Expr::Builtin(call) = &mut stmt.expr
                && call.symbol.role() == Some(Role::Reinterpret)
                && take_room(types.word().short_str_capacity())
            {
                call.symbol = Symbol::STR_TO_UTF8_IN_FRAME;
            }
            let Expr::List(elements) = &mut stmt.expr else { continue };
            let bytes = elements.len() * types.layout(element).size.max(1) as usize;
            let is_counted = types.is_counted(element);
            let can_stay = !is_counted || !handed_on.contains(&list);
            if can_stay && !elements.is_empty() && take_room(bytes) {
                kept.insert(
                    list.1,
                    elements.iter().filter_map(|element| element.var().filter(|_| is_counted)).collect(),
                );
                stmt.expr = Expr::FrameList(std::mem::take(elements));
            }
        }
        for block in blocks.values_mut().filter(|_| !kept.is_empty()) {
            for stmt in std::mem::take(&mut block.stmts) {
                let (at, elements) =
                    (stmt.at, if let Expr::Release(list) = stmt.expr { kept.get(&list) } else { None });
                block.stmts.push(stmt);
                let release = |&element| Stmt { outs: SmallVec::new(), expr: Expr::Release(element), at };
                block.stmts.extend(elements.into_iter().flatten().map(release));
            }
        }
    }
}

impl Uses<'_> {
    fn list(&self, id: FuncId, operand: Operand) -> Option<Node> {
        let var = operand.var()?;
        self.program.types.element(self.program.functions[id].vars[var].ty).map(|_| (id, var))
    }

    fn escape(&mut self, id: FuncId, operand: Operand) {
        self.escaping.marked.extend(self.list(id, operand));
    }

    fn call(&mut self, id: FuncId, callee: FuncId, args: &[Operand]) {
        let function = &self.program.functions[callee];
        let of_entry = self.program.entry_for(callee, args).map_or(&[][..], |entry| &function.blocks[entry].params);
        for (&arg, &param) in args.iter().zip(function.params().iter().chain(of_entry)) {
            let Some(list) = self.list(id, arg) else { continue };
            self.escaping.pass(list, (callee, param));
            if function.vars[param].ownership == Ownership::Owned {
                self.handed_on.insert(list);
            }
        }
    }

    fn block(&mut self, id: FuncId, block: &Block) {
        for stmt in &block.stmts {
            match &stmt.expr {
                Expr::Call { callee: Callee::Function(callee), args } => self.call(id, *callee, args),
                Expr::Builtin(call) if call.symbol.role() == Some(Role::Fetch) => {}
                Expr::Builtin(call) => {
                    let may_keep = self.program.types.is_counted(self.program.functions[id].vars[stmt.outs[0]].ty);
                    let kept = call.params().filter(|(_, param)| may_keep || param.mode != Mode::Borrow);
                    kept.for_each(|(arg, _)| self.escape(id, arg));
                    call.callback.iter().for_each(|callback| self.call(id, callback.function, &callback.captures));
                }
                &Expr::Retain(var) => self.handed_on.extend(self.list(id, var.into())),
                expr => expr.each_operand(|&operand| self.escape(id, operand)),
            }
        }
        match &block.exit {
            Exit::Jump(target, args) => {
                for (&arg, &param) in args.iter().zip(&self.program.functions[id].blocks[*target].params) {
                    let Some(list) = self.list(id, arg) else { continue };
                    self.escaping.pass(list, (id, param));
                    self.in_tail_calls.pass(list, (id, param));
                    self.handed_on.insert(list);
                }
            }
            Exit::TailCall { callee: Callee::Function(callee), args } => {
                self.call(id, *callee, args);
                self.in_tail_calls.marked.extend(args.iter().filter_map(|arg| arg.var()).map(|var| (id, var)));
            }
            exit => exit.each_operand(|&operand| self.escape(id, operand)),
        }
    }
}
