//! Records, tuples and unions: sorted entries, and an extension that stands for more.
//!
//! Binding an extension makes a chain of rows, which [`Store::flatten`] folds into its first link.

use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

use roc_can::Name;
use smallvec::SmallVec;

use super::unify::{Cause, Clash, Step, Unifier};
use super::{Content, Slice, Sort, Store, Unknown, Var, Vars, index};
use crate::{Kind, Presence, RowKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Label {
    Name(Name),
    Index(u32),
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Label::Name(name) => name.fmt(formatter),
            Label::Index(position) => position.fmt(formatter),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub label: Label,
    /// A tag's payload, a tuple's element, or a field's type and then its presence.
    pub parts: Slice,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub kind: RowKind,
    /// Shared, so that opening a large union for one use does not copy it.
    pub entries: Rc<Vec<Entry>>,
    pub extension: Option<Var>,
}

impl Row {
    pub fn is_result(&self) -> bool {
        let is = |entry: &Entry, text| matches!(entry.label, Label::Name(name) if name.as_str() == text);
        matches!(self.entries.as_slice(), [err, ok] if is(err, "Err") && is(ok, "Ok"))
    }

    pub fn get(&self, label: Label) -> Option<Slice> {
        let position = self.entries.binary_search_by(|entry| entry.label.cmp(&label)).ok()?;
        Some(self.entries[position].parts)
    }
}

/// How a flat row ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    Closed,
    Flexible(Var),
    /// A variable of an annotation, or a quantified one.
    Rigid(Var),
    Error,
}

impl Store {
    pub fn row(&mut self, kind: RowKind, mut entries: Vec<Entry>, extension: Option<Var>) -> Var {
        entries.sort_by_key(|entry| entry.label);
        let content = self.row_content(Row { kind, entries: Rc::new(entries), extension });
        self.add(content)
    }

    pub fn open_row(&mut self, kind: RowKind, entries: Vec<Entry>) -> Var {
        let extension = self.fresh_of(Kind::Row(kind));
        self.row(kind, entries, Some(extension))
    }

    pub fn row_content(&mut self, row: Row) -> Content {
        self.rows.push(row);
        Content::Row(index(self.rows.len() - 1))
    }

    pub fn entry(&mut self, label: Label, parts: &[Var]) -> Entry {
        Entry { label, parts: self.slice(parts) }
    }

    pub fn tuple_entries(&mut self, elements: &[Var]) -> Vec<Entry> {
        (0..).zip(elements).map(|(position, &element)| self.entry(Label::Index(position), &[element])).collect()
    }

    /// The row with all the entries that are known so far.
    pub fn flatten(&mut self, row: u32) -> Row {
        let (row, mut sorted) = (row as usize, true);
        while let Some(extension) = self.rows[row].extension {
            let Content::Row(next) = self.head(extension) else { break };
            let Row { kind, entries: more, extension } = self.rows[next as usize].clone();
            let this = &mut self.rows[row];
            if kind != this.kind || next as usize == row {
                break;
            }
            this.extension = extension;
            match more.as_slice() {
                [] => {}
                [only] if sorted => {
                    let entries = Rc::make_mut(&mut this.entries);
                    entries.insert(entries.partition_point(|entry| entry.label < only.label), *only);
                }
                several => {
                    Rc::make_mut(&mut this.entries).extend_from_slice(several);
                    sorted = false;
                }
            }
        }
        if !sorted {
            Rc::make_mut(&mut self.rows[row].entries).sort_by_key(|entry| entry.label);
        }
        self.rows[row].clone()
    }

    /// The type as a flat row, if it is one of this kind, or a nominal type that such a row may stand for.
    pub fn as_row(&mut self, var: Var, kind: RowKind) -> Option<Row> {
        self.as_structural_row(var, kind).or_else(|| Some(self.backing(var)?.1).filter(|row| row.kind == kind))
    }

    pub fn as_structural_row(&mut self, var: Var, kind: RowKind) -> Option<Row> {
        if kind == RowKind::Union {
            self.settle_bare_tags(var);
        }
        let Content::Row(row) = self.head(var) else { return None };
        Some(self.flatten(row)).filter(|row| row.kind == kind)
    }

    pub fn tail(&mut self, row: &Row) -> Tail {
        let Some(extension) = row.extension else { return Tail::Closed };
        match self.resolve(extension) {
            (root, Content::Unknown(_)) if self.is_flexible(root) => Tail::Flexible(root),
            (root, Content::Unknown(_)) => Tail::Rigid(root),
            _ => Tail::Error,
        }
    }

    pub fn is_sealed(&mut self, extension: Var) -> bool {
        matches!(self.head(extension), Content::Unknown(Unknown { sealed: true, .. }))
    }

    /// Rules out any further entries, if that is still open to choice.
    pub fn close(&mut self, row: &Row) {
        if let Tail::Flexible(extension) = self.tail(row) {
            let empty = self.row(row.kind, Vec::new(), None);
            self.link(extension, empty);
        }
    }

    /// Decides that bare tags are a union, and not a function.
    pub fn settle_bare_tags(&mut self, var: Var) {
        let (root, Content::Unknown(unknown)) = self.resolve(var) else { return };
        let Sort::BareTags(tags) = unknown.sort else { return };
        let level = self.node(root).level;
        let extension = Unknown { sort: Sort::Type(Kind::Row(RowKind::Union)), ..unknown };
        let extension = Some(self.add_at(level, Content::Unknown(extension)));
        let entries = Rc::new(self.bare_entries(tags, Slice::default()));
        self.node(root).content = self.row_content(Row { kind: RowKind::Union, entries, extension });
    }

    pub(super) fn bare_entries(&mut self, tags: u32, parts: Slice) -> Vec<Entry> {
        let names = &mut self.bare_tags[tags as usize];
        names.sort_unstable();
        names.dedup();
        names.iter().map(|&name| Entry { label: Label::Name(name), parts }).collect()
    }

    /// The `count` parts of an entry of the type, which gains the entry if it lacks it and may grow. Unlike unifying
    /// with a row of one entry, this does not copy the others. `None` if the type cannot have such an entry.
    pub fn demand_entry(&mut self, var: Var, kind: RowKind, label: Label, count: usize) -> Option<Vars> {
        let growing = match self.as_row(var, kind) {
            Some(row) => match (row.get(label), self.tail(&row)) {
                (Some(parts), _) => return (parts.len() == count).then(|| self.vars(parts)),
                (None, Tail::Closed | Tail::Rigid(_)) => return None,
                (None, Tail::Flexible(extension)) => extension,
                (None, Tail::Error) => self.common.error,
            },
            None => var,
        };
        if self.is_error(growing) {
            return Some(Vars::from_elem(self.common.error, count));
        }
        if !self.is_flexible(growing) || self.is_sealed(growing) {
            return None;
        }
        let mut parts = self.fresh_many(count);
        if kind == RowKind::Record {
            parts[1] = self.fresh_of(if self.rules.fields_have_kinds { Kind::Storage } else { Kind::Presence });
        }
        let entry = self.entry(label, &parts);
        let row = self.open_row(kind, vec![entry]);
        self.unify(growing, row).ok().map(|()| parts)
    }

    pub fn is_absent(&mut self, kind: RowKind, entry: &Entry) -> bool {
        kind == RowKind::Record && matches!(self.head(self.at(entry.parts, 1)), Content::Presence(Presence::Absent))
    }

    fn may_be_absent(&mut self, kind: RowKind, entry: &Entry) -> bool {
        let is_omissible = kind == RowKind::Record && !self.rules.fields_have_kinds;
        self.is_absent(kind, entry) || is_omissible && self.is_flexible(self.at(entry.parts, 1))
    }
}

/// The entries of two rows, by where they occur.
#[derive(Default)]
struct Pairing {
    both: SmallVec<[(Label, Slice, Slice); 4]>,
    only_actual: Vec<Entry>,
    only_expected: Vec<Entry>,
}

impl Unifier<'_> {
    /// The roots are merged if they are both the rows themselves, and neither is a nominal type that has one.
    pub(super) fn rows(
        &mut self,
        roots: (Var, Var),
        actual: &Row,
        expected: &Row,
        merge: bool,
    ) -> Result<(), Box<Clash>> {
        let clash = |cause| Err(Clash::new(roots.0, roots.1, cause));
        let kind = actual.kind;
        if kind != expected.kind {
            return clash(Cause::Shape);
        }
        let Pairing { both, only_actual, only_expected } = self.pair(actual, expected);
        if let Some(&(label, found, wanted)) = both.iter().find(|(_, a, b)| a.len() != b.len()) {
            return clash(Cause::Payload { label, actual: found.len(), expected: wanted.len() });
        }
        let tails = (self.store.tail(actual), self.store.tail(expected));
        let extra = self.refused(kind, &only_actual, tails.1, tails.0);
        let missing = self.refused(kind, &only_expected, tails.0, tails.1);
        if !(extra.is_empty() && missing.is_empty()) {
            return clash(Cause::Entries { kind, extra, missing });
        }
        match tails {
            (Tail::Rigid(a), Tail::Rigid(b)) if a == b => {}
            (Tail::Rigid(_), Tail::Rigid(_) | Tail::Closed) | (Tail::Closed, Tail::Rigid(_)) => {
                return clash(Cause::Extension(kind));
            }
            _ => {}
        }
        if merge {
            self.merge(roots.0, roots.1);
        }
        self.join_tails(kind, (tails.0, only_actual), (tails.1, only_expected));
        for (label, found, wanted) in both {
            for position in 0..found.len() {
                let parts = (self.store.at(found, position), self.store.at(wanted, position));
                match (self.unify(parts.0, parts.1), kind, position) {
                    (Ok(()), ..) => {}
                    (Err(_), RowKind::Record, 1) => return clash(Cause::Presence(label)),
                    (Err(inner), ..) => return Err(inner.within(Step::Entry { kind, label, position })),
                }
            }
        }
        Ok(())
    }

    fn pair(&mut self, actual: &Row, expected: &Row) -> Pairing {
        let mut pairing = Pairing::default();
        if Rc::ptr_eq(&actual.entries, &expected.entries) {
            return pairing;
        }
        let (mut left, mut right) = (actual.entries.as_slice(), expected.entries.as_slice());
        while let ([a, later_a @ ..], [b, later_b @ ..]) = (left, right) {
            match if a.label == b.label { Ordering::Equal } else { a.label.cmp(&b.label) } {
                Ordering::Less => {
                    pairing.only_actual.push(*a);
                    left = later_a;
                }
                Ordering::Greater => {
                    pairing.only_expected.push(*b);
                    right = later_b;
                }
                Ordering::Equal => {
                    // An optional field that a closed record once did without has no type worth keeping.
                    if actual.extension.is_none() && self.store.is_absent(actual.kind, a) {
                        pairing.only_expected.push(*b);
                    } else if expected.extension.is_none() && self.store.is_absent(expected.kind, b) {
                        pairing.only_actual.push(*a);
                    } else if !(a.parts.is_empty() && b.parts.is_empty()) {
                        pairing.both.push((a.label, a.parts, b.parts));
                    }
                    (left, right) = (later_a, later_b);
                }
            }
        }
        pairing.only_actual.extend_from_slice(left);
        pairing.only_expected.extend_from_slice(right);
        pairing
    }

    /// Those entries of the row that ends in `own` for which a row that ends in `other` has no room.
    fn refused(&mut self, kind: RowKind, entries: &[Entry], other: Tail, own: Tail) -> Vec<Label> {
        let refuses = |entry: &&Entry| match other {
            Tail::Closed => !self.store.may_be_absent(kind, entry),
            Tail::Flexible(tail) => other == own || self.store.is_sealed(tail),
            Tail::Rigid(_) => true,
            Tail::Error => false,
        };
        entries.iter().filter(refuses).map(|entry| entry.label).collect()
    }

    /// Gives each row the entries that only the other has. [`Unifier::refused`] has seen that there is room.
    fn join_tails(&mut self, kind: RowKind, a: (Tail, Vec<Entry>), b: (Tail, Vec<Entry>)) {
        let rest = match (a.0, b.0) {
            (Tail::Error, _) | (_, Tail::Error) => Some(self.store.common.error),
            (Tail::Closed, _) | (_, Tail::Closed) => None,
            (Tail::Rigid(rest), _) | (_, Tail::Rigid(rest)) => Some(rest),
            (Tail::Flexible(rest), _) if b.1.is_empty() => Some(rest),
            (_, Tail::Flexible(rest)) if a.1.is_empty() => Some(rest),
            _ => Some(self.store.fresh_of(Kind::Row(kind))),
        };
        for (tail, gained) in [(a.0, b.1), (b.0, a.1)] {
            match (tail, rest) {
                (Tail::Flexible(tail), Some(rest)) if gained.is_empty() => self.store.link(tail, rest),
                (Tail::Flexible(tail), _) => {
                    self.store.copied_entries += gained.len();
                    let row = self.store.row_content(Row { kind, entries: Rc::new(gained), extension: rest });
                    let row = self.store.add(row);
                    self.store.link(tail, row);
                }
                (Tail::Closed, _) => {
                    for entry in gained {
                        let presence = self.store.at(entry.parts, 1);
                        if self.store.is_flexible(presence) {
                            self.store.link(presence, self.store.common.absent);
                        }
                    }
                }
                (Tail::Rigid(_) | Tail::Error, _) => {}
            }
        }
    }
}
