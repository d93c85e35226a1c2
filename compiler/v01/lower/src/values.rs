//! The third step: the bodies of top-level definitions and items.

use roc_can::builtin_types::v01::DERIVED;
use roc_can::order::Dependencies;
use roc_can::{Annotation, CallOrigin, DefBody, DefId, Expr, ExprId, Global, ModuleId, Named, Stmt, Type};
use roc_lower::Build;
use roc_report::Loc;
use roc_v01_syntax::ast;

use crate::Lowerer;
use crate::annotation::{Reading, TypeReader};
use crate::declare::{Annotated, Declared, Waiting};
use crate::exports::{Polarity, Value};
use crate::pattern::Role;

pub(crate) fn is_lambda(expr: &Loc<ast::Expr>) -> bool {
    matches!(ast::ungrouped(expr).value, ast::Expr::Lambda(..))
}

fn is_name(expr: &Loc<ast::Expr>) -> bool {
    matches!(ast::ungrouped(expr).value, ast::Expr::Var(_) | ast::Expr::Item(..))
}

/// Whether making it again at each type costs nothing and cannot be noticed.
fn does_no_work(expr: &Loc<ast::Expr>) -> bool {
    let all = |exprs: &[Loc<ast::Expr>]| exprs.iter().all(does_no_work);
    roc_syntax::limits::with_stack(|| match ast::ungrouped(expr).value {
        ast::Expr::Number(..) | ast::Expr::Char(..) | ast::Expr::Lambda(..) => true,
        ast::Expr::Str(text, _) => text.parts.iter().all(|part| !matches!(part.value, ast::StrPart::Hole(_))),
        ast::Expr::List(parts) | ast::Expr::Tuple(parts) | ast::Expr::Nominal(_, parts) => all(parts.items),
        ast::Expr::Tag(_, payload) => all(ast::items_of(payload)),
        ast::Expr::Record(record) | ast::Expr::NominalRecord(_, record) => {
            let is_idle =
                |field: &ast::Field| matches!(field.value, ast::FieldValue::Given(value) if does_no_work(value));
            record.base.is_none() && record.fields.items.iter().all(is_idle)
        }
        _ => false,
    })
}

impl<'a> Lowerer<'a> {
    /// `size = len` is generalised if `len` is, and a block that says `n = size` needs to know. So the definitions that
    /// are just a name go first.
    pub(crate) fn define_values(&mut self, declared: Declared<'a>) {
        for (_, waiting) in &declared.values {
            match *waiting {
                Waiting::Named { def, body, .. } => self.module.defs[def].generalized = is_lambda(body),
                Waiting::Hosted(def, _) | Waiting::Default(def, ..) | Waiting::InTwoStages { method: def, .. } => {
                    self.module.defs[def].generalized = true
                }
                Waiting::Parts { .. } | Waiting::File(..) | Waiting::Expect(..) => {}
            }
        }
        let (names, others): (Vec<_>, Vec<_>) =
            declared.values.into_iter().partition(|(_, it)| matches!(it, Waiting::Named { body, .. } if is_name(body)));
        let first_use = self.uses.len();
        let mut renamed = Vec::new();
        for (place, waiting) in names {
            renamed.extend(if let Waiting::Named { def, .. } = waiting { Some(def) } else { None });
            self.at(place, |this| this.define_value(waiting));
        }
        self.generalize_names(&renamed, first_use);
        for (place, waiting) in others {
            self.at(place, |this| this.define_value(waiting));
        }
    }

    /// The uses of `renamed` are those from `first_use` on.
    fn generalize_names(&mut self, renamed: &[DefId], first_use: usize) {
        let positions: rustc_hash::FxHashMap<DefId, usize> = renamed.iter().copied().zip(0..).collect();
        let mut graph = Dependencies::default();
        for (user, used) in &self.uses[first_use..] {
            positions
                .get(user)
                .zip(positions.get(used))
                .into_iter()
                .for_each(|(&user, &used)| graph.add_edge(user, used));
        }
        for component in graph.sort(renamed.len(), &[]) {
            let def = renamed[component.nodes[0]];
            if let DefBody::Expr(body) = self.module.defs[def].body {
                self.module.defs[def].generalized = self.names_generalized(body);
            }
        }
    }

    /// Whether the expression is just the name of something generalised.
    pub(crate) fn names_generalized(&self, expr: ExprId) -> bool {
        match self.module.exprs[expr].kind {
            Expr::Global(Global { module: ModuleId::STDLIB, .. }) | Expr::Method { .. } | Expr::Error => true,
            Expr::Global(Global { module, def }) if module == self.module.id => self.module.defs[def].generalized,
            Expr::Global(Global { module, def }) => self.exports_of(module).generalized[def],
            Expr::Local(local) => self.local_facts.get(local).is_some_and(|facts| facts.generalized),
            _ => false,
        }
    }

    /// Makes what `lower` gives the body of `def`.
    fn define_with(&mut self, def: DefId, lower: impl FnOnce(&mut Self) -> ExprId) {
        roc_bug::working_on(&self.module.defs[def].name);
        let outer = self.current.replace(def);
        self.module.defs[def].body = DefBody::Expr(lower(self));
        self.current = outer;
    }

    /// The annotation's variables stay in scope.
    fn annotate(&mut self, def: DefId, annotated: Option<Annotated<'a>>) {
        let Some(Annotated { stmt, signature }) = annotated else { return };
        self.module.defs[def].annotation = Some(self.annotation(&signature.annotation, Reading::Annotation));
        self.module.index.mention(signature.name.span, Named::Value(self.module.global(def)));
        self.read_comments(def, stmt);
    }

    fn read_comments(&mut self, def: DefId, stmt: &ast::Stmt) {
        let is_promised = self.has_promise(stmt);
        let def = &mut self.module.defs[def];
        def.in_place |= is_promised;
        def.doc = def.doc.take().or_else(|| stmt.docs());
    }

    pub(crate) fn has_promise(&mut self, stmt: &ast::Stmt) -> bool {
        let is_promised = stmt.in_place_promise().is_some();
        self.module.has_promises |= is_promised;
        is_promised
    }

    fn define_value(&mut self, waiting: Waiting<'a>) {
        match waiting {
            Waiting::Named { def, annotation, stmt, body } => {
                self.annotate(def, annotation);
                self.read_comments(def, stmt);
                self.check_promise(annotation, stmt, is_lambda(body));
                self.define_with(def, |this| this.expr(body));
                let def = &mut self.module.defs[def];
                let is_generic = def.annotation.as_ref().is_some_and(|it| !it.variables.is_empty());
                def.generalized |= is_generic && (does_no_work(body) || matches!(body.value, ast::Expr::Malformed));
            }
            Waiting::Hosted(def, annotation) => {
                self.annotate(def, Some(annotation));
                self.module.defs[def].body = DefBody::Hosted;
            }
            Waiting::InTwoStages { method, written } => self.define_with(method, |this| this.in_two_stages(written)),
            Waiting::Parts { whole, parts, pattern, body } => {
                self.define_with(whole, |this| {
                    let value = this.expr(body);
                    let (lowered, bound) = this.pattern(pattern, Role::TopLevel);
                    let destructure = Stmt::Destructure { pattern: lowered, annotation: None, value };
                    this.parts(destructure, &bound.locals, pattern.span)
                });
                for (index, (def, annotation)) in parts.into_iter().enumerate() {
                    self.scoped(|this| this.annotate(def, annotation));
                    self.define_with(def, |this| {
                        let span = this.module.defs[def].span;
                        let whole = this.use_global(this.module.global(whole), span);
                        this.part(Loc::new(span, whole), index)
                    });
                }
            }
            Waiting::File(def, import) => self.define_with(def, |this| this.embedded_file(import)),
            Waiting::Default(def, params, field) => self.define_default(def, params, field),
            Waiting::Expect(condition, span) => {
                let outer = self.current.take();
                let expect = self.expect(condition, span, true);
                self.module.expects.push(expect);
                self.current = outer;
            }
        }
    }

    /// `|pieces| Derived.in_two_stages(written, pieces)`
    fn in_two_stages(&mut self, written: DefId) -> ExprId {
        let span = self.module.defs[written].span;
        let Value::Global(helper) = self.info(DERIVED).members.values["in_two_stages"].meaning else {
            unreachable!("the library defines it")
        };
        let (param, pieces) = self.temporary("#pieces", span);
        self.flow.lambda_depth += 1;
        let args = vec![self.use_global(self.module.global(written), span), pieces];
        let callee = self.use_global(helper, span);
        let body = self.add_expr(Expr::Call { callee, args, origin: CallOrigin::Source }, span);
        self.add_expr(Expr::Lambda { params: vec![param], body }, span)
    }

    pub(crate) fn check_promise(&mut self, annotation: Option<Annotated>, stmt: &ast::Stmt, is_function: bool) {
        let promise = annotation.and_then(|it| it.stmt.in_place_promise()).or(stmt.in_place_promise());
        if let Some(span) = promise.filter(|_| !is_function) {
            let problem = roc_report::Diagnostic::warning("This comment promises nothing", span);
            self.report(problem.hint("Put it directly above a function."));
        }
    }

    /// A function of no parameters, which is generic in those of the type.
    fn define_default(&mut self, def: DefId, params: &[ast::Name], field: &'a ast::FieldType<'a>) {
        let Some(default) = field.default else { return };
        let reported = self.problems.list.len();
        let variables = self.type_parameters(params);
        let result = self.ty(&field.ty, Polarity::OUTPUT, &mut TypeReader::new(Reading::Declaration));
        // The declaration has said all that there is to say about its types.
        self.problems.list.truncate(reported);
        let ty = self.add_type(Type::Function { params: Vec::new(), result, effectful: false }, field.ty.span);
        self.module.defs[def].annotation = Some(Annotation { ty, variables, constraints: Vec::new(), methods: None });
        self.module.defs[def].exposed = true;
        self.define_with(def, |this| {
            this.flow.lambda_depth += 1;
            let body = this.expr(default);
            this.add_expr(Expr::Lambda { params: Vec::new(), body }, default.span)
        });
    }
}
