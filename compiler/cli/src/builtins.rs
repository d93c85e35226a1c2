//! `roc builtins`: the rows of the registry, as text.

use roc_pipeline::Error;
use roc_registry::{Associativity, Implementation, Meaning, OPERATORS, Operator, PREFIX_OPERATORS, Symbol};

/// The rows that `name` stands for: one builtin, a module's, those of any module with that name, an operator's, or
/// else all.
pub fn describe(name: Option<&str>) -> Result<String, Error> {
    let wanted = name.map(spelling_free);
    let is_wanted = |symbol: &Symbol| match (name, &wanted) {
        (Some(name), Some(wanted)) => {
            let row = symbol.row();
            let is_named = [&symbol.to_string(), row.name].iter().any(|own| spelling_free(own) == *wanted);
            is_named || (row.module.name() == name && !row.is_hidden())
        }
        _ => !symbol.row().is_hidden(),
    };
    let mut rows: Vec<String> = Symbol::all().filter(is_wanted).map(describe_row).collect();
    let is_token = |token: &str| name.is_none_or(|name| name == token);
    let prefixes = PREFIX_OPERATORS.iter().filter(|prefix| is_token(prefix.token));
    rows.extend(prefixes.map(|prefix| format!("{}a\n    means {}(a)\n", prefix.token, prefix.symbol)));
    rows.extend(OPERATORS.iter().filter(|operator| is_token(operator.token)).map(describe_operator));
    match name {
        Some(name) if rows.is_empty() => {
            let close = roc_report::did_you_mean(name, Symbol::all().map(|symbol| symbol.to_string()));
            let hint = close.map_or(String::new(), |close| format!("; did you mean `{close}`?"));
            Err(Error::Refused(format!("there is no builtin or module `{name}`{hint}")))
        }
        _ => Ok(rows.join("\n")),
    }
}

/// The same for `keep_if` and `keepIf`, but not for the module `Box` and the function `box`.
fn spelling_free(name: &str) -> String {
    let mut letters = name.chars().filter(|&letter| letter != '_');
    letters.next().into_iter().chain(letters.map(|letter| letter.to_ascii_lowercase())).collect()
}

fn describe_operator(Operator { token, precedence, associativity, meaning }: &Operator) -> String {
    let meaning = match meaning {
        Meaning::Call(symbol) => &format!("{symbol}(a, b)"),
        Meaning::And => "if a then b else Bool.false",
        Meaning::Or => "if a then Bool.true else b",
        Meaning::Pipe => "b, called with a as its first argument",
        Meaning::Default => "the Ok value of a, or else b",
        Meaning::MapErr => "the Ok value of a, or else an early return of its error, passed through b",
    };
    let grouping = match associativity {
        Associativity::Left => "groups to the left",
        Associativity::Right => "groups to the right",
        Associativity::None => "does not chain",
    };
    format!("a {token} b\n    means {meaning}\n    has precedence {precedence}, and {grouping}\n")
}

fn describe_row(symbol: Symbol) -> String {
    let row = symbol.row();
    let implementation = match row.implementation {
        Implementation::Op(op, _) => format!("the op {op:?}"),
        Implementation::Runtime(function, _) => format!("the runtime's {function}"),
        Implementation::Stdlib => format!("Roc, in stdlib/{}.roc", row.module.name()),
        Implementation::V01Stdlib => "Roc 0.1, in stdlib/v01".to_owned(),
        Implementation::Member(ability) => format!("a member of the ability {ability}"),
    };
    let uniqueness = row.primitive().map_or("inferred where it is used", |primitive| primitive.uniqueness);
    let example = row.example.map(|example| ("example", example));
    let fixture = row.module.example_fixture().map(|path| ("example uses", path));
    let mut text = format!("{symbol} : {}\n    {}\n", row.signature, row.doc.trim().replace('\n', "\n    "));
    let facts = [("uniqueness", uniqueness), ("implementation", &implementation)];
    for (label, value) in facts.into_iter().chain(example).chain(fixture) {
        text += &format!("    {:<16}{}\n", format!("{label}:"), value.replace('\n', &format!("\n{:20}", "")));
    }
    text
}
