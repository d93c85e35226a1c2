//! Binds each op to its emitter.
//!
//! An op row becomes a function that takes the emitter as a pointer whose type is the row's uniqueness signature,
//! spelled in `roc_registry::handle`'s types. Code generation can reach an emitter only through that function.

use proc_macro::TokenStream;

use super::{block, code, code_at, join};
use crate::signature::{Attr, Mode, Position, Signature, Type};
use crate::table::{Implementation, Row, Table};

pub fn generate(table: &Table) -> TokenStream {
    let ops = || {
        table.rows.iter().filter_map(|row| match &row.implementation {
            Implementation::Op(op) => Some((row, &op.signature)),
            _ => None,
        })
    };
    let bindings = ops().map(|(row, signature)| code_at(&binding(row, signature), row.span));
    let header = "#[doc(hidden)] #[allow(clippy::type_complexity)] pub mod op_rows";
    let mut generated = block(header, [code("use crate::handle::*;")].into_iter().chain(bindings));
    let names = join(ops(), " ", |(row, _)| row.op_name());
    generated.extend(code(&format!(
        "#[doc(hidden)] #[macro_export]
        macro_rules! dispatch_over_all_ops {{
            ($($arguments:tt)*) => {{ $crate::dispatch_op!(@ops [{names}] $($arguments)*) }};
        }}"
    )));
    generated
}

fn binding(row: &Row, signature: &Signature) -> String {
    let mut speller = Speller { variables: Vec::new() };
    let params = join(&signature.params, ", ", |param| speller.position(param));
    let result = speller.position(&signature.result);
    let arguments = join(0..signature.params.len(), ", ", |index| format!("Handle::from_slot(_slots[{index}])"));
    format!(
        "pub fn {}<E>(emitter: fn(&mut E, {params}) -> {result}, context: &mut E, _slots: &[Slot]) -> Vec<Slot> {{
            Handles::slots(&emitter(context, {arguments}))
        }}",
        row.rust_name()
    )
}

/// Spells types as handles, naming the type variables `A`, `B`, `C` in the order in which they appear.
struct Speller<'a> {
    variables: Vec<&'a str>,
}

impl<'a> Speller<'a> {
    fn position(&mut self, position: &'a Position) -> String {
        self.handle(position.mode.unwrap_or(Mode::Own), &position.ty)
    }

    fn handle(&mut self, mode: Mode, ty: &'a Type) -> String {
        match ty {
            Type::Tuple(parts) => format!("({})", join(parts, ", ", |part| self.handle(mode, part))),
            Type::Function(callback) => {
                let params = join(&callback.params, "", |param| self.position(param) + ",");
                format!("Callback<({params}), {}>", self.position(&callback.result))
            }
            _ if ty.is_counted() => format!("{mode:?}<{}>", self.marker(ty)),
            _ => self.marker(ty),
        }
    }

    fn marker(&mut self, ty: &'a Type) -> String {
        match ty {
            Type::Scalar(name) => name.clone(),
            Type::Number(family, variable) => format!("{family}<{}>", self.variable(variable)),
            Type::Str(attr) => format!("Str<{}>", attribute(*attr)),
            Type::Var(attr, name) => format!("{}<{}>", self.variable(name), attribute(*attr)),
            Type::List(attr, element) => format!("List<{}, {}>", self.marker(element), attribute(*attr)),
            Type::Box(attr, content) => format!("Boxed<{}, {}>", self.marker(content), attribute(*attr)),
            Type::Tuple(parts) => format!("({})", join(parts, ", ", |part| self.marker(part))),
            Type::Function(_) => self.handle(Mode::Borrow, ty),
        }
    }

    fn variable(&mut self, name: &'a str) -> String {
        if name == "*" {
            return "Any".to_owned();
        }
        if !self.variables.contains(&name) {
            self.variables.push(name);
        }
        let letter = ('A'..).zip(&self.variables).find(|(_, variable)| **variable == name);
        letter.expect("the variable was just recorded").0.to_string()
    }
}

fn attribute(attr: Attr) -> String {
    match attr {
        Attr::Unique | Attr::Shared => format!("{attr:?}"),
        Attr::Var(index) => char::from(b'U' + index).to_string(),
    }
}
