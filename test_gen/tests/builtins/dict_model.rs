//! `Dict`, and so `Set`, against a vector of pairs, which shows the order of the entries too.

use super::{agrees, some};
use fastrand::Rng;

type Entries = Vec<(u64, u64)>;

/// A change in Roc to the dictionary `d`, with the key `k` and the value `v`, and the same change in Rust.
type Change = (&'static str, fn(&mut Entries, u64, u64));

const CHANGES: &[Change] = &[
    ("Dict.insert(d, key(k), v)", insert),
    ("Dict.update(d, key(k), |old| Ok((old ?? 0) + v))", |d, k, v| insert(d, k, get(d, k).unwrap_or(0) + v)),
    ("Dict.remove(d, key(k))", |d, k, _| remove(d, k)),
    ("Dict.update(d, key(k), |old| if Result.is_ok(old) then Err(Missing) else Ok(v))", |d, k, v| match get(d, k) {
        Some(_) => remove(d, k),
        None => insert(d, k, v),
    }),
    ("Dict.drop_if(d, |(_, value)| value % 10 == v % 10)", |d, _, v| {
        while let Some(index) = d.iter().position(|entry| entry.1 % 10 == v % 10) {
            d.swap_remove(index);
        }
    }),
    ("Dict.insert_all(d, run_of(k, v))", |d, k, v| insert_all(d, run_of(k, v))),
    ("Dict.remove_all(d, run_of(k, v))", |d, k, v| run_of(k, v).into_iter().for_each(|(k, _)| remove(d, k))),
    ("Dict.remove_all(Dict.insert_all(run_of(k, v), run_of(v, k)), d)", |d, k, v| {
        let removed = std::mem::replace(d, run_of(k, v));
        insert_all(d, run_of(v, k));
        removed.into_iter().for_each(|(k, _)| remove(d, k));
    }),
    ("Dict.map(d, |_, value| value + 1)", |d, _, _| d.iter_mut().for_each(|entry| entry.1 += 1)),
    ("Dict.from_list(List.join(List.repeat(Dict.to_list(d), 1 + v % 9)))", |_, _, _| ()),
    ("Dict.reserve(d, v)", |_, _, _| ()),
    ("Dict.release_excess_capacity(d)", |_, _, _| ()),
    ("if v < 5 then Dict.clear(d) else d", |d, _, v| d.retain(|_| v >= 5)),
];

fn get(entries: &Entries, key: u64) -> Option<u64> {
    entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
}

fn insert(entries: &mut Entries, key: u64, value: u64) {
    match entries.iter_mut().find(|entry| entry.0 == key) {
        Some(entry) => entry.1 = value,
        None => entries.push((key, value)),
    }
}

fn insert_all(entries: &mut Entries, other: Entries) {
    if entries.len() < other.len() {
        let others = entries.iter().filter(|entry| get(&other, entry.0).is_none()).copied().collect();
        *entries = [other, others].concat();
    } else {
        other.into_iter().for_each(|(key, value)| insert(entries, key, value));
    }
}

fn remove(entries: &mut Entries, key: u64) {
    entries.iter().position(|entry| entry.0 == key).map(|index| entries.swap_remove(index));
}

fn run_of(key: u64, value: u64) -> Entries {
    (key..key + value % 8).map(|key| (key, value)).collect()
}

/// `keys` defines `key`, which makes a key of a number, and its inverse `number`. Each step first looks its key up, and
/// now and then keeps the dictionary, which the next change must then leave alone.
fn check(keys: &str) {
    let arms: String =
        CHANGES.iter().enumerate().map(|(index, (call, _))| format!("        {index} -> {call}\n")).collect();
    let source = format!(
        "{keys}
run_of = |k, v| Dict.from_list(List.map(List.range({{ start: At(k), end: Length(v % 8) }}), |n| (key(n), v)))
entries = |d| List.map(Dict.to_list(d), |(k, v)| (number(k), v))

change = |d, which, k, v|
    when which is
{arms}        _ -> crash(\"no such change\")

step = |(d, kept, seen), (which, k, v, keep)|
    found = List.append(seen, Dict.get(d, key(k)) ?? 9999)
    history = if keep then List.append(kept, d) else kept
    (change(d, which, k, v), history, found)

|steps|
    (d, kept, seen) = List.walk(steps, (Dict.empty({{}}), [], []), step)
    (List.map(List.append(kept, d), entries), seen)"
    );
    let step = |rng: &mut Rng| {
        let which = if rng.bool() { rng.u64(..4) } else { rng.u64(..CHANGES.len() as u64) };
        (which, rng.u64(..80), rng.u64(..100), rng.u8(..20) == 0)
    };
    agrees(
        &source,
        |rng| (some(rng, 300, step),),
        |(steps,)| {
            let (mut entries, mut kept, mut seen) = (Vec::new(), Vec::new(), Vec::new());
            for (which, key, value, keep) in steps {
                seen.push(get(&entries, key).unwrap_or(9999));
                kept.extend(keep.then(|| entries.clone()));
                CHANGES[which as usize].1(&mut entries, key, value);
            }
            kept.push(entries);
            (kept, seen)
        },
    );
}

#[test]
fn number_keys() {
    check("key = |n| n\nnumber = |k| k");
}

#[test]
fn short_and_long_text_keys() {
    check("key = |n| Str.pad_start(Num.to_str(n), n % 40, \"0\")\nnumber = |k| Str.to_u64(k) ?? 9999");
}

#[test]
fn keys_that_collide() {
    check(
        "Key := U64 implements [Eq, Hash { hash: hash_badly }]
hash_badly = |hasher, @Key(n)| Hash.add_u64(hasher, n % 3)
key = |n| @Key(n)
number = |@Key(n)| n",
    );
}
