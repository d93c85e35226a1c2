//! What a member of an ability means at a type: an opaque type's implementation, or a derived one.

use crate::resolve::Resolved;
use crate::types::{Head, Ty};
use crate::worklist::Specializer;
use roc_can::{DeclRef, Global, ModuleId, NumberType};
use roc_registry::Symbol;
use roc_report::Diagnostic;
use roc_types::{DeclarationKind, Implementation, Type};

impl<'a> Specializer<'a> {
    pub fn member(&mut self, member: Global, ability: DeclRef, wanted: Ty) -> Resolved {
        let subject = self.dispatched_type(member, ability, wanted);
        if let Some(resolved) = self.member_by_method(member, subject, wanted) {
            return resolved;
        }
        let of_nominal = self.typing.nominal(subject).map(|_| &None);
        match self.implementation(subject, ability).map(|implementation| &implementation.members).or(of_nominal) {
            Some(Some(members)) => {
                let listed = members.iter().find(|(listed, _)| *listed == member);
                let &(_, implementation) = listed.expect("an implementation gives every member");
                let resolved = self.resolve(implementation, wanted);
                self.check_fit(member, implementation, resolved.ty, wanted);
                resolved
            }
            Some(None) if member != Global::builtin(Symbol::INSPECT_TO_INSPECTOR) => {
                // The IR does not tell an opaque type from its payload, so the payload's implementation will do.
                let payload = self.typing.payload(subject).expect("only an opaque type has implementations");
                let (ty, variable) = self.member_type(member, ability);
                let frame = self.typing.new_frame(member.module, None);
                self.typing.bind(frame, variable, payload);
                self.typing.bind(frame, ty, wanted);
                let on_payload = self.typing.instantiate(frame, ty);
                Resolved { ty: wanted, ..self.resolve(member, on_payload) }
            }
            _ => self.derived_member(member, subject, wanted),
        }
    }

    /// A member's type, and the variable in it that the member is dispatched on.
    fn member_type(&self, member: Global, ability: DeclRef) -> (roc_types::Ty, roc_types::Ty) {
        let types = &self.checked.module(member.module).types;
        let DeclarationKind::Ability { members } = &types.decls[ability.decl].kind else {
            unreachable!("a member belongs to an ability")
        };
        let &(_, variable) = members.iter().find(|(def, _)| *def == member.def).expect("an ability lists its members");
        (types.defs[member.def], variable)
    }

    fn dispatched_type(&mut self, member: Global, ability: DeclRef, wanted: Ty) -> Ty {
        let (ty, variable) = self.member_type(member, ability);
        let frame = self.typing.new_frame(member.module, None);
        self.typing.bind(frame, ty, wanted);
        self.typing.instantiate(frame, variable)
    }

    pub fn implementation(&self, ty: Ty, ability: DeclRef) -> Option<&'a Implementation> {
        let &Head::Opaque(opaque) = self.typing.table.head(ty) else { return None };
        match &self.checked.module(opaque.module).types.decls[opaque.decl].kind {
            DeclarationKind::Opaque { implements, .. } => implements.iter().find(|listed| listed.ability == ability),
            _ => None,
        }
    }

    /// The library's own formatter lists the members that do.
    pub fn takes_walker(&self, member: Global) -> bool {
        self.checked.module(ModuleId::STDLIB).types.walking_members.iter().any(|&(_, listed, _)| listed == member)
    }

    /// The member of a format's ability that writes or reads this type of number.
    pub fn number_member(&self, ability: DeclRef, number: NumberType) -> Option<Symbol> {
        let types = &self.checked.module(ability.module).types;
        let DeclarationKind::Ability { members } = &types.decls[ability.decl].kind else { return None };
        let &(def, _) = members.iter().find(|&&(def, _)| {
            let (Type::Function { params: about, .. } | Type::Named { args: about, .. }) =
                &types.graph[types.defs[def]]
            else {
                return false;
            };
            about.first().is_some_and(|&first| types.graph.number(first) == Some(number))
        })?;
        Global { module: ability.module, def }.symbol()
    }

    /// `Inspect.list`, `set` and `dict` take a walker whose state is the formatter's choice, and not the caller's.
    /// Given the type of such a use with that state left to its default, this is the type with the right one.
    pub fn with_walker_state(&mut self, symbol: Symbol, wanted: Ty) -> Ty {
        let (member, ability) = (Global::builtin(symbol), roc_can::builtin_types::INSPECT_FORMATTER);
        let formatter = self.dispatched_type(member, ability, wanted);
        let &Head::Opaque(formatter) = self.typing.table.head(formatter) else { return wanted };
        let mut members = self.checked.module(formatter.module).types.walking_members.iter();
        let found = members.find(|&&(decl, listed, _)| (decl, listed) == (formatter, member));
        found.map_or(wanted, |&(.., ty)| self.specialized_type(formatter.module, ty, wanted))
    }

    /// Refuses the two uses of a member that the checker cannot tell from its type to be wrong: with another format than
    /// the implementation names, and with a walker that has settled its state before [`Self::with_walker_state`] could.
    fn check_fit(&mut self, member: Global, implementation: Global, found: Ty, wanted: Ty) {
        let table = &self.typing.table;
        let def = &self.checked.module(implementation.module).module.defs[implementation.def];
        if matches!(member.symbol(), Some(Symbol::ENCODE_TO_ENCODER | Symbol::DECODE_DECODER)) && found != wanted {
            let problem = Diagnostic::error(format!("`{}` is used with another format", def.name), def.span)
                .note("Its type names one format, but the program encodes or decodes this type in a different one.")
                .hint("Make it work for any format: write `fmt` in its annotation, in place of the format's name.");
            self.refuse(problem);
        } else if *table.head(wanted) == Head::Function && table.signature(found).0 != table.signature(wanted).0 {
            let problem = Diagnostic::error(format!("`{}` is handed a walker with another state", def.name), def.span)
                .note("A formatter chooses the state of the walker that `Inspect.list`, `set` or `dict` is given.")
                .hint("Write the walker in the call itself, as in `Inspect.list(items, List.walk, Inspect.to_inspector)`.");
            self.refuse(problem);
        }
    }
}
