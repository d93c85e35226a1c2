//! Which cycles of declarations are allowed.
//!
//! A cycle must pass through a declaration whose body is a tag union, by way of a payload, so that it has a place for a
//! pointer. It must pass on only its own parameters, so that it unrolls to finitely many types. And it must have a way
//! to stop. The declarations of a cycle that fails get an `Error` body.

use roc_report::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Lowerer, with_stack};
use roc_can::{DeclId, DeclKind, FieldKind, Type, TypeId};
use roc_lower::{Reference, cycles};

impl Lowerer<'_> {
    /// Checks, and forgets, the references recorded from `first` on. Their declarations' bodies are complete.
    pub(crate) fn check_recursive_types(&mut self, first: usize) {
        if first == self.decl_references.len() {
            return;
        }
        for cycle in cycles(&self.decl_references.split_off(first)) {
            let problem = self.unguarded(&cycle).or_else(|| self.irregular(&cycle)).or_else(|| self.endless(&cycle));
            for reference in &cycle {
                match self.body_of(reference.from).filter(|_| problem.is_some()) {
                    Some(body) => self.module.types[body].kind = Type::Error,
                    None => self.module.decls[reference.from].recursive = true,
                }
            }
            self.problems.list.extend(problem);
        }
    }

    fn body_of(&self, decl: DeclId) -> Option<TypeId> {
        match self.module.decls[decl].kind {
            DeclKind::Alias(body)
            | DeclKind::Opaque { payload: body, .. }
            | DeclKind::Nominal { backing: body, .. } => Some(body),
            DeclKind::Primitive | DeclKind::Ability { .. } => None,
        }
    }

    fn reference_span(&self, reference: Reference) -> Span {
        self.module.types[reference.at].span
    }

    fn is_in_payload_of_union(&self, reference: Reference) -> bool {
        let Some(Type::Union { extension, .. }) =
            self.body_of(reference.from).map(|body| &self.module.types[body].kind)
        else {
            return false;
        };
        extension.is_none_or(|extension| self.reference_span(reference).start < self.module.types[extension].span.start)
    }

    fn unguarded(&self, cycle: &[Reference]) -> Option<Diagnostic> {
        let unguarded: Vec<_> = cycle.iter().copied().filter(|&it| !self.is_in_payload_of_union(it)).collect();
        let bad = cycles(&unguarded).into_iter().next()?;
        let decl = &self.module.decls[bad[0].from];
        let name = decl.name;
        let problem = Diagnostic::error(format!("The type `{name}` contains itself"), decl.span)
            .note("A type can be recursive only if its body is a tag union, with the recursion inside a tag.")
            .hint(format!("Put the body inside a tag, as in `{name} : [Empty, Node {{ next : {name} }}]`."));
        Some(bad.iter().take(5).fold(problem, |problem, &it| problem.also(self.reference_span(it), "by way of this")))
    }

    fn irregular(&self, cycle: &[Reference]) -> Option<Diagnostic> {
        let is_regular = |reference: &&Reference| {
            let Type::Apply { args, .. } = &self.module.types[reference.at].kind else { return true };
            let params = &self.module.decls[reference.from].params;
            args.iter().enumerate().all(|(index, &arg)| match self.module.types[arg].kind {
                Type::Var(variable) => reference.from != reference.to || params[index] == variable,
                _ => false,
            })
        };
        let &bad = cycle.iter().find(|reference| !is_regular(reference))?;
        let decl = &self.module.decls[bad.to];
        let problem = Diagnostic::error(
            format!("`{}` is used inside itself with different arguments", decl.name),
            self.reference_span(bad),
        )
        .also(decl.span, "declared here")
        .note("Each level would be a new type. A recursive type must pass on its own parameters, unchanged.");
        Some(problem)
    }

    fn endless(&self, cycle: &[Reference]) -> Option<Diagnostic> {
        let mut users: FxHashMap<DeclId, Vec<DeclId>> = FxHashMap::default();
        cycle.iter().for_each(|reference| users.entry(reference.to).or_default().push(reference.from));
        let mut endless: FxHashSet<DeclId> = users.keys().copied().collect();
        let mut pending: Vec<DeclId> = endless.iter().copied().collect();
        while let Some(decl) = pending.pop() {
            if endless.contains(&decl) && self.body_of(decl).is_none_or(|body| self.can_stop(body, &endless)) {
                endless.remove(&decl);
                let mut waiting = users.remove(&decl).unwrap_or_default();
                waiting.dedup();
                pending.extend(waiting);
            }
        }
        let decl = &self.module.decls[endless.into_iter().min()?];
        let problem = Diagnostic::error(format!("No value can have the type `{}`", decl.name), decl.span)
            .note("Each of its tags holds another value of the type, so the recursion never stops.")
            .hint("Add a tag that does not, such as `End`.");
        Some(problem)
    }

    /// Whether the type has a value that holds none of the `endless` types.
    fn can_stop(&self, ty: TypeId, endless: &FxHashSet<DeclId>) -> bool {
        let all = |types: &[TypeId]| types.iter().all(|&ty| self.can_stop(ty, endless));
        with_stack(|| match &self.module.types[ty].kind {
            Type::Apply { decl, .. } => decl.module != self.module.id || !endless.contains(&decl.decl),
            Type::Record { fields, .. } => {
                fields.iter().all(|field| field.kind != FieldKind::Required || all(&[field.ty]))
            }
            Type::Tuple { elements, .. } => all(elements),
            Type::Union { tags, extension } => {
                extension.is_some() || tags.is_empty() || tags.iter().any(|tag| all(&tag.payload))
            }
            Type::Var(_) | Type::Wildcard | Type::Infer | Type::Function { .. } | Type::Error => true,
        })
    }
}
