//! Functions that have no source: the derived abilities, conversions and wrappers.
//!
//! Each is written for one function type, and handles the outermost layer of its data. For the parts it calls the
//! ability's member again, so an opaque type's own implementation is used at any depth.

mod decode;
mod describe;
mod equality;
mod hash;
mod reflection;
mod text;
mod widen;

use crate::emit::{Emitter, Value};
use crate::resolve::{Callable, Resolved};
use crate::types::{Head, Ty};
use crate::worklist::Specializer;
use roc_can::{DeclRef, Global, NumberType};
use roc_ir::{Function, Operand, Origin, Position};
use roc_registry::Symbol;

/// All but `Wrapper` take a site after the parameters of their type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Helper {
    /// Takes a site first, as a closure captures it, and passes its arguments on.
    Wrapper(Callable),
    /// Builds this variant from its arguments.
    Tag(u32),
    Crash(Operand),
    /// Takes nothing, and calls this row with `{}`.
    WithUnit(Symbol),
    /// Converts its argument to a type with more tags.
    Widen,
    /// Calls the closure that is its first argument with the others, and widens the result.
    CallAndWiden,
    Equal,
    Hash,
    /// `Hash.hash`, by the `to_hash` of a nominal type.
    HashByMethod,
    /// `Str, value -> Str`: appends what `Inspect.to_str` gives.
    AppendText,
    ToInspector,
    ToEncoder,
    /// Takes nothing, and returns the decoder of a list, a record or a tuple.
    Decoder,
    /// The step function in the decoder of this record or tuple.
    DecodeStep(Ty),
    /// `state, value -> state`: notes the value of the field with this index.
    StoreField(u32),
    /// Builds a record or a tuple from the fields that were decoded.
    FinishDecoding,
    IsRecursive(Ty),
    Labels(Ty),
    ToParts,
    FromParts,
    /// Calls this method of its first argument's type with the other arguments.
    Forward(roc_can::Name),
    Map,
}

/// The name of the functions that convert a value to a type with more tags.
pub const WIDENING: &str = "#widen";

impl Helper {
    fn name(self) -> &'static str {
        match self {
            Helper::Wrapper(_) | Helper::WithUnit(_) => "#wrapper",
            Helper::Tag(_) => "#tag",
            Helper::Crash(_) => "#crash",
            Helper::Widen | Helper::CallAndWiden => WIDENING,
            Helper::IsRecursive(_) | Helper::Labels(_) | Helper::ToParts | Helper::FromParts | Helper::Forward(_) => {
                "#codec"
            }
            Helper::Map => "map",
            Helper::Equal => "Bool.is_eq",
            Helper::Hash | Helper::HashByMethod => "Hash.hash",
            Helper::AppendText => "Inspect.to_str",
            Helper::ToInspector => "Inspect.to_inspector",
            Helper::ToEncoder => "Encode.to_encoder",
            Helper::Decoder | Helper::DecodeStep(_) | Helper::StoreField(_) | Helper::FinishDecoding => {
                "Decode.decoder"
            }
        }
    }
}

pub(crate) fn function(cx: &mut Specializer, helper: Helper, ty: Ty) -> Function {
    let (params, result) = cx.typing.table.signature(ty);
    let mut emit = Emitter::new(cx, helper.name(), Origin::Library, Position::NONE, result);
    let site_first = matches!(helper, Helper::Wrapper(_));
    if site_first {
        emit.site_param();
    }
    let args: Vec<Value> = params.into_iter().map(|param| emit.param(param)).collect();
    if !site_first {
        emit.site_param();
    }
    match helper {
        Helper::Wrapper(callable) => {
            emit.return_with(|emit| emit.invoke(callable, args.iter().map(|arg| arg.operand).collect(), result));
        }
        Helper::Tag(variant) => emit.return_with(|emit| emit.construct(result, variant, &args)),
        Helper::Crash(message) => emit.crash(message),
        Helper::WithUnit(row) => emit.return_with(|emit| {
            let unit = emit.unit();
            emit.call_builtin(row, &[unit], result)
        }),
        Helper::Widen => emit.derive_widening(args[0], result),
        Helper::CallAndWiden => emit.return_with(|emit| {
            let returned = emit.call_closure(args[0], &args[1..]);
            emit.widen(returned, result)
        }),
        Helper::Equal => emit.derive_equality(args[0], args[1]),
        Helper::Hash => emit.derive_hash(args[0], args[1]),
        Helper::HashByMethod => emit.return_with(|emit| {
            let ty = emit.cx.typing.table.intern(Head::Opaque(roc_can::builtin_types::v01::HASHER), []);
            emit.call_method(args[1].ty, roc_can::PROTOCOL.to_hash, &[args[1], Value { ty, ..args[0] }], ty)
        }),
        Helper::AppendText => emit.derive_text(args[0], args[1]),
        Helper::ToInspector => emit.derive_inspector(args[0], result),
        Helper::ToEncoder => emit.derive_encoder(args[0], result),
        Helper::Decoder => emit.return_with(|emit| emit.derive_decoder(result)),
        Helper::DecodeStep(data) => emit.derive_decode_step(data, args[0], args[1], result),
        Helper::StoreField(field) => emit.return_with(|emit| emit.derive_store_field(args[0], field, args[1])),
        Helper::FinishDecoding => emit.derive_finish_decoding(args[0], args.get(1).copied(), result),
        Helper::IsRecursive(ty) => emit.return_with(|emit| emit.derive_is_recursive(ty)),
        Helper::Labels(ty) => emit.return_with(|emit| emit.derive_labels(ty)),
        Helper::ToParts => emit.derive_to_parts(args[0], result),
        Helper::FromParts => emit.derive_from_parts(args[0], result),
        Helper::Forward(name) => emit.return_with(|emit| emit.call_method(args[0].ty, name, &args[1..], result)),
        Helper::Map => emit.derive_map(args[0], args[1], result),
    }
    emit.builder.function
}

impl Emitter<'_, '_> {
    fn return_with(&mut self, compute: impl FnOnce(&mut Self) -> Value) {
        let value = compute(self);
        self.ret(value);
    }

    fn head(&self, value: Value) -> Head {
        self.cx.typing.table.head(value.ty).clone()
    }

    fn tag_name(&self, union: Ty, variant: u32) -> &'static str {
        self.cx.typing.table.tags(union)[variant as usize].name.as_str()
    }
}

/// How a type comes by an ability that it does not implement itself.
enum Derivation {
    /// It is this row.
    Row(Symbol),
    /// It is the member of this format's ability that is for this type of number.
    Number(DeclRef, NumberType),
    Helper(Helper),
}

impl Specializer<'_> {
    /// A member of an ability, for a type that has no implementation of its own.
    pub fn derived_member(&mut self, member: Global, subject: Ty, wanted: Ty) -> Resolved {
        let head = self.typing.table.head(subject);
        let name = self.checked.module(member.module).module.defs[member.def].name;
        let derivation = match member.symbol() {
            _ if matches!(head, Head::Abstract(_)) => return self.primitive(Callable::Hosted(name), wanted),
            Some(Symbol::BOOL_IS_EQ) => Some(equality::derivation(head)),
            Some(Symbol::HASH_HASH) if matches!(head, Head::Number(NumberType::F32 | NumberType::F64)) => {
                return self.derived_item("hash_float", wanted);
            }
            Some(Symbol::HASH_HASH) => {
                let table = &self.typing.table;
                let first_part = table.parts(subject).first().map(|&part| table.head(part));
                hash::derivation(head, first_part, self.is_table_hasher(table.parts(wanted)[0]))
            }
            Some(Symbol::INSPECT_TO_INSPECTOR) => Some(describe::inspector_derivation(head)),
            Some(Symbol::ENCODE_TO_ENCODER) => describe::encoder_derivation(head),
            Some(Symbol::DECODE_DECODER) => decode::derivation(head),
            _ => None,
        };
        match derivation {
            Some(Derivation::Row(symbol)) => self.resolve(Global::builtin(symbol), wanted),
            Some(Derivation::Number(format, number)) => {
                let member = self.number_member(format, number).expect("a format has a member for each number type");
                self.resolve(Global::builtin(member), wanted)
            }
            Some(Derivation::Helper(helper)) => self.derived(helper, wanted),
            None => self.crash(&format!("Nothing in the program says which type's `{name}` to use here"), wanted),
        }
    }

    /// The name of an opaque type.
    fn opaque_name(&self, ty: Ty) -> Option<roc_can::Name> {
        let &Head::Opaque(opaque) = self.typing.table.head(ty) else { return None };
        Some(self.checked.module(opaque.module).module.decls[opaque.decl].name)
    }
}
