//! The Roc source through which a host reaches a script's value.

use roc_can::Dialect;

/// What the glue calls the script's value.
pub(crate) const VALUE: &str = "value";

/// A function of `{}` that gives the value at this type.
pub(crate) fn reading(ty: &str) -> String {
    format!("call! : {{}} => {ty}\ncall! = |{{}}| {VALUE}")
}

/// A function that calls the value at these types.
pub(crate) fn calling(params: &[String], result: &str) -> String {
    let names = (0..params.len()).map(|index| format!("argument_{index}")).collect::<Vec<_>>().join(", ");
    format!("call! : {} => {result}\ncall! = |{names}| {VALUE}({names})", parameters(params))
}

pub(crate) fn parameters(params: &[String]) -> String {
    if params.is_empty() { "()".to_owned() } else { params.join(", ") }
}

/// A function of `{}` that gives the value as text. With `escaped`, a string in it has a backslash before each `"` and `\`.
pub(crate) fn inspecting(dialect: Dialect, escaped: bool) -> String {
    match dialect {
        // See `#appendStr` in stdlib/Inspect.roc.
        Dialect::Classic if escaped => {
            format!(r#"call! = |{{}}| Str.drop_prefix(Inspect.#append("\u(0)", {VALUE}), "\u(0)")"#)
        }
        Dialect::Classic => format!("call! = |{{}}| Inspect.to_str({VALUE})"),
        Dialect::V01 => format!("call! = |{{}}| Str.inspect({VALUE})"),
    }
}

/// What the types that the glue is written with need.
pub(crate) fn prelude(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Classic => "",
        Dialect::V01 => "Tags(others) : [..others]\n",
    }
}

/// Any tag union.
pub(crate) fn any_union(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Classic => "[]_",
        Dialect::V01 => "Tags(_)",
    }
}

/// A type with arguments, given its name in each dialect. A classic one is in parentheses.
pub(crate) fn applied(dialect: Dialect, [classic, v01]: [&str; 2], arguments: &[String]) -> String {
    match dialect {
        Dialect::Classic => format!("({classic} {})", arguments.join(" ")),
        Dialect::V01 => format!("{v01}({})", arguments.join(", ")),
    }
}

/// A type's outermost application needs none. A tuple's parentheses stay.
pub(crate) fn without_parentheses(ty: String) -> String {
    let inner = ty.strip_prefix('(').and_then(|ty| ty.strip_suffix(')'));
    let mut depth = 0;
    let is_outer_comma = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    };
    inner.filter(|inner| !inner.contains(is_outer_comma)).unwrap_or(&ty).to_owned()
}
