//! Dictionaries and sets, which are lists in entry order here, and `Box` and `Try`.

use super::lists::found;
use super::{Call, Row, both, give, row};
use crate::evaluate::{Outcome, Value};

#[rustfmt::skip]
pub static ROWS: &[Row] = &[
    both("Dict.from_list", "List(Tuple(k, v)) -> Dict(k, v)", |c| dict(inserted(&[], c.items(0), key))),
    both("Dict.single", "k, v -> Dict(k, v)", |c| dict(vec![Value::pair(c.arg(0), c.arg(1))])),
    both("Dict.insert", "Dict(k, v), k, v -> Dict(k, v)", |c| insert(c, c.arg(2))),
    both("Dict.remove", "Dict(k, v), k -> Dict(k, v)", |c| dict(removed(c, key))),
    both("Dict.update", "Dict(k, v), k, Fn(Try(v, [Missing]) -> Try(v, [Missing])) -> Dict(k, v)", |c| {
        let answer = c.back([found(lookup(c), "Missing")?])?;
        answer.payload_of("Ok").map_or_else(|| dict(removed(c, key)), |value| insert(c, value))
    }),
    both("Dict.get", "Dict(k, v), k -> Try(v, [KeyNotFound])", |c| found(lookup(c), "KeyNotFound")),
    both("Dict.contains", "Dict(k, v), k -> Bool", |c| give(lookup(c).is_some())),
    both("Dict.len", "Dict(k, v) -> U64", |c| give(c.items(0).len())),
    both("Dict.to_list", "Dict(k, v) -> List(Tuple(k, v))", |c| give(c.items(0))),
    both("Dict.keys", "Dict(k, v) -> List(k)", |c| column(c, 0)),
    both("Dict.values", "Dict(k, v) -> List(v)", |c| column(c, 1)),
    both("Dict.map", "Dict(k, a), Fn(k, a -> b) -> Dict(k, b)", |c| {
        let changed = |pair| Ok(Value::pair(key(pair).clone(), c.back(pair.parts().to_vec())?));
        dict(c.items(0).iter().map(changed).collect::<Outcome<_>>()?)
    }),
    row("Dict.walk", "Dict.fold", "Dict(k, v), s, Fn(s, k, v -> s) -> s",
        |c| c.items(0).iter().try_fold(c.arg(1), |state, pair| c.back([&[state], pair.parts()].concat()))),
    row("", "Dict.keep_if", "Dict(k, v), Fn(Tuple(k, v) -> Bool) -> Dict(k, v)", |c| dict(c.filtered(true)?)),
    row("", "Dict.insert_all", "Dict(k, v), Dict(k, v) -> Dict(k, v)", |c| dict(inserted(c.items(0), c.items(1), key))),
    row("", "Dict.iter", "Dict(k, v) -> Iter(Tuple(k, v))", |c| give(c.items(0))),

    both("Set.from_list", "List(k) -> Set(k)", |c| set(inserted(&[], c.items(0), itself))),
    both("Set.insert", "Set(k), k -> Set(k)", |c| set(inserted(c.items(0), &c.args[1..], itself))),
    both("Set.remove", "Set(k), k -> Set(k)", |c| set(removed(c, itself))),
    both("Set.contains", "Set(k), k -> Bool", |c| give(c.items(0).contains(&c.args[1]))),
    both("Set.len", "Set(k) -> U64", |c| give(c.items(0).len())),
    both("Set.to_list", "Set(k) -> List(k)", |c| give(c.items(0))),
    row("Set.walk", "Set.fold", "Set(k), s, Fn(s, k -> s) -> s", |c| c.fold()),
    row("Set.union", "", "Set(k), Set(k) -> Set(k)", |c| {
        let larger = usize::from(c.items(1).len() > c.items(0).len());
        set(inserted(c.items(larger), c.items(1 - larger), itself))
    }),
    row("Set.intersection", "", "Set(k), Set(k) -> Set(k)", |c| shared(c, usize::from(c.items(1).len() < c.items(0).len()))),
    row("", "Set.union", "Set(k), Set(k) -> Set(k)", |c| set(inserted(c.items(0), c.items(1), itself))),
    row("", "Set.intersection", "Set(k), Set(k) -> Set(k)", |c| shared(c, 0)),
    row("", "Set.iter", "Set(k) -> Iter(k)", |c| give(c.items(0))),

    both("Box.box", "a -> Box(a)", |c| give(c.arg(0))),
    both("Box.unbox", "Box(a) -> a", |c| give(c.arg(0))),
    row("Result.is_ok", "Try.is_ok", "Try(a, e) -> Bool", |c| give(c.args[0].payload_of("Ok").is_some())),
    row("Result.with_default", "Try.ok_or", "Try(a, e), a -> a", |c| give(c.args[0].payload_of("Ok").unwrap_or(c.arg(1)))),
    row("Result.map_ok", "Try.map_ok", "Try(a, e), Fn(a -> b) -> Try(b, e)", |c| map_tag(c, "Ok")),
    row("Result.map_err", "Try.map_err", "Try(a, b), Fn(b -> e) -> Try(a, e)", |c| map_tag(c, "Err")),
];

type Key = for<'v, 'p> fn(&'v Value<'p>) -> &'v Value<'p>;

fn key<'v, 'p>(pair: &'v Value<'p>) -> &'v Value<'p> {
    &pair.parts()[0]
}

fn itself<'v, 'p>(item: &'v Value<'p>) -> &'v Value<'p> {
    item
}

fn dict(pairs: Vec<Value>) -> Outcome {
    Ok(Value::Dict(pairs.into()))
}

fn set(items: Vec<Value>) -> Outcome {
    Ok(Value::Set(items.into()))
}

/// An entry whose key is there already takes the old one's place.
fn inserted<'p>(old: &[Value<'p>], new: &[Value<'p>], key: Key) -> Vec<Value<'p>> {
    let mut entries = old.to_vec();
    for entry in new {
        match entries.iter_mut().find(|other| key(other) == key(entry)) {
            Some(place) => *place = entry.clone(),
            None => entries.push(entry.clone()),
        }
    }
    entries
}

fn insert<'p>(call: &Call<'_, 'p>, value: Value<'p>) -> Outcome<'p> {
    dict(inserted(call.items(0), &[Value::pair(call.arg(1), value)], key))
}

fn removed<'p>(call: &Call<'_, 'p>, key: Key) -> Vec<Value<'p>> {
    let mut entries = call.items(0).to_vec();
    if let Some(index) = entries.iter().position(|entry| *key(entry) == call.args[1]) {
        entries.swap_remove(index);
    }
    entries
}

fn lookup<'c, 'p>(call: &'c Call<'_, 'p>) -> Option<&'c Value<'p>> {
    call.items(0).iter().find(|pair| *key(pair) == call.args[1]).map(|pair| &pair.parts()[1])
}

fn column<'p>(call: &Call<'_, 'p>, index: usize) -> Outcome<'p> {
    give(call.items(0).iter().map(|pair| pair.parts()[index].clone()).collect::<Vec<_>>())
}

/// In the order of the argument `leader`.
fn shared<'p>(call: &Call<'_, 'p>, leader: usize) -> Outcome<'p> {
    set(call.items(leader).iter().filter(|item| call.items(1 - leader).contains(item)).cloned().collect())
}

fn map_tag<'p>(call: &Call<'_, 'p>, tag: &str) -> Outcome<'p> {
    call.args[0].payload_of(tag).map_or(Ok(call.arg(0)), |payload| Ok(Value::tag(tag, [call.back([payload])?])))
}
