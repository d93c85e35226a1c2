//! Properties of seeded random programs, which are built to have a chosen type.

use fastrand::Rng;

use crate::{check, check_v01, render};

const SEEDS: u64 = 300;

/// How a dialect writes what the programs need. Each `§` stands for a part.
struct Syntax {
    check: fn(&str) -> roc_load::Loaded,
    list: &'static str,
    either: &'static str,
    conditional: &'static str,
    first_or: &'static str,
    /// Has its part's value.
    detour: &'static str,
    wrong_leaf: &'static str,
    helpers: &'static str,
    cases: [&'static str; 2],
}

const DIALECTS: [&Syntax; 2] = [
    &Syntax {
        check,
        list: "(List §)",
        either: "[Left §, Right §]",
        conditional: "(if Bool.true then § else §)",
        first_or: "(List.first([§]) ?? §)",
        detour: "same(§)",
        wrong_leaf: "123456u32",
        helpers: "same = |x| x\neither = |choice, left, right| when choice is\n    Left(x) -> left(x)\n    Right(x) -> right(x)",
        cases: [include_str!("cases/accepted.roc"), include_str!("cases/errors.roc")],
    },
    &Syntax {
        check: check_v01,
        list: "List(§)",
        either: "[Left(§), Right(§)]",
        conditional: "(if same(True) § else §)",
        first_or: "([§].first() ?? §)",
        detour: "({ var $named  for _ in [1] {}  $named = §  $named })",
        wrong_leaf: "123456.U32",
        helpers: "same = |x| x\neither = |choice, left, right| match choice { Left(x) => left(x), Right(x) => right(x) }",
        cases: [include_str!("cases/v01_accepted.roc"), include_str!("cases/v01_errors.roc")],
    },
];

fn fill<const N: usize>(template: &str, parts: [String; N]) -> String {
    parts.iter().fold(template.to_owned(), |text, part| text.replacen('§', part, 1))
}

#[derive(Clone, PartialEq)]
enum Type {
    Str,
    Byte,
    List(Box<Type>),
    Pair(Box<[Type; 2]>),
    Record(Box<[Type; 2]>),
    Either(Box<[Type; 2]>),
    Function(Box<[Type; 2]>),
}

impl Type {
    fn random(rng: &mut Rng, depth: usize) -> Type {
        let two = |rng: &mut Rng| Box::new([(); 2].map(|()| Type::random(rng, depth - 1)));
        match rng.u8(0..if depth == 0 { 2 } else { 7 }) {
            0 => Type::Str,
            1 => Type::Byte,
            2 => Type::List(Box::new(Type::random(rng, depth - 1))),
            3 => Type::Pair(two(rng)),
            4 => Type::Record(two(rng)),
            5 => Type::Either(two(rng)),
            _ => Type::Function(two(rng)),
        }
    }

    fn text(&self, syntax: &Syntax) -> String {
        let texts = |parts: &[Type; 2]| parts.each_ref().map(|part| part.text(syntax));
        match self {
            Type::Str => "Str".to_owned(),
            Type::Byte => "U8".to_owned(),
            Type::List(element) => fill(syntax.list, [element.text(syntax)]),
            Type::Pair(parts) => format!("({})", texts(parts).join(", ")),
            Type::Record(parts) => format!("{{ a : {} }}", texts(parts).join(", b : ")),
            Type::Either(parts) => fill(syntax.either, texts(parts)),
            Type::Function(parts) => format!("({})", texts(parts).join(" -> ")),
        }
    }
}

/// Marks each string that is in a place where nothing but a `Str` will do.
const PINNED: &str = "Str.trim(\"pinned\")";

struct Generator {
    syntax: &'static Syntax,
    rng: Rng,
    scope: Vec<(String, Type)>,
    names: usize,
}

impl Generator {
    fn expr(&mut self, ty: &Type, depth: usize) -> String {
        let candidates: Vec<&String> = self.scope.iter().filter(|(_, it)| it == ty).map(|(name, _)| name).collect();
        if !candidates.is_empty() && self.rng.bool() {
            return candidates[self.rng.usize(..candidates.len())].clone();
        }
        if depth == 0 {
            return self.construct(ty, 0);
        }
        let (other, depth) = (Type::random(&mut self.rng, 1), depth - 1);
        let with_other = Box::new([ty.clone(), other.clone()]);
        match self.rng.u8(0..10) {
            0 => fill(self.syntax.conditional, [self.expr(ty, depth), self.expr(ty, depth)]),
            1 => format!("({}).a", self.expr(&Type::Record(with_other), depth)),
            2 => format!("({}).0", self.expr(&Type::Pair(with_other), depth)),
            3 => format!("({})({})", self.lambda(&other, ty, depth), self.expr(&other, depth)),
            4 => format!("same(same)({})", self.expr(ty, depth)),
            5 => {
                let subject = self.expr(&Type::Either(Box::new([other.clone(), Type::Byte])), depth);
                format!(
                    "either({subject}, {}, {})",
                    self.lambda(&other, ty, depth),
                    self.lambda(&Type::Byte, ty, depth)
                )
            }
            6 => fill(self.syntax.first_or, [self.expr(ty, depth), self.expr(ty, depth)]),
            7 => fill(self.syntax.detour, [self.expr(ty, depth)]),
            _ => self.construct(ty, depth),
        }
    }

    fn construct(&mut self, ty: &Type, depth: usize) -> String {
        match ty {
            Type::Str => PINNED.to_owned(),
            Type::Byte => self.rng.u8(..).to_string(),
            Type::List(_) if self.rng.bool() => "[]".to_owned(),
            Type::List(element) => format!("[{}, {}]", self.expr(element, depth), self.expr(element, depth)),
            Type::Pair(parts) => format!("({}, {})", self.expr(&parts[0], depth), self.expr(&parts[1], depth)),
            Type::Record(parts) => {
                format!("{{ b: {}, a: {} }}", self.expr(&parts[1], depth), self.expr(&parts[0], depth))
            }
            Type::Either(parts) if self.rng.bool() => format!("Left({})", self.expr(&parts[0], depth)),
            Type::Either(parts) => format!("Right({})", self.expr(&parts[1], depth)),
            Type::Function(parts) => self.lambda(&parts[0], &parts[1], depth),
        }
    }

    fn lambda(&mut self, param: &Type, result: &Type, depth: usize) -> String {
        self.names += 1;
        let name = format!("v{}", self.names);
        self.scope.push((name.clone(), param.clone()));
        let body = self.expr(result, depth);
        self.scope.pop();
        format!("(|{name}| {body})")
    }
}

/// A type, and the definition of a function `f` that has it.
fn program(syntax: &'static Syntax, seed: u64) -> (String, String) {
    let mut generator = Generator { syntax, rng: Rng::with_seed(seed), scope: Vec::new(), names: 0 };
    let [param, result] = [(); 2].map(|()| Type::random(&mut generator.rng, 2));
    let ty = format!("{} -> {}", param.text(syntax), result.text(syntax));
    (ty, format!("f = {}", generator.lambda(&param, &result, 4)))
}

fn seeds(count: u64) -> impl Iterator<Item = (&'static Syntax, u64)> {
    DIALECTS.into_iter().flat_map(move |syntax| (0..count).map(move |seed| (syntax, seed)))
}

fn accepted(syntax: &Syntax, seed: u64, source: &str) -> roc_load::Loaded {
    let loaded = (syntax.check)(&format!("{}\n{source}", syntax.helpers));
    assert!(!loaded.has_errors(), "seed {seed}:\n{source}\n{}", render(&loaded));
    loaded
}

#[test]
fn a_program_has_the_type_that_it_was_built_for() {
    for (syntax, seed) in seeds(SEEDS) {
        let (ty, definition) = program(syntax, seed);
        accepted(syntax, seed, &format!("f : {ty}\n{definition}"));
        accepted(syntax, seed, &format!("{definition}\n\ng : {ty}\ng = f"));
    }
}

#[test]
fn an_inferred_type_is_accepted_as_the_annotation() {
    for (syntax, seed) in seeds(SEEDS) {
        let (_, definition) = program(syntax, seed);
        let loaded = accepted(syntax, seed, &definition);
        let printed = loaded.type_of(loaded.find("f").expect("it is defined"));
        // Roc 0.1 has no way to write a tuple of which only some elements are known.
        if printed.split("..").skip(1).any(|after| after.trim_start_matches(char::is_alphanumeric).starts_with(')')) {
            continue;
        }
        accepted(syntax, seed, &format!("f : {}\n{definition}", printed.replace('\n', "\n    ")));
    }
}

#[test]
fn one_wrong_leaf_is_one_error_at_that_leaf() {
    for (syntax, seed) in seeds(SEEDS) {
        let (ty, mut definition) = program(syntax, seed);
        let places: Vec<usize> = definition.match_indices("\"pinned\"").map(|(offset, _)| offset).collect();
        let Some(&place) = Rng::with_seed(seed).choice(&places) else { continue };
        definition.replace_range(place..place + "\"pinned\"".len(), syntax.wrong_leaf);
        let loaded = (syntax.check)(&format!("{}\nf : {ty}\n{definition}", syntax.helpers));
        let errors = loaded.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let marked: Vec<&str> = errors.map(|error| loaded.sources.snippet(error.span())).collect();
        assert_eq!(marked, [syntax.wrong_leaf], "seed {seed}:\n{}", render(&loaded));
    }
}

#[test]
fn no_slip_in_a_case_makes_the_checker_panic() {
    for (syntax, seed) in seeds(10 * SEEDS) {
        let cases = syntax.cases.iter().flat_map(|file| file.split("### ").skip(1));
        let cases: Vec<&str> = cases.filter(|it| !it.contains("f8")).collect();
        let rng = &mut Rng::with_seed(seed);
        let (_, body) = cases[rng.usize(..cases.len())].split_once('\n').expect("a case has a body");
        let mut tokens: Vec<&str> = body.split_inclusive(|letter: char| !letter.is_alphanumeric()).collect();
        for _ in 0..rng.u8(1..4) {
            let (to, from) = (rng.usize(..tokens.len()), rng.usize(..tokens.len()));
            tokens[to] = if rng.u8(0..4) == 0 { "" } else { tokens[from] };
        }
        let source = tokens.concat();
        let outcome = std::panic::catch_unwind(|| {
            let loaded = (syntax.check)(&source);
            (render(&loaded), crate::types(&loaded))
        });
        assert!(outcome.is_ok(), "seed {seed}:\n{source}");
    }
}
