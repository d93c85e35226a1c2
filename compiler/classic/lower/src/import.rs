//! Imports of modules and of files. The loader has found them already.

use roc_classic_syntax::ast;
use roc_lower::Build;
use roc_report::{Diagnostic, Loc, Span};

use crate::exports::{ExportedValue, Exports};
use crate::scope::{Arguments, Qualifier, Value};
use crate::{ImportTarget, Lowerer, index, unused};
use roc_can::{CallOrigin, Expr, ExprId, Global, Name, Named, Type, builtin_types};

impl Lowerer<'_> {
    /// Brings the import's names into scope. `arguments` is where its parameters will be kept, if it gives any.
    pub(crate) fn import(&mut self, import: &ast::Import, arguments: Option<Arguments>) {
        let path = Name::new(import.module.value);
        let qualifier = match self.environment.imports.get(&import.module.span) {
            Some(ImportTarget::Module(exports)) => {
                self.check_arguments(import, exports);
                Qualifier::Module { exports: exports.clone(), arguments, path }
            }
            Some(ImportTarget::Builtin) => {
                if import.exposing.is_none() && import.alias.is_none() {
                    let problem = Diagnostic::warning(format!("`{path}` is a builtin module"), import.module.span);
                    let hint = unused::removal("Builtin modules need no import. Remove it.", self.own_lines(import));
                    self.report(problem.hint(hint));
                }
                Qualifier::Builtin(path)
            }
            None => Qualifier::Broken,
        };
        let exposing = import.exposing.map_or(&[][..], |list| list.value);
        exposing.iter().for_each(|&name| self.expose(name, &qualifier, path));

        let name = import.alias.unwrap_or(import.module);
        [import.module, name].into_iter().for_each(|it| self.mention(it.span, self.of_qualifier(&qualifier)));
        if matches!(qualifier, Qualifier::Module { .. }) {
            let kind = unused::Kind::Import(self.own_lines(import));
            self.usage.watch_any(kind, name, exposing.iter().map(|name| name.span).collect());
        }
        if self.is_imported_already(name, &qualifier) {
            return;
        }
        if let Some(problem) = self.qualifier_clash(name, &qualifier) {
            self.report(
                problem.hint(format!("Give this one another name, as in `as My{}`.", name.value.replace('.', ""))),
            );
            // Either module might be meant by a use.
            return self.bind_qualifier(name, Qualifier::Broken);
        }
        self.bind_qualifier(name, qualifier);
    }

    /// Its span, unless it shares its lines with other code, as in an older header.
    fn own_lines(&self, import: &ast::Import) -> Option<Span> {
        let parts =
            [import.params.map(|it| it.span), import.alias.map(|it| it.span), import.exposing.map(|it| it.span)];
        let span =
            parts.into_iter().chain([import.package.map(|it| it.span)]).flatten().fold(import.module.span, Span::to);
        let before = self.text.get(..span.range().start)?.rsplit('\n').next()?;
        (before.trim() == "import").then_some(span)
    }

    /// Importing a module again under the same name is a way to expose more of it.
    fn is_imported_already(&self, name: ast::Name, qualifier: &Qualifier) -> bool {
        let first = self.scope.qualifiers.get(name.value).or_else(|| self.top.qualifiers.get(name.value));
        match (first.map(|first| &first.meaning), qualifier) {
            (
                Some(Qualifier::Module { exports: first, arguments: None, .. }),
                Qualifier::Module { exports, arguments: None, .. },
            ) => std::sync::Arc::ptr_eq(first, exports),
            (Some(Qualifier::Builtin(first)), Qualifier::Builtin(module)) => first == module,
            (Some(Qualifier::Broken), _) | (Some(_), Qualifier::Broken) => true,
            _ => false,
        }
    }

    fn qualifier_clash(&self, name: ast::Name, qualifier: &Qualifier) -> Option<Diagnostic> {
        if let Some(first) = self.scope.qualifiers.get(name.value).or_else(|| self.top.qualifiers.get(name.value)) {
            let title = format!("Two imports have the name `{}`", name.value);
            return Some(Diagnostic::error(title, name.span).also(first.span, "the other one"));
        }
        let is_itself = matches!(qualifier, Qualifier::Builtin(module) if module.as_str() == name.value);
        (!is_itself && is_reserved_module(name.value))
            .then(|| Diagnostic::error(format!("`{}` is the name of a builtin module", name.value), name.span))
    }

    fn check_arguments(&mut self, import: &ast::Import, exports: &Exports) {
        let module = import.module.value;
        match (exports.params, import.params) {
            (Some(_), None) => {
                let problem = Diagnostic::error(format!("The module `{module}` needs parameters"), import.module.span)
                    .hint(format!("Give those that its header lists: `import {module} {{ name: value }}`."));
                self.report(problem);
            }
            (None, Some(given)) if !exports.incomplete => {
                self.report(
                    Diagnostic::warning(format!("The module `{module}` takes no parameters"), given.span)
                        .hint("Remove them."),
                );
            }
            _ => {}
        }
    }

    fn expose(&mut self, name: ast::Name, qualifier: &Qualifier, module: Name) {
        let key = Name::new(name.value);
        let (value, decl, problem) = match qualifier {
            Qualifier::Module { exports, arguments, .. } => {
                let value = exports.values.get(&key).map(|&value| Value::Imported(value, *arguments));
                let decl = exports.decls.get(&key).cloned();
                let is_missing = value.is_none() && decl.is_none() && !exports.incomplete;
                (value, decl, is_missing.then(|| self.not_exposed(&module, exports, name)))
            }
            Qualifier::Builtin(_) => {
                let exported =
                    |symbol| ExportedValue { global: Global::builtin(symbol), span: name.span, takes_params: None };
                let value =
                    self.builtin_value(module, name.value).map(|symbol| Value::Imported(exported(symbol), None));
                let decl = self.builtin_decl_in(&module, name.value);
                let is_missing = value.is_none() && decl.is_none();
                (value, decl, is_missing.then(|| self.unknown_builtin(&module, name.value, name.span)))
            }
            Qualifier::Own | Qualifier::Broken => (None, None, None),
        };
        self.problems.list.extend(problem);
        self.mention(name.span, value.and_then(index::of_value).or(decl.as_ref().map(|it| Named::Type(it.decl))));
        if value.is_some() || decl.is_some() {
            self.usage.watch(unused::Kind::ExposedImport, name);
        }
        if name.value.starts_with(char::is_uppercase) {
            self.bind_type(name, decl);
        } else {
            self.bind_value(name, value.unwrap_or(Value::Broken));
        }
    }

    /// The record that the imported module's definitions take, if the import gives parameters.
    pub(crate) fn import_arguments(&mut self, import: &ast::Import) -> Option<ExprId> {
        let Loc { span, value: fields } = import.params?;
        let record = Expr::Record(self.fields(fields));
        let record = self.add_expr(record, span);
        let Some(ImportTarget::Module(exports)) = self.environment.imports.get(&import.module.span) else {
            return Some(record);
        };
        let Some(complete) = exports.params else { return Some(record) };
        let callee = self.add_expr(Expr::Global(complete), import.module.span);
        Some(self.add_expr(Expr::Call { callee, args: vec![record], origin: CallOrigin::ModuleParams }, span))
    }

    pub(crate) fn embedded_file(&mut self, import: &ast::ImportFile) -> ExprId {
        let span = import.path.span;
        let as_text = import.ty.map_or(Some(false), |ty| self.embeds_as_text(ty));
        let (Some(bytes), Some(as_text)) = (self.environment.files.get(&span), as_text) else {
            return self.add_expr(Expr::Error, span);
        };
        match roc_lower::embedded_file(bytes, as_text, "List U8", span) {
            Ok(contents) => self.add_expr(contents, span),
            Err(problem) => self.fail(*problem),
        }
    }

    /// Whether the type is `Str` or else `List U8`. `None` has been reported.
    fn embeds_as_text(&mut self, written: Loc<ast::Type>) -> Option<bool> {
        let ty = self.scoped(|this| this.annotation(&ast::Annotation { ty: written, constraints: &[] })).ty;
        let applied = |ty: roc_can::TypeId| match &self.module.types[ty].kind {
            Type::Apply { decl, args } => Some((*decl, args.as_slice())),
            _ => None,
        };
        match applied(ty) {
            Some((builtin_types::STR, _)) => Some(true),
            Some((builtin_types::LIST, &[element])) if matches!(applied(element), Some((builtin_types::U8, _))) => {
                Some(false)
            }
            _ if matches!(self.module.types[ty].kind, Type::Error) => None,
            _ => {
                self.report(Diagnostic::error("A file can be imported only as `Str` or `List U8`", written.span));
                None
            }
        }
    }
}

/// Whether `import name` means a builtin module. `Int` is not among them: alpha4 has none, so a program may have its own.
pub fn is_reserved_module(name: &str) -> bool {
    name != "Int" && roc_registry::Module::lookup(name).is_some()
}
