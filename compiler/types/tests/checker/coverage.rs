//! Exhaustiveness and redundancy against brute force: random patterns, tried on every small value of a random type.

use fastrand::Rng;

use crate::{check, render};

const SEEDS: u64 = 500;
/// Patterns name at most two elements at each end, so no longer list behaves differently.
const LONGEST_LIST: usize = 4;

enum Type {
    Bool,
    Union(Vec<Option<Type>>),
    Pair(Box<[Type; 2]>),
    Record(Box<[Type; 2]>),
    ListOfBool,
}

/// A value is a pattern with no `Any` and no `rest`.
#[derive(Clone)]
enum Pattern {
    Any,
    Bool(bool),
    Tag(usize, Option<Box<Pattern>>),
    Pair(Box<[Pattern; 2]>),
    Record(Box<[Pattern; 2]>),
    List { before: Vec<Pattern>, rest: bool, after: Vec<Pattern> },
}

impl Type {
    fn random(rng: &mut Rng, depth: usize) -> Type {
        let two = |rng: &mut Rng| Box::new([(); 2].map(|()| Type::random(rng, depth - 1)));
        match if depth == 0 { 0 } else { rng.u8(0..6) } {
            0 => Type::Bool,
            1 => Type::Pair(two(rng)),
            2 => Type::Record(two(rng)),
            3 => Type::ListOfBool,
            _ => Type::Union((0..rng.u8(1..4)).map(|_| rng.bool().then(|| Type::random(rng, depth - 1))).collect()),
        }
    }

    fn text(&self) -> String {
        match self {
            Type::Bool => "Bool".to_owned(),
            Type::ListOfBool => "(List Bool)".to_owned(),
            Type::Pair(parts) => format!("({}, {})", parts[0].text(), parts[1].text()),
            Type::Record(parts) => format!("{{ a : {}, b : {} }}", parts[0].text(), parts[1].text()),
            Type::Union(tags) => {
                let tag = |(n, payload): (usize, &Option<Type>)| {
                    format!("T{n} {}", payload.as_ref().map(Type::text).unwrap_or_default())
                };
                format!("[{}]", tags.iter().enumerate().map(tag).collect::<Vec<_>>().join(", "))
            }
        }
    }

    fn values(&self) -> Vec<Pattern> {
        let product = |parts: &[Type; 2], build: fn(Box<[Pattern; 2]>) -> Pattern| {
            let (firsts, seconds) = (parts[0].values(), parts[1].values());
            firsts.iter().flat_map(|a| seconds.iter().map(|b| build(Box::new([a.clone(), b.clone()])))).collect()
        };
        match self {
            Type::Bool => vec![Pattern::Bool(false), Pattern::Bool(true)],
            Type::Pair(parts) => product(parts, Pattern::Pair),
            Type::Record(parts) => product(parts, Pattern::Record),
            Type::Union(tags) => {
                let of_tag = |(n, payload): (usize, &Option<Type>)| match payload {
                    None => vec![Pattern::Tag(n, None)],
                    Some(ty) => ty.values().into_iter().map(|it| Pattern::Tag(n, Some(Box::new(it)))).collect(),
                };
                tags.iter().enumerate().flat_map(of_tag).collect()
            }
            Type::ListOfBool => {
                let list = |length: usize, bits: u32| {
                    let before = (0..length).map(|n| Pattern::Bool(bits >> n & 1 == 1)).collect();
                    Pattern::List { before, rest: false, after: Vec::new() }
                };
                (0..=LONGEST_LIST).flat_map(|length| (0..1 << length).map(move |bits| list(length, bits))).collect()
            }
        }
    }

    fn pattern(&self, rng: &mut Rng) -> Pattern {
        let items = |rng: &mut Rng| (0..rng.u8(0..3)).map(|_| Type::Bool.pattern(rng)).collect::<Vec<_>>();
        let two = |rng: &mut Rng, parts: &[Type; 2]| Box::new(parts.each_ref().map(|part| part.pattern(rng)));
        match self {
            _ if rng.u8(0..5) == 0 => Pattern::Any,
            Type::Bool => Pattern::Bool(rng.bool()),
            Type::Pair(parts) => Pattern::Pair(two(rng, parts)),
            Type::Record(parts) => Pattern::Record(two(rng, parts)),
            Type::Union(tags) => {
                let n = rng.usize(..tags.len());
                Pattern::Tag(n, tags[n].as_ref().map(|payload| Box::new(payload.pattern(rng))))
            }
            Type::ListOfBool if rng.bool() => Pattern::List { before: items(rng), rest: true, after: items(rng) },
            Type::ListOfBool => Pattern::List { before: items(rng), rest: false, after: Vec::new() },
        }
    }
}

impl Pattern {
    fn text(&self) -> String {
        match self {
            Pattern::Any => "_".to_owned(),
            Pattern::Bool(value) => format!("Bool.{value}"),
            Pattern::Tag(n, None) => format!("T{n}"),
            Pattern::Tag(n, Some(payload)) => format!("T{n}({})", payload.text()),
            Pattern::Pair(parts) => format!("({}, {})", parts[0].text(), parts[1].text()),
            Pattern::Record(parts) => match &**parts {
                [Pattern::Any, b] => format!("{{ b: {} }}", b.text()),
                [a, b] => format!("{{ a: {}, b: {} }}", a.text(), b.text()),
            },
            Pattern::List { before, rest, after } => {
                let items = before.iter().map(Pattern::text).chain(rest.then(|| "..".to_owned()));
                format!("[{}]", items.chain(after.iter().map(Pattern::text)).collect::<Vec<_>>().join(", "))
            }
        }
    }

    fn matches(&self, value: &Pattern) -> bool {
        let all = |patterns: &[Pattern], values: &[Pattern]| patterns.iter().zip(values).all(|(a, b)| a.matches(b));
        match (self, value) {
            (Pattern::Bool(a), Pattern::Bool(b)) => a == b,
            (Pattern::Tag(m, a), Pattern::Tag(n, b)) => m == n && a.iter().zip(b).all(|(a, b)| a.matches(b)),
            (Pattern::Pair(a), Pattern::Pair(b)) | (Pattern::Record(a), Pattern::Record(b)) => all(&**a, &**b),
            (Pattern::List { before, rest, after }, Pattern::List { before: items, .. }) => {
                let fits = if *rest { items.len() >= before.len() + after.len() } else { items.len() == before.len() };
                fits && all(before, items) && all(after, &items[items.len() - after.len()..])
            }
            _ => true,
        }
    }
}

#[test]
fn verdicts_agree_with_trying_every_value() {
    let (mut exhaustive, mut partial) = (0, 0);
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let ty = Type::random(rng, 2);
        let branches: Vec<(Pattern, bool)> = (0..rng.u8(1..9)).map(|_| (ty.pattern(rng), rng.u8(0..8) == 0)).collect();
        let (mut unmatched, mut redundant) = (ty.values(), Vec::new());
        let mut source = format!("f : {} -> U8\nf = |x| when x is\n", ty.text());
        for (pattern, guarded) in &branches {
            if !unmatched.iter().any(|value| pattern.matches(value)) {
                redundant.push(source.lines().count());
            }
            unmatched.retain(|value| *guarded || !pattern.matches(value));
            source += &format!("    {}{} -> 0\n", pattern.text(), if *guarded { " if Bool.true" } else { "" });
        }
        let loaded = check(&source);
        let line = |offset: u32| format!("module []\n{source}")[..offset as usize].lines().count() - 2;
        let warnings = loaded.diagnostics.iter().filter(|diagnostic| !diagnostic.is_error());
        let warned: Vec<usize> = warnings.map(|warning| line(warning.span().start)).collect();
        let context = format!("seed {seed}:\n{source}\n{}", render(&loaded));
        assert_eq!((loaded.has_errors(), warned), (!unmatched.is_empty(), redundant), "{context}");
        *if unmatched.is_empty() { &mut exhaustive } else { &mut partial } += 1;
    }
    assert!(exhaustive > SEEDS / 5 && partial > SEEDS / 5, "both verdicts must be common");
}
