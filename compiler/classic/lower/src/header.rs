//! What a header asks of its module: the names that it exposes, and those that a platform requires of its app.

use roc_classic_syntax::ast::{self, Header};
use roc_lower::Build;
use roc_report::Diagnostic;

use crate::exports::{ExportedValue, Exports};
use crate::scope::Value;
use crate::{Lowerer, repeats, without_repeats};
use roc_can::{Def, DefBody, DefOrigin, Exposed, Expr, Name, Named};

impl Lowerer<'_> {
    /// Binds what a platform requires to the app's types and definitions.
    pub(crate) fn requirements(&mut self, platform: &ast::PlatformHeader) {
        let missing = |this: &mut Self, name: &str| {
            if let Some((_, list)) = this.environment.app.filter(|(app, _)| !app.incomplete) {
                let problem = Diagnostic::error(format!("The platform needs this app to provide `{name}`"), list)
                    .hint(format!("Define `{name}`, and put it in this list."));
                this.report(problem);
            }
        };
        for &name in platform.required_types.value {
            let provided = self.environment.app.and_then(|(app, _)| app.decls.get(&Name::new(name.value)));
            if provided.is_none() {
                missing(self, name.value);
            }
            self.bind_type(name, provided.cloned());
        }
        for signature in platform.required_values.value {
            let def = self.declare_def(signature.name);
            let provided = self.environment.app.and_then(|(app, _)| app.values.get(&Name::new(signature.name.value)));
            if provided.is_none() {
                missing(self, signature.name.value);
            }
            let annotation = self.scoped(|this| this.annotation(&signature.annotation));
            let body = provided.map(|value| self.add_expr(Expr::Global(value.global), value.span));
            let def = &mut self.module.defs[def];
            (def.annotation, def.origin) = (Some(annotation), DefOrigin::Required);
            (def.body, def.generalized) = (body.map_or(DefBody::Missing, DefBody::Expr), body.is_none());
        }
    }

    pub(crate) fn expose_header(&mut self, header: Header) {
        let names = match header {
            Header::Module { exposes, .. } | Header::Hosted { exposes } => exposes.value,
            Header::App { provides, .. } => provides.value,
            Header::Platform(platform) => platform.provides.value,
            Header::Package { .. } | Header::Missing => &[],
        };
        for name in without_repeats(names.to_vec(), &repeats(names.iter().copied())) {
            match self.own_name(name) {
                Ok(Some(exposed)) => {
                    let named = match exposed {
                        Exposed::Value(def) => {
                            self.module.defs[def].exposed = true;
                            Named::Value(self.module.global(def))
                        }
                        Exposed::Decl(decl) => Named::Type(self.module.decl_ref(decl)),
                    };
                    self.mention(name.span, Some(named));
                    self.module.exposed.push(exposed);
                }
                Ok(None) => self.exposes_broken_name = true,
                Err(problem) => {
                    self.exposes_broken_name = true;
                    self.report(*problem);
                }
            }
        }
    }

    /// What a name in the header stands for. `None` if its definition is broken.
    fn own_name(&mut self, name: ast::Name) -> Result<Option<Exposed>, Box<Diagnostic>> {
        let (value, ty) = (self.top.values.get(name.value), self.top.types.get(name.value));
        let elsewhere = match (value.map(|it| (it.meaning, it.span)), ty.map(|it| (it.meaning.as_ref(), it.span))) {
            (Some((Value::Global(global), _)), _) => return Ok(Some(Exposed::Value(global.def))),
            (Some((Value::Broken, _)), _) | (_, Some((None, _))) => return Ok(None),
            (_, Some((Some(info), span))) if info.decl.module == self.module.id => {
                self.usage.mark(span);
                return Ok(Some(Exposed::Decl(info.decl.decl)));
            }
            (Some((_, span)), _) | (_, Some((_, span))) => Some(span),
            (None, None) => None,
        };
        let problem = Diagnostic::error(
            format!("The header lists `{}`, but this module does not define it", name.value),
            name.span,
        );
        Err(Box::new(match elsewhere {
            Some(span) => {
                problem.also(span, "it comes from here").note("A module can expose only its own definitions.")
            }
            None => match name.value.strip_suffix('!').and_then(|pure| self.top.values.get(pure)) {
                Some(pure) => (problem.also(pure.span, "this has no `!`")).hint(format!(
                    "The `!` is part of an effectful function's name, so define it as `{}`.",
                    name.value
                )),
                None => problem.suggest(name.value, self.top.values.keys().chain(self.top.types.keys())),
            },
        }))
    }

    pub(crate) fn exports(&self, tree: &ast::Module) -> Exports {
        let mut exports = Exports {
            module: Some(self.module.id),
            params: self.params.complete.map(|def| self.module.global(def)),
            incomplete: self.exposes_broken_name || matches!(tree.header.value, Header::Missing),
            private: self.top.values.keys().chain(self.top.types.keys()).map(|name| Name::new(name)).collect(),
            ..Exports::default()
        };
        for &exposed in &self.module.exposed {
            match exposed {
                Exposed::Value(id) => {
                    let Def { name, span, .. } = self.module.defs[id];
                    let takes_params = self.params.positions.get(&id).copied();
                    exports.values.insert(name, ExportedValue { global: self.module.global(id), span, takes_params });
                }
                Exposed::Decl(id) => {
                    let name = self.module.decls[id].name;
                    exports.decls.extend(self.top.types[name.as_str()].meaning.clone().map(|info| (name, info)));
                }
            }
        }
        exports
    }
}
