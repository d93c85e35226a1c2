//! The types of rows, and how a type with variables is fitted to one that is wanted.
//!
//! A signature is written as in 0.1, except that a function inside it is `Fn(a, b -> c)` and a tuple is `Tuple(a, b)`.
//! A variable's letter says what it may be:
//!
//! | Letter | Types | Letter | Types |
//! |---|---|---|---|
//! | `n` | numbers | `q`, `k` | those with `==` and a hash |
//! | `i`, `j` | integers | `d` | integers and `Dec` |
//! | `g` | signed numbers | `r` | `Dec` and floats |
//! | `f` | floats | `x`, `y`, `z` | `U64`: see [`SMALL`] |

use crate::model::{BOOL, Head, Name, Num, STR, Type, U64};
use std::iter::Peekable;

/// A `U64` that should be small: a count, or an index that is often in bounds.
pub const SMALL: Type = Type::plain(Head::Variable('x'));
/// A `U64` that says how long a recursion goes on.
pub const FUEL: Type = Type::plain(Head::Variable('y'));
/// A `U64` that is often equal to another of its kind, for no reason that the optimiser can see.
pub const INDEX: Type = Type::plain(Head::Variable('z'));

type Words<'t> = Peekable<std::str::SplitWhitespace<'t>>;

pub fn parse(signature: &str) -> Type {
    let spaced = "()[]{}".chars().fold(format!("Fn({signature})"), |text, it| text.replace(it, &format!(" {it} ")));
    parse_type(&mut spaced.replace([',', ':'], " ").split_whitespace().peekable())
}

fn parse_type(words: &mut Words) -> Type {
    let word = words.next().expect("a signature's brackets match");
    let (mut names, mut parts, mut effectful) = (Vec::<Name>::new(), Vec::new(), false);
    if word == "[" || word == "{" {
        while let Some(name) = words.next().filter(|&it| it != "]" && it != "}") {
            names.push(name.into());
            parts.push(if word == "{" { parse_type(words) } else { Head::Tuple.of(arguments(words, &mut effectful)) });
        }
        return if word == "{" { Head::Record(names) } else { Head::Union(names) }.of(parts);
    }
    parts = arguments(words, &mut effectful);
    let head = match word {
        "Fn" => Head::Function { effectful },
        "Bool" => BOOL.head,
        "Str" => STR.head,
        "List" => Head::List,
        "Dict" => Head::Dict,
        "Set" => Head::Set,
        "Box" => Head::Box,
        "Iter" => Head::Iter,
        "Try" => Head::Try,
        "Tuple" => Head::Tuple,
        _ => match Num::ALL.into_iter().find(|num| num.to_string() == word) {
            Some(num) => Head::Num(num),
            None => Head::Variable(word.parse().expect("any other word of a signature is one letter")),
        },
    };
    head.of(parts)
}

fn arguments(words: &mut Words, effectful: &mut bool) -> Vec<Type> {
    let mut parts = Vec::new();
    if words.next_if_eq(&"(").is_some() {
        while words.next_if_eq(&")").is_none() {
            *effectful |= words.next_if(|word| word.ends_with('>')) == Some("=>");
            parts.push(parse_type(words));
        }
    }
    parts
}

/// What the variables of a signature stand for.
#[derive(Clone, Default)]
pub struct Bindings(Vec<(char, Type)>);

impl Bindings {
    pub fn allows(letter: char, ty: &Type) -> bool {
        let number = |test: fn(Num) -> bool| ty.as_num().is_some_and(test);
        match letter {
            'n' => number(|_| true),
            'i' | 'j' => number(Num::is_integer),
            'd' => number(|num| !num.is_float()),
            'g' => number(Num::is_signed),
            'r' => number(|num| !num.is_integer()),
            'f' => number(Num::is_float),
            'q' | 'k' => ty.has_equality(),
            'x' | 'y' | 'z' => *ty == U64,
            _ => true,
        }
    }

    pub fn get(&self, letter: char) -> Option<&Type> {
        self.0.iter().find(|(other, _)| *other == letter).map(|(_, ty)| ty)
    }

    /// Binds the variables of `pattern` so that it equals `ty`, if that can be done.
    pub fn fit(&mut self, pattern: &Type, ty: &Type) -> bool {
        let Head::Variable(letter) = pattern.head else {
            let alike = pattern.head == ty.head && pattern.parts.len() == ty.parts.len();
            return alike && pattern.parts.iter().zip(&ty.parts).all(|(pattern, ty)| self.fit(pattern, ty));
        };
        if self.get(letter).is_none() && Bindings::allows(letter, ty) {
            self.0.push((letter, ty.clone()));
        }
        self.get(letter) == Some(ty)
    }

    /// As [`Bindings::fit`], for the result in a function's annotation, whose unions a caller may widen.
    pub fn fit_result(&mut self, pattern: &Type, ty: &Type) -> bool {
        match (&pattern.head, &ty.head) {
            (Head::Union(tags), Head::Union(wider)) => tags.iter().zip(&pattern.parts).all(|(tag, payload)| {
                wider.iter().position(|it| it == tag).is_some_and(|index| self.fit(payload, &ty.parts[index]))
            }),
            (Head::Try, Head::Try) => pattern.parts.iter().zip(&ty.parts).all(|(it, ty)| self.fit_result(it, ty)),
            _ => self.fit(pattern, ty),
        }
    }

    pub fn apply(&self, pattern: &Type) -> Type {
        pattern.replace(&|head| match head {
            Head::Variable('x' | 'y' | 'z') => Some(U64),
            Head::Variable(letter) => self.get(*letter).cloned(),
            _ => None,
        })
    }
}
