//! What a platform requires of its app: values, and with `for`, types.

use roc_can::{DeclKind, DeclRef, DefBody, DefId, DefOrigin, ExprId, Type};
use roc_lower::Build;
use roc_report::Diagnostic;
use roc_v01_syntax::ast::{self, Header};

use crate::annotation::Reading;
use crate::exports::{Binding, Sort, TypeName, Value};
use crate::{Lowerer, Role};

pub(crate) struct Requirement<'a> {
    def: DefId,
    signature: &'a ast::Signature<'a>,
    /// Each variable of the signature that stands for a type of the app's, with the platform's alias of that type.
    types: Vec<(&'a str, DeclRef)>,
}

impl<'a> Lowerer<'a> {
    pub(crate) fn declare_requirements(&mut self, header: Header<'a>) -> Vec<Requirement<'a>> {
        let Header::Platform(platform) = header else { return Vec::new() };
        let declare = |required: &'a ast::Required<'a>| {
            let types = ast::items_of(required.types).iter();
            let types = types.map(|&(name, variable)| (variable.value, self.required_type(name))).collect();
            Requirement { def: self.declare_def(required.signature.name), signature: &required.signature, types }
        };
        platform.requires.items.iter().map(declare).collect()
    }

    /// Several entries may name one type.
    fn required_type(&mut self, name: ast::Name) -> DeclRef {
        if let Some(Binding { meaning: TypeName::Decl(earlier), span }) = self.files[0].1.types.get(name.value).copied()
            && span.file == name.span.file
            && span.start < name.span.start
        {
            return earlier;
        }
        let alias = self.add_decl(name, Sort::Alias(None), 0);
        let meaning = self.type_of_app(name).map_or(Type::Error, |decl| Type::Apply { decl, args: Vec::new() });
        self.module.decls[alias.decl].kind = DeclKind::Alias(self.add_type(meaning, name.span));
        self.bind_type(name, TypeName::Decl(alias), false);
        alias
    }

    /// `None` has been reported.
    fn type_of_app(&mut self, name: ast::Name) -> Option<DeclRef> {
        let text = name.value;
        let Role::Platform(Some((app, list))) = self.environment.role else { return Some(self.unknown_type(name)) };
        let problem = match self.exports_of(app).provided.types.get(text).copied() {
            Some(Binding { meaning: TypeName::Decl(decl), .. }) if self.info(decl).params.is_empty() => {
                return Some(decl);
            }
            Some(Binding { meaning: TypeName::Decl(_), span }) => {
                Diagnostic::error(format!("The platform needs `{text}` to have no parameters"), span)
            }
            Some(_) => return None,
            // The app lists it, and has been told that it is not there.
            None if self.exports_of(app).provided.values.contains_key(text) => return None,
            None => Diagnostic::error(format!("The platform needs this app to provide the type `{text}`"), list)
                .hint(format!("Declare `{text}`, and put it in this list.")),
        };
        self.report(problem);
        None
    }

    /// Stands for an app's type while a platform is checked alone. Nothing can be made of it.
    fn unknown_type(&mut self, name: ast::Name) -> DeclRef {
        let decl = self.add_decl(name, Sort::Nominal { opaque: true }, 0);
        let backing = self.add_type(Type::Union { tags: Vec::new(), extension: None }, name.span);
        self.module.decls[decl.decl].kind =
            DeclKind::Nominal { backing, opaque: true, defaults: Vec::new(), order: Vec::new() };
        decl
    }

    /// Each has the platform's annotation, and the app's definition as its body.
    pub(crate) fn define_requirements(&mut self, required: &[Requirement<'a>]) {
        for Requirement { def, signature, types } in required {
            let first = self.module.types.len();
            let mut annotation = self.scoped(|this| this.annotation(&signature.annotation, Reading::Required));
            let variables = &self.module.type_vars;
            let alias_for = |variable| types.iter().find(|(name, _)| *name == variables[variable].kind.as_str());
            annotation.variables.retain(|&variable| alias_for(variable).is_none());
            for ty in self.module.types.values_mut().skip(first) {
                if let Type::Var(variable) = ty.kind
                    && let Some(&(_, decl)) = alias_for(variable)
                {
                    ty.kind = Type::Apply { decl, args: Vec::new() };
                }
            }
            let body = self.provided_by_app(signature.name.value);
            let def = &mut self.module.defs[*def];
            (def.annotation, def.origin) = (Some(annotation), DefOrigin::Required);
            (def.body, def.generalized) = (body.map_or(DefBody::Missing, DefBody::Expr), body.is_none());
        }
    }

    fn provided_by_app(&mut self, name: &str) -> Option<ExprId> {
        let Role::Platform(Some((app, list))) = self.environment.role else { return None };
        match self.exports_of(app).provided.values.get(name).copied() {
            Some(Binding { meaning: Value::Global(global), span }) => return Some(self.use_global(global, span)),
            Some(_) => {}
            None => self.report(
                Diagnostic::error(format!("The platform needs this app to provide `{name}`"), list)
                    .hint(format!("Define `{name}`, and put it in this list.")),
            ),
        }
        None
    }

    /// Whether an entry of `provides` could name a definition of the platform's own module. If not, it is reported.
    pub(crate) fn can_provide(&mut self, entry: &ast::Linked) -> bool {
        let is_own = |meaning| match meaning {
            Value::Global(global) if global.module == self.module.id => {
                let def = &self.module.defs[global.def];
                def.origin != DefOrigin::Required && def.body != DefBody::Hosted
            }
            Value::Global(_) | Value::Method(..) => false,
            _ => true,
        };
        let can =
            entry.owner.is_none() && self.files[0].1.values.get(entry.name.value).is_none_or(|it| is_own(it.meaning));
        if !can {
            let problem = Diagnostic::error("A platform can provide only what this file defines", entry.name.span);
            self.report(problem.hint("Define a function here that calls it, and provide that."));
        }
        can
    }
}
