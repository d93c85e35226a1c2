//! Lists, and 0.1's iterators and ranges.

use super::numbers::{operate, strict};
use super::{Call, Row, both, give, row};
use crate::evaluate::{Outcome, Stop, Value};
use crate::model::Literal;

#[rustfmt::skip]
pub static ROWS: &[Row] = &[
    both("List.len", "List(a) -> U64", |c| give(c.items(0).len())),
    both("List.is_empty", "List(a) -> Bool", |c| give(c.items(0).is_empty())),
    both("List.contains", "List(q), q -> Bool", |c| give(c.items(0).contains(&c.args[1]))),
    both("List.starts_with", "List(q), List(q) -> Bool", |c| give(c.items(0).starts_with(c.items(1)))),
    both("List.get", "List(a), x -> Try(a, [OutOfBounds])", |c| found(c.items(0).get(c.count(1)), "OutOfBounds")),
    both("List.first", "List(a) -> Try(a, [ListWasEmpty])", |c| found(c.items(0).first(), "ListWasEmpty")),
    both("List.last", "List(a) -> Try(a, [ListWasEmpty])", |c| found(c.items(0).last(), "ListWasEmpty")),
    both("List.repeat", "a, x -> List(a)", |c| give(vec![c.arg(0); c.amount(1)?])),
    row("List.set", "", "List(a), x, a -> List(a)", |c| give(set(c).unwrap_or(c.arg(0)))),
    row("List.swap", "", "List(a), x, x -> List(a)", |c| give(swap(c).unwrap_or(c.arg(0)))),
    row("List.update", "", "List(a), x, Fn(a -> a) -> List(a)", |c| give(update(c)?.unwrap_or(c.arg(0)))),
    row("List.replace", "", "List(a), x, a -> { list : List(a), value : a }",
        |c| give(c.record(replace(c).unwrap_or([c.arg(0), c.arg(2)])))),
    row("", "List.set", "List(a), x, a -> Try(List(a), [OutOfBounds])", |c| bounded(set(c))),
    row("", "List.swap", "List(a), x, x -> Try(List(a), [OutOfBounds])", |c| bounded(swap(c))),
    row("", "List.update", "List(a), x, Fn(a -> a) -> Try(List(a), [OutOfBounds])", |c| bounded(update(c)?)),
    row("", "List.replace", "List(a), x, a -> Try({ list : List(a), prev : a }, [OutOfBounds])",
        |c| bounded(replace(c).map(|fields| c.record(fields)))),
    row("", "List.insert", "List(a), x, a -> Try(List(a), [OutOfBounds])",
        |c| bounded((c.count(1) <= c.items(0).len()).then(|| edited(c, |it| it.insert(c.count(1), c.arg(2)))))),
    both("List.append", "List(a), a -> List(a)", append),
    both("List.prepend", "List(a), a -> List(a)", prepend),
    both("List.concat", "List(a), List(a) -> List(a)", concat),
    both("List.join", "List(List(a)) -> List(a)", |c| joined(c.items(0))),
    row("List.reverse", "List.rev", "List(a) -> List(a)", reverse),
    both("List.reserve", "List(a), x -> List(a)", |c| c.amount(1).map(|_| c.arg(0))),
    both("List.release_excess_capacity", "List(a) -> List(a)", |c| give(c.arg(0))),
    both("List.take_first", "List(a), x -> List(a)", |c| give(cut(c).0)),
    both("List.drop_first", "List(a), x -> List(a)", |c| give(cut(c).1)),
    both("List.take_last", "List(a), x -> List(a)", |c| give(cut_from_end(c).1)),
    both("List.drop_last", "List(a), x -> List(a)", |c| give(cut_from_end(c).0)),
    both("List.drop_at", "List(a), x -> List(a)", |c| give([cut(c).0, cut(c).1.get(1..).unwrap_or_default()].concat())),
    both("List.split_at", "List(a), x -> { before : List(a), others : List(a) }",
        |c| give(c.record([cut(c).0.into(), cut(c).1.into()]))),
    both("List.chunks_of", "List(a), x -> List(List(a))",
        |c| give(if c.count(1) == 0 { Vec::new() } else { c.items(0).chunks(c.count(1)).collect() })),
    both("List.split_on", "List(q), q -> List(List(q))",
        |c| give(c.items(0).split(|item| *item == c.args[1]).collect::<Vec<_>>())),
    row("List.sort_asc", "List.sort", "List(d) -> List(d)", |c| give(edited(c, |it| it.sort_by(|a, b| a.exact().cmp(b.exact()))))),
    both("List.map", "List(a), Fn(a -> b) -> List(b)", |c| give(c.mapped()?)),
    both("List.map_with_index", "List(a), Fn(a, x -> b) -> List(b)",
        |c| give(c.items(0).iter().enumerate().map(|(at, it)| c.back([it.clone(), at.into()])).collect::<Outcome<Vec<_>>>()?)),
    both("List.map2", "List(a), List(b), Fn(a, b -> c) -> List(c)",
        |c| give(c.items(0).iter().zip(c.items(1)).map(|(a, b)| c.back([a.clone(), b.clone()])).collect::<Outcome<Vec<_>>>()?)),
    both("List.join_map", "List(a), Fn(a -> List(b)) -> List(b)", |c| joined(&c.mapped()?)),
    both("List.keep_if", "List(a), Fn(a -> Bool) -> List(a)", |c| give(c.filtered(true)?)),
    both("List.drop_if", "List(a), Fn(a -> Bool) -> List(a)", |c| give(c.filtered(false)?)),
    both("List.count_if", "List(a), Fn(a -> Bool) -> U64", |c| give(c.filtered(true)?.len())),
    both("List.keep_oks", "List(a), Fn(a -> Try(b, e)) -> List(b)",
        |c| give(c.mapped()?.iter().filter_map(|it| it.payload_of("Ok")).collect::<Vec<_>>())),
    both("List.any", "List(a), Fn(a -> Bool) -> Bool", |c| give(first_that_is(c, true)?.is_some())),
    both("List.all", "List(a), Fn(a -> Bool) -> Bool", |c| give(first_that_is(c, false)?.is_none())),
    both("List.find_first", "List(a), Fn(a -> Bool) -> Try(a, [NotFound])",
        |c| give(Value::attempt(first_that_is(c, true)?, "NotFound"))),
    row("List.walk", "List.fold", "List(a), s, Fn(s, a -> s) -> s", |c| c.fold()),
    row("List.walk!", "", "List(a), s, Fn(s, a => s) => s", |c| c.fold()),
    row("List.walk_backwards", "", "List(a), s, Fn(s, a -> s) -> s",
        |c| c.items(0).iter().rev().try_fold(c.arg(1), |state, it| c.back([state, it.clone()]))),
    row("", "List.fold_rev", "List(a), s, Fn(a, s -> s) -> s",
        |c| c.items(0).iter().rev().try_fold(c.arg(1), |state, it| c.back([it.clone(), state]))),
    row("List.walk_until", "List.fold_until", "List(a), s, Fn(s, a -> [Continue(s), Break(s)]) -> s",
        |c| give(fold_while(c, "Continue")?.parts()[0].clone())),
    row("List.walk_try", "List.fold_try", "List(a), s, Fn(s, a -> Try(s, e)) -> Try(s, e)", |c| fold_while(c, "Ok")),
    row("List.walk_try!", "List.fold_try!", "List(a), s, Fn(s, a => Try(s, e)) => Try(s, e)", |c| fold_while(c, "Ok")),
    both("List.for_each!", "List(a), Fn(a => {}) => {}", |c| c.mapped().map(|_| Value::unit())),
    both("List.sum", "List(d) -> d", sum),

    row("", "..<", "x, x -> Iter(U64)", |c| give((c.amount(0)?..c.amount(1)?).collect::<Vec<_>>())),
    row("", "..=", "x, x -> Iter(U64)", |c| give((c.amount(0)?..=c.amount(1)?).collect::<Vec<_>>())),
    row("", "List.iter", "List(a) -> Iter(a)", |c| give(c.arg(0))),
    row("", "List.iter_rev", "List(a) -> Iter(a)", reverse),
    row("", "List.from_iter", "Iter(a) -> List(a)", |c| give(c.arg(0))),
    row("", "Iter.map", "Iter(a), Fn(a -> b) -> Iter(b)", |c| give(c.mapped()?)),
    row("", "Iter.keep_if", "Iter(a), Fn(a -> Bool) -> Iter(a)", |c| give(c.filtered(true)?)),
    row("", "Iter.drop_if", "Iter(a), Fn(a -> Bool) -> Iter(a)", |c| give(c.filtered(false)?)),
    row("", "Iter.take_first", "Iter(a), x -> Iter(a)", |c| give(cut(c).0)),
    row("", "Iter.drop_first", "Iter(a), x -> Iter(a)", |c| give(cut(c).1)),
    row("", "Iter.step_by", "Iter(a), x -> Iter(a)",
        |c| give(if c.count(1) == 0 { Vec::new() } else { c.items(0).iter().step_by(c.count(1)).cloned().collect() })),
    row("", "Iter.with_index", "Iter(a) -> Iter(Tuple(U64, a))",
        |c| give(c.items(0).iter().enumerate().map(|(at, it)| Value::pair(at.into(), it.clone())).collect::<Vec<_>>())),
    row("", "Iter.append", "Iter(a), a -> Iter(a)", append),
    row("", "Iter.prepended", "Iter(a), a -> Iter(a)", prepend),
    row("", "Iter.concat", "Iter(a), Iter(a) -> Iter(a)", concat),
    row("", "Iter.fold", "Iter(a), s, Fn(s, a -> s) -> s", |c| c.fold()),
    row("", "Iter.sum", "Iter(d) -> d", sum),
];

pub fn found<'p>(item: Option<&Value<'p>>, error: &str) -> Outcome<'p> {
    Ok(Value::attempt(item.cloned(), error))
}

fn bounded(value: Option<Value>) -> Outcome {
    Ok(Value::attempt(value, "OutOfBounds"))
}

fn edited<'p>(call: &Call<'_, 'p>, edit: impl FnOnce(&mut Vec<Value<'p>>)) -> Value<'p> {
    let mut items = call.items(0).to_vec();
    edit(&mut items);
    items.into()
}

fn set<'p>(call: &Call<'_, 'p>) -> Option<Value<'p>> {
    replace(call).map(|[list, _]| list)
}

fn replace<'p>(call: &Call<'_, 'p>) -> Option<[Value<'p>; 2]> {
    let old = call.items(0).get(call.count(1))?;
    Some([edited(call, |items| items[call.count(1)] = call.arg(2)), old.clone()])
}

fn swap<'p>(call: &Call<'_, 'p>) -> Option<Value<'p>> {
    let (first, second) = (call.count(1), call.count(2));
    (first.max(second) < call.items(0).len()).then(|| edited(call, |items| items.swap(first, second)))
}

fn update<'p>(call: &Call<'_, 'p>) -> Outcome<'p, Option<Value<'p>>> {
    let new = call.items(0).get(call.count(1)).map(|old| call.back([old.clone()])).transpose()?;
    Ok(new.map(|new| edited(call, |items| items[call.count(1)] = new)))
}

fn append<'p>(call: &Call<'_, 'p>) -> Outcome<'p> {
    Ok(edited(call, |items| items.push(call.arg(1))))
}

fn prepend<'p>(call: &Call<'_, 'p>) -> Outcome<'p> {
    Ok(edited(call, |items| items.insert(0, call.arg(1))))
}

fn reverse<'p>(call: &Call<'_, 'p>) -> Outcome<'p> {
    Ok(edited(call, |items| items.reverse()))
}

fn concat<'p>(call: &Call<'_, 'p>) -> Outcome<'p> {
    joined(&call.args)
}

fn joined<'p>(lists: &[Value<'p>]) -> Outcome<'p> {
    give(lists.iter().flat_map(Value::parts).cloned().collect::<Vec<_>>())
}

type Halves<'c, 'p> = (&'c [Value<'p>], &'c [Value<'p>]);

fn cut<'c, 'p>(call: &'c Call<'_, 'p>) -> Halves<'c, 'p> {
    call.items(0).split_at(call.count(1).min(call.items(0).len()))
}

fn cut_from_end<'c, 'p>(call: &'c Call<'_, 'p>) -> Halves<'c, 'p> {
    call.items(0).split_at(call.items(0).len().saturating_sub(call.count(1)))
}

fn first_that_is<'p>(call: &Call<'_, 'p>, wanted: bool) -> Outcome<'p, Option<Value<'p>>> {
    for item in call.items(0) {
        if call.back([item.clone()])?.is_true() == wanted {
            return Ok(Some(item.clone()));
        }
    }
    Ok(None)
}

/// Gives the callback's last answer, which is the first that is not the tag `go_on`.
fn fold_while<'p>(call: &Call<'_, 'p>, go_on: &str) -> Outcome<'p> {
    call.items(0).iter().try_fold(Value::tag(go_on, [call.arg(1)]), |answer, item| match answer.payload_of(go_on) {
        Some(state) => call.back([state, item.clone()]),
        None => Ok(answer),
    })
}

fn sum<'p>(call: &Call<'_, 'p>) -> Outcome<'p> {
    let zero = Literal::whole(call.target(), 0).into();
    let total = call.items(0).iter().try_fold(zero, |total, item| strict(operate('+', &total, item)));
    // A sum is a fold, so it may be fused as the callbacks are.
    total.map_err(|_| Stop::Crash(String::new()))
}
