//! Control flow. A way into a block waits, as an unfinished block of the output, until all the others are known.
//! One alone just goes on. Several meet in a join point, unless the block is so light that each gets its own copy.

use super::Simplifier;
use crate::specialise::MAX_PATTERN_NODES;
use roc_ir::{Block, BlockId, Exit, Expr, Function, IdVec, Operand, Position, Type, Var};
use rustc_hash::FxHashMap;

/// The most statements in a block that is copied for each way into it.
const LIGHT_BLOCK: usize = 24;
/// How many of them may be ops, if the copy saves a branch.
const OPS_BEFORE_BRANCH: usize = 4;

pub(super) struct Edge {
    from: BlockId,
    pub args: Vec<Operand>,
    /// The values, on this path, of the variables of copied blocks.
    pub carried: Vec<(Var, Operand)>,
}

/// One walk over a body: the function's own, or one that is inlined.
pub(super) struct Frame<'b> {
    pub body: &'b Function,
    /// Of the call, if the body is inlined.
    call_at: Option<Position>,
    values: IdVec<Var, Option<Operand>>,
    incoming: IdVec<BlockId, Vec<Edge>>,
    returns: Vec<Edge>,
    /// The variables on the current path whose value depends on the path.
    carrying: Vec<Var>,
    /// The last block that reads each variable. Filled when a block is first copied.
    last_read: IdVec<Var, BlockId>,
}

impl<'b> Frame<'b> {
    pub fn new(body: &'b Function, call_at: Option<Position>) -> Self {
        Self {
            body,
            call_at,
            values: IdVec::filled(None, body.vars.len()),
            incoming: body.blocks.ids().map(|_| Vec::new()).collect(),
            returns: Vec::new(),
            carrying: Vec::new(),
            last_read: IdVec::default(),
        }
    }

    pub fn value(&self, operand: Operand) -> Operand {
        operand.var().map_or(operand, |var| self.values[var].expect("a variable is assigned before it is read"))
    }

    pub fn go_to(&mut self, target: BlockId, from: BlockId, args: Vec<Operand>) {
        let still_read = self.carrying.iter().filter(|&&var| self.last_read[var] >= target);
        let carried = still_read.map(|&var| (var, self.value(var.into()))).collect();
        self.incoming[target].push(Edge { from, args, carried });
    }

    /// Returns whether there is a caller: if not, the return is a real one.
    pub fn return_to_caller(&mut self, from: BlockId, results: &[Operand]) -> bool {
        self.returns.extend(self.call_at.map(|_| Edge { from, args: results.to_vec(), carried: Vec::new() }));
        self.call_at.is_some()
    }

    fn find_last_reads(&mut self) {
        if self.last_read.is_empty() {
            self.last_read = IdVec::filled(Function::ENTRY, self.body.vars.len());
            for (id, block) in self.body.blocks.iter() {
                block.stmts.iter().for_each(|stmt| stmt.each_var(|var| self.last_read[var] = id));
                block.exit.each_operand(|operand| operand.var().into_iter().for_each(|var| self.last_read[var] = id));
            }
        }
    }
}

impl Simplifier<'_, '_> {
    pub(super) fn position(&mut self, frame: &Frame, own: Position) -> Position {
        self.optimiser.program.scopes.inlined(own, frame.call_at.unwrap_or_default())
    }

    /// Emits a body. If it is inlined and can return, goes on from there and gives its results.
    pub(super) fn run(&mut self, frame: &mut Frame, args: Vec<Operand>) -> Option<Vec<Operand>> {
        frame.go_to(Function::ENTRY, self.out.builder.current, args);
        for (id, block) in frame.body.blocks.iter() {
            let mut edges = std::mem::take(&mut frame.incoming[id]);
            let mut copied = false;
            if edges.len() > 1 && self.is_light(frame.body, block) {
                let direct: Vec<Edge> = edges.extract_if(.., |edge| self.is_decided(frame, block, edge)).collect();
                copied = !direct.is_empty();
                direct.into_iter().for_each(|edge| self.block(frame, block, edge, true));
            }
            let groups = self.group_by_cursors(edges);
            copied |= groups.len() > 1;
            self.changed |= copied;
            let at = self.position(frame, block.exit_at);
            for edges in groups {
                if let Some(edge) = self.merge(edges, at) {
                    self.block(frame, block, edge, copied);
                }
            }
        }
        let returns = std::mem::take(&mut frame.returns);
        let edge = self.merge(returns, frame.call_at.unwrap_or_default())?;
        self.out.builder.current = edge.from;
        Some(edge.args)
    }

    fn block(&mut self, frame: &mut Frame, block: &Block, edge: Edge, copied: bool) {
        self.out.builder.current = edge.from;
        frame.carrying.clear();
        for (var, value) in edge.carried {
            frame.carrying.push(var);
            self.bind(frame, var, value);
        }
        if copied {
            frame.find_last_reads();
            frame.carrying.extend(block.defined());
        }
        block.params.iter().zip(edge.args).for_each(|(&param, arg)| self.bind(frame, param, arg));
        if block.stmts.iter().all(|stmt| self.stmt(frame, stmt)) {
            let at = self.position(frame, block.exit_at);
            self.out.move_to(at);
            self.exit(frame, &block.exit);
        }
    }

    pub(super) fn bind(&mut self, frame: &mut Frame, var: Var, value: Operand) {
        frame.values[var] = Some(value);
        if let Some(name) = &frame.body.vars[var].name {
            self.name(value, name);
        }
    }

    /// Whether the block only moves values about, or does so little else that a copy of it pays for itself.
    fn is_light(&self, body: &Function, block: &Block) -> bool {
        let is_free = |stmt: &roc_ir::Stmt| match stmt.expr {
            Expr::Project { .. } | Expr::VariantOf(_) => true,
            Expr::Construct { .. } => !self.optimiser.program.types.is_boxed(body.vars[stmt.outs[0]].ty),
            _ => false,
        };
        let is_op = |stmt: &roc_ir::Stmt| matches!(&stmt.expr, Expr::Builtin(call) if call.callback.is_none());
        let allowed = if matches!(block.exit, Exit::Switch { .. }) { OPS_BEFORE_BRANCH } else { 0 };
        block.stmts.len() <= LIGHT_BLOCK
            && block.stmts.iter().all(|stmt| is_free(stmt) || is_op(stmt))
            && block.stmts.iter().filter(|stmt| is_op(stmt)).count() <= allowed
    }

    /// Whether a light block's copy for this edge would have no branch.
    fn is_decided(&self, frame: &Frame, block: &Block, edge: &Edge) -> bool {
        match block.exit {
            Exit::Switch { on, .. } => self.peek_case(frame, block, edge, on).is_some(),
            Exit::Crash { .. } => false,
            _ => true,
        }
    }

    /// The case that a switch on an operand of a light block would take on this edge.
    fn peek_case(&self, frame: &Frame, block: &Block, edge: &Edge, operand: Operand) -> Option<u128> {
        let definition = block.stmts.iter().find(|stmt| operand.var().is_some_and(|var| stmt.outs.contains(&var)));
        match definition.map(|stmt| &stmt.expr) {
            Some(Expr::VariantOf(of)) => self.peek_case(frame, block, edge, *of),
            Some(Expr::Builtin(call)) => {
                let first_type = call.args.first().map(|&arg| self.optimiser.program.type_of(frame.body, arg));
                self.answer(call, first_type, |arg| self.peek_case(frame, block, edge, arg)).map(u128::from)
            }
            _ => self.known_case(self.peek(frame, block, edge, operand)?, edge.from),
        }
    }

    /// The value that an operand of a light block would have on this edge, if that takes no new statement.
    fn peek(&self, frame: &Frame, block: &Block, edge: &Edge, operand: Operand) -> Option<Operand> {
        let Some(var) = operand.var() else { return Some(operand) };
        if let Some(stmt) = block.stmts.iter().find(|stmt| stmt.outs.contains(&var)) {
            let Expr::Project { of, variant, field } = stmt.expr else { return None };
            return self.known_field(self.peek(frame, block, edge, of)?, variant, field);
        }
        let passed = block.params.iter().copied().zip(edge.args.iter().copied());
        passed
            .chain(edge.carried.iter().copied())
            .find(|&(name, _)| name == var)
            .map(|(_, value)| value)
            .or(frame.values[var])
    }

    /// Brings the edges together, and returns the one edge that leaves from there.
    fn merge(&mut self, mut edges: Vec<Edge>, at: Position) -> Option<Edge> {
        if edges.len() <= 1 {
            return edges.pop();
        }
        let sources: Vec<BlockId> = edges.iter().map(|edge| edge.from).collect();
        let dominator = sources.iter().fold(sources[0], |a, &b| self.out.dominators.common(a, b));
        let block = self.out.new_block(dominator);
        let mut join = Join { block, args: vec![Vec::new(); edges.len()], sources, closures: 0 };
        self.out.builder.at = at;
        let column = |index: usize| edges.iter().map(|edge| edge.args[index]).collect();
        let args = (0..edges[0].args.len()).map(|index| self.merge_values(&mut join, column(index))).collect();
        let mut columns = FxHashMap::<Var, Vec<Operand>>::default();
        edges
            .iter()
            .flat_map(|edge| &edge.carried)
            .for_each(|&(var, value)| columns.entry(var).or_default().push(value));
        let mut carried = Vec::new();
        for &(var, _) in &edges[0].carried {
            if let Some(values) = columns.remove(&var).filter(|values| values.len() == edges.len()) {
                carried.push((var, self.merge_values(&mut join, values)));
            }
        }
        for (source, args) in join.sources.into_iter().zip(join.args) {
            self.out.builder.current = source;
            self.out.move_to(Position::NONE);
            self.out.builder.exit(Exit::Jump(join.block, args));
        }
        Some(Edge { from: join.block, args, carried })
    }

    /// One value for those of each edge. Inline data of one variant is passed as its fields, and closures of one
    /// function as their captures.
    fn merge_values(&mut self, join: &mut Join, values: Vec<Operand>) -> Operand {
        if values.iter().all(|&value| value == values[0]) {
            return values[0];
        } else if let Some(closure) = self.merge_closures(join, &values) {
            return closure;
        }
        let ty = self.type_of(values[0]);
        let mut cases = values.iter().zip(&join.sources).map(|(&value, &source)| self.known_case(value, source));
        let case = cases.next().flatten().filter(|&first| cases.all(|case| case == Some(first)));
        let types = &self.optimiser.program.types;
        let Some(variant) = case.filter(|_| types.data(ty).is_some() && !types.is_boxed(ty)) else {
            join.args.iter_mut().zip(values).for_each(|(args, value)| args.push(value));
            let param = self.out.builder.param(join.block, ty, None).into();
            self.out.builder.current = join.block;
            case.into_iter().for_each(|case| self.out.learn_case(param, case));
            return param;
        };
        let mut rows = Vec::new();
        for (value, &source) in values.into_iter().zip(&join.sources) {
            self.out.builder.current = source;
            rows.push(self.project_all(value, variant as u32));
        }
        let column = |field: usize| rows.iter().map(|row| row[field]).collect();
        let fields = (0..rows[0].len()).map(|field| self.merge_values(join, column(field))).collect();
        self.out.builder.current = join.block;
        self.construct(ty, variant as u32, fields)
    }

    fn merge_closures(&mut self, join: &mut Join, values: &[Operand]) -> Option<Operand> {
        let known: Vec<_> = values.iter().map(|&value| self.known_closure(value)).collect::<Option<_>>()?;
        let (function, captures) = (known[0].0, known[0].1.len());
        if join.closures == MAX_PATTERN_NODES || known.iter().any(|it| (it.0, it.1.len()) != (function, captures)) {
            return None;
        }
        join.closures += 1;
        let column = |index: usize| known.iter().map(|(_, captures)| captures[index]).collect();
        let captures = (0..captures).map(|index| self.merge_values(join, column(index))).collect();
        self.out.builder.current = join.block;
        Some(self.closure(self.type_of(values[0]), function, captures))
    }

    pub(super) fn switch(
        &mut self,
        frame: &mut Frame,
        on: Operand,
        cases: &[(u128, BlockId)],
        default: Option<BlockId>,
    ) {
        let here = self.out.builder.current;
        let (count, is_data) = match &self.optimiser.program.types[self.type_of(on)] {
            Type::Data(data) => (Some(data.variants.len()), true),
            Type::Bool => (Some(2), false),
            _ => (None, false),
        };
        if let Some(known) = self.known_case(on, here).or((count == Some(1)).then_some(0)) {
            self.changed = true;
            return match cases.iter().find(|&&(case, _)| case == known).map(|&(_, target)| target).or(default) {
                Some(target) => frame.go_to(target, here, Vec::new()),
                None => self.out.builder.exit(Exit::Unreachable),
            };
        }
        let mut arms: Vec<(Option<u128>, BlockId)> = cases.iter().map(|&(case, target)| (Some(case), target)).collect();
        if count != Some(cases.len()) {
            // The only case that is left is the one that brings the sum of all cases to its total.
            let sum: u128 = cases.iter().fold(0, |sum, &(case, _)| sum.wrapping_add(case));
            let last =
                count.filter(|&count| count == cases.len() + 1).map(|count| (count * (count - 1) / 2) as u128 - sum);
            arms.extend(default.map(|target| (last, target)));
        }
        let (mut new_cases, mut new_default) = (Vec::new(), None);
        for (case, target) in arms {
            let block = self.out.new_block(here);
            self.out.builder.current = block;
            match case {
                Some(case) => {
                    new_cases.push((case, block));
                    self.out.learn_case(on, case);
                    if is_data {
                        self.project_all(on, case as u32);
                    }
                }
                None => new_default = Some(block),
            }
            frame.go_to(target, block, Vec::new());
        }
        self.out.size += new_cases.len();
        self.out.builder.current = here;
        self.out.builder.exit(Exit::Switch { on, cases: new_cases, default: new_default });
    }
}

/// A join point that is being given its parameters.
struct Join {
    block: BlockId,
    sources: Vec<BlockId>,
    /// What each source passes.
    args: Vec<Vec<Operand>>,
    /// How many closures it has taken apart.
    closures: usize,
}
