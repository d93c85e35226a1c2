//! Groups of definitions that use each other.
//!
//! Inside its group an unannotated function has one type. An annotated one is used through a generalised copy of its
//! annotation, so that its result can widen and the others can keep their own variables. When the group is done, those
//! uses are held to what the body has added to the annotation, and to types that cannot grow from call to call, since
//! specialising has to end.

use roc_can::builtin_types::{FLOATING_POINT, INTEGER, NUM};
use roc_can::{Expr, Name, NumberSet};
use roc_report::Span;
use rustc_hash::FxHashMap;

use super::annotation::Signature;
use super::definitions::Definition;
use super::{Binding, Checker};
use crate::store::{Content, Sort, Unknown, Var, Vars};
use crate::{Kind, explain};

/// How many opaque types are looked through to find a function.
const MAX_WRAPPERS: usize = 100;

/// An annotated function whose group is being checked.
pub struct OpenSignature {
    name: Name,
    /// What its uses copy.
    pub scheme: Signature,
    /// What its body sees.
    own: Signature,
    pub in_own_body: bool,
    /// The types at which the other functions of the group use its variables.
    pub uses: Vec<(Vars, Span)>,
    /// Which optional fields each use gives, its own body's too.
    pub presences_at_uses: Vec<(Vars, Span)>,
}

impl OpenSignature {
    /// The parts of the scheme that a use shares with the body, and the variables that it may choose.
    pub fn plan_use(&self) -> (Vec<(Var, Var)>, Vars) {
        let pair = |scheme: &Vars, own: &Vars| scheme.iter().copied().zip(own.iter().copied()).collect::<Vec<_>>();
        let mut shared = pair(&self.scheme.holes, &self.own.holes);
        if self.in_own_body {
            shared.extend(pair(&self.scheme.variables, &self.own.variables));
            return (shared, Vars::new());
        }
        (shared, self.scheme.variables.clone())
    }
}

/// The type that a definition's body must have.
struct Prepared {
    ty: Var,
    signature: Option<Signature>,
    open: Option<usize>,
}

impl<'a> Checker<'a> {
    pub(super) fn define_recursive(&mut self, definitions: &[Definition<'a>]) {
        let (first_open, since) = (self.open_signatures.len(), self.mark());
        self.store.level += 1;
        let outermost = self.pending_effects.enter(self.store.level);
        let prepared: Vec<Prepared> = definitions.iter().map(|definition| self.prepare(definition)).collect();
        for (definition, &Prepared { ty, open, .. }) in definitions.iter().zip(&prepared) {
            open.into_iter().for_each(|open| self.open_signatures[open].in_own_body = true);
            self.check_body(definition, ty);
            open.into_iter().for_each(|open| self.open_signatures[open].in_own_body = false);
        }
        let types: Vars = prepared.iter().map(|prepared| prepared.ty).collect();
        self.settle(since, &types, self.store.level - 1);
        if outermost {
            self.settle_pending_effects();
        }
        self.store.level -= 1;
        let open = self.open_signatures.split_off(first_open);
        self.check_recursive_uses(&open);
        while open.iter().any(|open| self.hold_presences_to_body(open)) {}
        types.iter().for_each(|ty| drop(self.defaulted_fields.remove(ty)));
        for (definition, &Prepared { ty, .. }) in definitions.iter().zip(&prepared).filter(|(it, _)| !it.generalized) {
            self.store.lower(ty, self.store.level);
            if !self.holds_function(ty, definition.span) {
                self.report(explain::circular_value(definition.name, definition.span));
            }
        }
        for (definition, Prepared { ty, signature, .. }) in definitions.iter().zip(prepared) {
            self.conclude(definition, ty, signature.as_ref());
        }
    }

    /// Puts a definition in scope before its body is checked.
    fn prepare(&mut self, definition: &Definition<'a>) -> Prepared {
        let body = definition.body.map(|body| &self.world.module.exprs[body].kind);
        let (ty, signature) = match (definition.annotation, body) {
            (Some(annotation), _) if definition.generalized => {
                let (scheme, own) = (self.scheme(annotation), self.signature(annotation));
                let (open, widens) = (Some(self.open_signatures.len()), self.store.as_function(own.ty).is_some());
                self.bind(definition.binder, Binding { ty: scheme.ty, widens, open });
                let prepared = Prepared { ty: own.ty, signature: Some(own.clone()), open };
                let name = definition.name;
                self.open_signatures.push(OpenSignature {
                    name,
                    scheme,
                    own,
                    in_own_body: false,
                    uses: Vec::new(),
                    presences_at_uses: Vec::new(),
                });
                return prepared;
            }
            (Some(annotation), _) => {
                let signature = self.monomorphic_signature(annotation, Some(definition.name));
                (signature.ty, Some(signature))
            }
            (None, Some(Expr::Lambda { params, .. })) => {
                let (types, result) = (self.store.fresh_many(params.len()), self.store.fresh());
                let effect = self.pending_effect();
                let ty = self.store.function(&types, result, effect);
                self.note_defaulted_fields(ty, params);
                (ty, None)
            }
            (None, _) => (self.store.fresh(), None),
        };
        self.bind(definition.binder, Binding::plain(ty));
        Prepared { ty, signature, open: None }
    }

    fn check_recursive_uses(&mut self, group: &[OpenSignature]) {
        // What a use inherits can be a demand on its own function's variables, which that one's uses inherit in turn.
        let (errors, mut known) = (self.errors, None);
        let variables: Vars = group.iter().flat_map(|open| open.own.variables.clone()).collect();
        while self.errors == errors {
            let demands = Some((self.count_demands(&variables), self.ranges_of_methods(&variables)));
            if known == demands {
                break;
            }
            known = demands;
            group.iter().for_each(|open| self.hold_uses_to_body(open));
        }
        let mut uses = group.iter().flat_map(|open| open.uses.iter().map(|(args, span)| (open.name, args, *span)));
        if let Some((name, _, span)) = uses.find(|(_, args, _)| args.iter().any(|&arg| self.could_grow(arg))) {
            self.report(explain::polymorphic_recursion(name, span));
        }
    }

    /// An entry for each method of the variables, with the number types that it allows.
    fn ranges_of_methods(&mut self, variables: &[Var]) -> Vec<NumberSet> {
        let mut ranges = Vec::new();
        for &variable in variables {
            if let Content::Unknown(unknown) = self.store.head(variable) {
                ranges.extend(self.store.methods(unknown).iter().map(|method| method.bound.fits));
            }
        }
        ranges
    }

    fn hold_uses_to_body(&mut self, open: &OpenSignature) {
        for (position, &variable) in open.own.variables.iter().enumerate() {
            // All uses share what fills a hole, so they have to agree on a variable that it mentions.
            let pinned = self.store.any_part(&open.own.holes, |part, _, _| part == variable);
            for (args, span) in &open.uses {
                if pinned && self.store.unify(args[position], variable).is_err() {
                    return self.report(explain::pinned_by_hole(open.name, *span));
                }
                self.meet_parameter(open.name, variable, args[position], *span, true);
                self.demand_what_body_added(variable, args[position], *span);
            }
        }
    }

    /// Where the body needs two records to agree on an optional field, so must each use. Tells whether that was news.
    fn hold_presences_to_body(&mut self, open: &OpenSignature) -> bool {
        let mut first_with = FxHashMap::default();
        for (position, &presence) in open.own.presences.iter().enumerate() {
            let first = *first_with.entry(self.store.resolve(presence).0).or_insert(position);
            for (given, span) in &open.presences_at_uses {
                if !self.store.same(given[first], given[position]) {
                    let agree = self.store.unify(given[first], given[position]).is_ok();
                    if !agree {
                        self.report(explain::presences_differ(open.name, *span));
                    }
                    return agree;
                }
            }
        }
        false
    }

    /// Whether a variable is used at a type that is built around a variable of the group.
    fn could_grow(&mut self, mut arg: Var) -> bool {
        while let Some(inner) =
            [NUM, INTEGER, FLOATING_POINT].into_iter().find_map(|it| self.store.argument_of(arg, it))
        {
            arg = inner;
        }
        // Rows cannot grow without end, since each label can be added only once.
        let parts = match self.store.head(arg) {
            Content::Unknown(_) => return false,
            Content::Row(row) => {
                let row = self.store.flatten(row);
                row.entries.iter().flat_map(|entry| self.store.vars(entry.parts)).collect()
            }
            content => self.store.children(content),
        };
        let outer = self.store.level;
        self.store.any_part(&parts, |_, content, level| match content {
            Content::Unknown(Unknown { sort: Sort::Type(kind), name: Some(_), .. }) => {
                level > outer && kind != Kind::Presence
            }
            _ => false,
        })
    }

    /// Whether the type is a function, perhaps inside opaque types: the only values that may refer to themselves.
    fn holds_function(&mut self, mut ty: Var, span: Span) -> bool {
        for _ in 0..MAX_WRAPPERS {
            match self.store.head(ty) {
                Content::Function(_) | Content::Error => return true,
                Content::Named { decl, args } if self.template(decl).body.is_some() => {
                    ty = self.instantiate_template(decl, &self.store.vars(args), span);
                }
                _ => break,
            }
        }
        false
    }
}
