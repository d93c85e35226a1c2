//! What a piece of code needs of the code around it, when it is to become a function of its own.

use super::Lowering;
use crate::InlineExpects;
use roc_can::{Expr, ExprId, LocalId, Module, Pattern, PatternId, Stmt};

#[derive(Default)]
pub(super) struct Mentions {
    /// Those that it reads or assigns, sorted.
    pub locals: Vec<LocalId>,
    /// Each expression that reads one.
    pub reads: Vec<(LocalId, ExprId)>,
    /// Sorted.
    pub assigned: Vec<LocalId>,
    /// The values that it may return from the function that it is part of.
    pub returned: Vec<ExprId>,
}

impl Lowering<'_, '_> {
    pub(super) fn mentions(&self, code: impl IntoIterator<Item = ExprId>) -> Mentions {
        let (module, expects, pending) = (self.module, self.inline_expects(), code.into_iter().collect());
        let mut search = Search { module, expects, pending, lambdas: Vec::new(), found: Mentions::default() };
        search.run();
        // A `return` in a lambda leaves only that.
        let returned = std::mem::take(&mut search.found.returned);
        while let Some(body) = search.lambdas.pop() {
            search.pending.push(body);
            search.run();
        }
        let Mentions { mut locals, reads, mut assigned, .. } = search.found;
        for list in [&mut locals, &mut assigned] {
            list.sort_unstable();
            list.dedup();
        }
        Mentions { locals, reads, assigned, returned }
    }
}

struct Search<'a> {
    module: &'a Module,
    expects: InlineExpects,
    pending: Vec<ExprId>,
    /// The bodies of the lambdas that have been met.
    lambdas: Vec<ExprId>,
    found: Mentions,
}

impl Search<'_> {
    fn run(&mut self) {
        while let Some(expr) = self.pending.pop() {
            self.expr(expr);
        }
    }

    fn expr(&mut self, expr: ExprId) {
        match &self.module.exprs[expr].kind {
            Expr::Local(local) => {
                self.found.locals.push(*local);
                self.found.reads.push((*local, expr));
            }
            Expr::Number(_) | Expr::Bool(_) | Expr::Str(_) | Expr::Bytes(_) | Expr::Global(_) | Expr::Error => {}
            Expr::Numeral(_) | Expr::Quote(_) | Expr::Method { .. } | Expr::Missing | Expr::Break => {}
            Expr::Interpolation(parts)
            | Expr::Template { holes: parts, .. }
            | Expr::List(parts)
            | Expr::Tuple(parts)
            | Expr::Tag { payload: parts, .. } => {
                self.pending.extend(parts);
            }
            Expr::Record(fields) => self.pending.extend(fields.iter().map(|field| field.value)),
            Expr::Update { record, fields } => {
                self.pending.extend(fields.iter().map(|field| field.value).chain([*record]))
            }
            Expr::Access { record: part, .. }
            | Expr::TupleAccess { tuple: part, .. }
            | Expr::Wrap { payload: part, .. }
            | Expr::OptionalAccess { record: part, .. }
            | Expr::Typed { value: part, .. }
            | Expr::Loop(part)
            | Expr::Crash(part) => self.pending.push(*part),
            Expr::Return { value, .. } => {
                self.found.returned.push(*value);
                self.pending.push(*value);
            }
            Expr::For { iterator, body, .. } => self.pending.extend([iterator, body]),
            Expr::Lambda { params, body } => {
                self.defaults(params);
                self.lambdas.push(*body);
            }
            Expr::Call { callee, args, .. } => self.pending.extend(args.iter().chain([callee])),
            Expr::If { branches, otherwise, .. } => {
                self.pending.extend(branches.iter().flat_map(|&(condition, result)| [condition, result]));
                self.pending.push(*otherwise);
            }
            Expr::When { subject, branches, .. } => {
                self.pending.push(*subject);
                for branch in branches {
                    self.defaults(&branch.patterns);
                    self.pending.extend(branch.guard.into_iter().chain([branch.body]));
                }
            }
            Expr::Block { statements, result } => {
                statements.iter().for_each(|statement| self.statement(statement));
                self.pending.push(*result);
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Define(def) => self.pending.push(def.body),
            Stmt::Recursive(defs) => self.pending.extend(defs.iter().map(|def| def.body)),
            Stmt::Destructure { pattern, value, .. } => {
                self.defaults(&[*pattern]);
                self.pending.push(*value);
            }
            Stmt::Declare { .. } => {}
            Stmt::Assign { local, value } => {
                self.found.locals.push(*local);
                self.found.assigned.push(*local);
                self.pending.push(*value);
            }
            Stmt::Effect(expr) | Stmt::Dbg { shown: expr, .. } => self.pending.push(*expr),
            Stmt::Expect(_) if self.expects == InlineExpects::Off => {}
            Stmt::Expect(expect) => {
                expect.statements.iter().for_each(|statement| self.statement(statement));
                self.pending.push(expect.condition);
            }
        }
    }

    /// The defaults of optional fields are the only expressions in a pattern.
    fn defaults(&mut self, patterns: &[PatternId]) {
        let mut patterns = patterns.to_vec();
        while let Some(pattern) = patterns.pop() {
            match &self.module.patterns[pattern].kind {
                Pattern::As { pattern: inner, .. }
                | Pattern::Exact { pattern: inner, .. }
                | Pattern::Unwrap { payload: inner, .. } => patterns.push(*inner),
                Pattern::Tag { payload: parts, .. } | Pattern::Tuple(parts) => patterns.extend(parts),
                Pattern::List { before, after, .. } => patterns.extend(before.iter().chain(after)),
                Pattern::Record(fields) => {
                    patterns.extend(fields.iter().map(|field| field.pattern));
                    self.pending.extend(fields.iter().filter_map(|field| field.default));
                }
                Pattern::Wildcard
                | Pattern::Bind(_)
                | Pattern::Number(_)
                | Pattern::Bool(_)
                | Pattern::Str(_)
                | Pattern::Literal(_)
                | Pattern::Captures { .. }
                | Pattern::Error(_) => {}
            }
        }
    }
}
