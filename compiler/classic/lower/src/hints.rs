//! The messages for names that cannot be found, with a guess at what was meant.

use roc_classic_syntax::ast;
use roc_report::{Diagnostic, Hint, Loc, Span};

use crate::exports::{DeclSort, Exports};
use crate::scope::Qualifier;
use crate::{Lowerer, library};
use roc_can::Name;

const OTHER_TYPE_NAMES: &[(&str, &str)] =
    &[("String", "Str"), ("Boolean", "Bool"), ("Float", "F64"), ("Nat", "U64"), ("Array", "List"), ("Task", "Result")];

/// For a word that starts a construct in other languages, what Roc has in its place.
pub(crate) fn in_place_of_keyword(word: &str) -> Option<&'static str> {
    Some(match word {
        "for" | "while" | "loop" => "There are no loops. Use `List.map`, `List.walk`, `List.for_each!` or recursion.",
        "match" | "case" | "switch" => "Write `when value is`, with a line `pattern -> result` for each case.",
        "not" => "Negate a `Bool` with `!`, as in `!done`.",
        "null" | "nil" | "undefined" => "There is no null. Use a tag, such as `Err(NotFound)`, or `{}` for no value.",
        "print" | "println" => "Add `import pf.Stdout`, and call `Stdout.line!(text)`. For a quick look, use `dbg`.",
        _ => return None,
    })
}

impl Lowerer<'_> {
    /// Adds the best guess among `candidates`: the same name with or without its `!`, or else a likely typo.
    fn guess<'c>(
        &self,
        problem: Diagnostic,
        prefix: &str,
        name: &str,
        candidates: impl Iterator<Item = &'c str>,
    ) -> Diagnostic {
        if !self.problems.may_guess() {
            return problem;
        }
        let is_type = |name: &str| name.starts_with(char::is_uppercase);
        let candidates: Vec<&str> =
            candidates.filter(|it| !it.starts_with('#') && is_type(it) == is_type(name)).collect();
        let written = Loc::new(problem.span(), name);
        if let Some(effectful) = candidates.iter().find(|candidate| candidate.strip_suffix('!') == Some(name)) {
            let text = format!("Did you mean `{prefix}{effectful}`? The `!` is part of an effectful function's name.");
            return problem.hint(Hint::respelling(text, written, effectful));
        }
        if let Some(pure) = name.strip_suffix('!').filter(|pure| candidates.contains(pure)) {
            let text = format!("Did you mean `{prefix}{pure}`? It has no `!` in its name.");
            return problem.hint(Hint::respelling(text, written, pure));
        }
        match roc_report::did_you_mean(name, candidates) {
            Some(close) => problem.meant(prefix, name, close),
            None => problem,
        }
    }

    fn imported_modules(&self) -> impl Iterator<Item = (&'static str, &Exports, Name)> {
        let session = self.environment.session.into_iter().flat_map(|session| &session.qualifiers);
        self.scope.qualifiers.iter().chain(&self.top.qualifiers).chain(session).filter_map(|(&qualifier, binding)| {
            let Qualifier::Module { exports, path, .. } = &binding.meaning else { return None };
            Some((qualifier, &**exports, *path))
        })
    }

    /// The hint for a bare name that an imported module has.
    fn qualify(&self, name: &str, span: Span) -> Option<Hint> {
        let key = Name::new(name);
        let has = |exports: &Exports| exports.values.contains_key(&key) || exports.decls.contains_key(&key);
        let module = self.imported_modules().filter(|(_, exports, _)| has(exports)).map(|(module, ..)| module).min()?;
        let text = format!("Write `{module}.{name}`, or add `exposing [{name}]` to the import of `{module}`.");
        Some(Hint::respelling(text, Loc::new(span, name), &format!("{module}.{name}")))
    }

    pub(crate) fn unknown_value(&self, name: &str, span: Span) -> Diagnostic {
        let problem = Diagnostic::error(format!("Unknown name `{name}`"), span).label("not defined here");
        if let "true" | "false" = name {
            return problem.meant("", name, &format!("Bool.{name}"));
        }
        if let Some(hint) = self.qualify(name, span) {
            return problem.hint(hint);
        }
        if let Some(hint) = in_place_of_keyword(name) {
            return problem.hint(hint);
        }
        let session = self.environment.session.into_iter().flat_map(|session| &session.values);
        let in_scope = self.scope.values.iter().chain(&self.top.values).chain(session).map(|(&name, _)| name);
        let problem = self.guess(problem, "", name, in_scope);
        let is_meant = |module: &&roc_registry::Module| module.name().eq_ignore_ascii_case(name);
        if let Some(module) = roc_registry::Module::ALL.iter().find(is_meant).filter(|_| problem.hints.is_empty()) {
            return problem.hint(format!("If you meant the module, its name has a capital: `{}`.", module.name()));
        }
        let builtins =
            roc_registry::Module::ALL.iter().filter_map(|&module| roc_registry::Symbol::lookup(module, name));
        let builtins: Vec<String> = builtins.take(3).map(|symbol| format!("`{symbol}`")).collect();
        if problem.hints.is_empty() && !builtins.is_empty() && name.len() > 2 {
            return problem.hint(format!("A builtin needs its module's name: {}.", builtins.join(" or ")));
        }
        problem
    }

    pub(crate) fn unknown_type(&self, name: &str, span: Span) -> Diagnostic {
        let problem = Diagnostic::error(format!("Unknown type `{name}`"), span).label("not defined here");
        if let Some(hint) = self.qualify(name, span) {
            return problem.hint(hint);
        }
        if let Some((_, ours)) = OTHER_TYPE_NAMES.iter().find(|(theirs, _)| *theirs == name) {
            return problem.meant("", name, ours);
        }
        if let Some(module) = library::home(name) {
            return problem.meant("", name, &format!("{module}.{name}"));
        }
        let builtin = self.environment.library.decls.keys().map(|name| name.as_str());
        self.guess(
            problem,
            "",
            name,
            self.scope.types.iter().chain(&self.top.types).map(|(&name, _)| name).chain(builtin),
        )
    }

    pub(crate) fn unknown_opaque(&self, name: ast::Name) -> Diagnostic {
        let problem = Diagnostic::error(format!("This module has no opaque type `{}`", name.value), name.span)
            .note("An opaque type can be wrapped and unwrapped only in the module that declares it, with `:=`.");
        let opaques =
            self.top.types.iter().filter_map(|(&name, binding)| {
                matches!(binding.meaning.as_ref()?.sort, DeclSort::Opaque).then_some(name)
            });
        self.guess(problem, "@", name.value, opaques)
    }

    pub(crate) fn unknown_builtin(&self, module: &str, name: &str, span: Span) -> Diagnostic {
        let problem = Diagnostic::error(format!("`{module}` has nothing named `{name}`"), span);
        if let ("Str", "len" | "length" | "size") = (module, name) {
            return problem
                .note("Text has several lengths: in bytes, in code points, and in the characters that a reader sees.")
                .hint("`Str.count_utf8_bytes` counts its bytes, and `Str.is_empty` tells whether there are any.");
        }
        let rows = roc_registry::Module::lookup(module).into_iter().flat_map(|module| module.symbols());
        let mut names: Vec<&str> = rows.map(|symbol| symbol.row().name).collect();
        if let Some(ours) = roc_report::synonym(name, |ours| names.contains(&ours)) {
            return problem.meant(&format!("{module}."), name, ours);
        }
        let types = self.environment.library.decls.keys().map(|name| name.as_str());
        names.extend(types.filter(|name| library::home(name) == Some(module)));
        self.guess(problem, &format!("{module}."), name, names.into_iter())
    }

    pub(crate) fn not_exposed(&self, module: &str, exports: &Exports, name: ast::Name) -> Diagnostic {
        let problem = Diagnostic::error(format!("`{module}` does not expose `{}`", name.value), name.span);
        if exports.private.contains(&Name::new(name.value)) {
            return problem
                .hint(format!("`{module}` defines it. To use it here, add it to the list in that module's header."));
        }
        let names = exports.values.keys().chain(exports.decls.keys()).map(|name| name.as_str());
        self.guess(problem, &format!("{module}."), name.value, names)
    }

    pub(crate) fn unknown_module(&self, module: &str, name: &str, span: Span) -> Diagnostic {
        let problem = Diagnostic::error(format!("The module `{module}` is not imported"), span);
        let ends_path =
            |path: &str| path.strip_suffix(module).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        let renamed = self.imported_modules().filter(|(_, _, path)| ends_path(path)).map(|(qualifier, ..)| qualifier);
        if let Some(qualifier) = renamed.min() {
            let text = format!("It is imported as `{qualifier}`, so write `{qualifier}.{name}`.");
            return problem.hint(Hint::respelling(text, Loc::new(span, module), qualifier));
        }
        if let Some(path) = (self.environment.find_module)(module) {
            // A module in a folder is known by its whole path, unless its import says otherwise.
            let is_nested = path
                .rsplit('.')
                .nth(1 + module.matches('.').count())
                .is_some_and(|it| it.starts_with(char::is_uppercase));
            let import = if is_nested { format!("{path} as {module}") } else { path };
            return problem.hint(Hint::add_import(&import, self.last_import));
        }
        if let Some((_, ours)) = OTHER_TYPE_NAMES.iter().find(|(theirs, _)| *theirs == module) {
            return problem.meant("", module, ours);
        }
        let builtin = roc_registry::Module::ALL.iter().map(|module| module.name());
        let problem = self.guess(problem, "", module, self.imported_modules().map(|(name, ..)| name).chain(builtin));
        if problem.hints.is_empty() {
            return problem
                .hint(format!("If it is yours or a package's, add `import {module}` or `import pkg.{module}`."));
        }
        problem
    }
}
