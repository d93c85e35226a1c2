//! Methods: finding one for a type, and waiting for a type that is not known yet.
//!
//! A use of a method is a *demand* on its receiver's type. On a nominal type it is met at once, by the type's item. On
//! a variable it waits, and is either met when the variable is replaced, or generalised with it. On a record or a
//! union it waits too, since that may yet become nominal; `defaulting` ends all waiting.
//!
//! ```text
//! size = |c| c.len()      size : a -> b where [a.len : a -> b]
//! size([1, 2])            a = List(n), so the demand is met by List.len, and b = U64
//! ```

use roc_can::builtin_types::{FLOATING_POINT, NUM, STR};
use roc_can::{DeclRef, ExprId, Global, Item, Name, NumberDecls, NumberType, PROTOCOL, Reflection};
use roc_report::Span;

use super::Checker;
use super::lineage::Descent;
use crate::store::{Clash, Content, GENERIC, Method, Sort, Unknown, Var, Vars, deeper};
use crate::{Kind, explain};

/// How many calls of one method on one variable keep signatures of their own. Later ones share the last, so that
/// the constraints of a function cannot double with each function that calls it.
const MAX_SIGNATURES: usize = 16;

/// A method that a type does not have, or has with another signature.
pub struct Unmet {
    pub receiver: Var,
    pub method: Method,
    pub reason: Refusal,
}

pub enum Refusal {
    Missing,
    /// The numerals do not fit this type.
    Range(NumberType),
    Signature {
        offered: Var,
        needed: Var,
        clash: Box<Clash>,
    },
}

/// What a type has for a name.
pub(super) enum Offer {
    /// A fresh instance of the item's type, or of the entry in a `where` clause.
    Type(Var),
    /// What its structure or its backing has.
    Derived,
    NotYetKnown,
    Nothing,
}

impl<'a> Checker<'a> {
    /// The type of a method at this use. If it is called, `arity` is the number of arguments.
    pub(super) fn method(&mut self, id: ExprId, receiver: Var, name: Name, arity: Option<usize>) -> Var {
        let span = self.world.span(id);
        self.receivers.insert(id, receiver);
        self.meet_methods();
        // Nothing is lost by deciding now, and the arguments then have types to expect.
        if let Content::Unknown(unknown @ Unknown { name: None, .. }) = self.store.head(receiver)
            && self.store.is_text(unknown)
            && self.item(STR, name).is_some()
        {
            self.store.link(receiver, self.store.common.str);
            self.meet_methods();
        }
        if self.store.is_error(receiver) {
            return receiver;
        }
        if let Offer::Type(ty) = self.offer(receiver, name, span) {
            return ty;
        }
        let signature = match arity {
            Some(arity) => {
                let (params, result, common) = (self.store.fresh_many(arity), self.store.fresh(), self.store.common);
                self.store.function(&params, result, if name.is_effectful() { common.effectful } else { common.pure })
            }
            None => self.store.fresh(),
        };
        let errors = self.errors;
        self.demand_method(receiver, Method::called(name, signature, span));
        if self.errors > errors { self.store.common.error } else { signature }
    }

    pub(super) fn demand_method(&mut self, receiver: Var, method: Method) {
        self.store.demands.push((receiver, method));
        self.meet_methods();
    }

    /// Meets the demands that unification has left, and reports those that cannot be.
    pub(super) fn meet_methods(&mut self) {
        while let Some((receiver, method)) = self.store.demands.pop() {
            if let Err(reason) = self.meet(receiver, method) {
                self.report_unmet(Unmet { receiver, method, reason });
            }
        }
    }

    /// Holds a use that came before the body to what that has added to a variable of its annotation: the range of its
    /// numerals, and comparisons of the rest of a row.
    pub(super) fn demand_what_body_added(&mut self, variable: Var, arg: Var, span: Span) {
        let Content::Unknown(unknown) = self.store.head(variable) else { return };
        let added = self.store.methods(unknown).iter().filter(|it| it.bound.signature.is_none());
        let demands: Vec<_> = added.map(|&method| (arg, Method { span, ..method })).collect();
        self.store.demands.extend(demands);
        self.meet_methods();
    }

    pub(super) fn report_unmet(&mut self, unmet: Unmet) {
        if self.blamed.insert(unmet.method.span) {
            self.explain(|this| explain::unmet(this, &unmet));
        } else {
            self.errors += 1;
        }
        self.give_up_on(unmet.method);
    }

    /// Keeps what depends on the method's result from being reported too.
    pub(super) fn give_up_on(&mut self, method: Method) {
        if let Some(unanswered) = &mut self.unanswered {
            return unanswered.push(method);
        }
        let result = method.bound.signature.map(|ty| self.store.as_function(ty).map_or(ty, |it| it.result));
        if let Some(result) = result.filter(|&result| self.store.is_flexible(result)) {
            self.store.link(result, self.store.common.error);
        }
    }

    pub(super) fn meet(&mut self, receiver: Var, method: Method) -> Result<(), Refusal> {
        let name = method.bound.name;
        let (root, content) = self.store.resolve(receiver);
        match content {
            Content::Error => {
                self.give_up_on(method);
                return Ok(());
            }
            Content::Unknown(unknown) => return self.meet_on_variable(root, unknown, method),
            Content::Named { decl: NUM, .. } if name == PROTOCOL.from_numeral => {
                if let Some(number) = self.store.as_number(root).filter(|&it| !method.bound.fits.contains(it)) {
                    return Err(Refusal::Range(number));
                }
            }
            _ => {}
        }
        if method.bound.signature.is_none() && !self.is_news(root, content, name) {
            return Ok(());
        }
        match self.descent(content, method) {
            Descent::New => {}
            Descent::Repeats(earlier) => return self.match_signature(earlier, root, method),
            Descent::Endless => {
                self.too_big(method.span);
                self.give_up_on(method);
                return Ok(());
            }
        }
        let first_new = self.store.constrained.len();
        match self.offer(root, name, method.span) {
            Offer::Type(offered) => {
                self.note_descendants(content, method, first_new);
                self.match_signature(offered, root, method)
            }
            Offer::Derived => deeper(|| self.derive_method(root, method)),
            Offer::NotYetKnown => self.wait_for_row(root, method),
            Offer::Nothing => Err(Refusal::Missing),
        }
    }

    pub(super) fn match_signature(&mut self, offered: Var, receiver: Var, method: Method) -> Result<(), Refusal> {
        let needed = self.signature_of(receiver, method);
        self.store.unify(offered, needed).map_err(|clash| Refusal::Signature { offered, needed, clash })
    }

    fn meet_on_variable(&mut self, root: Var, unknown: Unknown, method: Method) -> Result<(), Refusal> {
        let (bound, is_rigid) = (method.bound, !self.store.is_flexible(root));
        let namesakes = self.store.methods(unknown).iter().enumerate().filter(|(_, it)| it.bound.name == bound.name);
        let namesakes: Vec<(usize, Method)> = namesakes.map(|(position, &it)| (position, it)).collect();
        let twin = if is_rigid || namesakes.len() >= MAX_SIGNATURES {
            namesakes.last()
        } else {
            namesakes.iter().find(|(_, other)| other.bound.uniform && bound.uniform)
        };
        let Some(&(position, twin)) = twin else {
            // An annotation need not say that the rest of a union or a record can be compared.
            let is_rest = matches!(unknown.sort, Sort::Type(Kind::Row(_))) && PROTOCOL.is_derivable(bound.name);
            if is_rigid && !is_rest && self.store.level_of(root) != GENERIC {
                return Err(Refusal::Missing);
            }
            self.store.add_method(root, method);
            return Ok(());
        };
        self.store.methods_mut(unknown)[position].bound.fits = twin.bound.fits.common(bound.fits);
        if twin.bound.signature.is_none() && bound.signature.is_none() {
            return Ok(());
        }
        let offered =
            if is_rigid { self.written_signature(root, twin, method.span) } else { self.signature_of(root, twin) };
        self.match_signature(offered, root, method)
    }

    /// An entry of a `where` clause is like an annotated function: each use may widen its result.
    fn written_signature(&mut self, receiver: Var, entry: Method, span: Span) -> Var {
        let signature = self.signature_of(receiver, entry);
        self.copying(span, |copying| copying.widen(signature)).unwrap_or(self.store.common.error)
    }

    pub(super) fn offer(&mut self, receiver: Var, name: Name, span: Span) -> Offer {
        let (root, content) = self.store.resolve(receiver);
        match content {
            Content::Named { decl, .. } => {
                let owner = self.owner_of_items(root, decl);
                match self.item(owner, name) {
                    Some(Item::Defined { def, family }) => {
                        let starts_with_owner = family.first() == Some(&owner);
                        let mut family: Vars = family.iter().map(|&member| self.family_member(member)).collect();
                        // The library calls methods on a number of any type.
                        if let (NUM, true, Some(first)) = (decl, starts_with_owner, family.first_mut()) {
                            *first = root;
                        }
                        Offer::Type(self.use_item(Global { module: owner.home_of_items(), def: *def }, &family, span))
                    }
                    Some(Item::Derived) => Offer::Derived,
                    None if Reflection::named(name).is_some() => Offer::Derived,
                    None => Offer::Nothing,
                }
            }
            Content::Row(_) if self.store.is_liftable(root) => Offer::NotYetKnown,
            Content::Row(_) if PROTOCOL.is_derivable(name) || Reflection::named(name).is_some() => Offer::Derived,
            Content::Unknown(_) if self.store.is_flexible(root) => Offer::NotYetKnown,
            Content::Unknown(unknown) => match self.store.methods(unknown).iter().find(|it| it.bound.name == name) {
                Some(&entry) => Offer::Type(self.written_signature(root, entry, span)),
                None => Offer::Nothing,
            },
            _ => Offer::Nothing,
        }
    }

    /// The declaration that the items of a named type are listed under.
    pub fn owner_of_items(&mut self, ty: Var, decl: DeclRef) -> DeclRef {
        let Some(range) = self.store.argument_of(ty, NUM) else { return decl };
        let of_class =
            if self.store.argument_of(range, FLOATING_POINT).is_some() { NumberType::F64 } else { NumberType::I64 };
        self.store.as_number(ty).unwrap_or(of_class).marker()
    }

    pub fn items_of(&self, owner: DeclRef) -> &'a roc_can::Items {
        let (home, module) = (owner.home_of_items(), self.world.module);
        if home == module.id { &module.items } else { &(self.world.imports)(home).items }
    }

    pub(super) fn item(&self, owner: DeclRef, name: Name) -> Option<&'a Item> {
        self.items_of(owner).get(&(owner, name))
    }

    fn family_member(&mut self, decl: DeclRef) -> Var {
        match NumberType::from_marker(decl) {
            Some(number) => self.store.common.number(number),
            None => self.nominal(decl, &[]),
        }
    }
}
