//! Blocks and their statements, which run in order.

use roc_can::{Annotation, CallOrigin, Expect, Expr, ExprId, LocalDef, LocalId, Name, OperatorType, Stmt};
use roc_lower::{Build, define};
use roc_report::{Diagnostic, Loc, Span};
use roc_v01_syntax::ast::{self, StmtKind};

use crate::annotation::Reading;
use crate::declare::{Annotated, Annotations, lonely_annotation};
use crate::exports::{Binding, TypeName, Value};
use crate::expr::Written;
use crate::pattern::{self, Role};
use crate::variable::{Captures, FrameKind, Kind};
use crate::{Lowerer, values};

/// A block that is being read.
#[derive(Default)]
struct Block<'a> {
    statements: Vec<Stmt>,
    annotations: Annotations<'a>,
}

/// The keyword of a statement that nothing can follow.
fn exit_keyword(stmt: &ast::Stmt) -> Option<&'static str> {
    let StmtKind::Expr(expr) = stmt.kind else { return None };
    match ast::ungrouped(expr).value {
        ast::Expr::Return(_) => Some("return"),
        ast::Expr::Crash(_) => Some("crash"),
        ast::Expr::Break => Some("break"),
        _ => None,
    }
}

impl<'a> Lowerer<'a> {
    /// With `has_value`, a last statement that is an expression is the block's value.
    pub(crate) fn block(&mut self, stmts: &'a [ast::Stmt<'a>], span: Span, has_value: bool) -> ExprId {
        let (statements, result) = self.block_then(stmts, has_value, |this, last| match last {
            Some(last) => this.expr(last),
            None => this.missing_value(stmts, span),
        });
        if statements.is_empty() { result } else { self.add_expr(Expr::Block { statements, result }, span) }
    }

    /// The value of a block that does not end in an expression.
    fn missing_value(&mut self, stmts: &[ast::Stmt], span: Span) -> ExprId {
        let closer = Span { start: span.end - 1, ..span };
        match stmts.last().map(|last| last.kind) {
            Some(StmtKind::Malformed(_)) => self.add_expr(Expr::Error, closer),
            _ => self.unit(closer),
        }
    }

    /// Reads the statements, and then runs `finish` in their scope, with the expression that gives the block's value.
    fn block_then<T>(
        &mut self,
        stmts: &'a [ast::Stmt<'a>],
        has_value: bool,
        finish: impl FnOnce(&mut Self, Option<Written<'a>>) -> T,
    ) -> (Vec<Stmt>, T) {
        if let Some([exit, dead]) = stmts.windows(2).find(|pair| exit_keyword(&pair[0]).is_some()) {
            let label = format!("this `{}` always comes first", exit_keyword(exit).unwrap_or_default());
            self.report(
                Diagnostic::warning("This code never runs", dead.span).also(exit.span, label).hint("Remove it."),
            );
        }
        let (before, last) = match stmts {
            [before @ .., ast::Stmt { kind: StmtKind::Expr(last), .. }] if has_value => (before, Some(*last)),
            _ => (stmts, None),
        };
        self.blocks.push(stmts);
        let result = self.scoped(|this| {
            let mut block = Block::default();
            for (index, stmt) in before.iter().enumerate() {
                this.statement(stmt, stmts.get(index + 1), &mut block);
            }
            for annotated in block.annotations.left_over() {
                this.report(lonely_annotation(annotated.signature.name));
            }
            (block.statements, finish(this, last))
        });
        self.blocks.pop();
        result
    }

    fn statement(&mut self, stmt: &'a ast::Stmt<'a>, next: Option<&ast::Stmt>, block: &mut Block<'a>) {
        match stmt.kind {
            StmtKind::Annotation(signature) => block.annotations.add(stmt, signature),
            StmtKind::VarAnnotation(signature) => {
                block.annotations.add(stmt, signature);
                if !next.is_some_and(
                    |next| matches!(next.kind, StmtKind::Var(name, _) if name.value == signature.name.value),
                ) {
                    self.var(signature.name, None, block);
                }
            }
            StmtKind::Var(&name, value) => self.var(name, value, block),
            StmtKind::Def(pattern, body) => match pattern::plain_name(pattern) {
                Some(name) => match self.var_named(name.value) {
                    Some(variable) => self.assignment(variable, name, body, block),
                    None => self.definition(stmt, name, body, block),
                },
                None => self.destructure(pattern, body, block),
            },
            StmtKind::Type(_) | StmtKind::WhereAlias(_) => self.local_type(stmt),
            StmtKind::Expect(condition) => {
                let expect = self.expect(condition, stmt.span, false);
                block.statements.push(Stmt::Expect(Box::new(expect)));
            }
            StmtKind::Expr(expr) => block.statements.push(Stmt::Effect(self.expr(expr))),
            StmtKind::Malformed(names) => names.iter().for_each(|&name| self.bind_broken(name)),
            StmtKind::Import(_) | StmtKind::ImportFile(_) => {}
        }
    }

    fn bind_broken(&mut self, name: ast::Name) {
        if !name.value.starts_with(char::is_uppercase) {
            if self.find_value(name.value).is_none() {
                self.bind_value(Name::new(name.value), Value::Broken, name.span);
            }
        } else if self.find_type(name.value).is_none() {
            self.scope.types.insert(Name::new(name.value), Binding { meaning: TypeName::Broken, span: name.span });
        }
    }

    fn local_annotation(&mut self, annotated: Option<Annotated<'a>>) -> Option<Box<Annotation>> {
        annotated.map(|annotated| Box::new(self.annotation(&annotated.signature.annotation, Reading::Annotation)))
    }

    /// A definition's annotation and value, in which the names that it defines cannot be used.
    fn value_of(
        &mut self,
        names: &[ast::Name],
        annotated: Option<Annotated<'a>>,
        body: Written<'a>,
    ) -> (Option<Box<Annotation>>, ExprId) {
        self.scoped(|this| {
            for name in names {
                if this.var_named(name.value).is_none() {
                    this.bind_value(Name::new(name.value), Value::Unfinished, name.span);
                }
            }
            (this.local_annotation(annotated), this.expr(body))
        })
    }

    fn var(&mut self, name: ast::Name<'a>, value: Option<Written<'a>>, block: &mut Block<'a>) {
        let annotated = block.annotations.take(name.value);
        let value = value.map(|value| self.value_of(&[name], annotated, value));
        let local = self.named_local(name, Kind::Definition, true);
        self.mention_annotated(annotated, local);
        block.statements.push(match value {
            Some((annotation, body)) => {
                Stmt::Define(LocalDef { local, annotation, body, generalized: false, in_place: false })
            }
            None => {
                self.flow.assignments.declare(local);
                Stmt::Declare { local, annotation: self.scoped(|this| this.local_annotation(annotated)) }
            }
        });
        self.bind_local(local);
    }

    fn assignment(&mut self, local: LocalId, name: ast::Name<'a>, body: Written<'a>, block: &mut Block<'a>) {
        let annotated = block.annotations.take(name.value);
        self.mention_annotated(annotated, local);
        let (annotation, mut value) = self.value_of(&[], annotated, body);
        let may_assign = self.may_assign(local, name.span);
        if annotation.is_some() || !may_assign {
            let step = self.add_local("#assigned", name.span);
            let def = LocalDef { local: step, annotation, body: value, generalized: false, in_place: false };
            block.statements.push(Stmt::Define(def));
            value = self.add_expr(Expr::Local(step), body.span);
        }
        block.statements.extend(may_assign.then_some(Stmt::Assign { local, value }));
    }

    fn definition(&mut self, stmt: &ast::Stmt, name: ast::Name<'a>, body: Written<'a>, block: &mut Block<'a>) {
        let (annotated, is_function) = (block.annotations.take(name.value), values::is_lambda(body));
        let in_place = self.has_promise(stmt) | annotated.is_some_and(|annotated| self.has_promise(annotated.stmt));
        self.check_promise(annotated, stmt, is_function);
        if !is_function {
            let (annotation, body) = self.value_of(&[name], annotated, body);
            let (local, generalized) = (self.named_local(name, Kind::Definition, false), self.names_generalized(body));
            self.local_facts[local].generalized = generalized;
            self.mention_annotated(annotated, local);
            self.bind_local(local);
            return block.statements.push(Stmt::Define(LocalDef { local, annotation, body, generalized, in_place }));
        }
        let local = self.named_local(name, Kind::Definition, false);
        self.mention_annotated(annotated, local);
        self.bind_local(local);
        self.local_facts[local].generalized = true;
        let unread = self.local_facts[local];
        self.flow.captures.push(Captures { first_local: local.index(), copies: Default::default() });
        let (annotation, body) = self.value_of(&[], annotated, body);
        let is_recursive = std::mem::replace(&mut self.local_facts[local], unread).is_read;

        let mut copies: Vec<_> = self.flow.captures.pop().into_iter().flat_map(|lambda| lambda.copies).collect();
        copies.sort_unstable();
        for (variable, copy) in copies {
            block.statements.push(define(copy, self.add_expr(Expr::Local(variable), name.span)));
        }
        let def = LocalDef { local, annotation, body, generalized: true, in_place };
        block.statements.push(if is_recursive { Stmt::Recursive(vec![def]) } else { Stmt::Define(def) });
    }

    fn destructure(&mut self, written: &Loc<ast::Pattern<'a>>, body: Written<'a>, block: &mut Block<'a>) {
        let names = pattern::bound_names(written);
        let (_, value) = self.value_of(&names, None, body);
        let (pattern, bound) = self.pattern(written, Role::Definition);
        block.statements.push(Stmt::Destructure { pattern, annotation: None, value });
        for (name, &local) in names.iter().zip(&bound.locals) {
            if let Some(annotated) = block.annotations.take(name.value) {
                self.mention_annotated(Some(annotated), local);
                let annotation = self.scoped(|this| this.local_annotation(Some(annotated)));
                let (pattern, value) =
                    (self.temporary("#annotated", name.span).0, self.add_expr(Expr::Local(local), name.span));
                block.statements.push(Stmt::Destructure { pattern, annotation, value });
            }
        }
        for (local, step) in bound.assigned {
            let value = self.add_expr(Expr::Local(step), self.module.locals[step].span);
            block.statements.push(Stmt::Assign { local, value });
        }
    }

    /// A test is one at the top level or among items.
    pub(crate) fn expect(&mut self, body: Written<'a>, span: Span, is_test: bool) -> Expect {
        let stmts = if let ast::Expr::Block(stmts) = body.value { stmts } else { &[] };
        let outer = self.flow.read_in_expect.take();
        let (mut statements, (condition, watched)) =
            self.in_frame(if is_test { FrameKind::Test } else { FrameKind::Assertion }, |this| {
                this.block_then(stmts, true, |this, last| match last.or(stmts.is_empty().then_some(body)) {
                    Some(condition) => this.watched_condition(condition),
                    None => (this.missing_value(stmts, body.span), Vec::new()),
                })
            });
        self.flow.read_in_expect = outer;
        let comparison = self.comparison_in(condition).and_then(|call| self.name_operands(call, &mut statements));
        Expect { span, statements, condition, comparison, watched }
    }

    /// With the locals from outside it that it reads.
    fn watched_condition(&mut self, condition: Written<'a>) -> (ExprId, Vec<LocalId>) {
        let first_inside = self.module.locals.next_id();
        self.flow.read_in_expect = Some(Vec::new());
        let condition = self.expr(condition);
        let mut read = self.flow.read_in_expect.take().unwrap_or_default();
        read.sort_unstable();
        read.dedup();
        let is_function = |local: LocalId| self.local_facts.get(local).is_some_and(|facts| facts.generalized);
        read.retain(|&local| local < first_inside && !is_function(local));
        (condition, read)
    }

    fn comparison_in(&self, condition: ExprId) -> Option<ExprId> {
        match &self.module.exprs[condition].kind {
            Expr::Call { origin: CallOrigin::MethodOperator(_, OperatorType::Comparison), .. } => Some(condition),
            Expr::Call { origin: CallOrigin::Operator(token), args, .. } if token.as_str() == "!=" => Some(args[0]),
            _ => None,
        }
    }
}
