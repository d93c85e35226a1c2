//! How declarations use their parameters and each other, and which cycles of them are allowed.
//!
//! A cycle must pass through a nominal type, and through a tag or a field, so that it has a place for a pointer. Its
//! arguments must not grow, so that it unrolls to finitely many types. The declarations of a cycle that fails get an
//! `Error` body.

use roc_can::order::Dependencies;
use roc_can::{DeclId, DeclKind, Type, TypeId};
use roc_lower::{Reference, cycles};
use roc_report::Diagnostic;
use roc_syntax::limits::with_stack;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Lowerer;
use crate::exports::{Occurrences, Polarity, Sort};

const MOST_SHOWN: usize = 5;

impl Lowerer<'_> {
    /// Shows `visit` the type and each of its parts, with where that is in it.
    pub(crate) fn visit_type(&self, ty: TypeId, visit: &mut dyn FnMut(TypeId, Occurrences)) {
        self.visit_from(ty, Occurrences { polarity: Polarity::OUTPUT, unguarded: true }, visit);
    }

    fn visit_from(&self, ty: TypeId, here: Occurrences, visit: &mut dyn FnMut(TypeId, Occurrences)) {
        visit(ty, here);
        let guarded = Occurrences { unguarded: false, ..here };
        let mut inner = |ty: &TypeId, place| with_stack(|| self.visit_from(*ty, place, visit));
        match &self.module.types[ty].kind {
            Type::Apply { decl, args } => {
                let params = self.info(*decl).params.iter().copied().chain(std::iter::repeat(Occurrences::default()));
                for (arg, param) in args.iter().zip(params) {
                    let polarity = here.polarity.then(param.polarity);
                    inner(arg, Occurrences { polarity, unguarded: here.unguarded && param.unguarded });
                }
            }
            Type::Function { params, result, .. } => {
                let polarity = here.polarity.then(Polarity::INPUT);
                params.iter().for_each(|param| inner(param, Occurrences { polarity, ..here }));
                inner(result, here);
            }
            Type::Record { fields, extension } => {
                fields.iter().for_each(|field| inner(&field.ty, guarded));
                extension.iter().for_each(|extension| inner(extension, here));
            }
            Type::Union { tags, extension } => {
                tags.iter().flat_map(|tag| &tag.payload).for_each(|payload| inner(payload, guarded));
                extension.iter().for_each(|extension| inner(extension, here));
            }
            Type::Tuple { elements, .. } => elements.iter().for_each(|element| inner(element, here)),
            Type::Var(_) | Type::Wildcard | Type::Infer | Type::Error => {}
        }
    }

    fn body_of(&self, decl: DeclId) -> TypeId {
        match self.module.decls[decl].kind {
            DeclKind::Alias(body) | DeclKind::Nominal { backing: body, .. } => body,
            _ => unreachable!("a declaration is defined before it is checked"),
        }
    }

    /// The declarations that the bodies of these mention, and whether each mention is unguarded.
    fn references(&self, decls: &[DeclId]) -> Vec<(Reference, bool)> {
        let mut found = Vec::new();
        for &from in decls {
            self.visit_type(self.body_of(from), &mut |at, place| match self.module.types[at].kind {
                Type::Apply { decl, .. } if decl.module == self.module.id => {
                    found.push((Reference { from, to: decl.decl, at }, place.unguarded));
                }
                _ => {}
            });
        }
        found
    }

    pub(crate) fn check_type_graph(&mut self, decls: Vec<DeclId>) {
        let positions: FxHashMap<DeclId, usize> =
            decls.iter().enumerate().map(|(index, &decl)| (decl, index)).collect();
        let mut graph = Dependencies::default();
        for (reference, _) in self.references(&decls) {
            positions.get(&reference.to).into_iter().for_each(|&to| graph.add_edge(positions[&reference.from], to));
        }
        for component in graph.sort(decls.len(), &[]) {
            let members: Vec<DeclId> = component.nodes.iter().map(|&node| decls[node]).collect();
            while members.iter().filter(|&&decl| self.learn_parameters(decl)).count() > 0 && component.recursive {}
            if component.recursive {
                self.check_cycle(&members);
            }
            for decl in members.into_iter().map(|decl| self.module.decl_ref(decl)).collect::<Vec<_>>() {
                if let Sort::Alias(Some(_)) = self.info(decl).sort {
                    self.info_mut(decl).sort = Sort::Alias(Some(self.dealiased(decl)));
                }
            }
        }
    }

    /// Whether anything was new.
    fn learn_parameters(&mut self, decl: DeclId) -> bool {
        let own = self.module.decl_ref(decl);
        let Some(&first) = self.module.decls[decl].params.first() else { return false };
        let mut params = self.info(own).params.clone();
        self.visit_type(self.body_of(decl), &mut |ty, place| {
            // The parameters' ids are consecutive.
            if let Type::Var(variable) = self.module.types[ty].kind
                && let Some(param) = params.get_mut(variable.index().wrapping_sub(first.index()))
            {
                param.polarity.output |= place.polarity.output;
                param.polarity.input |= place.polarity.input;
                param.unguarded |= place.unguarded;
            }
        });
        std::mem::replace(&mut self.info_mut(own).params, params) != self.info(own).params
    }

    fn check_cycle(&mut self, members: &[DeclId]) {
        let mut references = self.references(members);
        let inside: FxHashSet<DeclId> = members.iter().copied().collect();
        references.retain(|(reference, _)| inside.contains(&reference.to));
        let cycle_among = |keep: &dyn Fn(Reference, bool) -> bool| {
            let kept: Vec<_> =
                references.iter().filter(|&&(it, unguarded)| keep(it, unguarded)).map(|it| it.0).collect();
            cycles(&kept).into_iter().next()
        };
        let of_aliases = cycle_among(&|it, _| matches!(self.module.decls[it.from].kind, DeclKind::Alias(_)));
        let problem = (of_aliases.map(|cycle| self.recursive_alias(&cycle)))
            .or_else(|| cycle_among(&|_, unguarded| unguarded).map(|cycle| self.unguarded(&cycle)))
            .or_else(|| references.iter().find_map(|&(reference, _)| self.growing(reference)));
        for &decl in members {
            self.module.decls[decl].recursive = problem.is_none();
            if problem.is_some() {
                let (body, own) = (self.body_of(decl), self.module.decl_ref(decl));
                self.module.types[body].kind = Type::Error;
                match &mut self.module.decls[decl].kind {
                    DeclKind::Nominal { defaults, .. } => defaults.clear(),
                    _ => self.info_mut(own).sort = Sort::Broken,
                }
            }
        }
        self.problems.list.extend(problem);
    }

    fn contains_itself(&self, cycle: &[Reference], what: &str) -> Diagnostic {
        let decl = &self.module.decls[cycle[0].from];
        let problem = Diagnostic::error(format!("The {what} `{}` contains itself", decl.name), decl.span);
        let mentions = cycle.iter().take(MOST_SHOWN).map(|reference| self.module.types[reference.at].span);
        mentions.fold(problem, |problem, span| problem.also(span, "by way of this"))
    }

    fn recursive_alias(&self, cycle: &[Reference]) -> Diagnostic {
        self.contains_itself(cycle, "alias")
            .note("An alias is replaced by its body, which here would never end.")
            .hint("Make it a type of its own, with `:=` in place of `:`.")
    }

    fn unguarded(&self, cycle: &[Reference]) -> Diagnostic {
        let name = self.module.decls[cycle[0].from].name;
        self.contains_itself(cycle, "type")
            .note("A type can contain itself only inside a tag or a field of a record.")
            .hint(format!("Put it in one, as in `{name} := {{ children : List({name}) }}`."))
    }

    fn growing(&self, reference: Reference) -> Option<Diagnostic> {
        let Type::Apply { args, .. } = &self.module.types[reference.at].kind else { return None };
        let mut grows = false;
        for &arg in args {
            self.visit_type(arg, &mut |ty, _| grows |= ty != arg && matches!(self.module.types[ty].kind, Type::Var(_)));
        }
        let decl = &self.module.decls[reference.to];
        grows.then(|| {
            let title = format!("`{}` is used inside itself with larger arguments", decl.name);
            Diagnostic::error(title, self.module.types[reference.at].span)
                .also(decl.span, "declared here")
                .note("Each level would be a new type. A recursive type must pass on its parameters as they are.")
        })
    }
}
