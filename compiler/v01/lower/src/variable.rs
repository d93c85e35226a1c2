//! Locals and `var`s: binding them, reading them, assigning them, and knowing when that is allowed.

use roc_can::{Expr, ExprId, LocalId, Name, Named};
use roc_lower::Build;
use roc_report::{Diagnostic, Hint, Loc, Span};
use roc_v01_syntax::ast;

use crate::Lowerer;
use crate::assigned::{Assignments, Join};
use crate::exports::{Binding, Value};

#[derive(Clone, Copy, Default)]
pub(crate) struct LocalFacts {
    /// What to call it if nothing reads it. `None` once something has, or if that needs no warning.
    pub unused: Option<Kind>,
    pub is_read: bool,
    pub generalized: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Definition,
    Parameter,
    InPattern,
}

/// Where control is. Locals are numbered in the order that they are read, so "declared outside" is "has a lower id".
#[derive(Default)]
pub(crate) struct Flow {
    pub frame: Frame,
    pub lambda_depth: usize,
    pub assignments: Assignments,
    /// One for each enclosing generalised lambda, outermost first.
    pub captures: Vec<Captures>,
    /// The locals read so far in the condition of the innermost `expect`.
    pub read_in_expect: Option<Vec<LocalId>>,
}

/// The innermost lambda or `expect`: what `return`, `break` and assignments cannot leave.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    pub kind: FrameKind,
    /// The index of its first local.
    pub first_local: usize,
    pub in_loop: bool,
    /// Since the innermost loop began, something has been read that leaves it.
    pub has_break: bool,
    pub has_return: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum FrameKind {
    #[default]
    TopLevel,
    Lambda,
    Test,
    Assertion,
}

/// A generalised lambda is made anew at each use, when a variable may have changed. So it reads copies.
pub(crate) struct Captures {
    pub first_local: usize,
    /// Each variable with its copy.
    pub copies: rustc_hash::FxHashMap<LocalId, LocalId>,
}

impl Lowerer<'_> {
    /// Runs `work` as the body of a lambda or an `expect`.
    pub(crate) fn in_frame<T>(&mut self, kind: FrameKind, work: impl FnOnce(&mut Self) -> T) -> T {
        let frame = Frame { kind, first_local: self.module.locals.len(), ..Frame::default() };
        let outer = std::mem::replace(&mut self.flow.frame, frame);
        let result = self.maybe(|this| this.scoped(work));
        self.flow.frame = outer;
        result
    }

    /// Runs `work` as code that may be skipped, so its assignments do not count afterwards.
    pub(crate) fn maybe<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.branch(&mut Join::default(), work)
    }

    /// Runs `work` as one of several branches.
    pub(crate) fn branch<T>(&mut self, join: &mut Join, work: impl FnOnce(&mut Self) -> T) -> T {
        let fork = self.flow.assignments.fork();
        let result = work(self);
        self.flow.assignments.rewind(fork, join);
        result
    }

    /// A local that is in no scope yet.
    pub(crate) fn named_local(&mut self, name: ast::Name, kind: Kind, mutable: bool) -> LocalId {
        self.check_dollar(name, mutable);
        let local = self.add_local(name.value, name.span);
        self.module.locals[local].mutable = mutable;
        self.local_facts.reach(local).unused = (!name.value.starts_with('_')).then_some(kind);
        local
    }

    pub(crate) fn bind_local(&mut self, local: LocalId) {
        let roc_can::Local { name, span, .. } = self.module.locals[local];
        if self.library.is_none()
            && !name.starts_with('_')
            && let Some(hidden) = self.find_value(&name).filter(|hidden| !matches!(hidden.meaning, Value::Broken))
        {
            let mut problem = Diagnostic::warning(format!("`{name}` is already defined"), span);
            if hidden.span.file == span.file {
                problem = problem.also(hidden.span, "this one is hidden from there on");
            }
            self.report(problem.hint(match name.starts_with('$') && self.module.locals[local].mutable {
                true => "To give the variable a new value, leave out `var`.",
                false => "Choose another name. For a value that changes, use a variable: `var $name = ...`.",
            }));
        }
        self.bind_value(name, Value::Local(local), span);
    }

    pub(crate) fn bind_value(&mut self, name: Name, meaning: Value, span: Span) {
        self.scope.values.insert(name, Binding { meaning, span });
    }

    pub(crate) fn check_dollar(&mut self, name: ast::Name, mutable: bool) {
        let text = name.value;
        match text.strip_prefix('$') {
            Some(plain) if !mutable => self.report(
                Diagnostic::warning(format!("`{text}` is not a `var`, but its name says so"), name.span)
                    .hint(format!("Name it `{plain}`. If it should change, declare it with `var {text} = ...`.")),
            ),
            None if mutable => self.report(
                Diagnostic::warning("The name of a `var` should start with `$`", name.span)
                    .hint(format!("Name it `${text}`.")),
            ),
            _ => {}
        }
    }

    /// The `var` that a definition of this name would assign.
    pub(crate) fn var_named(&self, name: &str) -> Option<LocalId> {
        match self.scope.values.get(name)?.meaning {
            Value::Local(local) if self.module.locals[local].mutable => Some(local),
            _ => None,
        }
    }

    /// Whether this is a place where the variable can be assigned.
    pub(crate) fn may_assign(&mut self, local: LocalId, span: Span) -> bool {
        self.module.index.mention(span, Named::Local(local));
        if local.index() >= self.flow.frame.first_local {
            self.flow.assignments.assign(local);
            return true;
        }
        let roc_can::Local { name, span: declared, .. } = self.module.locals[local];
        let problem = match self.flow.frame.kind {
            FrameKind::Assertion => Diagnostic::error(format!("An `expect` cannot assign `{name}`"), span)
                .note("An optimised build leaves the `expect` out, which would then change what the program does."),
            _ => Diagnostic::error(format!("`{name}` cannot be assigned from inside another function"), span)
                .note("A function gets the value that a variable had when the function was made.")
                .hint("Use a `for` loop, or have the function give back the new value."),
        };
        self.report(problem.also(declared, "it is declared here"));
        false
    }

    pub(crate) fn use_local(&mut self, local: LocalId, span: Span) -> ExprId {
        let roc_can::Local { name, span: declared, mutable } = self.module.locals[local];
        let facts = self.local_facts.reach(local);
        facts.unused = None;
        if !std::mem::replace(&mut facts.is_read, true) && name.starts_with('_') {
            let problem = Diagnostic::warning(format!("`{name}` is used, though its name says that it is not"), span);
            self.report(problem.also(declared, "").hint("Remove the `_` from its name."));
        }
        if mutable && self.flow.assignments.assign(local) {
            return self.fail(
                Diagnostic::error(format!("`{name}` may have no value yet"), span)
                    .also(declared, "it is declared here without one")
                    .hint(format!("Assign it on every path to here, or give it a first value: `var {name} = ...`.")),
            );
        }
        let local = if mutable { self.as_captured(local) } else { local };
        if let Some(read) = &mut self.flow.read_in_expect {
            read.push(local);
        }
        self.add_expr(Expr::Local(local), span)
    }

    /// The variable, or its copy if a generalised lambda stands between it and here.
    fn as_captured(&mut self, variable: LocalId) -> LocalId {
        let outermost = self.flow.captures.partition_point(|lambda| lambda.first_local <= variable.index());
        let Some(lambda) = self.flow.captures.get_mut(outermost) else { return variable };
        let locals = &mut self.module.locals;
        let copy = || locals.push(roc_can::Local { mutable: false, ..locals[variable] });
        *lambda.copies.entry(variable).or_insert_with(copy)
    }

    pub(crate) fn warn_of_unused(&mut self) {
        for (local, facts) in self.local_facts.iter() {
            let Some(kind) = facts.unused else { continue };
            let roc_can::Local { name, span, mutable } = self.module.locals[local];
            let (what, hint): (_, Hint) = match kind {
                _ if mutable => ("The variable ", "Read it, or remove it.".into()),
                Kind::Definition => ("", "Use it, or remove it.".into()),
                Kind::Parameter => ("The argument ", roc_lower::unused_argument(Loc::new(span, &name))),
                Kind::InPattern => ("", "If that is on purpose, write `_`, or in a record `..`.".into()),
            };
            self.problems.report(Diagnostic::warning(format!("{what}`{name}` is never used"), span).hint(hint));
        }
    }
}
