//! Binds each runtime row to its function.
//!
//! The runtime writes a safe Rust function for a row. `export_runtime!` coerces it to the type that the row calls
//! for, and wraps it in the `extern "C"` function that generated code calls. A scalar of at most 64 bits crosses by
//! value and anything else by a pointer; a result that is no such scalar is written through a first pointer; a row that
//! crashes or updates gets the user's source position last.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{ident, shown_at};
use crate::numbers::Numbers;
use crate::signature::{Attr, Mode, Position, Type};
use crate::table::{Failure, Implementation, Primitive, Row, Table};

pub fn generate(table: &Table) -> TokenStream {
    let rows = table.rows.iter().filter_map(|row| match &row.implementation {
        Implementation::Runtime(function) => Some((row, function)),
        _ => None,
    });
    // These identity functions exist so that a mismatch is reported with the row's source line.
    let anchors = rows.clone().map(|(row, _)| {
        let name = ident(&row.rust_name());
        shown_at(row.span, quote!(pub const fn #name<F: Copy>(function: F) -> F { function }))
    });
    let wrappers = rows.clone().map(|(row, function)| wrapper(row, function, &table.numbers));
    let symbols = rows.map(|(_, function)| &function.name);
    let functions = symbols.clone().map(|symbol| ident(symbol));
    quote! {
        #[doc(hidden)]
        pub mod runtime_rows { #(#anchors)* }
        /// Exports the functions of the module `$functions` that implement runtime rows, and lists them in
        /// `row_functions`. `RocStr`, `RocList`, `RocDec`, `Site`, `Unique`, `read_words` and `write_words` must be in
        /// scope.
        #[macro_export]
        macro_rules! export_runtime {
            ($functions:ident) => {
                #(#wrappers)*
                /// The symbol and the address of each runtime row's function.
                pub fn row_functions() -> impl Iterator<Item = (&'static str, *const u8)> {
                    [#((#symbols, #functions as *const u8)),*].into_iter()
                }
            };
        }
    }
}

/// One parameter, as the C function declares it, as the Rust function takes it, and the expression between them.
struct Crossing {
    declaration: TokenStream,
    rust_type: TokenStream,
    argument: TokenStream,
}

fn wrapper(row: &Row, function: &Primitive, numbers: &Numbers) -> TokenStream {
    let signature = &function.signature;
    let params = signature.params.iter().enumerate();
    let mut crossings: Vec<Crossing> = params.map(|(index, param)| crossing(index, param, numbers)).collect();
    if function.failure == Failure::Crashes || signature.params.iter().any(|param| param.mode == Some(Mode::Update)) {
        crossings.push(Crossing { declaration: quote!(site: Site), rust_type: quote!(Site), argument: quote!(site) });
    }
    let declarations = crossings.iter().map(|crossing| &crossing.declaration);
    let rust_types = crossings.iter().map(|crossing| &crossing.rust_type);
    let arguments = crossings.iter().map(|crossing| &crossing.argument);

    let (name, result) = (ident(&row.rust_name()), rust_type(&signature.result.ty));
    let call =
        quote!($crate::runtime_rows::#name::<fn(#(#rust_types),*) -> #result>($functions::#name)(#(#arguments),*));
    let (out, returns, body) = match &signature.result.ty {
        ty if crosses_by_value(ty, numbers) => (None, Some(quote!(-> #result)), call),
        ty => (Some(quote!(out: *mut u8,)), None, write_result(ty, &call)),
    };
    let symbol = ident(&function.name);
    // The unsafe block is sound because code generation passes pointers to live values of the row's types, and gives
    // up the owned ones.
    quote! {
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe, clippy::undocumented_unsafe_blocks)]
        unsafe extern "C" fn #symbol(#out #(#declarations),*) #returns { unsafe { #body } }
    }
}

fn write_result(ty: &Type, call: &TokenStream) -> TokenStream {
    let Type::Tuple(parts) = ty else {
        let result = rust_type(ty);
        return quote!(write_words(out.cast::<#result>(), #call););
    };
    let (fields, indices) = (parts.iter().map(rust_type), (0..parts.len()).map(Literal::usize_unsuffixed));
    quote! {
        #[repr(C)]
        struct Parts(#(#fields),*);
        let parts = #call;
        #((&raw mut (*out.cast::<Parts>()).#indices).write_unaligned(parts.#indices);)*
    }
}

fn crossing(index: usize, param: &Position, numbers: &Numbers) -> Crossing {
    let (name, ty) = (format_ident!("argument{index}"), rust_type(&param.ty));
    if crosses_by_value(&param.ty, numbers) {
        return Crossing { declaration: quote!(#name: #ty), rust_type: ty, argument: quote!(#name) };
    }
    let declaration = quote!(#name: *const #ty);
    if param.mode == Some(Mode::Borrow) {
        Crossing { declaration, rust_type: quote!(&#ty), argument: quote!(&*#name) }
    } else {
        Crossing { declaration, rust_type: ty, argument: quote!(read_words(#name)) }
    }
}

fn crosses_by_value(ty: &Type, numbers: &Numbers) -> bool {
    matches!(ty, Type::Scalar(name) if numbers.size_of_scalar(name) <= 8)
}

fn rust_type(ty: &Type) -> TokenStream {
    let plain = match ty {
        Type::Scalar(name) if name == "Dec" => quote!(RocDec),
        Type::Scalar(name) => ident(&name.to_ascii_lowercase()).into_token_stream(),
        Type::Str(_) => quote!(RocStr),
        Type::List(_, element) => {
            let element = rust_type(element);
            quote!(RocList<#element>)
        }
        Type::Tuple(parts) => {
            let parts = parts.iter().map(rust_type);
            quote!((#(#parts),*))
        }
        Type::Number(..) | Type::Var(..) | Type::Box(..) | Type::Function(_) => {
            unreachable!("the check refuses a runtime row with a generic type")
        }
    };
    if ty.attr() == Some(Attr::Unique) { quote!(Unique<#plain>) } else { plain }
}
