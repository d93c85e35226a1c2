//! Derived `Decode.decoder`.
//!
//! A format decodes a record or a tuple through a state, a step function and a finisher. The state here is a tuple
//! with a `[Missing, Seen field]` for each field.

use super::{Derivation, Helper};
use crate::emit::{Emitter, Value};
use crate::types::{Head, Ty};
use roc_can::builtin_types::{DECODER, DECODER_FORMATTING};
use roc_ir::BlockId;
use roc_registry::Symbol;

// Variants are numbered in order of name.
const MISSING: u32 = 0;
const SEEN: u32 = 1;
const ERR: u32 = 0;
const OK: u32 = 1;
/// `Keep` or `Next`.
const DECODE: u32 = 0;
/// `Skip` or `TooLong`.
const DECLINE: u32 = 1;

pub(super) fn derivation(head: &Head) -> Option<Derivation> {
    match head {
        Head::Number(number) => Some(Derivation::Number(DECODER_FORMATTING, *number)),
        Head::Bool => Some(Derivation::Row(Symbol::DECODE_BOOL)),
        Head::Str => Some(Derivation::Row(Symbol::DECODE_STRING)),
        Head::List | Head::Record(_) | Head::Tuple => Some(Derivation::Helper(Helper::Decoder)),
        Head::Union(_) | Head::Box | Head::Opaque(_) | Head::Function | Head::Abstract(_) => None,
    }
}

impl Emitter<'_, '_> {
    pub(super) fn derive_decoder(&mut self, decoder: Ty) -> Value {
        let table = &mut self.cx.typing.table;
        let (data, format) = (table.parts(decoder)[0], table.parts(decoder)[1]);
        let parts = table.parts(data).clone();
        if *table.head(data) == Head::List {
            let element = table.intern(Head::Opaque(DECODER), [parts[0], format]);
            let element = self.builtin_value(Symbol::DECODE_DECODER, element);
            return self.call_builtin(Symbol::DECODE_LIST, &[element], decoder);
        }
        let mut slots = Vec::new();
        for &part in parts.iter() {
            let slot = self.cx.typing.table.union(&[("Missing".into(), &[]), ("Seen".into(), &[part])]);
            slots.push(self.construct(slot, MISSING, &[]));
        }
        let (state, outcome) = (self.tuple(&slots), self.decode_result(data));
        let table = &mut self.cx.typing.table;
        let (member, key, [decode, decline], finisher_params) = match table.head(data) {
            Head::Record(_) => (Symbol::DECODE_RECORD, Ty::STR, ["Keep", "Skip"], vec![state.ty, format]),
            _ => (Symbol::DECODE_TUPLE, Ty::U64, ["Next", "TooLong"], vec![state.ty]),
        };
        let next = table.intern(Head::Opaque(DECODER), [state.ty, format]);
        let answer = table.union(&[(decode.into(), &[next]), (decline.into(), &[])]);
        let (step, finisher) = (table.function(&[state.ty, key], answer), table.function(&finisher_params, outcome));
        let step = self.helper_closure(Helper::DecodeStep(data), &[], step);
        let finisher = self.helper_closure(Helper::FinishDecoding, &[], finisher);
        self.call_builtin(member, &[state, step, finisher], decoder)
    }

    /// `Result value [TooShort]`.
    fn decode_result(&mut self, value: Ty) -> Ty {
        let table = &mut self.cx.typing.table;
        let error = table.union(&[("TooShort".into(), &[])]);
        table.union(&[("Err".into(), &[error]), ("Ok".into(), &[value])])
    }

    pub(super) fn derive_decode_step(&mut self, data: Ty, state: Value, key: Value, answer: Ty) {
        let table = &self.cx.typing.table;
        let (parts, names, next) =
            (table.parts(data).clone(), table.field_names(data).to_vec(), table.parts(answer)[0]);
        for (index, &part) in parts.iter().enumerate() {
            let expected = if key.ty == Ty::STR { self.str(&names[index]) } else { self.u64(index) };
            let is_this_field = self.call_builtin(Symbol::BOOL_IS_EQ, &[key, expected], Ty::BOOL);
            let otherwise = self.require(is_this_field);
            let store = self.cx.typing.table.function(&[part], state.ty);
            let store = self.helper_closure(Helper::StoreField(index as u32), &[state], store);
            let decoder = self.call_builtin(Symbol::DECODE_INTO, &[store], next);
            self.return_with(|emit| emit.construct(answer, DECODE, &[decoder]));
            self.builder.current = otherwise;
        }
        self.return_with(|emit| emit.construct(answer, DECLINE, &[]));
    }

    pub(super) fn derive_store_field(&mut self, state: Value, field: u32, value: Value) -> Value {
        let mut slots = self.project_all(state, 0);
        slots[field as usize] = self.construct(slots[field as usize].ty, SEEN, &[value]);
        self.construct(state.ty, 0, &slots)
    }

    /// A record's finisher has the format, and so can try to decode a missing field from no input.
    pub(super) fn derive_finish_decoding(&mut self, state: Value, format: Option<Value>, outcome: Ty) {
        let (mut fields, mut failures) = (Vec::new(), Vec::new());
        for slot in self.project_all(state, 0) {
            let (seen, missing) = self.unwrap_variant(slot, SEEN);
            let mut arrivals = vec![self.arrival(vec![seen])];
            if let Some(format) = format {
                self.builder.current = missing;
                let result = self.decode_result(seen.ty);
                let attempt = self.call_builtin(Symbol::DECODE_ABSENT, &[format], result);
                let (decoded, failed) = self.unwrap_variant(attempt, OK);
                arrivals.push(self.arrival(vec![decoded]));
                failures.push(failed);
            } else {
                failures.push(missing);
            }
            fields.extend(self.join(arrivals).into_iter().flatten());
        }
        let table = &self.cx.typing.table;
        let (error, data) = (table.fields(outcome, ERR)[0], table.fields(outcome, OK)[0]);
        let data = self.construct(data, 0, &fields);
        self.return_with(|emit| emit.construct(outcome, OK, &[data]));
        if self.merge(failures).is_some() {
            let too_short = self.construct(error, 0, &[]);
            self.return_with(|emit| emit.construct(outcome, ERR, &[too_short]));
        }
    }

    /// Goes on with the payload of one variant out of two. Also returns the block for the other.
    fn unwrap_variant(&mut self, union: Value, variant: u32) -> (Value, BlockId) {
        let (blocks, other) = self.switch(union, &[variant.into()]);
        self.builder.current = blocks[0];
        (self.project(union, variant, 0), other.expect("the union has a second variant"))
    }
}
