//! What a module takes from others and gives to them: imports, and its own type.

use roc_can::{DeclKind, DeclRef, Exposed, Expr, Name, Type};
use roc_lower::Build;
use roc_report::{Diagnostic, Loc, Span};
use roc_v01_syntax::ast::{self, Header};

use crate::annotation::Reading;
use crate::exports::{Binding, Members, Sort, TypeName, Value};
use crate::{Lowerer, Role, Source};

impl<'a> Lowerer<'a> {
    pub(crate) fn import(&mut self, import: &ast::Import) {
        let main = self.environment.imports.get(&import.span).and_then(|&module| self.exports_of(module).main);
        let ty = self.descend(main.map_or(TypeName::Broken, TypeName::Decl), &import.path.0[1..]);
        let bound = import.alias.unwrap_or(import.path.last());
        self.bind_type(bound, ty, false);
        for &entry in ast::items_of(import.exposing) {
            match entry {
                ast::Exposed::Value(name, alias) => {
                    let meaning = self.exposed_value(ty, import.path, name);
                    self.bind_member(alias.unwrap_or(name), meaning);
                }
                ast::Exposed::Type(path, alias)
                    if path.0.len() == 1 && path.last().value == import.path.last().value =>
                {
                    self.expose_own_type(ty, bound, alias.unwrap_or(path.last()));
                }
                ast::Exposed::Type(path, alias) => {
                    let nested = self.descend(ty, path.0);
                    self.bind_type(alias.unwrap_or(path.last()), nested, false);
                }
                // Tags need no import.
                ast::Exposed::Tags(_) => {}
            }
        }
    }

    fn exposed_value(&mut self, ty: TypeName, path: ast::Path, name: ast::Name) -> Value {
        let TypeName::Decl(decl) = ty else { return Value::Broken };
        let owner = self.dealiased(decl);
        self.info(owner).members.values.get(name.value).map(|binding| binding.meaning).unwrap_or_else(|| {
            self.report_unknown_item(owner, path, name);
            Value::Broken
        })
    }

    /// `import Grid exposing [Grid]`
    fn expose_own_type(&mut self, ty: TypeName, bound: ast::Name, listed: ast::Name) {
        if listed.value != bound.value {
            return self.bind_type(listed, ty, false);
        }
        let problem =
            Diagnostic::warning(format!("The import already brings `{}` into scope", listed.value), listed.span);
        self.report(problem.hint("Remove it from the `exposing` list."));
    }

    pub(crate) fn embedded_file(&mut self, import: &'a ast::ImportFile<'a>) -> roc_can::ExprId {
        use roc_can::builtin_types::{LIST, STR, U8};
        let ty = self.annotation(&ast::Annotation { ty: import.ty, constraints: None }, Reading::Annotation).ty;
        let types = &self.module.types;
        let as_text = match &types[ty].kind {
            Type::Apply { decl: STR, .. } => true,
            Type::Apply { decl: LIST, args } if matches!(types[args[0]].kind, Type::Apply { decl: U8, .. }) => false,
            Type::Error => return self.add_expr(Expr::Error, import.ty.span),
            _ => {
                return self
                    .fail(Diagnostic::error("A file can be imported only as `Str` or `List(U8)`", import.ty.span));
            }
        };
        let span = import.path.span;
        match self.environment.files.get(&span).map(|bytes| roc_lower::embedded_file(bytes, as_text, "List(U8)", span))
        {
            Some(Err(problem)) => self.fail(*problem),
            Some(Ok(contents)) => self.add_expr(contents, span),
            None => self.add_expr(Expr::Error, span),
        }
    }

    pub(crate) fn expose(&mut self, source: Source) {
        let own_name = source.name.as_str().rsplit('.').next().unwrap_or_default();
        let own_name = Loc::new(source.tree.header.span, own_name);
        match source.tree.header.value {
            Header::App(listed, _) => self.exports.provided = self.listed(listed.items),
            Header::Platform(platform) => {
                let provided: Vec<_> = platform.provides.items.iter().filter(|it| self.can_provide(it)).collect();
                self.listed(&provided.iter().map(|it| ast::Exposed::Value(it.name, None)).collect::<Vec<_>>());
            }
            Header::Module(listed) => {
                let namespace = self.add_decl(own_name, Sort::Builtin, 0);
                self.info_mut(namespace).members = self.listed(listed.items);
                self.exports.main = Some(namespace);
            }
            Header::None if matches!(self.environment.role, Role::App(_)) => {
                let main =
                    source.find_definition("main!").map(|span| ast::Exposed::Value(Loc::new(span, "main!"), None));
                self.exports.provided = self.listed(main.as_slice());
            }
            Header::None if self.environment.role == Role::Prelude => {
                let defined = source.tree.stmts.iter().filter_map(|stmt| match stmt.kind {
                    ast::StmtKind::Def(pattern, _) => {
                        Some(ast::Exposed::Value(crate::pattern::plain_name(pattern)?, None))
                    }
                    _ => None,
                });
                self.exports.provided = self.listed(&defined.collect::<Vec<_>>());
            }
            Header::None => self.expose_type_module(own_name, source.has_syntax_errors),
            Header::Package(..) | Header::Malformed => {}
        }
    }

    /// The top-level names in a header's list.
    fn listed(&mut self, entries: &[ast::Exposed]) -> Members {
        let mut listed = Members::default();
        for entry in entries {
            let (ast::Exposed::Value(name, _) | ast::Exposed::Type(ast::Path(&[name]), _)) = *entry else { continue };
            let top = &self.files[0].1;
            let (value, ty) = (top.values.get(name.value).copied(), top.types.get(name.value).copied());
            match (value.map(|it| it.meaning), ty.map(|it| it.meaning)) {
                (Some(Value::Global(global)), _) if global.module == self.module.id => {
                    self.module.defs[global.def].exposed = true;
                    self.module.exposed.push(Exposed::Value(global.def));
                }
                (_, Some(TypeName::Decl(decl))) if decl.module == self.module.id => {
                    self.module.exposed.push(Exposed::Decl(decl.decl));
                }
                (None | Some(Value::Undefined), None) => {
                    let problem = Diagnostic::error(format!("This file does not define `{}`", name.value), name.span);
                    let problem = problem.suggest(name.value, top.values.keys().chain(top.types.keys()));
                    self.report(problem);
                }
                _ => {}
            }
            let broken = Binding { meaning: Value::Broken, span: name.span };
            listed.values.extend(ty.is_none().then(|| (name.value.into(), value.unwrap_or(broken))));
            listed.types.extend(ty.map(|ty| (name.value.into(), ty)));
        }
        listed
    }

    fn expose_type_module(&mut self, name: ast::Name, has_syntax_errors: bool) {
        let text = name.value;
        let problem = match self.files[0].1.types.get(text).map(|it| (it.meaning, it.span)) {
            Some((TypeName::Decl(decl), _)) if decl.module == self.module.id && self.is_nominal(decl) => {
                self.exports.main = Some(decl);
                return self.expose_items(decl);
            }
            _ if self.environment.role == Role::Root || has_syntax_errors => return,
            Some((TypeName::Broken, _)) => return,
            Some((_, span)) => Diagnostic::error(format!("`{text}` must be a nominal type of this file"), span)
                .hint("Declare it with `:=` or `::`."),
            None => Diagnostic::error(format!("This module does not declare the type `{text}`"), name.span).hint(
                format!("To offer only functions, make them the items of an empty type: `{text} :: [].{{ ... }}`."),
            ),
        };
        self.report(
            problem.note(format!("Those that import {text}.roc see the type `{text}` and its items, and no more.")),
        );
    }

    fn is_nominal(&self, decl: DeclRef) -> bool {
        matches!(self.module.decls[decl.decl].kind, DeclKind::Nominal { .. })
    }

    fn expose_items(&mut self, main: DeclRef) {
        let (mut public, mut waiting) = (Vec::<(Span, Exposed)>::new(), vec![main]);
        while let Some(decl) = waiting.pop() {
            public.push((self.module.decls[decl.decl].span, Exposed::Decl(decl.decl)));
            let Members { values, types } = &self.info(decl).members;
            for value in values.values() {
                if let Value::Global(global) = value.meaning {
                    public.push((value.span, Exposed::Value(global.def)));
                }
            }
            waiting.extend(
                types.values().filter_map(|ty| if let TypeName::Decl(it) = ty.meaning { Some(it) } else { None }),
            );
        }
        public.sort_by_key(|&(span, _)| span);
        self.module.exposed = public.into_iter().map(|(_, exposed)| exposed).collect();
        self.warn_of_private_types(main);
    }

    fn warn_of_private_types(&mut self, main: DeclRef) {
        let is_private = |decl: DeclRef| {
            let mut owners = std::iter::successors(Some(decl), |&decl| self.info(decl).parent);
            decl.module == self.module.id && self.is_nominal(decl) && !owners.any(|owner| owner == main)
        };
        let (mut seen, mut problems) = (rustc_hash::FxHashSet::default(), Vec::new());
        for &exposed in &self.module.exposed {
            let Exposed::Value(def) = exposed else { continue };
            let Some(annotation) = &self.module.defs[def].annotation else { continue };
            self.visit_type(annotation.ty, &mut |ty, _| {
                if let Type::Apply { decl, .. } = self.module.types[ty].kind
                    && is_private(decl)
                    && seen.insert(decl)
                {
                    let (item, private): (Name, Name) = (self.module.defs[def].name, self.info(decl).name);
                    let title = format!("`{item}` is public, but `{private}` is not");
                    let problem = Diagnostic::warning(title, self.module.types[ty].span)
                        .note("Other modules can get such a value, but cannot name its type.");
                    problems.push(problem.hint(format!("Declare it among the items of `{}`.", self.info(main).name)));
                }
            });
        }
        self.problems.list.extend(problems);
    }
}
