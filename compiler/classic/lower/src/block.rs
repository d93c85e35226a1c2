//! Blocks and `expect`s.

use roc_classic_syntax::ast;
use roc_lower::{Build, define};
use roc_report::{Diagnostic, Loc, Span};

use crate::items::{Item, NamedDef};
use crate::scope::{Arguments, Value};
use crate::{Generalized, Lowerer, expr, unused};
use roc_can::order::{Component, Dependencies};
use roc_can::{CallOrigin, Expect, Expr, ExprId, LocalDef, LocalId, Named, Pattern, Stmt};

/// The operators whose operands a failed `expect` shows.
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl Lowerer<'_> {
    /// The statements in the order in which they run, and what `finish` makes of the block's last expression.
    pub(crate) fn block<T>(
        &mut self,
        stmts: &[ast::Stmt],
        last: Span,
        finish: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Stmt>, T) {
        self.scoped(|this| {
            let depth = this.block_dependencies.len();
            this.block_dependencies.push(Dependencies::default());
            this.warn_of_dead_code(stmts, last);
            let items = this.items(stmts);
            let decls = this.declare_types(stmts);
            let declare = |(index, item)| this.declare_in_block(item, (depth, index));
            let locals: Vec<_> = items.iter().enumerate().map(declare).collect();
            this.declare_broken_names(&items);
            this.define_types(&decls);

            let mut lowered = Vec::with_capacity(items.len());
            for (index, (item, locals)) in items.iter().zip(&locals).enumerate() {
                this.block_dependencies[depth].current = Some(index);
                lowered.push(this.statement(item, locals));
            }
            this.block_dependencies[depth].current = None;
            let result = finish(this);

            let components = this.block_dependencies.pop().expect("pushed above").sort(items.len(), &[]);
            let mut statements = Vec::with_capacity(items.len());
            for component in &components {
                let first = component.nodes[0];
                let is_idle_annotation =
                    matches!(items[first], Item::Def(NamedDef { body: None, .. })) && !component.used;
                if component.recursive {
                    this.recursive_statements(component, &mut lowered, &locals, &mut statements);
                } else if !is_idle_annotation {
                    statements.extend(lowered[first].take());
                }
            }
            (statements, result)
        })
    }

    fn warn_of_dead_code(&mut self, stmts: &[ast::Stmt], last: Span) {
        let is_return =
            |stmt: &ast::Stmt| matches!(stmt.kind, ast::StmtKind::Expr(Loc { value: ast::Expr::Return(_), .. }));
        if let Some(index) = stmts.iter().position(is_return) {
            let dead = stmts.get(index + 1).map_or(last, |next| next.span.to(last));
            self.report(
                Diagnostic::warning("This code never runs", dead).also(stmts[index].span, "the function returns here"),
            );
        }
    }

    /// Brings the item's names into scope, and gives the locals that it defines.
    fn declare_in_block(&mut self, item: &Item, statement: (usize, usize)) -> Vec<LocalId> {
        let (locals, kind) = match *item {
            Item::Def(def) => {
                let local = self.add_local(def.name.value, def.name.span);
                self.local_facts.reach(local).generalized = match def.body {
                    Some(body) => expr::generalization(&body.value),
                    None => Some(Generalized::Function),
                };
                (vec![local], Some(unused::Kind::Definition))
            }
            Item::Destructure { pattern, .. } => (self.pattern_locals(pattern), Some(unused::Kind::PatternVariable)),
            Item::ImportFile(file) => {
                (vec![self.add_local(file.name.value, file.name.span)], Some(unused::Kind::Import(None)))
            }
            Item::Import(import) => {
                let local = import.params.map(|params| self.add_local("#arguments", params.span));
                self.import(import, local.map(Arguments::Local));
                (Vec::from_iter(local), None)
            }
            Item::Expect(..) | Item::Expr(_) | Item::Broken(_) => (Vec::new(), None),
        };
        for &local in &locals {
            self.local_facts.reach(local).statement = Some(statement);
            if let Some(kind) = kind {
                self.bind_local(local, kind);
            }
        }
        locals
    }

    fn statement(&mut self, item: &Item, locals: &[LocalId]) -> Option<Stmt> {
        Some(match *item {
            Item::Def(def) => Stmt::Define(self.local_def(def, locals[0])),
            Item::Destructure { pattern, annotation, body } => self.destructure(pattern, annotation, body, locals),
            Item::ImportFile(file) => define(locals[0], self.embedded_file(file)),
            Item::Import(import) => define(*locals.first()?, self.import_arguments(import)?),
            Item::Expect(body, span) => Stmt::Expect(Box::new(self.expect(body, span))),
            Item::Expr(expr) => Stmt::Effect(self.effect(expr)),
            Item::Broken(_) => return None,
        })
    }

    fn local_def(&mut self, def: NamedDef, local: LocalId) -> LocalDef {
        self.mention_annotated(def, Named::Local(local));
        self.scoped(|this| {
            let annotation = def.annotation.map(|annotation| Box::new(this.annotation(annotation)));
            let (body, generalized) = match def.body {
                Some(body) => (this.expr(body), this.local_facts.reach(local).generalized.is_some()),
                None => {
                    let body = this.missing_body(def);
                    (body, this.is_lambda(body))
                }
            };
            LocalDef { local, annotation, body, generalized, in_place: def.in_place() }
        })
    }

    /// A function that has only an annotation crashes when it is called, and any other value when it is reached.
    fn missing_body(&mut self, def: NamedDef) -> ExprId {
        let span = def.name.span;
        let body = self.crash_with(&format!("`{}` has an annotation but no definition", def.name.value), span);
        let Some(ast::Type::Function { params, .. }) = def.annotation.map(|annotation| annotation.ty.value) else {
            return body;
        };
        let params = params.iter().map(|_| self.add_pattern(Pattern::Wildcard, span)).collect();
        self.add_expr(Expr::Lambda { params, body }, span)
    }

    pub(crate) fn destructure(
        &mut self,
        pattern: &Loc<ast::Pattern>,
        annotation: Option<&ast::Annotation>,
        body: &Loc<ast::Expr>,
        locals: &[LocalId],
    ) -> Stmt {
        self.scoped(|this| Stmt::Destructure {
            annotation: annotation.map(|annotation| Box::new(this.annotation(annotation))),
            pattern: this.pattern(pattern, &mut locals.iter()),
            value: this.expr(body),
        })
    }

    /// Emits statements that use each other. Any that is not a function is an error, and loses its body.
    fn recursive_statements(
        &mut self,
        component: &Component,
        lowered: &mut [Option<Stmt>],
        locals: &[Vec<LocalId>],
        statements: &mut Vec<Stmt>,
    ) {
        let mut functions = Vec::new();
        let mut values = Vec::new();
        for &node in &component.nodes {
            match lowered[node].take() {
                Some(Stmt::Define(def)) if self.is_lambda(def.body) => functions.push(def),
                _ => values.extend(&locals[node]),
            }
        }
        let named = |local: LocalId| Loc::new(self.module.locals[local].span, self.module.locals[local].name);
        let function_names: Vec<_> = functions.iter().map(|def| named(def.local)).collect();
        if let Some(&first) = values.first() {
            let span = named(first).span;
            self.report_value_cycle(values.iter().map(|&local| named(local)).collect(), &function_names);
            let (pattern, value) = (self.add_pattern(Pattern::Error(values), span), self.add_expr(Expr::Error, span));
            statements.push(Stmt::Destructure { pattern, annotation: None, value });
        } else if !component.used {
            self.warn_of_idle_recursion(&function_names);
        }
        if !functions.is_empty() {
            statements.push(Stmt::Recursive(functions));
        }
    }

    pub(crate) fn expect(&mut self, body: &Loc<ast::Expr>, span: Span) -> Expect {
        let (stmts, condition) = match body.value {
            ast::Expr::Block { stmts, result } => (stmts, result),
            _ => (&[][..], body),
        };
        let outer = self.read_in_expect.replace(Vec::new());
        let (mut statements, (condition, read)) = self.block(stmts, condition.span, |this| {
            let condition = this.expr(condition);
            let mut read = this.read_in_expect.take().unwrap_or_default();
            read.sort_unstable();
            read.dedup();
            read.retain(|&local| this.is_in_scope(local));
            (condition, read)
        });
        self.read_in_expect = outer;
        let watched = read.into_iter().filter_map(|local| self.watch(local, &mut statements)).collect();
        let comparison = self.name_compared(condition, &mut statements);
        Expect { span, statements, condition, comparison, watched }
    }

    fn is_in_scope(&self, local: LocalId) -> bool {
        let binding = self.scope.values.get(&self.module.locals[local].name);
        binding.is_some_and(|binding| matches!(binding.meaning, Value::Local(bound) if bound == local))
    }

    /// A local of one type with the value of `local`, if that is worth showing.
    fn watch(&mut self, local: LocalId, statements: &mut Vec<Stmt>) -> Option<LocalId> {
        match self.local_facts.reach(local).generalized {
            None => Some(local),
            Some(Generalized::Function) => None,
            Some(Generalized::Number) => {
                let roc_can::Local { name, span, .. } = self.module.locals[local];
                let copy = self.add_local(&name, span);
                statements.push(define(copy, self.add_expr(Expr::Local(local), span)));
                Some(copy)
            }
        }
    }

    /// If the condition is a comparison, moves its operands into locals.
    fn name_compared(&mut self, condition: ExprId, statements: &mut Vec<Stmt>) -> Option<(LocalId, LocalId)> {
        let Expr::Call { origin: CallOrigin::Operator(token), .. } = self.module.exprs[condition].kind else {
            return None;
        };
        COMPARISONS.contains(&&*token).then(|| self.name_operands(condition, statements))?
    }

    /// `values` are the definitions in the cycle that are not functions.
    pub(crate) fn report_value_cycle(&mut self, values: Vec<Loc<roc_can::Name>>, functions: &[Loc<roc_can::Name>]) {
        let hint = (!functions.is_empty()).then_some("To delay it, make it a function that takes `{}`.");
        self.report(hint.into_iter().fold(roc_lower::value_cycle(values, functions), Diagnostic::hint));
    }
}
