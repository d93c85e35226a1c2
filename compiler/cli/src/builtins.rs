//! `roc builtins`: the rows of the registry under their names in both dialects, and the platform's functions, as text.

use roc_can::{Dialect, Exposed};
use roc_pipeline::Error;
use roc_registry::{
    Associativity, Implementation, Meaning, OPERATORS, Operator, PREFIX_OPERATORS, Row, Symbol, V01_NAMES,
    V01_OPERATORS, V01_PREFIX_OPERATORS, V01Meaning, V01Name,
};

const CLASSIC: &str = "classic";
const V01: &str = "0.1";

/// What `name` stands for: one builtin, a module's or a type's, those of any with that name, an operator, or else all.
pub fn describe(name: Option<&str>) -> Result<String, Error> {
    let wanted = name.map(spelling_free);
    let is_named =
        |owner: &str, own: &str| [&format!("{owner}.{own}"), own].iter().any(|it| Some(spelling_free(it)) == wanted);
    let is_listed = |owner: &str| name.is_none_or(|name| name == owner || owner.rsplit('.').next() == Some(name));
    let is_wanted = |symbol: &Symbol| {
        let (row, module) = (symbol.row(), symbol.row().module.name());
        is_named(module, row.name) || (is_listed(module) && !row.is_hidden())
    };
    let mut entries: Vec<String> = Symbol::classic().filter(is_wanted).map(describe_classic).collect();
    entries.extend(V01_NAMES.iter().filter(|it| is_named(it.owner, it.name) || is_listed(it.owner)).map(describe_v01));
    let platform = platform_functions();
    let is_called =
        |it: &&Function| [it.name, it.name.trim_end_matches('!')].iter().any(|own| is_named(&it.owner, own));
    entries.extend(platform.iter().filter(|it| is_called(it) || is_listed(&it.owner)).map(|it| it.text.clone()));
    entries.extend(describe_operators(|token| name.is_none_or(|name| name == token)));
    match name {
        Some(name) if entries.is_empty() => {
            let classic = Symbol::classic().map(|symbol| symbol.to_string());
            let v01 = V01_NAMES.iter().map(V01Name::to_string);
            let platform = platform.iter().map(|it| format!("{}.{}", it.owner, it.name));
            let close = roc_report::did_you_mean(name, classic.chain(v01).chain(platform));
            let hint = close.map_or(String::new(), |close| format!("; did you mean `{close}`?"));
            Err(Error::Refused(format!("there is no builtin or module `{name}`{hint}")))
        }
        _ => Ok(entries.join("\n")),
    }
}

/// The same for `keep_if` and `keepIf`, but not for the module `Box` and the function `box`.
fn spelling_free(name: &str) -> String {
    let mut letters = name.chars().filter(|&letter| letter != '_');
    letters.next().into_iter().chain(letters.map(|letter| letter.to_ascii_lowercase())).collect()
}

/// A function or a value of a built-in platform.
struct Function {
    owner: String,
    name: &'static str,
    text: String,
}

fn platform_functions() -> Vec<Function> {
    let mut functions = Vec::new();
    for (dialect, spelled) in [(Dialect::Classic, CLASSIC), (Dialect::V01, V01)] {
        for (checked, is_imported) in roc_load::platform_modules(dialect) {
            let module = &checked.module;
            for &exposed in &module.exposed {
                let Exposed::Value(id) = exposed else { continue };
                let def = &module.defs[id];
                let (owner, name) =
                    def.name.as_str().rsplit_once('.').unwrap_or((module.name.as_str(), def.name.as_str()));
                let (qualified, from) = match is_imported {
                    true => (format!("{owner}.{name}"), format!("platform \"cli\", after `import pf.{}`", module.name)),
                    false => (name.to_owned(), "any app that names no platform".to_owned()),
                };
                let head = format!("{qualified} : {}", checked.print_def(dialect, id));
                let text =
                    entry(&head, def.doc.as_deref().unwrap_or_default(), [("dialect", spelled), ("found in", &from)]);
                functions.push(Function { owner: owner.to_owned(), name, text });
            }
        }
    }
    functions
}

fn describe_operators(is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let prefix = |token, dialect, meaning| (token, format!("{token}a\n    in {dialect} Roc means {meaning}\n"));
    let mut entries: Vec<_> =
        PREFIX_OPERATORS.iter().map(|it| prefix(it.token, CLASSIC, format!("{}(a)", it.symbol))).collect();
    entries.extend(OPERATORS.iter().map(|it| (it.token, describe_binary(it, CLASSIC, &classic_meaning(it.meaning)))));
    entries.extend(V01_PREFIX_OPERATORS.iter().map(|it| prefix(it.token, V01, v01_meaning(it.meaning, None))));
    entries.extend(
        V01_OPERATORS.iter().map(|it| (it.token, describe_binary(it, V01, &v01_meaning(it.meaning, Some("b"))))),
    );
    entries.into_iter().filter(|(token, _)| is_wanted(token)).map(|(_, text)| text).collect()
}

fn classic_meaning(meaning: Meaning) -> String {
    match meaning {
        Meaning::Call(symbol) => return format!("{symbol}(a, b)"),
        Meaning::And => "if a then b else Bool.false",
        Meaning::Or => "if a then Bool.true else b",
        Meaning::Pipe => "b, called with a as its first argument",
        Meaning::Default => "the Ok value of a, or else b",
        Meaning::MapErr => "the Ok value of a, or else an early return of its error, passed through b",
    }
    .to_owned()
}

fn v01_meaning(meaning: V01Meaning, second: Option<&str>) -> String {
    match meaning {
        V01Meaning::Method(name) => format!("a.{name}({})", second.unwrap_or_default()),
        V01Meaning::NotMethod(name) => format!("!a.{name}({})", second.unwrap_or_default()),
        V01Meaning::Call(symbol) => format!("{symbol}(a{})", second.map_or(String::new(), |it| format!(", {it}"))),
        V01Meaning::And => "if a b else False".to_owned(),
        V01Meaning::Or => "if a True else b".to_owned(),
        V01Meaning::Default => classic_meaning(Meaning::Default),
        V01Meaning::MapErr => classic_meaning(Meaning::MapErr),
    }
}

fn describe_binary<M>(
    Operator { token, precedence, associativity, .. }: &Operator<M>,
    dialect: &str,
    meaning: &str,
) -> String {
    let grouping = match associativity {
        Associativity::Left => "groups to the left",
        Associativity::Right => "groups to the right",
        Associativity::None => "does not chain",
    };
    format!("a {token} b\n    in {dialect} Roc means {meaning}\n    has precedence {precedence}, and {grouping}\n")
}

fn describe_classic(symbol: Symbol) -> String {
    let row = symbol.row();
    let fixture = row.module.example_fixture().map(|path| ("example uses", path));
    let facts = row.example.map(|example| ("example", example)).into_iter().chain(fixture);
    describe_name(&format!("{symbol} : {}", row.signature), row.doc, CLASSIC, row, facts)
}

fn describe_v01(name: &V01Name) -> String {
    let (row, classic_name) = (name.symbol.row(), name.symbol.to_string());
    let classic = (!row.is_hidden()).then_some(("classic name", classic_name.as_str()));
    let facts = [("example", name.example)]
        .into_iter()
        .chain(name.example_fixture().map(|path| ("example uses", path)))
        .chain(classic);
    describe_name(&format!("{name} : {}", name.signature), name.doc, V01, row, facts)
}

fn describe_name<'a>(
    head: &str,
    doc: &str,
    dialect: &str,
    row: &Row,
    more: impl Iterator<Item = (&'a str, &'a str)>,
) -> String {
    let implementation = match row.implementation {
        Implementation::Op(op, _) => format!("the op {op:?}"),
        Implementation::Runtime(function, _) => format!("the runtime's {function}"),
        Implementation::Stdlib => format!("Roc, in stdlib/{}.roc", row.module.name()),
        Implementation::V01Stdlib => "Roc, in stdlib/v01".to_owned(),
        Implementation::Member(ability) => format!("a member of the ability {ability}"),
    };
    let uniqueness = row.primitive().map_or("inferred where it is used", |primitive| primitive.uniqueness);
    let facts = [("dialect", dialect), ("uniqueness", uniqueness), ("implementation", &implementation)];
    entry(head, doc, facts.into_iter().chain(more.map(|(label, value)| -> (&str, &str) { (label, value) })))
}

fn entry<'a>(head: &str, doc: &str, facts: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let line = |(label, value): (&str, &str)| {
        format!("    {:<16}{}\n", format!("{label}:"), value.replace('\n', &format!("\n{:20}", "")))
    };
    let doc: String = doc.lines().map(|line| format!("    {line}\n")).collect();
    format!("{head}\n{doc}{}", facts.into_iter().map(line).collect::<String>())
}
