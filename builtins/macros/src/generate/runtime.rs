//! Binds each runtime row to its function.
//!
//! The runtime writes a safe Rust function for a row. `export_runtime!` coerces it to the type that the row calls
//! for, and wraps it in the `extern "C"` function that generated code calls. A scalar of at most 64 bits crosses by
//! value and anything else by a pointer; a result that is no such scalar is written through a first pointer; a row that
//! crashes or updates gets the user's source position last.

use proc_macro::TokenStream;

use super::{block, code, code_at, join};
use crate::signature::{Attr, Mode, Position, SCALARS, Type};
use crate::table::{Failure, Implementation, Primitive, Row, Table};

pub fn generate(table: &Table) -> TokenStream {
    let rows = || {
        table.rows.iter().filter_map(|row| match &row.implementation {
            Implementation::Runtime(function) => Some((row, function)),
            _ => None,
        })
    };
    // These identity functions exist so that a mismatch is reported with the row's source line.
    let anchor = |row: &Row| format!("pub const fn {}<F: Copy>(function: F) -> F {{ function }}", row.rust_name());
    let mut generated =
        block("#[doc(hidden)] pub mod runtime_rows", rows().map(|(row, _)| code_at(&anchor(row), row.span)));
    let wrappers = join(rows(), "\n", |(row, function)| wrapper(row, function));
    let addresses = join(rows(), ", ", |(_, function)| format!("({0:?}, {0} as *const u8)", function.name));
    generated.extend(code(&format!(
        "/// Exports the functions of the module `$functions` that implement runtime rows, and lists them in
        /// `row_functions`. `RocStr`, `RocList`, `RocDec`, `Site` and `Unique` must be in scope.
        #[macro_export]
        macro_rules! export_runtime {{
            ($functions:ident) => {{
                {wrappers}
                /// The symbol and the address of each runtime row's function.
                pub fn row_functions() -> Vec<(&'static str, *const u8)> {{ vec![{addresses}] }}
            }};
        }}"
    )));
    generated
}

/// One parameter, as the C function declares it, as the Rust function takes it, and the expression between them.
struct Crossing {
    declaration: String,
    rust_type: String,
    argument: String,
}

fn wrapper(row: &Row, function: &Primitive) -> String {
    let signature = &function.signature;
    let mut crossings: Vec<Crossing> = signature.params.iter().enumerate().map(crossing).collect();
    if function.failure == Failure::Crashes || signature.params.iter().any(|param| param.mode == Some(Mode::Update)) {
        crossings.push(Crossing {
            declaration: "site: Site".into(),
            rust_type: "Site".into(),
            argument: "site".into(),
        });
    }
    let declarations = join(&crossings, ", ", |crossing| crossing.declaration.clone());
    let rust_types = join(&crossings, ", ", |crossing| crossing.rust_type.clone());
    let arguments = join(&crossings, ", ", |crossing| crossing.argument.clone());

    let (name, result) = (row.rust_name(), rust_type(&signature.result.ty));
    let call = format!("$crate::runtime_rows::{name}::<fn({rust_types}) -> {result}>($functions::{name})({arguments})");
    let (out, returns, body) = match &signature.result.ty {
        ty if crosses_by_value(ty) => ("", format!("-> {result}"), call),
        Type::Tuple(parts) => {
            let fields = join(parts, ", ", rust_type);
            let write = |part| format!("(&raw mut (*out.cast::<Parts>()).{part}).write_unaligned(parts.{part});");
            let writes = join(0..parts.len(), " ", write);
            ("out: *mut u8,", String::new(), format!("#[repr(C)] struct Parts({fields}); let parts = {call}; {writes}"))
        }
        _ => ("out: *mut u8,", String::new(), format!("out.cast::<{result}>().write_unaligned({call});")),
    };
    // The unsafe block is sound because code generation passes pointers to live values of the row's types, and gives
    // up the owned ones.
    format!(
        "#[unsafe(no_mangle)] #[allow(unused_unsafe, clippy::undocumented_unsafe_blocks)]
        unsafe extern \"C\" fn {}({out} {declarations}) {returns} {{ unsafe {{ {body} }} }}",
        function.name
    )
}

fn crossing((index, param): (usize, &Position)) -> Crossing {
    let (name, ty) = (format!("argument{index}"), rust_type(&param.ty));
    if crosses_by_value(&param.ty) {
        return Crossing { declaration: format!("{name}: {ty}"), rust_type: ty, argument: name };
    }
    let declaration = format!("{name}: *const {ty}");
    if param.mode == Some(Mode::Borrow) {
        Crossing { declaration, rust_type: format!("&{ty}"), argument: format!("&*{name}") }
    } else {
        Crossing { declaration, rust_type: ty, argument: format!("{name}.read_unaligned()") }
    }
}

fn crosses_by_value(ty: &Type) -> bool {
    matches!(ty, Type::Scalar(name) if SCALARS.iter().any(|(scalar, alignment)| scalar == name && *alignment <= 8))
}

fn rust_type(ty: &Type) -> String {
    let plain = match ty {
        Type::Scalar(name) if name == "Dec" => "RocDec".to_owned(),
        Type::Scalar(name) => name.to_ascii_lowercase(),
        Type::Str(_) => "RocStr".to_owned(),
        Type::List(_, element) => format!("RocList<{}>", rust_type(element)),
        Type::Tuple(parts) => format!("({})", join(parts, ", ", rust_type)),
        Type::Number(..) | Type::Var(..) | Type::Box(..) | Type::Function(_) => {
            unreachable!("the check refuses a runtime row with a generic type")
        }
    };
    if ty.attr() == Some(Attr::Unique) { format!("Unique<{plain}>") } else { plain }
}
