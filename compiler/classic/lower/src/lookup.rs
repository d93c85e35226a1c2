//! Binding names and finding them again. A use is recorded here, for ordering and for the warnings about unused names.

use roc_classic_syntax::ast;
use roc_lower::Build;
use roc_registry::Symbol;
use roc_report::{Diagnostic, Loc, Span};

use crate::exports::{DeclInfo, DeclSort};
use crate::items::Item;
use crate::scope::{Binding, Qualifier, TypeMeaning, Value};
use crate::{Lowerer, unused};
use roc_can::{DeclRef, Expr, ExprId, Global, LocalId, Name, Named, builtin_types};

impl Lowerer<'_> {
    fn in_block(&self) -> bool {
        !self.block_dependencies.is_empty()
    }

    /// What this file binds `name` to. The standard library's locals may hide its top-level names, which it always
    /// qualifies. A name that a broken statement only may have defined is not taken.
    fn taken_value(&self, name: &str, by_local: bool) -> Option<Span> {
        let top = || self.top.values.get(name).filter(|_| !by_local || self.library.is_none());
        let binding = self.scope.values.get(name).or_else(top);
        binding.filter(|binding| !matches!(binding.meaning, Value::Broken)).map(|binding| binding.span)
    }

    pub(crate) fn bind_local(&mut self, local: LocalId, kind: unused::Kind) {
        let roc_can::Local { name, span, .. } = self.module.locals[local];
        let mut meaning = Value::Local(local);
        match self.taken_value(&name, true) {
            Some(first) => {
                let mut problem = redefinition(Loc::new(span, &name), first);
                if kind == unused::Kind::PatternVariable && self.top.values.contains_key(name.as_str()) {
                    problem = problem.hint(format!("To match its value, use a guard: `other if other == {name} ->`."));
                }
                self.report(problem);
                // A use might be meant for either.
                meaning = Value::Broken;
            }
            None => self.local_facts.reach(local).unused = Some(kind),
        }
        self.scope.values.insert(name, Binding { meaning, span });
    }

    /// Binds a name in the current block, or at the top level. Answers whether it was free.
    pub(crate) fn bind_value(&mut self, name: ast::Name, meaning: Value) -> bool {
        if let Some(first) = self.taken_value(name.value, false) {
            self.report_redefinition(name, first);
            return false;
        }
        let (key, binding) = (Name::new(name.value), Binding { meaning, span: name.span });
        if self.in_block() {
            self.scope.values.insert(key, binding);
        } else {
            self.top.values.insert(key.as_str(), binding);
        }
        true
    }

    pub(crate) fn bind_type(&mut self, name: ast::Name, meaning: TypeMeaning) -> bool {
        let first = self.scope.types.get(name.value).or_else(|| self.top.types.get(name.value));
        if let Some(first) = first.filter(|first| first.meaning.is_some()) {
            let first = first.span;
            self.report_redefinition(name, first);
            return false;
        }
        let builtin = self.builtin_decl(name.value).filter(|_| self.library.is_none() && is_reserved(name.value));
        if builtin.is_some_and(|builtin| meaning.as_ref().is_none_or(|new| new.decl != builtin.decl)) {
            let problem = Diagnostic::error(format!("`{}` is a builtin type", name.value), name.span)
                .hint("Builtin types cannot be defined again. Choose another name.");
            self.report(problem);
            self.usage.mark(name.span);
        }
        let (key, binding) = (Name::new(name.value), Binding { meaning, span: name.span });
        if self.in_block() {
            self.scope.types.insert(key, binding);
        } else {
            self.top.types.insert(key.as_str(), binding);
        }
        true
    }

    pub(crate) fn bind_qualifier(&mut self, name: ast::Name, meaning: Qualifier) {
        let (key, binding) = (Name::new(name.value), Binding { meaning, span: name.span });
        if self.in_block() {
            self.scope.qualifiers.insert(key, binding);
        } else {
            self.top.qualifiers.insert(key.as_str(), binding);
        }
    }

    /// Gives the names of broken statements a meaning, unless a sound one has, so that their uses are not reported.
    pub(crate) fn declare_broken_names(&mut self, items: &[Item]) {
        for item in items {
            let Item::Broken(names) = item else { continue };
            for &name in *names {
                if !name.value.starts_with(char::is_uppercase) {
                    if self.taken_value(name.value, false).is_none() {
                        self.bind_value(name, Value::Broken);
                    }
                } else if self.find_type(name.value).is_none() && self.builtin_decl(name.value).is_none() {
                    self.bind_type(name, None);
                    if self.find_qualifier(name.value).is_none() {
                        self.bind_qualifier(name, Qualifier::Broken);
                    }
                }
            }
        }
    }

    /// Whether a broken statement may have been meant to define this capitalised name.
    pub(crate) fn is_broken_name(&self, name: &str) -> bool {
        self.find_type(name).is_some_and(|binding| binding.meaning.is_none())
    }

    pub(crate) fn report_redefinition(&mut self, name: ast::Name, other: Span) {
        self.report(redefinition(name, other));
    }

    pub(crate) fn builtin(&mut self, symbol: Symbol, span: Span) -> ExprId {
        match symbol {
            Symbol::BOOL_TRUE => self.add_expr(Expr::Bool(true), span),
            Symbol::BOOL_FALSE => self.add_expr(Expr::Bool(false), span),
            _ => self.use_global(Global::builtin(symbol), span),
        }
    }

    pub(crate) fn use_global(&mut self, global: Global, span: Span) -> ExprId {
        let expr = self.add_expr(Expr::Global(global), span);
        if global.module == self.module.id {
            self.top_dependencies.add_use(global.def.index());
            if let Some(user) = self.top_dependencies.current.filter(|_| !self.inside_function) {
                self.immediate_uses.add_edge(user, global.def.index());
            }
            self.params.note_own_use(expr, global.def);
        }
        expr
    }

    pub(crate) fn use_local(&mut self, local: LocalId, span: Span) -> ExprId {
        let facts = self.local_facts.reach(local);
        facts.unused = None;
        if let Some((depth, statement)) = facts.statement {
            self.block_dependencies[depth].add_use(statement);
        }
        if let Some(read) = &mut self.read_in_expect {
            read.push(local);
        }
        self.add_expr(Expr::Local(local), span)
    }

    pub(crate) fn find_value(&self, name: &str) -> Option<&Binding<Value>> {
        let in_file = self.scope.values.get(name).or_else(|| self.top.values.get(name));
        let Some(earlier) = self.environment.session.and_then(|session| session.values.get(name)) else {
            return in_file;
        };
        // At a prompt, `x = x + 1` reads the earlier `x`.
        let is_being_computed = |binding: &Binding<Value>| {
            let current = self.top_dependencies.current.filter(|_| !self.inside_function);
            matches!(binding.meaning, Value::Global(global) if Some(global.def.index()) == current)
        };
        in_file.filter(|binding| !is_being_computed(binding)).or(Some(earlier))
    }

    pub(crate) fn variable(&mut self, name: ast::Qualified, span: Span) -> ExprId {
        if let Some(module) = name.module {
            return self.qualified_variable(module, name.name, span);
        }
        let Some(&Binding { meaning, span: binding }) = self.find_value(name.name) else {
            self.problems.report_unknown(self.unknown_value(name.name, span));
            return self.add_expr(Expr::Error, span);
        };
        match meaning {
            Value::Local(local) => self.use_local(local, span),
            Value::Global(global) => self.use_global(global, span),
            Value::Imported(value, arguments) => {
                self.usage.mark(binding);
                self.use_imported(value, arguments, span)
            }
            Value::Parameter(name) => {
                self.usage.mark(binding);
                self.use_parameter(name, span)
            }
            Value::Broken => self.add_expr(Expr::Error, span),
        }
    }

    fn qualified_variable(&mut self, module: &str, name: &str, span: Span) -> ExprId {
        let problem = match self.qualifier(module, name, span) {
            Qualifier::Builtin(module) => match self.builtin_value(module, name) {
                Some(symbol) => return self.builtin(symbol, span),
                None => match self.library_helper(&module, name) {
                    Some(helper) => return self.use_global(helper, span),
                    None => self.unknown_builtin(&module, name, span),
                },
            },
            Qualifier::Module { exports, arguments, .. } => match exports.values.get(&Name::new(name)) {
                Some(&value) => return self.use_imported(value, arguments, span),
                None if exports.incomplete => return self.add_expr(Expr::Error, span),
                None => self.not_exposed(module, &exports, Loc::new(span, name)),
            },
            Qualifier::Own if self.top.values.contains_key(name) => {
                return self.variable(ast::Qualified { module: None, name }, span);
            }
            Qualifier::Own => self.unknown_value(name, span),
            Qualifier::Broken => return self.add_expr(Expr::Error, span),
        };
        self.problems.report_unknown(problem);
        self.add_expr(Expr::Error, span)
    }

    pub(crate) fn builtin_value(&self, module: Name, name: &str) -> Option<Symbol> {
        Symbol::lookup(roc_registry::Module::lookup(&module)?, name)
    }

    pub(crate) fn find_qualifier(&self, module: &str) -> Option<&Binding<Qualifier>> {
        let in_file = self.scope.qualifiers.get(module).or_else(|| self.top.qualifiers.get(module));
        in_file.or_else(|| self.environment.session?.qualifiers.get(module))
    }

    /// The module in `module.name`. An unknown one is reported once.
    fn qualifier(&mut self, module: &str, name: &str, span: Span) -> Qualifier {
        let qualifier = self.resolve_qualifier(module, name, span);
        self.mention(Span { end: span.start + module.len() as u32, ..span }, self.of_qualifier(&qualifier));
        qualifier
    }

    fn resolve_qualifier(&mut self, module: &str, name: &str, span: Span) -> Qualifier {
        if let Some(Binding { meaning, span }) = self.find_qualifier(module).cloned() {
            self.usage.mark(span);
            return meaning;
        }
        if roc_registry::Module::lookup(module).is_some() {
            return Qualifier::Builtin(Name::new(module));
        }
        if module == self.module.name.as_str() {
            return Qualifier::Own;
        }
        if self.unknown_modules.insert(Name::new(module)) {
            let problem = self.unknown_module(module, name, span);
            self.report(problem);
        }
        Qualifier::Broken
    }

    pub(crate) fn builtin_decl(&self, name: &str) -> Option<&DeclInfo> {
        let library = self.library.as_ref().map_or(self.environment.library, |library| &library.exports);
        library.decls.get(&Name::new(name))
    }

    /// The builtin declaration that `module.name` means.
    pub(crate) fn builtin_decl_in(&self, module: &str, name: &str) -> Option<DeclInfo> {
        let in_library = || self.library.as_ref()?.scopes.get(module)?.types.get(name)?.meaning.as_ref();
        self.builtin_decl(name).filter(|_| crate::library::home(name) == Some(module)).or_else(in_library).cloned()
    }

    fn find_type(&self, name: &str) -> Option<&Binding<TypeMeaning>> {
        let in_file = self.scope.types.get(name).or_else(|| self.top.types.get(name));
        in_file.or_else(|| self.environment.session?.types.get(name))
    }

    /// The alias, opaque type or ability of this name. `None` has been reported.
    pub(crate) fn use_type(&mut self, name: &Loc<ast::Qualified>) -> TypeMeaning {
        self.resolve_type(name).inspect(|info| self.mention(name.span, Some(Named::Type(info.decl))))
    }

    fn resolve_type(&mut self, name: &Loc<ast::Qualified>) -> TypeMeaning {
        let (span, ast::Qualified { module, name }) = (name.span, name.value);
        let problem = match module {
            None => {
                if let Some(Binding { meaning, span }) = self.find_type(name).cloned() {
                    self.usage.mark(span);
                    return meaning;
                }
                match self.builtin_decl(name).filter(|_| self.library.is_some() || name != "Utf8Problem") {
                    Some(info) => return Some(info.clone()),
                    None => self.unknown_type(name, span),
                }
            }
            Some(module) => match self.qualifier(module, name, span) {
                Qualifier::Builtin(module) => match self.builtin_decl_in(&module, name) {
                    Some(info) => return Some(info),
                    None => self.unknown_builtin(&module, name, span),
                },
                Qualifier::Module { exports, .. } => match exports.decls.get(&Name::new(name)) {
                    Some(info) => return Some(info.clone()),
                    None if exports.incomplete => return None,
                    None => self.not_exposed(module, &exports, Loc::new(span, name)),
                },
                Qualifier::Own => return self.use_type(&Loc::new(span, ast::Qualified { module: None, name })),
                Qualifier::Broken => return None,
            },
        };
        self.problems.report_unknown(problem);
        None
    }

    /// The opaque type that `@name` wraps or unwraps. `None` has been reported.
    pub(crate) fn own_opaque(&mut self, name: ast::Name) -> Option<DeclRef> {
        let Some(Binding { meaning, span: declared }) = self.find_type(name.value).cloned() else {
            self.problems.report_unknown(self.unknown_opaque(name));
            return None;
        };
        self.usage.mark(declared);
        let info = meaning?;
        self.mention(name.span, Some(Named::Type(info.decl)));
        let is_own = info.decl.module == self.module.id || self.is_from_session(info.decl);
        let title = |text: &str| Diagnostic::error(format!("`{}` {text}", name.value), name.span);
        let problem = match info.sort {
            DeclSort::Alias | DeclSort::Ability(_) => title("is not an opaque type")
                .also(declared, "declared here")
                .hint("`@` is only for a type that is declared with `:=`."),
            DeclSort::Opaque if !is_own => title("can be wrapped and unwrapped only in its own module")
                .also(declared, "imported here")
                .hint("Use the functions that its module exposes."),
            DeclSort::Opaque => return Some(info.decl),
        };
        self.report(problem);
        None
    }

    /// Whether an earlier input of the session declared it, and did not just import it.
    fn is_from_session(&self, decl: DeclRef) -> bool {
        self.environment.session.is_some_and(|session| session.modules.contains(&decl.module))
    }
}

fn redefinition(name: ast::Name, other: Span) -> Diagnostic {
    Diagnostic::error(format!("`{}` is already defined", name.value), name.span)
        .label("defined again here")
        .also(other, if other.start < name.span.start { "first defined here" } else { "also defined here" })
        .note("A name means one thing in all of its scope: it cannot be reassigned or shadowed.")
        .hint("Give one of them another name.")
}

/// Whether a builtin type's name is barred to users. The rest, such as `Decimal`, are hidden by a user's own.
pub(crate) fn is_reserved(name: &str) -> bool {
    let markers = builtin_types::INTEGER.decl.index()..=builtin_types::DECIMAL.decl.index();
    let is_marker = builtin_types::ALL[markers].iter().any(|marker| marker.name == name);
    !is_marker && !matches!(name, "Utf8Problem" | "ElemWalker" | "KeyValWalker")
}
