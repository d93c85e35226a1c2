//! The types of generated programs.

use num_bigint::BigInt;
use std::rc::Rc;

pub type Name = Rc<str>;

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Num { U8, I8, U16, I16, U32, I32, U64, I64, U128, I128, Dec, F32, F64 }

impl Num {
    /// The integers come first, in pairs of one width.
    pub const ALL: [Num; 13] = {
        use Num::*;
        [U8, I8, U16, I16, U32, I32, U64, I64, U128, I128, Dec, F32, F64]
    };

    pub fn is_integer(self) -> bool {
        (self as usize) < Num::Dec as usize
    }

    pub fn is_float(self) -> bool {
        matches!(self, Num::F32 | Num::F64)
    }

    pub fn is_signed(self) -> bool {
        !self.is_integer() || self as usize % 2 == 1
    }

    pub fn bits(self) -> u32 {
        match self {
            Num::Dec => 128,
            Num::F32 => 32,
            Num::F64 => 64,
            _ => 8 << (self as u32 / 2),
        }
    }

    /// Of an integer, or of a `Dec` counted in its smallest steps.
    pub fn lowest(self) -> BigInt {
        -(BigInt::from(self.is_signed()) << (self.bits() - 1))
    }

    pub fn highest(self) -> BigInt {
        self.lowest() + (BigInt::from(1) << self.bits()) - 1
    }
}

impl std::fmt::Display for Num {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{self:?}")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    pub head: Head,
    pub parts: Vec<Type>,
}

/// What a type is, apart from its parts.
#[derive(Clone, Debug, PartialEq)]
pub enum Head {
    Num(Num),
    Bool,
    Str,
    List,
    Dict,
    Set,
    Box,
    Iter,
    /// Classic's `Result`.
    Try,
    Tuple,
    Record(Vec<Name>),
    /// Each part is a tuple: the payload of that tag.
    Union(Vec<Name>),
    /// The parts are the parameters, and then the result.
    Function {
        effectful: bool,
    },
    Named(Rc<Declaration>),
    /// In a declaration, the type that is being declared.
    Itself,
    Variable(char),
}

#[derive(Debug, PartialEq)]
pub struct Declaration {
    pub name: Name,
    /// A wrapper hides its body. Any other declaration is a union, whose first tag is not recursive.
    pub is_wrapper: bool,
    pub body: Type,
}

impl Declaration {
    /// The body, with the declared type where that recurs.
    pub fn unfolded(self: &Rc<Self>) -> Type {
        self.body.replace(&|head| (*head == Head::Itself).then(|| Type::plain(Head::Named(self.clone()))))
    }
}

pub const BOOL: Type = Type::plain(Head::Bool);
pub const STR: Type = Type::plain(Head::Str);
pub const U64: Type = Type::num(Num::U64);
pub const UNIT: Type = Type::plain(Head::Record(Vec::new()));

impl Head {
    pub fn of(self, parts: impl IntoIterator<Item = Type>) -> Type {
        Type { head: self, parts: parts.into_iter().collect() }
    }
}

impl Type {
    pub const fn plain(head: Head) -> Type {
        Type { head, parts: Vec::new() }
    }

    pub const fn num(num: Num) -> Type {
        Type::plain(Head::Num(num))
    }

    pub fn function(params: impl IntoIterator<Item = Type>, result: Type, effectful: bool) -> Type {
        Head::Function { effectful }.of(params.into_iter().chain([result]))
    }

    pub fn union(tags: impl IntoIterator<Item = (Name, Vec<Type>)>) -> Type {
        let (names, payloads): (_, Vec<_>) = tags.into_iter().map(|(tag, of)| (tag, Head::Tuple.of(of))).unzip();
        Head::Union(names).of(payloads)
    }

    pub fn as_num(&self) -> Option<Num> {
        if let Head::Num(num) = self.head { Some(num) } else { None }
    }

    pub fn params(&self) -> &[Type] {
        &self.parts[..self.parts.len() - 1]
    }

    pub fn result(&self) -> &Type {
        &self.parts[self.parts.len() - 1]
    }

    pub fn is_effectful(&self) -> bool {
        self.head == Head::Function { effectful: true }
    }

    /// Empty unless this is a union of some kind.
    pub fn tags(&self) -> Vec<(Name, Vec<Type>)> {
        match &self.head {
            Head::Try => vec![("Ok".into(), vec![self.parts[0].clone()]), ("Err".into(), vec![self.parts[1].clone()])],
            Head::Union(names) => names.iter().cloned().zip(self.parts.iter().map(|it| it.parts.clone())).collect(),
            Head::Named(declaration) if !declaration.is_wrapper => declaration.unfolded().tags(),
            _ => Vec::new(),
        }
    }

    pub fn wrapper(&self) -> Option<&Declaration> {
        if let Head::Named(declaration) = &self.head { Some(&**declaration).filter(|it| it.is_wrapper) } else { None }
    }

    pub fn replace(&self, replacement: &impl Fn(&Head) -> Option<Type>) -> Type {
        let parts = self.parts.iter().map(|part| part.replace(replacement));
        replacement(&self.head).unwrap_or_else(|| self.head.clone().of(parts))
    }

    /// Looks inside declarations too.
    pub fn contains(&self, test: &impl Fn(&Head) -> bool) -> bool {
        test(&self.head)
            || self.parts.iter().any(|part| part.contains(test))
            || matches!(&self.head, Head::Named(declaration) if declaration.body.contains(test))
    }

    pub fn size(&self) -> usize {
        1 + self.parts.iter().map(Type::size).sum::<usize>()
    }

    pub fn is_generic(&self) -> bool {
        self.contains(&|head| matches!(head, Head::Variable(_)))
    }

    /// Whether both dialects can inspect all of it.
    pub fn is_transparent(&self) -> bool {
        !self.contains(&|head| match head {
            Head::Named(declaration) => declaration.is_wrapper,
            _ => matches!(head, Head::Box | Head::Iter | Head::Function { .. } | Head::Variable(_)),
        })
    }

    /// Whether both dialects can compare and hash it.
    pub fn has_equality(&self) -> bool {
        self.is_transparent() && !self.contains(&|head| matches!(head, Head::Num(num) if num.is_float()))
    }
}
