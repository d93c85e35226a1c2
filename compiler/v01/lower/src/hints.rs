//! The messages for names that cannot be found, with a guess at what was meant.

use roc_can::{DeclRef, ModuleId};
use roc_registry::Symbol;
use roc_report::{Diagnostic, Hint};
use roc_v01_syntax::ast::{self, Path, StmtKind};

use crate::exports::{Sort, TypeName};
use crate::{Lowerer, Role, pattern};

const OTHER_TYPE_NAMES: &[(&str, &str)] = &[
    ("Result", "Try"),
    ("String", "Str"),
    ("Boolean", "Bool"),
    ("Int", "I64"),
    ("Frac", "Dec"),
    ("Float", "F64"),
    ("Nat", "U64"),
    ("Array", "List"),
];

/// For a word that means something in classic Roc or another language, what 0.1 has in its place.
fn in_place_of_word(word: &str) -> Option<&'static str> {
    Some(match word {
        "true" | "false" => "The Booleans are the tags `True` and `False`.",
        "not" => "Negate a `Bool` with `!`, as in `!done`.",
        "try" => "Put a `?` after the expression: `f(x)?`.",
        "continue" => "There is no `continue`. Put the rest of the loop's body in an `if`.",
        "loop" => "Write `while True { ... }`, and leave it with `break`.",
        "when" | "case" | "switch" => "Write `match value { pattern => result }`.",
        "null" | "nil" | "undefined" => "There is no null. Use a tag, such as `Err(NotFound)`, or `{}` for no value.",
        "print" | "println" | "print!" | "println!" => "An app writes with `echo!(text)`. For a quick look, use `dbg`.",
        "echo!" => {
            "It is in scope only in an app: a file that has no platform and defines `main!`. Pass it from there."
        }
        _ => return None,
    })
}

/// For a classic builtin that 0.1 has no row for.
fn in_place_of_classic(module: &str, name: &str) -> Option<&'static str> {
    Some(match (module, name) {
        ("Bool", "true" | "false") => "The Booleans are the tags `True` and `False`.",
        ("List", "range") => {
            "A range is `from..<before` or `from..=to`. For a list, write `List.from_iter((0..<n).iter())`."
        }
        ("Result", "try") => "Use `?`, which gives the `Ok` value or returns the error.",
        ("Result", "with_default") => "Write `result ?? default`.",
        ("Num", "to_frac") => "Each number has methods that convert it, such as `n.to_dec()` and `n.to_f64()`.",
        _ => return None,
    })
}

impl Lowerer<'_> {
    /// Adds the best guess among `candidates`: the same name with or without a `!` or a `$`, or else a likely typo.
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
        let candidates: Vec<&str> = candidates.filter(|candidate| !candidate.starts_with('#')).collect();
        let synonym = roc_report::synonym(name, |own| candidates.contains(&own));
        let is_same_word = |candidate: &&str| candidate.trim_matches(['$', '!']) == name.trim_matches(['$', '!']);
        let same_word = candidates.iter().copied().filter(is_same_word).min();
        match same_word
            .or(synonym.filter(|_| !prefix.is_empty()))
            .or_else(|| roc_report::did_you_mean(name, candidates))
        {
            Some(close) => problem.meant(prefix, name, close),
            None => problem,
        }
    }

    fn qualify(&self, owner: DeclRef, name: ast::Name) -> Hint {
        let qualified = format!("{}.{}", self.info(owner).name, name.value);
        Hint::respelling(format!("Write `{qualified}`."), name, &qualified)
    }

    pub(crate) fn report_unknown_value(&mut self, name: ast::Name) {
        let problem = self.defined_below(name).unwrap_or_else(|| {
            let problem = Diagnostic::error(format!("Unknown name `{}`", name.value), name.span);
            if let Some(owner) = self.type_with_item(name.value) {
                return problem
                    .note("Outside the braces of its type, an item needs the type's name.")
                    .hint(self.qualify(owner, name));
            }
            match in_place_of_word(name.value) {
                Some(hint) => problem.hint(hint),
                None => {
                    let outer = self.surroundings().flat_map(|members| members.values.keys().map(|name| &**name));
                    self.guess(problem, "", name.value, self.scope.values.names().chain(outer))
                }
            }
        });
        self.problems.report_unknown(problem);
    }

    fn defined_below(&self, name: ast::Name) -> Option<Diagnostic> {
        let stmts = self.blocks.iter().rev().filter(|_| self.problems.may_guess()).flat_map(|stmts| stmts.iter());
        let mut defined = stmts.flat_map(|stmt| match stmt.kind {
            StmtKind::Def(pattern, _) => pattern::bound_names(pattern),
            StmtKind::Var(&name, _) => vec![name],
            _ => Vec::new(),
        });
        let other = defined.find(|other| other.value == name.value)?;
        Some(match other.span.start > name.span.start {
            true => Diagnostic::error(format!("`{}` is used before it is defined", name.value), name.span)
                .also(other.span, "it is defined here")
                .hint("A block runs in order, so move the definition up. Functions that call each other go at the top level."),
            false => Diagnostic::error(format!("A type's item cannot use the local `{}`", name.value), name.span)
                .also(other.span, "it is defined here")
                .hint("Pass it as an argument, or keep it in the type's values."),
        })
    }

    /// A type of this module that has such an item.
    fn type_with_item(&self, name: &str) -> Option<DeclRef> {
        let types = self.exports.types.iter().filter(|_| self.problems.may_guess());
        types.filter(|(_, info)| info.members.values.contains_key(name)).map(|(&decl, _)| decl).min()
    }

    pub(crate) fn report_unknown_type(&mut self, name: ast::Name) {
        let text = name.value;
        let problem = Diagnostic::error(format!("Unknown type `{text}`"), name.span);
        let may_guess = self.problems.may_guess();
        let nested = || {
            self.exports.types.iter().filter(|(_, info)| info.members.types.contains_key(text)).map(|it| *it.0).min()
        };
        let with_tag =
            || self.exports.types.iter().filter(|(_, info)| info.has_tag(text) == Some(true)).map(|it| *it.0).min();
        let problem = if let Some(import) = may_guess.then(|| (self.environment.find_module)(text)).flatten() {
            problem.hint(Hint::add_import(&import, self.last_import))
        } else if let Some(owner) = may_guess.then(nested).flatten() {
            problem.hint(self.qualify(owner, name))
        } else if let Some(owner) = may_guess.then(with_tag).flatten() {
            problem
                .note(
                    "Before a dot, a capitalised name is a type. A tag has methods only as a value of a nominal type.",
                )
                .hint(self.qualify(owner, name))
        } else if let Some((_, own)) = OTHER_TYPE_NAMES.iter().find(|(other, _)| *other == text) {
            problem.hint(Hint::respelling(format!("Did you mean `{own}`? In Roc 0.1 there is no `{text}`."), name, own))
        } else if matches!(text, "Stdout" | "Stderr") && matches!(self.environment.role, Role::App(_)) {
            problem
                .note("This app has no platform in a header, so it has no modules for input and output.")
                .hint("Write with `echo!(text)`, or start the file with `app [main!] { pf: platform \"cli\" }` and import it.")
        } else {
            let outer = self.surroundings().flat_map(|members| members.types.keys().map(|name| &**name));
            self.guess(problem, "", text, self.scope.types.names().chain(outer))
        };
        self.problems.report_unknown(problem);
    }

    pub(crate) fn report_unknown_nested_type(&mut self, outer: TypeName, name: ast::Name) {
        let TypeName::Decl(outer) = outer else {
            return self.report(Diagnostic::error("A type variable has no types inside it", name.span));
        };
        let info = self.info(self.dealiased(outer));
        if info.sort != Sort::Broken {
            let problem = Diagnostic::error(format!("`{}` has no type `{}`", info.name, name.value), name.span);
            let tags = info.tags.iter().flatten().map(|tag| tag.as_str());
            let problem = self.guess(problem, "", name.value, info.members.types.keys().map(|it| &**it).chain(tags));
            self.problems.report_unknown(problem);
        }
    }

    pub(crate) fn report_unknown_tag(&mut self, owner: DeclRef, path: Path) {
        let (info, tag) = (self.info(owner), path.last());
        let problem = match info.members.types.contains_key(tag.value) {
            true => Diagnostic::error(format!("`{path}` is a type, not a value"), path.span())
                .hint(format!("A value of it is written `{path}.(value)`, `{path}.{{ ... }}` or `{path}.Tag`.")),
            false => {
                let problem = Diagnostic::error(format!("`{}` has no tag `{}`", info.name, tag.value), tag.span);
                self.guess(problem, "", tag.value, info.tags.iter().flatten().map(|tag| tag.as_str()))
            }
        };
        self.problems.report_unknown(problem);
    }

    pub(crate) fn report_unknown_item(&mut self, owner: DeclRef, path: Path, name: ast::Name) {
        let (info, text) = (self.info(owner), name.value);
        let problem = Diagnostic::error(format!("`{path}` has no item `{text}`"), name.span);
        let is_private = owner.module == self.module.id && self.files[self.place.file].1.values.contains_key(text);
        let problem = match info.sort {
            Sort::Alias(_) => problem.note("It is an alias of a type that is not nominal, and only those have items."),
            _ if is_private => problem.hint(format!("`{text}` is at the top level of the file, so write it alone.")),
            Sort::Nominal { .. } if roc_can::PROTOCOL.is_derivable(roc_can::Name::new(text)) => {
                problem.hint(format!("To have it derived, add `{text} : _` to the type's items."))
            }
            _ => self.guess(problem, &format!("{path}."), text, info.members.values.keys().map(|name| &**name)),
        };
        self.problems.report_unknown(problem);
    }

    /// Whether `path.name` is a builtin of classic Roc that 0.1 does not have under that name.
    pub(crate) fn report_classic_item(&mut self, path: Path, name: ast::Name) -> bool {
        let (module, text) = (path.last().value, name.value);
        let is_unknown = match self.first_of_path(path) {
            _ if path.qualifier().is_some() => false,
            Some(TypeName::Decl(decl)) => {
                decl.home_of_items() == ModuleId::STDLIB_V01 && !self.info(decl).members.values.contains_key(text)
            }
            known => known.is_none(),
        };
        let Some(symbol) = is_unknown.then(|| Symbol::lookup(roc_registry::Module::lookup(module)?, text)).flatten()
        else {
            return false;
        };
        let renamed = symbol.v01_names().min_by_key(|it| (it.owner != module, it.owner != "U64", it.name != text));
        let span = path.span().to(name.span);
        let hint = match (in_place_of_classic(module, text), renamed) {
            (Some(hint), _) => hint.into(),
            (None, Some(renamed)) if module == "Num" => format!(
                "Each type of number has its own methods. Write `n.{0}(...)`, or name the type: `{1}.{0}`.",
                renamed.name, renamed.owner
            )
            .into(),
            (None, Some(renamed)) => {
                let (old, new) = (format!("{module}.{text}"), renamed.to_string());
                Hint::respelling(format!("In Roc 0.1 it is `{new}`."), ast::Loc::new(span, &old), &new)
            }
            (None, None) if module == "Result" => {
                "`Result` is called `Try`. `roc builtins Try` lists its methods.".into()
            }
            (None, None) => "`roc builtins` lists what Roc 0.1 has.".into(),
        };
        let title = format!("`{module}.{text}` is classic Roc, and this file is Roc 0.1");
        self.problems.report_unknown(Diagnostic::error(title, span).hint(hint));
        true
    }
}
