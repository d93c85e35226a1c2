//! The top level of a file: its definitions, and their order.

use roc_classic_syntax::ast::{self, Header};
use roc_lower::Build;
use roc_report::{Diagnostic, Loc};

use crate::decl::Declared;
use crate::items::{Item, NamedDef};
use crate::params::User;
use crate::scope::{Arguments, Value};
use crate::{Lowerer, expr, pattern, unused};
use roc_can::order::Component;
use roc_can::{DefBody, DefId, DefOrigin, Expr, ExprId, Group, Name, Named};

/// A file whose names are in scope, and whose bodies are yet to be read.
pub(crate) struct DeclaredFile<'s> {
    pub decls: Vec<Declared<'s>>,
    /// Each item with the definitions that it makes.
    items: Vec<(Item<'s>, Vec<DefId>)>,
}

impl Lowerer<'_> {
    /// Lowers a whole module. Gives the definition of a session's last expression.
    pub(crate) fn file(&mut self, tree: &ast::Module) -> Option<DefId> {
        let header = tree.header.value;
        let imports = tree.stmts.iter().filter(|stmt| matches!(stmt.kind, ast::StmtKind::Import(_)));
        self.last_import =
            imports.map(|stmt| stmt.span).chain([tree.header.span]).max_by_key(|it| it.end).unwrap_or_default();
        if let Header::Module { params: Some(params), .. } = header {
            self.declare_module_params(params);
        }
        let declared = self.declare_file(tree.stmts);
        if let Header::Platform(platform) = header {
            self.requirements(platform);
        }
        self.define_types(&declared.decls);
        if let Header::Module { params: Some(params), .. } = header {
            self.define_module_params(params);
        }
        self.define_values(&declared, matches!(header, Header::Hosted { .. }));
        self.expose_header(header);
        if self.environment.session.is_some() {
            self.module.defs.ids().for_each(|def| self.module.defs[def].exposed = true);
        }
        self.sort_defs();
        self.pass_module_params();
        match declared.items.last() {
            Some((Item::Expr(_), defs)) => defs.first().copied(),
            _ => None,
        }
    }

    pub(crate) fn declare_file<'s>(&mut self, stmts: &'s [ast::Stmt<'s>]) -> DeclaredFile<'s> {
        let items = self.items(stmts);
        let mut defs = vec![Vec::new(); items.len()];
        // Imports and members come first, so that a clash is reported at the definition, and a pun is seen as one.
        for (item, defs) in items.iter().zip(&mut defs) {
            if let Item::Import(import) = item {
                defs.extend(import.params.map(|params| self.add_generated_def("#arguments", params.span)));
                self.import(import, defs.first().map(|&def| Arguments::Global(self.module.global(def))));
            }
        }
        let decls = self.declare_types(stmts);
        let puns = Self::punned_names(stmts);
        for (item, defs) in items.iter().zip(&mut defs) {
            match *item {
                Item::Def(NamedDef { name, .. })
                    if puns.contains(name.value) && self.top.values.contains_key(name.value) =>
                {
                    defs.push(self.declare_pun(name));
                }
                Item::Def(NamedDef { name, .. }) | Item::ImportFile(&ast::ImportFile { name, .. }) => {
                    defs.push(self.declare_def(name))
                }
                Item::Destructure { pattern, .. } => {
                    defs.push(self.add_generated_def("#parts", pattern.span));
                    defs.extend(pattern::bound_names(pattern).into_iter().map(|name| self.declare_def(name)));
                }
                Item::Expr(expr) => defs.push(self.add_generated_def("#value", expr.span)),
                Item::Import(_) | Item::Expect(..) | Item::Broken(_) => {}
            }
        }
        self.declare_broken_names(&items);
        DeclaredFile { decls, items: items.into_iter().zip(defs).collect() }
    }

    pub(crate) fn declare_def(&mut self, name: ast::Name) -> DefId {
        let def =
            self.library_def(name).unwrap_or_else(|| self.add_def(Name::new(name.value), name.span, DefOrigin::Source));
        self.bind_value(name, Value::Global(self.module.global(def)));
        def
    }

    fn declare_pun(&mut self, name: ast::Name) -> DefId {
        let def = self.add_def(Name::new(name.value), name.span, DefOrigin::Source);
        let earlier =
            match (self.punned_members.insert(Name::new(name.value), def), self.top.values[name.value].meaning) {
                (Some(earlier), _) => Some(earlier),
                (None, Value::Global(global)) if !self.members.contains(&global.def) => Some(global.def),
                (None, _) => None,
            };
        if let Some(earlier) = earlier {
            self.report_redefinition(name, self.module.defs[earlier].span);
        }
        def
    }

    /// Runs `lower` as the body of `def`: what it uses is what `def` depends on.
    fn within<T>(&mut self, def: DefId, lower: impl FnOnce(&mut Self) -> T) -> T {
        roc_bug::working_on(&self.module.defs[def].name);
        (self.top_dependencies.current, self.params.user) = (Some(def.index()), Some(User::Def(def)));
        let result = self.scoped(lower);
        (self.top_dependencies.current, self.params.user) = (None, None);
        result
    }

    pub(crate) fn define_generated(&mut self, def: DefId, lower: impl FnOnce(&mut Self) -> ExprId) {
        self.module.defs[def].body = DefBody::Expr(self.within(def, lower));
    }

    pub(crate) fn define_values(&mut self, declared: &DeclaredFile, hosted: bool) {
        for (index, (item, defs)) in declared.items.iter().enumerate() {
            match *item {
                Item::Def(named) => self.define_named(defs[0], named, hosted),
                Item::Destructure { pattern, annotation, body } => self.define_parts(defs, pattern, annotation, body),
                Item::ImportFile(file) => self.define_generated(defs[0], |this| this.embedded_file(file)),
                Item::Import(import) => {
                    if let Some(&def) = defs.first() {
                        self.define_generated(def, |this| this.import_arguments(import).expect("it gives parameters"));
                    }
                }
                Item::Expect(body, span) => {
                    self.params.user = Some(User::Expect(self.module.expects.len()));
                    let expect = self.expect(body, span);
                    self.module.expects.push(expect);
                }
                Item::Expr(value) => {
                    self.define_generated(defs[0], |this| this.expr(value));
                    self.module.defs[defs[0]].generalized = expr::generalization(&value.value).is_some();
                    if index + 1 < declared.items.len() {
                        let problem = Diagnostic::error("This value is not used", value.span);
                        self.report(problem.hint("Only the last line can be an expression. Give this one a name."));
                    }
                }
                Item::Broken(_) => {}
            }
        }
    }

    fn define_named(&mut self, id: DefId, named: NamedDef, hosted: bool) {
        let (annotation, body) = self.within(id, |this| {
            (named.annotation.map(|annotation| this.annotation(annotation)), named.body.map(|body| this.expr(body)))
        });
        self.mention_annotated(named, Named::Value(self.module.global(id)));
        let def = &mut self.module.defs[id];
        def.annotation = annotation;
        def.body = body.map_or(if hosted { DefBody::Hosted } else { DefBody::Missing }, DefBody::Expr);
        def.generalized = named.body.is_none_or(|body| expr::generalization(&body.value).is_some());
        def.in_place = named.in_place();
        def.doc = named.docs();
    }

    /// `{ a, b } = body`, as [`Build::parts`] describes.
    fn define_parts(
        &mut self,
        defs: &[DefId],
        pattern: &Loc<ast::Pattern>,
        annotation: Option<&ast::Annotation>,
        body: &Loc<ast::Expr>,
    ) {
        let (parts, span) = (self.module.global(defs[0]), pattern.span);
        self.define_generated(parts.def, |this| {
            let locals = this.pattern_locals(pattern);
            let destructure = this.destructure(pattern, annotation, body, &locals);
            this.parts(destructure, &locals, span)
        });
        for (index, &def) in defs[1..].iter().enumerate() {
            let span = self.module.defs[def].span;
            self.define_generated(def, |this| {
                let record = this.use_global(parts, span);
                this.part(Loc::new(span, record), index)
            });
        }
    }

    /// Groups the definitions. Implementations of abilities go first: a use of one through its member has no edge.
    pub(crate) fn sort_defs(&mut self) {
        let mut dependencies = std::mem::take(&mut self.top_dependencies);
        let exposed = self.module.defs.iter().filter(|(_, def)| def.exposed).map(|(id, _)| id);
        exposed.chain(self.implementing_defs.iter().copied()).for_each(|def| dependencies.add_use(def.index()));
        for &def in &self.implementing_defs {
            self.module.defs[def].generalized = true;
        }
        let first: Vec<usize> = self.implementing_defs.iter().map(|def| def.index()).collect();
        let immediate = std::mem::take(&mut self.immediate_uses).sort(self.module.defs.len(), &[]);
        immediate.iter().filter(|component| component.recursive).for_each(|cycle| self.break_cycle(cycle));
        for component in dependencies.sort(self.module.defs.len(), &first) {
            if !component.used {
                self.warn_of_unused_group(&component);
            }
            let defs = component.nodes.iter().map(|&node| DefId(node as u32)).collect();
            self.module.groups.push(Group { defs, recursive: component.recursive });
        }
    }

    fn names_in(&self, component: &Component) -> Vec<Loc<Name>> {
        let defs = self.module.defs.values().as_slice();
        component.nodes.iter().map(|&node| Loc::new(defs[node].span, defs[node].name)).collect()
    }

    /// Reports values that need each other to be computed, and takes their bodies away.
    fn break_cycle(&mut self, cycle: &Component) {
        self.report_value_cycle(self.names_in(cycle), &[]);
        for def in cycle.nodes.iter().map(|&node| DefId(node as u32)) {
            self.module.defs[def].body = DefBody::Expr(self.add_expr(Expr::Error, self.module.defs[def].span));
        }
    }

    fn warn_of_unused_group(&mut self, component: &Component) {
        let def = &self.module.defs.values().as_slice()[component.nodes[0]];
        if component.recursive {
            self.warn_of_idle_recursion(&self.names_in(component));
        } else if def.origin == DefOrigin::Source {
            self.usage.watch(unused::Kind::Definition, Loc::new(def.span, def.name.as_str()));
        }
    }
}
