//! Lambda lifting. A lambda becomes a function whose first parameters are the locals that it captures.
//!
//! A generalised local is not a value but a template: each use calls, or makes a closure of, the instance for its type.
//! So a lambda that mentions a local function captures what that function captures, and never the function. Mutually
//! recursive functions share one list of captures, and no closure ever holds itself.

use super::{Code, Lowering, SourceFunction};
use crate::InlineExpects;
use crate::emit::Value;
use crate::resolve::{Resolved, Template};
use crate::types::{FrameId, Ty};
use crate::worklist::Job;
use roc_can::{Expr, ExprId, LocalDef, LocalId, Module, Name, Pattern, PatternId, Stmt};
use roc_ir::{Operand, Origin};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

pub(crate) type Captures = Rc<[(LocalId, Ty)]>;

/// The generalised locals, by the frame of the code that defines them.
pub(crate) type LocalTemplates = FxHashMap<(FrameId, LocalId), Template>;

const LAMBDA_SUFFIX: &str = ".lambda";

impl Lowering<'_, '_> {
    pub(super) fn lambda(&mut self, expr: ExprId) -> Value {
        let captures = self.captures([expr]);
        let operands = self.capture_operands(&captures);
        let source = SourceFunction {
            frame: self.frame,
            name: Name::new(&format!("{}{LAMBDA_SUFFIX}", self.name.trim_end_matches(LAMBDA_SUFFIX))),
            span: self.module.exprs[expr].span,
            origin: if self.is_library { Origin::Library } else { Origin::Lambda },
            code: Code::Lambda(expr),
            captures,
        };
        let (function, ty) = (self.emit.cx.enqueue(Job::Source(source)), self.type_of(expr));
        self.at(expr);
        self.emit.closure(function, operands, ty)
    }

    /// Makes one definition, or a recursive group, known to what follows it. No code runs.
    pub(super) fn define_templates(&mut self, defs: &[LocalDef]) {
        let captures = self.captures(defs.iter().map(|def| def.body));
        for def in defs {
            let local = &self.module.locals[def.local];
            let template = Template {
                module: self.module.id,
                parent: Some(self.frame),
                name: local.name,
                span: local.span,
                origin: if self.is_library { Origin::Library } else { Origin::User { promised: def.in_place } },
                ty: self.types.locals[def.local],
                body: def.body,
                captures: captures.clone(),
            };
            self.emit.cx.local_templates.insert((self.frame, def.local), template);
        }
    }

    /// The instance of a generalised local for a use of it, and the captures to pass.
    pub(super) fn local_instance(&mut self, local: LocalId, used_at: ExprId) -> (Resolved, Vec<Operand>) {
        let template = self.template(local).expect("a local is defined before it is used").clone();
        let ty = self.type_of(used_at);
        (self.emit.cx.instance(&template, ty), self.capture_operands(&template.captures))
    }

    fn template(&self, local: LocalId) -> Option<&Template> {
        let cx = &self.emit.cx;
        cx.typing.enclosing(self.frame).find_map(|frame| cx.local_templates.get(&(frame, local)))
    }

    fn capture_operands(&mut self, captures: &Captures) -> Vec<Operand> {
        let site = self.is_library.then(|| self.emit.site());
        captures.iter().map(|(local, _)| self.locals[local].operand).chain(site).collect()
    }

    /// Of the locals that the bodies mention, those that are defined by now are exactly the free ones.
    fn captures(&self, bodies: impl IntoIterator<Item = ExprId>) -> Captures {
        let mut mentions = Mentions {
            module: self.module,
            expects: self.inline_expects(),
            pending: bodies.into_iter().collect(),
            found: Vec::new(),
        };
        while let Some(expr) = mentions.pending.pop() {
            mentions.expr(expr);
        }
        mentions.found.sort_unstable();
        mentions.found.dedup();
        let mut captures = BTreeMap::new();
        for local in mentions.found {
            if let Some(value) = self.locals.get(&local) {
                captures.insert(local, value.ty);
            } else if let Some(template) = self.template(local) {
                captures.extend(template.captures.iter().copied());
            }
        }
        captures.into_iter().collect()
    }
}

/// Collects the locals that some code reads.
struct Mentions<'a> {
    module: &'a Module,
    expects: InlineExpects,
    pending: Vec<ExprId>,
    found: Vec<LocalId>,
}

impl Mentions<'_> {
    fn expr(&mut self, expr: ExprId) {
        match &self.module.exprs[expr].kind {
            Expr::Local(local) => self.found.push(*local),
            Expr::Number(_) | Expr::Bool(_) | Expr::Str(_) | Expr::Bytes(_) | Expr::Global(_) | Expr::Error => {}
            Expr::Interpolation(parts) | Expr::List(parts) | Expr::Tuple(parts) | Expr::Tag { payload: parts, .. } => {
                self.pending.extend(parts);
            }
            Expr::Record(fields) => self.pending.extend(fields.iter().map(|field| field.value)),
            Expr::Update { record, fields } => {
                self.pending.extend(fields.iter().map(|field| field.value).chain([*record]))
            }
            Expr::Access { record: part, .. }
            | Expr::TupleAccess { tuple: part, .. }
            | Expr::Wrap { payload: part, .. }
            | Expr::Return { value: part, .. }
            | Expr::Crash(part) => self.pending.push(*part),
            Expr::Lambda { params, body } => {
                self.defaults(params);
                self.pending.push(*body);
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
                Pattern::As { pattern: inner, .. } | Pattern::Unwrap { payload: inner, .. } => patterns.push(*inner),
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
                | Pattern::Error(_) => {}
            }
        }
    }
}
