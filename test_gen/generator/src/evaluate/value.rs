//! Values, their equality, and the text that each dialect's `inspect` gives them.

use crate::Dialect;
use crate::model::{Expr, Literal, Name, Num};
use num_bigint::BigInt;
use std::rc::Rc;

/// A `Box` or a wrapper is just what it holds, and an `Iter` is the list of its items.
#[derive(Clone)]
pub enum Value<'p> {
    Scalar(Literal),
    List(Rc<[Value<'p>]>),
    /// Pairs, in entry order.
    Dict(Rc<[Value<'p>]>),
    Set(Rc<[Value<'p>]>),
    Tuple(Rc<[Value<'p>]>),
    Record(&'p [Name], Rc<[Value<'p>]>),
    Tag(Name, Rc<[Value<'p>]>),
    /// A lambda, and the values that its locals had when it was made.
    Closure(&'p Expr, Rc<[(Name, Value<'p>)]>),
}

impl<'p> Value<'p> {
    pub fn unit() -> Value<'p> {
        Value::Record(&[], Rc::new([]))
    }

    pub fn tag(name: &str, payload: impl IntoIterator<Item = Value<'p>>) -> Value<'p> {
        Value::Tag(name.into(), payload.into_iter().collect())
    }

    /// `Ok`, or else an `Err` of the tag `error`.
    pub fn attempt(value: Option<impl Into<Value<'p>>>, error: &str) -> Value<'p> {
        value.map_or_else(|| Value::tag("Err", [Value::tag(error, [])]), |value| Value::tag("Ok", [value.into()]))
    }

    pub fn pair(first: Value<'p>, second: Value<'p>) -> Value<'p> {
        Value::Tuple(Rc::new([first, second]))
    }

    pub fn parts(&self) -> &[Value<'p>] {
        match self {
            Value::Scalar(_) | Value::Closure(..) => &[],
            Value::List(parts)
            | Value::Dict(parts)
            | Value::Set(parts)
            | Value::Tuple(parts)
            | Value::Record(_, parts)
            | Value::Tag(_, parts) => parts,
        }
    }

    pub fn payload_of(&self, tag: &str) -> Option<Value<'p>> {
        matches!(self, Value::Tag(name, _) if &**name == tag).then(|| self.parts()[0].clone())
    }

    pub fn scalar(&self) -> &Literal {
        let Value::Scalar(literal) = self else { unreachable!("the model is well typed") };
        literal
    }

    pub fn is_true(&self) -> bool {
        *self.scalar() == Literal::Bool(true)
    }

    pub fn text(&self) -> &str {
        let Literal::Str(text) = self.scalar() else { unreachable!("the model is well typed") };
        text
    }

    pub fn exact(&self) -> &BigInt {
        let Literal::Exact(_, value) = self.scalar() else { unreachable!("the model is well typed") };
        value
    }

    /// Takes its size from `room`, and stops as soon as that runs out.
    pub fn fits_in(&self, room: &mut usize) -> bool {
        let own = if let Value::Scalar(Literal::Str(text)) = self { 1 + text.len() / 8 } else { 1 };
        room.checked_sub(own).map(|rest| *room = rest).is_some() && self.parts().iter().all(|part| part.fits_in(room))
    }

    pub fn inspect(&self, dialect: Dialect) -> String {
        let each = |parts: &[Value]| parts.iter().map(|part| part.inspect(dialect)).collect::<Vec<_>>();
        let commas = || each(self.parts()).join(", ");
        match (self, dialect) {
            (Value::Scalar(Literal::Bool(truth)), Dialect::Classic) => format!("Bool.{truth}"),
            (Value::Scalar(Literal::Bool(truth)), Dialect::V01) => if *truth { "True" } else { "False" }.to_owned(),
            (Value::Scalar(Literal::Str(text)), Dialect::Classic) => format!("\"{text}\""),
            (Value::Scalar(Literal::Str(text)), Dialect::V01) => {
                format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
            }
            (Value::Scalar(Literal::Float(num, value)), Dialect::V01) if has_exponent(*num, *value) => match num {
                Num::F32 => format!("{:e}", *value as f32),
                _ => format!("{value:e}"),
            },
            (Value::Scalar(number), _) => number.digits(),
            (Value::List(_), _) => format!("[{}]", commas()),
            (Value::Tuple(_), _) => format!("({})", commas()),
            (Value::Dict(pairs), Dialect::Classic) => {
                format!("{{{}}}", pairs.iter().map(|pair| each(pair.parts()).join(": ")).collect::<Vec<_>>().join(", "))
            }
            (Value::Dict(_), Dialect::V01) => format!("Dict.from_list([{}])", commas()),
            (Value::Set(_), Dialect::Classic) => format!("{{{}}}", commas()),
            (Value::Set(_), Dialect::V01) => format!("Set.from_list([{}])", commas()),
            (Value::Record(names, parts), _) => {
                let mut fields: Vec<_> = names.iter().zip(each(parts)).collect();
                fields.sort();
                let fields: Vec<_> = fields.iter().map(|(name, value)| format!("{name}: {value}")).collect();
                let padding = if dialect == Dialect::V01 && !fields.is_empty() { " " } else { "" };
                format!("{{{padding}{}{padding}}}", fields.join(", "))
            }
            (Value::Tag(name, payload), _) if payload.is_empty() => name.to_string(),
            (Value::Tag(name, payload), Dialect::Classic) => format!("({name} {})", each(payload).join(" ")),
            (Value::Tag(name, _), Dialect::V01) => format!("{name}({})", commas()),
            (Value::Closure(..), _) => unreachable!("only transparent types are inspected"),
        }
    }
}

fn has_exponent(num: Num, value: f64) -> bool {
    let is_plain = match num {
        Num::F32 => (1e-4..1e16).contains(&(value.abs() as f32)),
        _ => (1e-4..1e16).contains(&value.abs()),
    };
    value.is_finite() && value != 0.0 && !is_plain
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Value::Scalar(left), Value::Scalar(right)) => left == right,
            (Value::Tag(left, _), Value::Tag(right, _)) if left != right => false,
            (Value::Dict(left) | Value::Set(left), _) => {
                left.len() == other.parts().len() && left.iter().all(|entry| other.parts().contains(entry))
            }
            _ => self.parts() == other.parts(),
        }
    }
}

impl From<Literal> for Value<'_> {
    fn from(literal: Literal) -> Self {
        Value::Scalar(literal)
    }
}

impl From<bool> for Value<'_> {
    fn from(truth: bool) -> Self {
        Literal::Bool(truth).into()
    }
}

impl From<usize> for Value<'_> {
    fn from(count: usize) -> Self {
        Literal::Exact(Num::U64, count.into()).into()
    }
}

impl From<&str> for Value<'_> {
    fn from(text: &str) -> Self {
        Literal::Str(text.into()).into()
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl<'p> From<&[Value<'p>]> for Value<'p> {
    fn from(items: &[Value<'p>]) -> Self {
        Value::List(items.into())
    }
}

impl<'p, T: Into<Value<'p>>> From<Vec<T>> for Value<'p> {
    fn from(items: Vec<T>) -> Self {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}
