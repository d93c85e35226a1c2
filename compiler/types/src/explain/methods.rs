//! Methods that a type does not have, literals that it does not take, and fields of the wrong kind.

use roc_can::{Name, NumberType, Numeral, PROTOCOL};
use roc_report::{Diagnostic, Span};

use super::{out_of_range, set_off, show};
use crate::infer::{Checker, Refusal, Unmet};
use crate::store::Label;

pub fn unmet(checker: &mut Checker<'_>, unmet: &Unmet) -> Diagnostic {
    let (name, span) = (unmet.method.bound.name, unmet.method.span);
    match &unmet.reason {
        Refusal::Missing => super::missing::missing(checker, unmet),
        Refusal::Range(number) => out_of_range(*number, span),
        Refusal::Signature { clash, .. } if name == PROTOCOL.from_interpolation => {
            let (wanted, found) = (show(checker, clash.actual), show(checker, clash.expected));
            Diagnostic::error(format!("Only a `{wanted}` can be interpolated here"), span)
                .note(set_off("But what goes in `${…}` has the type:", &found))
                .hint("Nothing is converted by itself. `Str.inspect` turns any value into text, and a number has `to_str`.")
        }
        Refusal::Signature { offered, needed, .. } => {
            let owner = show(checker, unmet.receiver);
            Diagnostic::error(format!("The method `{name}` of {} does not fit this use", super::quoted(&owner)), span)
                .note(set_off("It has the type:", &show(checker, *offered)))
                .note(set_off("But it is needed as:", &show(checker, *needed)))
        }
    }
}

/// For a problem that came of making a number a `Dec`.
pub fn note_default(diagnostic: &mut Diagnostic) {
    let hint = "Nothing says which type the number has, so it is a `Dec`. A suffix chooses another, as in `5.U64`.";
    diagnostic.hints.push(hint.to_owned());
}

pub fn narrowed_by_default(number: NumberType, span: Span) -> Diagnostic {
    Diagnostic::warning(format!("This number makes a parameter of its function a `{number:?}`"), span)
        .note("Nothing says which type the number has, so it gets the default one, and its method takes only that.")
        .hint(format!("Annotate the function, or give the number a type, as in `1.{number:?}`."))
}

pub fn refused_numeral(numeral: &Numeral, number: NumberType, span: Span) -> Diagnostic {
    match (numeral.decimal.contains('.'), number) {
        (true, NumberType::Dec) => {
            out_of_range(number, span).note("It holds 18 decimal places, and a literal is not rounded.")
        }
        (true, _) if number.is_integer() => {
            Diagnostic::error(format!("A `{number:?}` cannot be written with a decimal point"), span)
        }
        _ => out_of_range(number, span),
    }
}

pub fn optional_field(label: Label, span: Span) -> Diagnostic {
    Diagnostic::error(format!("The field `{label}` is optional"), span)
        .hint(format!("Read it with `.?{label}`, which gives a `Try`."))
}

pub fn required_field(label: Label, span: Span) -> Diagnostic {
    Diagnostic::error(format!("The field `{label}` is not optional"), span)
        .note(format!("It is always there, so it is read with `.{label}` and cannot be made missing."))
}

pub fn dropped_update(variable: Name, span: Span) -> Diagnostic {
    Diagnostic::warning(format!("This does not change `{variable}`"), span)
        .note("Values never change. The method gives a new one, which is dropped here.")
        .hint(format!("Assign it: `{variable} = {variable}.…`."))
}
