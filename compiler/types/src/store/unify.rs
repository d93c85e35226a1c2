//! Unification.
//!
//! Two structures are merged before their parts are compared, which is what ends the comparison of cycles. The merges
//! are undone if the types turn out to differ, so that a message can show both. Bindings of variables stay.

use roc_can::builtin_types::v01::{ITER, OPTIONAL, STREAM, TRY};
use roc_can::builtin_types::{BOX, DICT, FLOATING_POINT, INTEGER, LIST, NUM};
use roc_can::{DeclRef, NumberDecls, NumberType};

use super::{Content, Function, GENERIC, Label, Purity, Slice, Sort, Store, Tail, Unknown, Var, WRITTEN, deeper};
use crate::{Kind, NumberSet, Presence, RowKind};

/// The innermost parts at which two types differ.
#[derive(Debug)]
pub struct Clash {
    pub actual: Var,
    pub expected: Var,
    pub cause: Cause,
    /// The way there, innermost first.
    pub path: Vec<Step>,
}

#[derive(Debug)]
pub enum Cause {
    Shape,
    /// A literal does not fit this type.
    Range(NumberType),
    /// An effectful function stands where a pure one must.
    Purity,
    Arity {
        actual: usize,
        expected: usize,
    },
    Payload {
        label: Label,
        actual: usize,
        expected: usize,
    },
    /// What the actual row has too many and too few of.
    Entries {
        kind: RowKind,
        extra: Vec<Label>,
        missing: Vec<Label>,
    },
    /// The rows have the same entries, but one ends in a variable of an annotation.
    Extension(RowKind),
    /// The field is optional on one side only.
    Presence(Label),
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Argument { decl: DeclRef, position: usize },
    Parameter(usize),
    Result,
    Entry { kind: RowKind, label: Label, position: usize },
}

impl Clash {
    pub(super) fn new(actual: Var, expected: Var, cause: Cause) -> Box<Clash> {
        Box::new(Clash { actual, expected, cause, path: Vec::new() })
    }

    pub(super) fn within(mut self: Box<Clash>, step: Step) -> Box<Clash> {
        self.path.push(step);
        self
    }
}

pub(super) struct Unifier<'s> {
    pub store: &'s mut Store,
    /// Inside a parameter, where it is the expected type that supplies a value.
    reversed: bool,
    /// The types fit without being equal: a pure function has stood in for an effectful one, or a row that stays
    /// structural for a nominal type.
    pub subsumed: bool,
    /// Inside an argument of a type that may have stored its values by their hashes.
    pub in_key: bool,
}

impl Store {
    /// Makes a value of type `actual` fit where `expected` is needed.
    pub fn unify(&mut self, actual: Var, expected: Var) -> Result<(), Box<Clash>> {
        let mut unifier = Unifier { store: self, reversed: false, subsumed: false, in_key: false };
        let outcome = unifier.unify(actual, expected);
        let undo = outcome.is_err() || unifier.subsumed;
        while let Some(var) = self.merged.pop() {
            if undo {
                self.node(var).parent = var;
            }
        }
        outcome
    }

    /// Replaces a flexible variable by a type of its kind, which inherits its level and owes its abilities.
    pub fn link(&mut self, variable: Var, target: Var) {
        let (root, Content::Unknown(unknown)) = self.resolve(variable) else { return };
        if root == self.resolve(target).0 {
            return;
        }
        let level = self.node(root).level;
        self.lower(target, level);
        if self.has_abilities(unknown) {
            self.obligations.extend(self.abilities(unknown).iter().map(|&ability| (target, ability)));
        }
        let methods = &self.method_lists[unknown.methods.position()];
        self.demands.extend(methods.iter().rev().map(|&method| (target, method)));
        if let (true, Content::Unknown(other)) = (unknown.sealed, self.head(target)) {
            self.set(target, Content::Unknown(Unknown { sealed: true, ..other }));
        }
        self.node(root).parent = target;
    }

    /// Keeps the type's variables from being generalised at any deeper level than this.
    pub fn lower(&mut self, var: Var, level: u32) {
        let root = self.find(var);
        let node = self.node(root);
        if node.level > level && node.level != GENERIC {
            node.level = level;
            let content = node.content;
            for child in self.children(content) {
                deeper(|| self.lower(child, level));
            }
        }
    }

    fn set_sort(&mut self, root: Var, unknown: Unknown, sort: Sort) {
        self.node(root).content = Content::Unknown(unknown.of_sort(sort));
    }
}

impl Unifier<'_> {
    pub(super) fn unify(&mut self, actual: Var, expected: Var) -> Result<(), Box<Clash>> {
        let ((a, found), (b, wanted)) = (self.store.resolve(actual), self.store.resolve(expected));
        if a == b {
            return Ok(());
        }
        if let (Content::Unknown(Unknown { sort: Sort::BareTags(_), .. }), Content::Row(_))
        | (Content::Row(_), Content::Unknown(Unknown { sort: Sort::BareTags(_), .. })) = (found, wanted)
        {
            self.store.settle_bare_tags(a);
            self.store.settle_bare_tags(b);
            return self.unify(actual, expected);
        }
        let clash = |cause| Clash::new(actual, expected, cause);
        let flexible = (self.store.is_flexible(a), self.store.is_flexible(b));
        match (found, wanted) {
            // The older variable survives, which keeps chains of links short.
            (Content::Unknown(unknown), _) if flexible.0 && (!flexible.1 || a > b) => {
                self.bind(a, unknown, expected).map_err(clash)
            }
            (_, Content::Unknown(unknown)) if flexible.1 => self.bind(b, unknown, actual).map_err(clash),
            (Content::Error, _) | (_, Content::Error) => Ok(()),
            // An annotation cannot say that two records agree on an optional field, so its callers are held to that.
            (Content::Unknown(x), Content::Unknown(y))
                if [x.sort, y.sort] == [Sort::Type(Kind::Presence); 2]
                    && [a, b].iter().all(|&it| self.store.level_of(it) != GENERIC) =>
            {
                self.store.link(a, b);
                Ok(())
            }
            (Content::Presence(x), Content::Presence(y)) if x == y => Ok(()),
            (Content::Named { decl, args }, Content::Named { decl: other, args: other_args }) if decl == other => {
                self.merge(a, b);
                deeper(|| self.arguments(decl, args, other_args)).map_err(|inner| match decl {
                    NUM | INTEGER | FLOATING_POINT => clash(inner.cause),
                    _ => inner,
                })
            }
            (Content::Function(f), Content::Function(g)) => {
                if f.params.len() != g.params.len() {
                    return Err(clash(Cause::Arity { actual: f.params.len(), expected: g.params.len() }));
                }
                self.merge(a, b);
                deeper(|| self.functions(f, g))?;
                if self.effects(f.effect, g.effect) { Ok(()) } else { Err(clash(Cause::Purity)) }
            }
            (Content::Row(x), Content::Row(y)) => {
                let (x, y) = (self.store.flatten(x), self.store.flatten(y));
                deeper(|| self.rows((actual, expected), &x, &y, true))
            }
            (Content::Row(_), Content::Named { .. }) | (Content::Named { .. }, Content::Row(_)) => {
                deeper(|| self.lift(actual, expected))
            }
            _ => Err(clash(Cause::Shape)),
        }
    }

    /// The node of the lower level survives, since the other's parts are about to get that level.
    pub(super) fn merge(&mut self, a: Var, b: Var) {
        let (a, b) = (self.store.resolve(a).0, self.store.resolve(b).0);
        let (level_a, level_b) = (self.store.node(a).level, self.store.node(b).level);
        let (kept, merged) = if (level_a, a) < (level_b, b) { (a, b) } else { (b, a) };
        self.subsumed |= level_a == GENERIC || level_b == GENERIC;
        self.store.node(kept).facts |= self.store.node(merged).facts & WRITTEN;
        self.store.node(merged).parent = kept;
        self.store.merged.push(merged);
    }

    fn arguments(&mut self, decl: DeclRef, actual: Slice, expected: Slice) -> Result<(), Box<Clash>> {
        (0..actual.len()).try_for_each(|position| {
            let outer = self.in_key;
            self.in_key |= !matches!((decl, position), (LIST | BOX | TRY | ITER | STREAM | OPTIONAL, _) | (DICT, 1));
            let outcome = self.unify(self.store.at(actual, position), self.store.at(expected, position));
            self.in_key = outer;
            outcome.map_err(|inner| inner.within(Step::Argument { decl, position }))
        })
    }

    fn functions(&mut self, actual: Function, expected: Function) -> Result<(), Box<Clash>> {
        self.reversed = !self.reversed;
        let params = (0..actual.params.len()).try_for_each(|position| {
            let outcome = self.unify(self.store.at(actual.params, position), self.store.at(expected.params, position));
            outcome.map_err(|inner| inner.within(Step::Parameter(position)))
        });
        self.reversed = !self.reversed;
        params?;
        self.unify(actual.result, expected.result).map_err(|inner| inner.within(Step::Result))
    }

    fn effects(&mut self, actual: Var, expected: Var) -> bool {
        let (given, needed) = if self.reversed { (expected, actual) } else { (actual, expected) };
        let purity = |content| match content {
            Content::Unknown(Unknown { sort: Sort::Effect(purity), .. }) => Some(purity),
            _ => None,
        };
        match (self.store.head(given), self.store.head(needed)) {
            (Content::Effect(true), Content::Effect(false)) => return false,
            (Content::Effect(x), Content::Effect(y)) => self.subsumed |= x != y,
            (content, Content::Effect(true)) if purity(content) != Some(Purity::Unseen) => self.subsumed = true,
            // Quantified effects meet others only when implementations are checked, and then they are pure.
            _ => self.subsumed |= self.unify(actual, expected).is_err(),
        }
        true
    }

    fn bind(&mut self, variable: Var, unknown: Unknown, target: Var) -> Result<(), Cause> {
        let (root, content) = self.store.resolve(target);
        self.store.admit_literals(unknown, root)?;
        match (unknown.sort, content) {
            (Sort::Type(Kind::Any), _) | (_, Content::Error) => {}
            (_, Content::Unknown(other)) if self.store.is_flexible(root) => {
                if !self.meet(variable, unknown, root, other)? {
                    return self.unify(variable, root).map_err(|inner| inner.cause);
                }
            }
            (Sort::BareTags(tags), Content::Function(function)) => {
                let entries = self.store.bare_entries(tags, function.params);
                let built = self.store.open_row(RowKind::Union, entries);
                self.unify(built, function.result).map_err(|_| Cause::Shape)?;
                // The function's result may be this very variable, which is then a union by now.
                if !matches!(self.store.head(variable), Content::Unknown(_)) {
                    return Err(Cause::Shape);
                }
            }
            (Sort::BareTags(_), _) => return Err(Cause::Shape),
            (Sort::Effect(_), Content::Effect(_) | Content::Unknown(_)) => {}
            (Sort::Effect(_), _) => return Err(Cause::Shape),
            (Sort::Type(kind), _) => self.admit(variable, kind, root, content)?,
        }
        self.store.link(variable, target);
        Ok(())
    }

    /// Gives `root` what is known of `variable`. False if one of them has become a union instead.
    fn meet(&mut self, variable: Var, unknown: Unknown, root: Var, other: Unknown) -> Result<bool, Cause> {
        let common = |x: NumberSet, y| x.intersect(y).ok_or(Cause::Shape);
        let sort = match (unknown.sort, other.sort) {
            (sort, Sort::Type(Kind::Any)) => sort,
            (Sort::Effect(x), Sort::Effect(y)) => Sort::Effect(x.max(y)),
            (Sort::Type(Kind::Range(x)), Sort::Type(Kind::Range(y))) => Sort::Type(Kind::Range(common(x, y)?)),
            (Sort::Type(Kind::Precision(x)), Sort::Type(Kind::Precision(y))) => {
                Sort::Type(Kind::Precision(common(x, y)?))
            }
            (Sort::BareTags(x), Sort::BareTags(y)) => {
                let lists = &mut self.store.bare_tags;
                let (short, long) = if lists[x as usize].len() < lists[y as usize].len() { (x, y) } else { (y, x) };
                let moved = std::mem::take(&mut lists[short as usize]);
                lists[long as usize].extend(moved);
                Sort::BareTags(long)
            }
            (Sort::BareTags(_), _) | (_, Sort::BareTags(_)) => {
                self.store.settle_bare_tags(variable);
                self.store.settle_bare_tags(root);
                return Ok(false);
            }
            (x, y) if x == y => x,
            _ => return Err(Cause::Shape),
        };
        self.store.set_sort(root, other, sort);
        Ok(true)
    }

    /// Sees that a type which is not a flexible variable is of the kind.
    fn admit(&mut self, variable: Var, kind: Kind, root: Var, content: Content) -> Result<(), Cause> {
        let fits = match (kind, content) {
            (_, Content::Unknown(rigid)) => return self.admit_rigid(kind, root, rigid),
            (Kind::Range(numbers), Content::Named { decl: decl @ (INTEGER | FLOATING_POINT), args }) => {
                let precision = self.store.at(args, 0);
                if let (marker, content @ Content::Named { .. }) = self.store.resolve(precision) {
                    return self.admit(variable, Kind::Precision(numbers), marker, content);
                }
                let class = if decl == INTEGER { NumberSet::INTEGERS } else { NumberSet::FRACTIONS };
                let narrowed = self.store.fresh_of(Kind::Precision(numbers.intersect(class).ok_or(Cause::Shape)?));
                return self.unify(narrowed, precision).map_err(|inner| inner.cause);
            }
            (Kind::Precision(numbers), Content::Named { decl, .. }) => match NumberType::from_marker(decl) {
                Some(number) if !numbers.contains(number) => return Err(Cause::Range(number)),
                number => number.is_some(),
            },
            (Kind::Row(kind), Content::Row(row)) => {
                let row = self.store.flatten(row);
                row.kind == kind && self.store.tail(&row) != Tail::Flexible(variable)
            }
            (Kind::Presence, Content::Presence(_)) => true,
            (Kind::Storage, Content::Presence(presence)) => presence != Presence::Absent,
            _ => false,
        };
        if fits { Ok(()) } else { Err(Cause::Shape) }
    }

    /// A variable of an annotation takes its kind from where it stands. Literals do not narrow it.
    fn admit_rigid(&mut self, kind: Kind, root: Var, rigid: Unknown) -> Result<(), Cause> {
        let widest = |kind| match kind {
            Kind::Range(_) => Kind::Range(NumberSet::ALL),
            Kind::Precision(numbers) if numbers.intersect(NumberSet::INTEGERS).is_some() => {
                Kind::Precision(NumberSet::INTEGERS)
            }
            Kind::Precision(_) => Kind::Precision(NumberSet::FRACTIONS),
            other => other,
        };
        match rigid.sort {
            Sort::Type(Kind::Any) => self.store.set_sort(root, rigid, Sort::Type(widest(kind))),
            Sort::Type(own) if widest(own) == widest(kind) => {}
            _ => return Err(Cause::Shape),
        }
        Ok(())
    }
}
