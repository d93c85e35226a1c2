//! Strings. The generator's literals hold no white space but the ASCII space.

use super::{Call, Row, both, give, row};
use crate::Dialect::{Classic, V01};
use crate::evaluate::{Outcome, Value};
use crate::model::{Literal, Num};

#[rustfmt::skip]
pub static ROWS: &[Row] = &[
    row("Inspect.to_str", "", "q -> Str", |c| give(c.args[0].inspect(Classic))),
    row("", "Str.inspect", "q -> Str", |c| give(c.args[0].inspect(V01))),
    row("Num.to_str", "", "n -> Str", |c| give(c.args[0].inspect(Classic))),
    row("", "N.to_str", "n -> Str", |c| give(c.args[0].inspect(V01))),
    both("Str.concat", "Str, Str -> Str", |c| give([c.text(0), c.text(1)].concat())),
    both("Str.with_prefix", "Str, Str -> Str", |c| give([c.text(1), c.text(0)].concat())),
    both("Str.repeat", "Str, x -> Str", |c| give(c.text(0).repeat(c.amount(1)?))),
    both("Str.join_with", "List(Str), Str -> Str",
        |c| give(c.items(0).iter().map(Value::text).collect::<Vec<_>>().join(c.text(1)))),
    both("Str.reserve", "Str, x -> Str", |c| c.amount(1).map(|_| c.arg(0))),
    both("Str.release_excess_capacity", "Str -> Str", |c| give(c.arg(0))),
    both("Str.trim", "Str -> Str", |c| give(c.text(0).trim())),
    both("Str.trim_start", "Str -> Str", |c| give(c.text(0).trim_start())),
    both("Str.trim_end", "Str -> Str", |c| give(c.text(0).trim_end())),
    both("Str.drop_prefix", "Str, Str -> Str", |c| give(c.text(0).strip_prefix(c.text(1)).unwrap_or(c.text(0)))),
    both("Str.drop_suffix", "Str, Str -> Str", |c| give(c.text(0).strip_suffix(c.text(1)).unwrap_or(c.text(0)))),
    both("Str.with_ascii_uppercased", "Str -> Str", |c| give(c.text(0).to_ascii_uppercase())),
    both("Str.with_ascii_lowercased", "Str -> Str", |c| give(c.text(0).to_ascii_lowercase())),
    both("Str.replace_each", "Str, Str, Str -> Str",
        |c| if c.text(1).is_empty() { give(c.arg(0)) } else { give(c.text(0).replace(c.text(1), c.text(2))) }),
    row("Str.replace_first", "", "Str, Str, Str -> Str", |c| give(c.text(0).replacen(c.text(1), c.text(2), 1))),
    both("Str.split_on", "Str, Str -> List(Str)",
        |c| give(if c.text(1).is_empty() { vec![c.text(0)] } else { c.text(0).split(c.text(1)).collect() })),
    both("Str.split_first", "Str, Str -> Try({ before : Str, after : Str }, [NotFound])",
        |c| halves(c, c.text(0).split_once(c.text(1)))),
    both("Str.split_last", "Str, Str -> Try({ before : Str, after : Str }, [NotFound])",
        |c| halves(c, c.text(0).rsplit_once(c.text(1)))),
    both("Str.is_empty", "Str -> Bool", |c| give(c.text(0).is_empty())),
    both("Str.contains", "Str, Str -> Bool", |c| give(c.text(0).contains(c.text(1)))),
    both("Str.starts_with", "Str, Str -> Bool", |c| give(c.text(0).starts_with(c.text(1)))),
    both("Str.ends_with", "Str, Str -> Bool", |c| give(c.text(0).ends_with(c.text(1)))),
    both("Str.count_utf8_bytes", "Str -> U64", |c| give(c.text(0).len())),
    both("Str.to_utf8", "Str -> List(U8)", bytes),
    row("", "Str.iter_utf8", "Str -> Iter(U8)", bytes),
];

fn halves<'p>(call: &Call<'_, 'p>, found: Option<(&str, &str)>) -> Outcome<'p> {
    Ok(Value::attempt(found.map(|(before, after)| call.record([before.into(), after.into()])), "NotFound"))
}

fn bytes<'p>(call: &Call<'_, 'p>) -> Outcome<'p> {
    give(call.text(0).bytes().map(|byte| Literal::Exact(Num::U8, byte.into())).collect::<Vec<_>>())
}
