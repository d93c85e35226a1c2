//! What the dialects write differently, and the mistakes that only one of them invites.

mod classic;
mod v01;

use roc_can::{DeclRef, Dialect, ExprId};
use roc_report::Diagnostic;

use super::hints::Rule;
use crate::infer::Checker;
use crate::store::{Label, Var};

pub struct Spelling {
    /// `List(U8)`, and not `List U8`.
    pub arguments_in_parentheses: bool,
    /// `[A, ..r]`, and not `[A]r`.
    pub extension_is_an_entry: bool,
    /// A union of `Ok` and `Err` is written by its name.
    pub result_is_a_union: bool,
    /// `[Nil, Cons a] as a`
    pub unions_may_recur: bool,
    /// A variable that occurs once.
    pub any_type: &'static str,
    /// The colon of a field of which it is not decided whether, or how, it is there.
    pub undecided_field: &'static str,

    pub result: &'static str,
    pub when: &'static str,
    /// What stands between a branch's pattern and its result.
    pub branch_arrow: &'static str,
    /// What follows the last branch.
    pub branches_end: &'static str,
    /// A result that is yet to be written.
    pub unwritten: &'static str,
    pub booleans: [&'static str; 2],
    /// What goes before and after a type's name to make a value of it.
    pub constructor: [&'static str; 2],
    /// What a type of the program's own is made of.
    pub payload: &'static str,
    /// What ends a record pattern that does not list every field.
    pub other_fields: &'static str,

    pub inspect_hint: &'static str,
    pub main_hint: &'static str,
    pub effectful_callback_hint: &'static str,
    pub recursive_type_hint: &'static str,
    pub generalization_note: &'static str,
    /// How to make a value generic.
    pub thunk_hint: &'static str,

    /// The guesses at a mismatch, in order.
    pub(super) hints: &'static [Rule],
    /// Adds a guess at why this call has a callee that is no function.
    pub(super) not_a_function: fn(&Checker<'_>, ExprId, Diagnostic) -> Diagnostic,
    /// A guess at why a function of this many parameters is given these arguments.
    pub(super) wrong_arity: fn(&Checker<'_>, &[ExprId], usize) -> Option<&'static str>,
    /// A guess at why a field or an element is read from this named type.
    pub(super) not_a_row: fn(&mut Checker<'_>, Var, DeclRef, Label) -> Option<String>,
}

pub fn spelling(dialect: Dialect) -> &'static Spelling {
    match dialect {
        Dialect::Classic => &classic::SPELLING,
        Dialect::V01 => &v01::SPELLING,
    }
}

impl Spelling {
    pub fn applied(&self, name: &str, argument: &str) -> String {
        if self.arguments_in_parentheses { format!("{name}({argument})") } else { format!("{name} {argument}") }
    }

    /// `@Name` or `Name.`
    pub fn constructor_of(&self, name: &str) -> String {
        self.constructor.join(name)
    }
}
