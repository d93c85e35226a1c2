//! Resolving names and paths. Whatever gives `None` has been reported.

use roc_can::{DeclRef, Expr, ExprId, Global, Name, Type, TypeId, builtin_types};
use roc_lower::Build;
use roc_report::{Diagnostic, Span};
use roc_v01_syntax::ast::{self, Path};

use crate::Lowerer;
use crate::exports::{Binding, Sort, TypeName, Value};

/// Aliases point straight at their targets once they are checked. Before that, a chain of them may be a cycle.
const LONGEST_UNCHECKED_CHAIN: usize = 100;

/// What the path before a tag says.
pub(crate) enum TagOwner {
    None,
    Bool,
    Nominal(DeclRef),
}

impl<'a> Lowerer<'a> {
    pub(crate) fn variable(&mut self, name: ast::Name) -> ExprId {
        match self.find_value(name.value) {
            Some(binding) => self.use_value(binding, name),
            None => {
                self.report_unknown_value(name);
                self.add_expr(Expr::Error, name.span)
            }
        }
    }

    fn use_value(&mut self, binding: Binding<Value>, name: ast::Name) -> ExprId {
        let ast::Name { span, value: text } = name;
        match binding.meaning {
            Value::Local(local) => self.use_local(local, span),
            Value::Global(global) => self.use_global(global, span),
            Value::Method(owner, name) => self.method_of(TypeName::Decl(owner), name, span),
            Value::Unfinished => {
                let hint = match text.starts_with('$') {
                    true => format!("To change it, first declare it with `var {text} = ...`."),
                    false => format!("Give the new value a new name, or use a variable: `var ${text} = ...`."),
                };
                let problem = Diagnostic::error(format!("`{text}` is defined in terms of itself"), span)
                    .also(binding.span, "this is the name that it means")
                    .note("In its own definition a name means the new value, even if an earlier one has that name.");
                self.fail(problem.hint(hint))
            }
            Value::Undefined => self.fail(
                Diagnostic::error(format!("`{text}` has no definition"), span)
                    .also(binding.span, "only this annotation"),
            ),
            Value::Broken => self.add_expr(Expr::Error, span),
        }
    }

    fn method_of(&mut self, owner: TypeName, name: Name, span: Span) -> ExprId {
        let on = Some(self.some_instance(owner, span));
        self.add_expr(Expr::Method { name, on }, span)
    }

    /// The type, with `_` for each argument.
    pub(crate) fn some_instance(&mut self, ty: TypeName, span: Span) -> TypeId {
        let kind = match ty {
            TypeName::Decl(decl) => {
                let args = (0..self.info(decl).params.len()).map(|_| self.add_type(Type::Infer, span)).collect();
                Type::Apply { decl, args }
            }
            TypeName::Var(variable) => Type::Var(variable),
            TypeName::Broken => Type::Error,
        };
        self.add_type(kind, span)
    }

    /// The declaration whose items this one has: itself, unless it is an alias of another.
    pub(crate) fn dealiased(&self, mut decl: DeclRef) -> DeclRef {
        for _ in 0..LONGEST_UNCHECKED_CHAIN {
            let Sort::Alias(Some(target)) = self.info(decl).sort else { break };
            decl = target;
        }
        decl
    }

    pub(crate) fn nested_type(&self, outer: TypeName, name: &str) -> Option<TypeName> {
        match outer {
            TypeName::Decl(decl) => {
                let info = self.info(self.dealiased(decl));
                // In `Path.Path` the first name is the module, and the second its type.
                let is_itself = info.name.as_str() == name && self.exports_of(decl.home_of_items()).main == Some(decl);
                info.members.types.get(name).map(|it| it.meaning).or(is_itself.then_some(outer))
            }
            TypeName::Var(_) => None,
            TypeName::Broken => Some(TypeName::Broken),
        }
    }

    /// Follows the rest of a path. `Broken` has been reported.
    pub(crate) fn descend(&mut self, mut ty: TypeName, names: &[ast::Name]) -> TypeName {
        for &name in names {
            ty = self.nested_type(ty, name.value).unwrap_or_else(|| {
                self.report_unknown_nested_type(ty, name);
                TypeName::Broken
            });
            self.mention_type(name.span, ty);
        }
        match ty {
            TypeName::Decl(decl) if self.info(decl).sort == Sort::Broken => TypeName::Broken,
            _ => ty,
        }
    }

    /// A type or a `where` alias. `Broken` has been reported.
    pub(crate) fn declaration(&mut self, path: Path) -> TypeName {
        if let Some(classic) = self.classic_type(path) {
            return classic;
        }
        let Some(first) = self.first_of_path(path) else {
            self.report_unknown_type(path.0[0]);
            return TypeName::Broken;
        };
        self.mention_type(path.0[0].span, first);
        self.descend(first, &path.0[1..])
    }

    pub(crate) fn first_of_path(&self, path: Path) -> Option<TypeName> {
        let name = path.0[0].value;
        self.find_type(name).map(|binding| binding.meaning).or_else(|| self.nested_types.get(name).copied())
    }

    /// `Broken` has been reported.
    pub(crate) fn type_named(&mut self, path: Path) -> TypeName {
        match self.declaration(path) {
            TypeName::Decl(decl) if matches!(self.info(decl).sort, Sort::WhereAlias { .. }) => {
                let problem = Diagnostic::error(format!("`{path}` is a set of methods, not a type"), path.span());
                self.report(problem.hint(format!("Use a type variable, and add `where [a.{path}]`.")));
                TypeName::Broken
            }
            ty => ty,
        }
    }

    /// `Geo.Pt.zero`
    pub(crate) fn item(&mut self, path: Path, name: ast::Name) -> ExprId {
        let span = path.span().to(name.span);
        if let Some(row) = self.classic_row(path, name) {
            return self.add_expr(row.map_or(Expr::Error, |row| Expr::Global(Global::builtin(row))), span);
        } else if self.report_classic_item(path, name) {
            return self.add_expr(Expr::Error, span);
        }
        let ty = self.type_named(path);
        let TypeName::Decl(decl) = ty else {
            return match ty {
                TypeName::Broken => self.add_expr(Expr::Error, span),
                _ => self.method_of(ty, Name::new(name.value), span),
            };
        };
        let info = self.info(self.dealiased(decl));
        let method = Name::new(name.value);
        match (info.members.values.get(name.value), info.sort) {
            (Some(&binding), _) => self.use_value(binding, ast::Name { span, ..name }),
            (None, Sort::Alias(_)) if roc_can::PROTOCOL.is_derivable(method) => self.method_of(ty, method, span),
            (None, Sort::Broken) => self.add_expr(Expr::Error, span),
            (None, _) => {
                self.report_unknown_item(self.dealiased(decl), path, name);
                self.add_expr(Expr::Error, span)
            }
        }
    }

    /// Whether the path ends in a tag, so that `Suit.Clubs.rank()` is a method call. It reports nothing.
    pub(crate) fn is_tag(&self, path: Path) -> bool {
        let (first, last) = (self.first_of_path(path), path.last().value);
        let Some(qualifier) = path.qualifier() else { return first.is_none() && matches!(last, "True" | "False") };
        let owner =
            first.and_then(|first| qualifier.0[1..].iter().try_fold(first, |ty, it| self.nested_type(ty, it.value)));
        let Some(TypeName::Decl(owner)) = owner else { return false };
        let info = self.info(self.dealiased(owner));
        !info.members.types.contains_key(last) && info.has_tag(last) == Some(true)
    }

    pub(crate) fn tag_owner(&mut self, path: Path) -> Option<TagOwner> {
        let Some(qualifier) = path.qualifier() else { return Some(TagOwner::None) };
        let ty = self.type_named(qualifier);
        if let TypeName::Decl(decl) = ty {
            let (owner, tag) = (self.dealiased(decl), path.last());
            let info = self.info(owner);
            if info.has_tag(tag.value) == Some(false) {
                self.report_unknown_tag(owner, path);
                return None;
            } else if owner == builtin_types::BOOL {
                return Some(TagOwner::Bool);
            } else if matches!(info.sort, Sort::Alias(_)) {
                return Some(TagOwner::None);
            }
        }
        self.visible_nominal(ty, qualifier).map(TagOwner::Nominal)
    }

    /// The `T` of `T.(value)`.
    pub(crate) fn constructor(&mut self, path: Path) -> Option<DeclRef> {
        let ty = self.type_named(path);
        self.visible_nominal(ty, path)
    }

    fn visible_nominal(&mut self, ty: TypeName, path: Path) -> Option<DeclRef> {
        let not_nominal = || Diagnostic::error(format!("`{path}` is not a nominal type"), path.span());
        let problem = match ty {
            TypeName::Broken => return None,
            TypeName::Var(_) => not_nominal().note("It stands for a type variable, of which only methods are known."),
            TypeName::Decl(decl) => match self.info(self.dealiased(decl)).sort {
                Sort::Broken => return None,
                Sort::Nominal { opaque } if !opaque || self.dealiased(decl).module == self.module.id => {
                    return Some(self.dealiased(decl));
                }
                Sort::Nominal { .. } | Sort::Builtin => Diagnostic::error(format!("`{path}` is opaque"), path.span())
                    .note("Only its own module can make its values or take them apart.")
                    .hint("Use one of its functions."),
                Sort::Alias(_) | Sort::WhereAlias { .. } => not_nominal()
                    .note("It is an alias: another name for the type that it is declared as.")
                    .hint(format!("Leave out the `{path}.`, or declare the type with `:=`.")),
            },
        };
        self.report(problem);
        None
    }
}
