//! The methods that structural types have, and that a nominal type gets by asking with `: _`.

use roc_can::builtin_types::v01::{DERIVED, HASHER, NUMERAL, TRY};
use roc_can::builtin_types::{BOOL, DERIVABLE, NUM, STR};
use roc_can::{DeclRef, Global, Item, Name, PROTOCOL, Reflection};
use roc_report::Span;
use rustc_hash::FxHashMap;

use super::Checker;
use super::methods::Refusal;
use crate::RowKind;
use crate::store::{Content, Label, Method, Row, Tail, Var, Vars, deeper};

/// How many ways one use may need one type's codec. Only a parser whose state grows with each level reaches this.
const MAX_CODECS_OF_A_TYPE: usize = 1000;

/// For each use, and each nominal type or row, the codecs that have been derived or are being derived: the type's
/// arguments, the format, the state and the error. A type that contains itself meets its own entry.
pub(super) type Codecs = FxHashMap<(Span, Name, Result<DeclRef, Var>), Vec<Vars>>;

impl Checker<'_> {
    /// The signature that a demand needs.
    pub(super) fn signature_of(&mut self, receiver: Var, method: Method) -> Var {
        method
            .bound
            .signature
            .or_else(|| self.usual_signature(receiver, method.bound.name))
            .expect("the method has a usual signature")
    }

    /// The type that the compiler calls a method at.
    pub(super) fn usual_signature(&mut self, receiver: Var, name: Name) -> Option<Var> {
        let common = self.store.common;
        let (params, result) = if name == PROTOCOL.is_eq {
            (vec![receiver, receiver], common.bool)
        } else if name == PROTOCOL.to_hash {
            let hasher = self.nominal(HASHER, &[]);
            (vec![receiver, hasher], hasher)
        } else if name == PROTOCOL.from_numeral {
            (vec![self.nominal(NUMERAL, &[])], self.fallible(receiver, "InvalidNumeral", &[common.str]))
        } else if name == PROTOCOL.from_quote {
            (vec![common.str], self.fallible(receiver, "BadQuotedBytes", &[common.str]))
        } else {
            return None;
        };
        Some(self.store.function(&params, result, common.pure))
    }

    /// `Try(value, [Tag(payload)])`.
    pub(super) fn fallible(&mut self, value: Var, tag: &str, payload: &[Var]) -> Var {
        let entry = self.store.entry(Label::Name(Name::new(tag)), payload);
        let error = self.store.row(RowKind::Union, vec![entry], None);
        self.nominal(TRY, &[value, error])
    }

    /// Whether a method with its usual signature has still to be looked for on this type. Asking a type only once keeps
    /// the work linear in the size of its graph.
    pub(super) fn is_news(&mut self, root: Var, content: Content, name: Name) -> bool {
        let comparison = [PROTOCOL.is_eq, PROTOCOL.to_hash].iter().position(|&it| it == name);
        match (content, comparison) {
            (Content::Named { decl: NUM | STR | BOOL, .. }, Some(_)) => false,
            (Content::Named { decl: NUM, .. }, None) => name != PROTOCOL.from_numeral,
            (Content::Named { decl: STR, .. }, None) => name != PROTOCOL.from_quote,
            (Content::Named { decl, args }, Some(_)) => {
                let args = self.store.vars(args).into_iter().map(|arg| self.store.resolve(arg).0).collect();
                self.compared.insert((decl, args, name))
            }
            (Content::Row(_), Some(n)) if !self.store.is_liftable(root) => {
                self.store.assume_derived(root, DERIVABLE.len() + n)
            }
            _ => true,
        }
    }

    /// Puts a demand on a row aside until it is known whether the row becomes nominal.
    pub(super) fn wait_for_row(&mut self, row: Var, method: Method) -> Result<(), Refusal> {
        self.waiting_rows.push((row, method));
        self.impose_usual_signature(row, method)
    }

    fn impose_usual_signature(&mut self, receiver: Var, method: Method) -> Result<(), Refusal> {
        match method.bound.signature.and_then(|_| self.usual_signature(receiver, method.bound.name)) {
            Some(usual) => self.match_signature(usual, receiver, method),
            None => Ok(()),
        }
    }

    /// Meets a demand from the structure of a row, or from the backing of a nominal type.
    pub(super) fn derive_method(&mut self, receiver: Var, method: Method) -> Result<(), Refusal> {
        let (name, span) = (method.bound.name, method.span);
        if let Some(reflection) = Reflection::named(name) {
            return self.reflect(receiver, method, reflection);
        } else if name == PROTOCOL.parser_for || name == PROTOCOL.encoder_for {
            return self.derive_codec(receiver, method);
        } else if name == PROTOCOL.map || name == PROTOCOL.map_effectful {
            return self.derive_map(receiver, method);
        }
        self.impose_usual_signature(receiver, method)?;
        let parts = match self.store.head(receiver) {
            Content::Named { decl, args } => {
                Vars::from_slice(&[self.instantiate_template(decl, &self.store.vars(args), span)])
            }
            Content::Row(row) => self.parts_of_row(row),
            _ => Vars::new(),
        };
        self.store.demands.extend(parts.into_iter().map(|part| (part, Method::uniform(name, None, span))));
        Ok(())
    }

    /// The library's `Derived.parser_for` or `Derived.encoder_for` says in its `where` clause what else is needed.
    fn derive_codec(&mut self, receiver: Var, method: Method) -> Result<(), Refusal> {
        let (name, span, pure) = (method.bound.name, method.span, self.store.common.pure);
        let Some(Item::Defined { def, .. }) = self.item(DERIVED, name) else { return Err(Refusal::Missing) };
        if !self.has_fixed_structure(receiver, span) {
            return Err(Refusal::Missing);
        } else if self.has_the_tags_of_bool(receiver) {
            return self.meet(self.store.common.bool, method);
        }
        let [format, state, error] = [(); 3].map(|()| self.store.fresh());
        let (params, value) = if name == PROTOCOL.parser_for {
            let fields = [("rest", state), ("value", receiver)];
            let fields = fields
                .map(|(name, ty)| self.store.entry(Label::Name(Name::new(name)), &[ty, self.store.common.present]));
            (vec![state], self.store.row(RowKind::Record, fields.into(), None))
        } else {
            (vec![receiver, state], state)
        };
        let result = self.nominal(TRY, &[value, error]);
        let codec = self.store.function(&params, result, pure);
        let signature = self.store.function(&[format], codec, pure);
        self.match_signature(signature, receiver, method)?;

        let (owner, mut key) = match self.store.resolve(receiver) {
            (_, Content::Named { decl, args }) => (Ok(decl), self.store.vars(args)),
            (root, _) => (Err(root), Vars::new()),
        };
        key.extend([format, state, error]);
        let earlier = self.codecs.entry((span, name, owner)).or_default();
        if earlier.iter().any(|other| other.iter().zip(&key).all(|(&a, &b)| self.store.same(a, b))) {
            return Ok(());
        } else if earlier.len() == MAX_CODECS_OF_A_TYPE {
            return Err(Refusal::Missing);
        }
        earlier.push(key);
        let offered = self.use_item(Global { module: DERIVED.module, def: *def }, &[], span);
        self.match_signature(offered, receiver, method)
    }

    /// `map` changes the one payload that has a size. In a nominal type that is judged before its arguments are known.
    fn derive_map(&mut self, receiver: Var, method: Method) -> Result<(), Refusal> {
        let (span, common) = (method.span, self.store.common);
        let (backing, general) = match self.store.head(receiver) {
            Content::Named { decl, args } => (
                self.instantiate_template(decl, &self.store.vars(args), span),
                Some(self.instantiate_opaque(decl, span)),
            ),
            _ => (receiver, None),
        };
        let unions = [backing, general.map_or(backing, |(_, backing)| backing)];
        let [Some(own), Some(declared)] = unions.map(|ty| self.store.as_structural_row(ty, RowKind::Union)) else {
            return Err(Refusal::Missing);
        };
        self.store.close(&own);
        let sized = self.sized_payloads(&declared);
        let (&[(tag, position)], false) = (sized.as_slice(), matches!(self.store.tail(&own), Tail::Rigid(_))) else {
            return Err(Refusal::Missing);
        };
        let (mut entries, to) = (own.entries.to_vec(), self.store.fresh());
        let mut payloads = self.store.vars(entries[tag].parts);
        let from = std::mem::replace(&mut payloads[position], to);
        entries[tag].parts = self.store.slice(&payloads);
        let mapped = self.store.row(RowKind::Union, entries, None);
        if let Some((_, general_backing)) = general {
            self.store.unify(general_backing, mapped).map_err(|_| Refusal::Missing)?;
        }
        let effect = if method.bound.name.is_effectful() { common.effectful } else { common.pure };
        let transform = self.store.function(&[from], to, effect);
        let offered =
            self.store.function(&[receiver, transform], general.map_or(mapped, |(nominal, _)| nominal), effect);
        self.match_signature(offered, receiver, method)
    }

    /// The position of each tag, and of each payload in it, that has more than one value.
    fn sized_payloads(&mut self, union: &Row) -> Vec<(usize, usize)> {
        let mut sized = Vec::new();
        for (tag, entry) in union.entries.iter().enumerate() {
            let payloads = self.store.vars(entry.parts).into_iter().enumerate();
            sized.extend(payloads.filter(|&(_, payload)| self.has_size(payload)).map(|(position, _)| (tag, position)));
        }
        sized
    }

    fn has_size(&mut self, ty: Var) -> bool {
        let Content::Row(id) = self.store.head(ty) else { return true };
        let row = self.store.flatten(id);
        let is_choice = row.kind == RowKind::Union && row.entries.len() > 1;
        is_choice || self.parts_of_row(id).into_iter().any(|part| deeper(|| self.has_size(part)))
    }

    /// The types of the values that a row holds, and its extension.
    pub(super) fn parts_of_row(&mut self, row: u32) -> Vars {
        let row = self.store.flatten(row);
        let mut parts = Vars::from_iter(row.extension);
        for entry in row.entries.iter() {
            if !self.store.is_absent(row.kind, entry) {
                let count = if row.kind == RowKind::Record { 1 } else { entry.parts.len() };
                parts.extend(self.store.vars(entry.parts).into_iter().take(count));
            }
        }
        parts
    }
}
