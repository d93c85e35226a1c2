//! Abilities, their members, and the `implements` lists of opaque types.

use std::sync::Arc;

use roc_classic_syntax::ast;
use roc_report::{Diagnostic, Loc};
use rustc_hash::FxHashSet;

use crate::exports::DeclSort;
use crate::scope::Value;
use crate::{Lowerer, repeats};
use roc_can::{DeclId, DeclKind, DeclRef, DefBody, Global, Implementation, Name, Named, builtin_types};

type Members = Arc<[(Name, Global)]>;

impl Lowerer<'_> {
    pub(crate) fn refuse_local_ability(&mut self, name: ast::Name, members: &[ast::Signature]) {
        let problem = Diagnostic::error("An ability can be declared only at the top level", name.span)
            .hint("Move it out of this definition.");
        self.report(problem);
        self.bind_type(name, None);
        for member in members {
            self.bind_value(member.name, Value::Broken);
        }
    }

    pub(crate) fn declare_members(&mut self, ability: DeclId, signatures: &[ast::Signature]) -> DeclSort {
        let declare = |signature: &ast::Signature| {
            let def = self.declare_def(signature.name);
            self.module.defs[def].doc = signature.docs();
            self.top_dependencies.add_use(def.index());
            self.members.insert(def);
            def
        };
        let members: Vec<_> = signatures.iter().map(declare).collect();
        let named =
            signatures.iter().zip(&members).map(|(it, &def)| (Name::new(it.name.value), self.module.global(def)));
        let sort = DeclSort::Ability(named.collect());
        self.module.decls[ability].kind = DeclKind::Ability { members };
        sort
    }

    pub(crate) fn define_members(&mut self, ability: DeclId, signatures: &[ast::Signature]) {
        let DeclKind::Ability { members } = self.module.decls[ability].kind.clone() else {
            unreachable!("it is an ability")
        };
        let (reference, ability_name) = (self.module.decl_ref(ability), self.module.decls[ability].name);
        for (signature, def) in signatures.iter().zip(members) {
            let annotation = self.scoped(|this| this.annotation(&signature.annotation));
            let mut own = annotation.constraints.iter().filter(|constraint| constraint.ability == reference);
            let name = signature.name;
            let body = match (own.next(), own.next()) {
                (Some(only), None) => DefBody::Member { ability, variable: only.variable },
                (None, _) => {
                    let title = format!("`{}` does not say which of its types implements `{ability_name}`", name.value);
                    let hint = format!("End its annotation with `where a implements {ability_name}`.");
                    self.report(Diagnostic::error(title, name.span).hint(hint));
                    DefBody::Missing
                }
                (Some(first), Some(second)) => {
                    let title = format!("Only one variable of `{}` can implement `{ability_name}`", name.value);
                    let problem = Diagnostic::error(title, second.span)
                        .also(first.span, "this is the first")
                        .note("The type of that variable decides which implementation runs.");
                    self.report(problem);
                    DefBody::Missing
                }
            };
            let def = &mut self.module.defs[def];
            (def.annotation, def.body, def.generalized) = (Some(annotation), body, true);
        }
    }

    /// `None` has been reported.
    pub(crate) fn use_ability(&mut self, name: &Loc<ast::Qualified>) -> Option<(DeclRef, Members)> {
        let info = self.use_type(name)?;
        if let DeclSort::Ability(members) = info.sort {
            return Some((info.decl, members));
        }
        self.report(Diagnostic::error(format!("`{}` is a type, not an ability", name.value.name), name.span));
        None
    }

    pub(crate) fn implementations(&mut self, opaque: &ast::OpaqueDef) -> Vec<Implementation> {
        let mut implementations: Vec<Implementation> = Vec::new();
        for written in opaque.abilities.iter().flat_map(|list| list.value) {
            let Some((ability, members)) = self.use_ability(&written.ability) else { continue };
            let (span, name) = (written.ability.span, written.ability.value.name);
            if let Some(first) = implementations.iter().find(|earlier| earlier.ability == ability) {
                self.report(
                    Diagnostic::error(format!("`{name}` is listed twice"), span).also(first.span, "first here"),
                );
                continue;
            }
            let members = match written.members {
                Some(fields) => Some(self.implemented_members(&written.ability, &members, fields.value)),
                None if builtin_types::DERIVABLE.contains(&ability) => None,
                None => {
                    let example = members.first().map_or("member", |(member, _)| member.as_str());
                    let problem = Diagnostic::error(format!("`{name}` cannot be derived"), span)
                        .note("Only `Eq`, `Hash`, `Inspect`, `Encoding` and `Decoding` can.")
                        .hint(format!(
                            "Name a definition for each member, as in `{name} {{ {example}: my_{example} }}`."
                        ));
                    self.report(problem);
                    Some(Vec::new())
                }
            };
            implementations.push(Implementation { ability, span, members });
        }
        implementations
    }

    fn implemented_members(
        &mut self,
        ability: &Loc<ast::Qualified>,
        members: &Members,
        fields: &[ast::Field],
    ) -> Vec<(Global, Global)> {
        let ability_name = ability.value.name;
        for (first, again) in repeats(fields.iter().map(|field| field.name)) {
            let first = fields[first].name;
            self.report(
                Diagnostic::error(format!("`{}` is given twice", first.value), again).also(first.span, "first here"),
            );
        }
        let mut missing: Vec<Name> = members.iter().map(|&(name, _)| name).collect();
        let mut given = Vec::new();
        let mut has_stranger = false;
        for field in fields {
            let Some(&(name, member)) = self.member_named(members, field.name.value) else {
                let title = format!("`{ability_name}` has no member `{}`", field.name.value);
                let names = members.iter().map(|(name, _)| name.as_str());
                self.report(Diagnostic::error(title, field.name.span).suggest(field.name.value, names));
                has_stranger = true;
                continue;
            };
            if missing.contains(&name) {
                missing.retain(|&other| other != name);
                self.mention(field.name.span, Some(Named::Value(member)));
                given.extend(self.implementing_def(field).map(|def| (member, def)));
            }
        }
        if !missing.is_empty() && !has_stranger {
            let names: Vec<String> = missing.iter().map(|name| format!("`{name}`")).collect();
            let title = format!("This implementation of `{ability_name}` lacks {}", names.join(", "));
            self.report(Diagnostic::error(title, ability.span).note("Every member of an ability must be given."));
        }
        given
    }

    /// A builtin ability's members answer to both spellings.
    fn member_named<'m>(&self, members: &'m Members, name: &str) -> Option<&'m (Name, Global)> {
        let respelled = |global: Global| {
            let module = global.symbol()?.row().module;
            roc_registry::Symbol::lookup(module, name).map(Global::builtin)
        };
        members.iter().find(|&&(member, global)| member.as_str() == name || respelled(global) == Some(global))
    }

    fn implementing_def(&mut self, field: &ast::Field) -> Option<Global> {
        let name = match field.value {
            None => field.name,
            Some(&Loc { span, value: ast::Expr::Var(ast::Qualified { module: None, name }) }) => Loc::new(span, name),
            Some(Loc { value: ast::Expr::Malformed, .. }) => return None,
            Some(other) => {
                let problem = Diagnostic::error("An implementation must be the name of a definition", other.span)
                    .hint("Define it at the top level of this module, and put its name here.");
                self.report(problem);
                return None;
            }
        };
        let def = match (
            self.punned_members.get(&Name::new(name.value)),
            self.top.values.get(name.value).map(|it| it.meaning),
        ) {
            (Some(&def), _) => def,
            (None, Some(Value::Broken)) => return None,
            (None, Some(Value::Global(global))) if !self.members.contains(&global.def) => global.def,
            (None, _) => {
                let title = format!("This module has no top-level definition `{}`", name.value);
                let names = self.top.values.keys();
                self.report(Diagnostic::error(title, name.span).suggest(name.value, names));
                return None;
            }
        };
        self.implementing_defs.push(def);
        self.mention(name.span, Some(Named::Value(self.module.global(def))));
        Some(self.module.global(def))
    }

    /// The names that implement a member of the same name, as in `Shape { area }`.
    pub(crate) fn punned_names<'s>(stmts: &[ast::Stmt<'s>]) -> FxHashSet<&'s str> {
        let opaques = stmts.iter().filter_map(|stmt| match stmt.kind {
            ast::StmtKind::Opaque(opaque) => opaque.abilities,
            _ => None,
        });
        let fields = opaques.flat_map(|list| list.value).filter_map(|it| it.members).flat_map(|members| members.value);
        let is_pun = |field: &&ast::Field| {
            let own_name = ast::Qualified { module: None, name: field.name.value };
            field.value.is_none_or(|value| matches!(value.value, ast::Expr::Var(name) if name == own_name))
        };
        fields.filter(is_pun).map(|field| field.name.value).collect()
    }
}
