//! The C function of each export. A top-level value is a function of no arguments.

use super::Sources;
use super::c_types::{CTypes, typedef_struct};
use super::exports::{self, Export};
use super::names::{Scope, comment};
use roc_can::{DefBody, Expr, Module, Pattern};
use roc_ir::{Program, Root};
use roc_pipeline::{Checked, add_discard};

/// Writes the types, then the functions. The program's roots are the exports', in order.
pub(super) fn write(sources: &mut Sources, checked: &Checked, exports: &[Export], program: &mut Program) {
    let roots = program.roots.clone();
    let discards: Vec<_> = roots.iter().map(|root| add_discard(program, root.result)).collect();
    let message = format!("{}_Status_message", sources.prefix);
    sources.definitions += &format!("const char *{message}(void) {{ return roc_library_error(); }}\n");
    sources.symbols.push(message);

    let module = exports::module(checked);
    let mut c_types = CTypes::new(&program.types, sources);
    let signature = |root: &Root| program.types.children(root.arguments).chain([root.result]);
    for (export, root) in exports.iter().zip(&roots) {
        let written = match &module.types[export.annotation].kind {
            roc_can::Type::Function { params, result, .. } => [&params[..], &[*result]].concat(),
            _ if program.types.children(root.arguments).next().is_none() => vec![export.annotation],
            _ => Vec::new(),
        };
        written
            .into_iter()
            .zip(signature(root))
            .for_each(|(written, ty)| c_types.learn_names(checked, module, written, ty));
    }
    for ty in roots.iter().flat_map(signature) {
        c_types.declare(ty);
    }
    for ((export, root), discard) in exports.iter().zip(&roots).zip(&discards) {
        write_function(&mut c_types, module, export, root, discard.as_deref());
    }
}

fn write_function(c_types: &mut CTypes, module: &Module, export: &Export, root: &Root, discard: Option<&str>) {
    // The body's other names start with a capital, or have the runtime's prefix.
    let mut scope = Scope::default();
    for name in ["result", "offsetof", "roc_library_call", &root.name].into_iter().chain(discard) {
        scope.claim(name);
    }
    let members = c_types.members(root.arguments, (0..).map(|index| parameter_name(module, export, index)), scope);
    let result = c_types.declare(root.result);
    let mut parameters: Vec<String> = members.iter().map(|(_, label, ty)| format!("{} {label}", ty.name)).collect();
    parameters.extend((!result.is_void()).then(|| format!("{} *result", result.name)));
    let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };

    let entry = &root.name;
    c_types.sources.definitions.extend(discard.map(|name| format!("Root {name};\n")));
    let discard = discard.unwrap_or("NULL");
    let packed = format!("Arguments_{entry}");
    c_types.sources.definitions += &format!("Root {entry};\n{}", typedef_struct(&packed, &members));
    let arguments_row = c_types.struct_row(root.arguments, &packed, &members);
    let values: Vec<&str> = members.iter().map(|(_, label, _)| label.as_str()).collect();
    let place = if result.is_void() { "&(char){ 0 }" } else { "result" };
    let body = format!(
        "return roc_library_call({entry}, {discard}, {arguments_row}, &({packed}){{ {} }}, {}, {place});",
        values.join(", "),
        result.row
    );

    let prefix = &c_types.sources.prefix;
    let symbol = format!("{prefix}_{}", c_types.scope.claim(export.name));
    let signature = format!("{prefix}_Status {symbol}({parameters})");
    c_types.sources.declarations += &format!("\n{}", export.def.doc.as_deref().map(comment).unwrap_or_default());
    c_types.sources.add_function(symbol, &signature, &body);
}

/// What the definition's lambda calls the parameter, if it has a plain name there.
fn parameter_name(module: &Module, export: &Export, index: usize) -> String {
    let written = || {
        let DefBody::Expr(body) = export.def.body else { return None };
        let Expr::Lambda { params, .. } = &module.exprs[body].kind else { return None };
        let Pattern::Bind(local) = module.patterns[*params.get(index)?].kind else { return None };
        Some(module.locals[local].name.as_str()).filter(|name| !name.starts_with('#'))
    };
    written().map_or_else(|| format!("argument{}", index + 1), str::to_owned)
}
