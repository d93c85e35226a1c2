//! The methods that structural types have, and that a nominal type gets by asking with `: _`.

use roc_can::builtin_types::v01::{DERIVED, HASHER, NUMERAL, TRY};
use roc_can::builtin_types::{BOOL, DERIVABLE, NUM, STR};
use roc_can::{Global, Item, Name, PROTOCOL};

use super::Checker;
use super::methods::Refusal;
use crate::RowKind;
use crate::store::{Content, Label, Method, Var, Vars};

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
        if name != PROTOCOL.is_eq && name != PROTOCOL.to_hash {
            let Some(Item::Defined { def, .. }) = self.item(DERIVED, name) else { return Err(Refusal::Missing) };
            let offered = self.use_item(Global { module: DERIVED.module, def: *def }, &[], span);
            return self.match_signature(offered, receiver, method);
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
