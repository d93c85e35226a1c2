//! The table as data: symbols, modules, ops, rows, name lookup and operators.

use proc_macro::TokenStream;

use super::{code, join};
use crate::check::OPERATOR_CHARS;
use crate::names::camel_case;
use crate::signature::{Mode, Position, Type};
use crate::table::{Implementation, Meaning, Operator, Primitive, Row, Table};

pub fn generate(table: &Table) -> TokenStream {
    code(&[modules(table), symbols(table), ops(table), rows(table), operators(table)].concat())
}

fn modules(table: &Table) -> String {
    let mut names: Vec<&str> = Vec::new();
    for row in &table.rows {
        if !names.contains(&row.module.as_str()) {
            names.push(&row.module);
        }
    }
    let variants = names.join(", ");
    let all = join(&names, ", ", |name| format!("Module::{name}"));
    format!(
        "/// A module of the standard library.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub enum Module {{ {variants} }}
        impl Module {{
            pub const ALL: &[Module] = &[{all}];
            pub fn name(self) -> &'static str {{ {names:?}[self as usize] }}
        }}"
    )
}

fn symbols(table: &Table) -> String {
    let constants = join(table.rows.iter().enumerate(), "", |(index, row)| {
        format!("#[doc = \"`{}`\"] pub const {}: Symbol = Symbol({index});", row.qualified_name(), row.constant_name())
    });
    let arms = join(&table.rows, "", |row| {
        let mut spellings = vec![row.name.clone(), camel_case(&row.name)];
        spellings.dedup();
        let spellings = join(spellings, " | ", |spelling| format!("{spelling:?}"));
        format!("(Module::{}, {spellings}) => Some(Symbol::{}),", row.module, row.constant_name())
    });
    format!(
        "impl Symbol {{
            {constants}
            /// The builtin with this name, in snake case or in camel case. A hidden name starts with its `#`.
            pub fn lookup(module: Module, name: &str) -> Option<Symbol> {{ match (module, name) {{ {arms} _ => None }} }}
        }}"
    )
}

fn ops(table: &Table) -> String {
    let ops = || table.rows.iter().filter(|row| matches!(row.implementation, Implementation::Op(_)));
    let variants = join(ops(), ", ", Row::op_name);
    let symbols = join(ops(), ", ", |row| format!("Symbol::{}", row.constant_name()));
    format!(
        "/// An operation that code generation emits inline.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub enum LowLevel {{ {variants} }}
        impl LowLevel {{
            /// The builtin that this op implements.
            pub const fn symbol(self) -> Symbol {{ [{symbols}][self as usize] }}
        }}"
    )
}

fn rows(table: &Table) -> String {
    let rows = join(&table.rows, ",", |row| {
        let Row { module, name, .. } = row;
        let (signature, location, doc) = (row.standard_type.text(), row.location(), row.doc.join(", "));
        let example = row.example.as_ref().map_or("None".to_owned(), |example| format!("Some({example})"));
        let implementation = match &row.implementation {
            Implementation::Op(op) => format!("Op(LowLevel::{}, {})", op.name, primitive(op)),
            Implementation::Runtime(function) => format!("Runtime({:?}, {})", function.name, primitive(function)),
            Implementation::Stdlib => "Stdlib".to_owned(),
            Implementation::Member(ability) => format!("Member({ability:?})"),
        };
        format!(
            "Row {{ module: Module::{module}, name: {name:?}, signature: {signature:?}, doc: concat!({doc}).trim_ascii(),
                example: {example}, location: {location:?}, implementation: Implementation::{implementation} }}"
        )
    });
    format!("pub(crate) static ROWS: [Row; {}] = [{rows}];", table.rows.len())
}

fn primitive(primitive: &Primitive) -> String {
    let Primitive { signature, failure, .. } = primitive;
    let result_mode = if signature.result.mode == Some(Mode::View) { "View" } else { "Owned" };
    format!(
        "&Primitive {{ uniqueness: {:?}, params: {}, result: {}, result_mode: ResultMode::{result_mode},
            failure: Failure::{failure:?} }}",
        primitive.source.text(),
        params(&signature.params),
        shape(&signature.result.ty),
    )
}

fn params(params: &[Position]) -> String {
    let param = |param: &Position| {
        format!("Param {{ mode: Mode::{:?}, shape: {} }}", param.mode.unwrap_or(Mode::Borrow), shape(&param.ty))
    };
    format!("&[{}]", join(params, ", ", param))
}

fn shape(ty: &Type) -> String {
    match ty {
        Type::Scalar(name) => format!("Shape::Scalar(Scalar::{name})"),
        Type::Number(..) => "Shape::Scalar(Scalar::Generic)".to_owned(),
        Type::Str(attr) => format!("Shape::Str(Attr::{attr:?})"),
        Type::Var(attr, _) => format!("Shape::Var(Attr::{attr:?})"),
        Type::List(attr, element) => format!("Shape::List(Attr::{attr:?}, &{})", shape(element)),
        Type::Box(attr, content) => format!("Shape::Box(Attr::{attr:?}, &{})", shape(content)),
        Type::Tuple(parts) => format!("Shape::Tuple(&[{}])", join(parts, ", ", shape)),
        Type::Function(callback) => {
            format!("Shape::Function({}, &{})", params(&callback.params), shape(&callback.result.ty))
        }
    }
}

fn operators(table: &Table) -> String {
    let (mut binary, mut prefix) = (String::new(), String::new());
    for Operator { token, binding, meaning, .. } in &table.operators {
        let symbol = |module, name| table.find(module, name).expect("the check found the row").constant_name();
        match (binding, meaning) {
            (Some((associativity, precedence)), _) => {
                let meaning = match meaning {
                    Meaning::Call(module, name) => format!("Call(Symbol::{})", symbol(module, name)),
                    Meaning::Syntax(form) => form.clone(),
                };
                binary += &format!(
                    "Operator {{ token: {token}, precedence: {precedence},
                        associativity: Associativity::{associativity}, meaning: Meaning::{meaning} }},"
                );
            }
            (None, Meaning::Call(module, name)) => {
                prefix += &format!("PrefixOperator {{ token: {token}, symbol: Symbol::{} }},", symbol(module, name));
            }
            (None, Meaning::Syntax(_)) => unreachable!("the check refuses a prefix operator that is no call"),
        }
    }
    format!(
        "/// The binary operators.
        pub static OPERATORS: &[Operator] = &[{binary}];
        /// The operators that go in front of their one operand.
        pub static PREFIX_OPERATORS: &[PrefixOperator] = &[{prefix}];
        /// An operator is a keyword, or the longest run of these characters.
        pub const OPERATOR_CHARS: &str = {OPERATOR_CHARS:?};"
    )
}
