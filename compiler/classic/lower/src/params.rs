//! Module parameters, turned into arguments.
//!
//! In `module { step, end ?? "." } -> [next]`:
//! - A generated function, `#params = |{ step, end ?? "." }| { step, end }`, fills in the defaults. An import calls it
//!   once and keeps the result.
//! - A definition that uses a parameter, or another such definition, takes that record as a last argument:
//!   `next = |n, { step } as #params| n + step`. A value becomes a function of the record alone.
//! - Each use of such a definition, here or in an importer, passes the record.
//!
//! Which definitions those are is known only when all have been lowered, so uses are noted and rewritten at the end.

use roc_classic_syntax::ast;
use roc_lower::Build;
use roc_report::{Diagnostic, Loc, Span};
use rustc_hash::FxHashMap;

use crate::exports::{ExportedValue, ParamsPosition};
use crate::scope::{Arguments, Value};
use crate::{Lowerer, pattern, unused};
use roc_can::{CallOrigin, DefBody, DefId, DefOrigin, Expr, ExprId, Field, FieldPattern, LocalId, Name, Pattern, Type};

/// The top-level item being lowered.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum User {
    Def(DefId),
    Expect(usize),
}

#[derive(Default)]
pub(crate) struct Params {
    /// The `#params` function, if the module has parameters.
    pub complete: Option<DefId>,
    pub user: Option<User>,
    /// For each item that reads parameters: its locals for them.
    read: FxHashMap<User, Vec<LocalId>>,
    own_uses: Vec<(User, ExprId, DefId)>,
    /// Uses that must pass a record: the use, how, and the record.
    pending: Vec<(ExprId, ParamsPosition, ExprId)>,
    pub positions: FxHashMap<DefId, ParamsPosition>,
}

impl Params {
    pub fn note_own_use(&mut self, expr: ExprId, def: DefId) {
        if let (Some(_), Some(user)) = (self.complete, self.user) {
            self.own_uses.push((user, expr, def));
        }
    }
}

fn as_pattern<'s>(params: ast::Bracketed<'s, ast::FieldPattern<'s>>) -> Loc<ast::Pattern<'s>> {
    params.map(ast::Pattern::Record)
}

impl Lowerer<'_> {
    pub(crate) fn declare_module_params(&mut self, params: ast::Bracketed<ast::FieldPattern>) {
        self.params.complete = Some(self.add_generated_def("#params", params.span));
        for name in pattern::bound_names(&as_pattern(params)) {
            self.usage.watch(unused::Kind::ModuleParameter, name);
            self.bind_value(name, Value::Parameter(Name::new(name.value)));
        }
    }

    pub(crate) fn define_module_params(&mut self, params: ast::Bracketed<ast::FieldPattern>) {
        let def = self.params.complete.expect("declared before");
        self.define_generated(def, |this| {
            let locals = this.pattern_locals(&as_pattern(params));
            let param = this.pattern(&as_pattern(params), &mut locals.iter());
            let mut fields: Vec<Field> = Vec::new();
            for local in locals {
                let roc_can::Local { name, span, .. } = this.module.locals[local];
                if fields.iter().all(|field| field.name != name) {
                    fields.push(Field { name, name_span: span, value: this.add_expr(Expr::Local(local), span) });
                }
            }
            let body = this.add_expr(Expr::Record(fields), params.span);
            this.add_expr(Expr::Lambda { params: vec![param], body }, params.span)
        });
        self.module.defs[def].generalized = true;
    }

    pub(crate) fn use_parameter(&mut self, name: Name, span: Span) -> ExprId {
        let user = self.params.user.expect("expressions are inside top-level items");
        let known =
            self.params.read.get(&user).into_iter().flatten().copied().find(|&it| self.module.locals[it].name == name);
        let local = known.unwrap_or_else(|| {
            let local = self.add_local(&name, self.top.values[name.as_str()].span);
            self.params.read.entry(user).or_default().push(local);
            local
        });
        self.add_expr(Expr::Local(local), span)
    }

    pub(crate) fn use_imported(&mut self, value: ExportedValue, arguments: Option<Arguments>, span: Span) -> ExprId {
        let Some(position) = value.takes_params else { return self.add_expr(Expr::Global(value.global), span) };
        let record = match arguments {
            Some(Arguments::Local(local)) => self.use_local(local, span),
            Some(Arguments::Global(global)) => self.use_global(global, span),
            None => return self.add_expr(Expr::Error, span),
        };
        let expr = self.add_expr(Expr::Global(value.global), span);
        self.params.pending.push((expr, position, record));
        expr
    }

    /// Rewrites the definitions and uses that involve parameters, this module's or another's.
    pub(crate) fn pass_module_params(&mut self) {
        let needy = self.users_of_params();
        let mut records: FxHashMap<User, LocalId> = FxHashMap::default();
        for &user in &needy {
            if let User::Def(def) = user
                && self.may_take_params(def)
            {
                records.insert(user, self.take_params(def));
            }
        }
        for (user, expr, def) in std::mem::take(&mut self.params.own_uses) {
            if let (Some(&position), Some(&record)) = (self.params.positions.get(&def), records.get(&user)) {
                let record = self.add_expr(Expr::Local(record), self.span_of(expr));
                self.params.pending.push((expr, position, record));
            }
        }
        self.drop_expects_with_params(&needy);
        self.pass_records();
    }

    /// The items that read a parameter, and those that use them, in a fixed order.
    fn users_of_params(&self) -> Vec<User> {
        let mut users_of: FxHashMap<User, Vec<User>> = FxHashMap::default();
        self.params.own_uses.iter().for_each(|&(user, _, def)| users_of.entry(User::Def(def)).or_default().push(user));
        let mut needy: Vec<User> = self.params.read.keys().copied().collect();
        let mut seen: rustc_hash::FxHashSet<User> = needy.iter().copied().collect();
        let mut next = 0;
        while let Some(users) = needy.get(next).map(|user| users_of.remove(user)) {
            needy.extend(users.into_iter().flatten().filter(|&user| seen.insert(user)));
            next += 1;
        }
        needy
    }

    fn may_take_params(&mut self, def: DefId) -> bool {
        let span = self.module.defs[def].span;
        let problem = if Some(def) == self.params.complete {
            Diagnostic::error("The default of a module parameter cannot use the module's parameters", span)
        } else if self.implementing_defs.contains(&def) {
            Diagnostic::error("An ability's implementation cannot use the module's parameters", span)
                .note("A type has one implementation, while a module can be imported with many sets of parameters.")
        } else {
            return true;
        };
        let error = self.fail(problem);
        self.module.defs[def].body = DefBody::Expr(error);
        false
    }

    /// Gives the definition its further argument, and answers with the local that holds the record.
    fn take_params(&mut self, id: DefId) -> LocalId {
        let def = &self.module.defs[id];
        let (span, annotated) = (def.span, def.annotation.as_ref().map(|annotation| annotation.ty));
        let DefBody::Expr(body) = def.body else { unreachable!("only a body can use a parameter") };
        let (param, record) = self.params_pattern(id, span);
        let hole = self.add_type(Type::Infer, span);

        let signature = annotated.map(|ty| &mut self.module.types[ty].kind);
        let position = match (&mut self.module.exprs[body].kind, signature) {
            (Expr::Lambda { params, .. }, None) => {
                params.push(param);
                ParamsPosition::After(params.len() - 1)
            }
            (Expr::Lambda { params, .. }, Some(Type::Function { params: types, .. }))
                if types.len() == params.len() =>
            {
                types.push(hole);
                params.push(param);
                ParamsPosition::After(params.len() - 1)
            }
            _ => {
                self.module.defs[id].body =
                    DefBody::Expr(self.add_expr(Expr::Lambda { params: vec![param], body }, span));
                let ty = annotated
                    .map(|result| self.add_type(Type::Function { params: vec![hole], result, effectful: false }, span));
                if let (Some(annotation), Some(ty)) = (&mut self.module.defs[id].annotation, ty) {
                    annotation.ty = ty;
                }
                ParamsPosition::Alone
            }
        };
        self.params.positions.insert(id, position);
        let def = &mut self.module.defs[id];
        def.generalized = true;
        if def.origin == DefOrigin::Source {
            def.origin = DefOrigin::Parameterized;
        }
        record
    }

    /// `{ step, end } as #params`, with the fields that the definition reads.
    fn params_pattern(&mut self, def: DefId, span: Span) -> (roc_can::PatternId, LocalId) {
        let record = self.add_local("#params", span);
        let Some(read) = self.params.read.remove(&User::Def(def)) else {
            return (self.add_pattern(Pattern::Bind(record), span), record);
        };
        let field = |local: LocalId| {
            let roc_can::Local { name, span, .. } = self.module.locals[local];
            FieldPattern { name, name_span: span, pattern: self.add_pattern(Pattern::Bind(local), span), default: None }
        };
        let fields = Pattern::Record(read.into_iter().map(field).collect());
        let pattern = self.add_pattern(fields, span);
        (self.add_pattern(Pattern::As { pattern, local: record }, span), record)
    }

    fn drop_expects_with_params(&mut self, needy: &[User]) {
        if needy.is_empty() {
            return;
        }
        let needy: rustc_hash::FxHashSet<_> = needy.iter().collect();
        for (index, expect) in std::mem::take(&mut self.module.expects).into_iter().enumerate() {
            if needy.contains(&User::Expect(index)) {
                let problem =
                    Diagnostic::warning("This `expect` needs the module's parameters, so it is not run", expect.span)
                        .hint("Move it to a module that imports this one.");
                self.report(problem);
            } else {
                self.module.expects.push(expect);
            }
        }
    }

    /// A direct call gets one more argument. Any other use of a function is wrapped in a lambda that adds it.
    fn pass_records(&mut self) {
        let pending = std::mem::take(&mut self.params.pending);
        if pending.is_empty() {
            return;
        }
        let calls = self.module.exprs.iter().filter_map(|(call, expr)| match &expr.kind {
            Expr::Call { callee, args, .. } => Some((*callee, (call, args.len()))),
            _ => None,
        });
        let calls: FxHashMap<ExprId, (ExprId, usize)> = calls.collect();
        for (expr, position, record) in pending {
            let span = self.span_of(expr);
            if let (ParamsPosition::After(arity), Some(&(call, count))) = (position, calls.get(&expr))
                && arity == count
                && let Expr::Call { args, .. } = &mut self.module.exprs[call].kind
            {
                args.push(record);
                continue;
            }
            let callee = self.add_expr(self.module.exprs[expr].kind.clone(), span);
            let origin = CallOrigin::ModuleParams;
            self.module.exprs[expr].kind = match position {
                ParamsPosition::Alone => Expr::Call { callee, args: vec![record], origin },
                ParamsPosition::After(arity) => {
                    let (params, mut args): (_, Vec<_>) = (0..arity).map(|_| self.temporary("#argument", span)).unzip();
                    args.push(record);
                    Expr::Lambda { params, body: self.add_expr(Expr::Call { callee, args, origin }, span) }
                }
            };
        }
    }
}
