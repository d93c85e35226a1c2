//! The printer for classic Roc. Whatever takes several lines is put in parentheses wherever it is an operand.

use super::{
    applied, builtin_name, commas, escaped, field_name, flattened, indented, interpolation, is_operator, list_pattern,
    number, propagated,
};
use crate::Dialect;
use crate::model::{Expr, Head, Kind, Literal, Pattern, Program, ROUNDS, Type};
use std::cell::Cell;

/// The arguments of these do not decide the type of their result.
const NEED_ANNOTATION: [&str; 2] = ["List.sum", "Num.to_frac"];

pub fn source(program: &Program) -> String {
    let mut text = "app [main!] { pf: platform \"cli\" }\n\nimport pf.Stdout\n\n".to_owned();
    for declaration in &program.declarations {
        let body = declaration.unfolded();
        text += &format!("{} {} {}\n\n", declaration.name, if declaration.is_wrapper { ":=" } else { ":" }, ty(&body));
    }
    let printer = Printer { temporaries: Cell::new(0) };
    for definition in &program.definitions {
        text += &printer.definition(&definition.name, &definition.value, definition.is_annotated);
        text += "\n\n";
    }
    let trials = program.trials.join(", ");
    text + &format!(
        "say! : Str => {{}}
say! = |line| Stdout.line!(line) ?? {{}}

steps! : U64 => {{}}
steps! = |step|
    when List.get([{trials}], step // {ROUNDS}) is
        Err(_) -> {{}}
        Ok(trial!) ->
            say!(\"step ${{Num.to_str(step)}}\")
            trial!(step % {ROUNDS})
            steps!(step + 1)

main! = |args| Ok(steps!(List.len(args) - 1))
"
    )
}

fn ty(it: &Type) -> String {
    let spaced =
        |name: &str, parts: &[Type]| parts.iter().fold(name.to_owned(), |text, part| text + " " + &type_operand(part));
    match &it.head {
        Head::Num(num) => num.to_string(),
        Head::Try => spaced("Result", &it.parts),
        Head::Tuple => format!("({})", commas(&it.parts, type_part)),
        Head::Record(names) if names.is_empty() => "{}".to_owned(),
        Head::Record(names) => {
            format!("{{ {} }}", commas(names.iter().zip(&it.parts), |(name, it)| format!("{name} : {}", type_part(it))))
        }
        Head::Union(_) => format!("[{}]", commas(it.tags(), |(tag, payload)| spaced(&tag, &payload))),
        Head::Function { effectful } => {
            format!(
                "{} {} {}",
                commas(it.params(), type_part),
                if *effectful { "=>" } else { "->" },
                type_part(it.result())
            )
        }
        Head::Named(declaration) => declaration.name.to_string(),
        Head::Variable(letter) => letter.to_string(),
        head => spaced(&format!("{head:?}"), &it.parts),
    }
}

fn type_part(it: &Type) -> String {
    if matches!(it.head, Head::Function { .. }) { format!("({})", ty(it)) } else { ty(it) }
}

fn type_operand(it: &Type) -> String {
    let is_applied = matches!(it.head, Head::List | Head::Dict | Head::Set | Head::Box | Head::Try);
    if is_applied { format!("({})", ty(it)) } else { type_part(it) }
}

fn literal(it: &Literal) -> String {
    match it {
        Literal::Exact(num, _) | Literal::Float(num, _) => number(it) + &num.to_string().to_lowercase(),
        Literal::Bool(truth) => format!("Bool.{truth}"),
        Literal::Str(text) => format!("\"{}\"", escaped(text)),
    }
}

fn pattern(it: &Pattern) -> String {
    match it {
        Pattern::Any => "_".to_owned(),
        Pattern::Bind(name) => name.to_string(),
        Pattern::Literal(it) => literal(it),
        Pattern::Tag(tag, payload) => applied(tag, payload, pattern),
        Pattern::Tuple(parts) => applied("", parts, pattern),
        Pattern::Record(names, parts) => {
            format!("{{ {} }}", commas(names.iter().zip(parts), |(name, part)| format!("{name}: {}", pattern(part))))
        }
        Pattern::List(rest, items) => list_pattern(*rest, items, pattern),
        Pattern::Wrapped(name, inner) => format!("@{name}({})", pattern(inner)),
        Pattern::As(inner, name) => format!("({} as {name})", pattern(inner)),
        Pattern::Either(choices) => choices.iter().map(pattern).collect::<Vec<_>>().join(" | "),
        Pattern::Assign(_) => unreachable!("classic has no `var`"),
    }
}

/// Follows `=`, `->`, `then`, `else` or a lambda's parameters.
fn body(text: String) -> String {
    if text.contains('\n') || text.starts_with("return ") { indented(&text) } else { format!(" {text}") }
}

/// What follows a lambda of several lines goes on at the indent where the lambda began.
fn closed(lambda: String) -> String {
    if lambda.contains('\n') { lambda + "\n" } else { lambda }
}

fn parenthesised(text: String) -> String {
    if text.contains('\n') || text.starts_with("return ") {
        format!("({}\n)", indented(&text))
    } else {
        format!("({text})")
    }
}

struct Printer {
    temporaries: Cell<usize>,
}

impl Printer {
    fn definition(&self, name: &str, value: &Expr, is_annotated: bool) -> String {
        let annotation = if is_annotated { format!("{name} : {}\n", ty(&value.ty)) } else { String::new() };
        let text = self.expr(value);
        if matches!(value.kind, Kind::Lambda(_)) {
            format!("{annotation}{name} = {text}")
        } else {
            format!("{annotation}{name} ={}", body(text))
        }
    }

    fn temporary(&self) -> String {
        format!("t{}", self.temporaries.replace(self.temporaries.get() + 1))
    }

    fn operand(&self, it: &Expr) -> String {
        let text = self.expr(it);
        let is_closed = match &it.kind {
            Kind::Literal(_) => !text.starts_with('-'),
            Kind::Builtin(row) => !is_operator(row.classic) && !NEED_ANNOTATION.contains(&row.classic),
            Kind::Update(_) => text.starts_with('{'),
            Kind::Local(_) | Kind::Global(_) | Kind::Collect | Kind::Tag(_) | Kind::Wrap | Kind::Interpolate => true,
            Kind::Field(_) | Kind::Call | Kind::Propagate | Kind::Crash | Kind::Print => true,
            _ => false,
        };
        if is_closed { text } else { parenthesised(text) }
    }

    fn call(&self, name: &str, args: &[Expr]) -> String {
        let is_last_lambda =
            |arg: &Expr| matches!(arg.kind, Kind::Lambda(_)) && std::ptr::eq(arg, &args[args.len() - 1]);
        applied(name, args, |arg| if is_last_lambda(arg) { closed(self.expr(arg)) } else { self.operand(arg) })
    }

    fn binary(&self, operator: &str, sides: &[Expr]) -> String {
        format!("{} {operator} {}", self.operand(&sides[0]), self.operand(&sides[1]))
    }

    fn fields<'e>(&self, record: &Type, values: impl Iterator<Item = (usize, &'e Expr)>) -> String {
        commas(values, |(index, value)| format!("{}: {}", field_name(record, index), self.operand(value)))
    }

    /// As the lines of a block.
    fn expr(&self, it: &Expr) -> String {
        let parts = &it.parts[..];
        match &it.kind {
            Kind::Literal(it) => literal(it),
            Kind::Local(name) | Kind::Global(name) => name.to_string(),
            Kind::Collect if it.ty.head == Head::List => format!("[{}]", commas(parts, |part| self.operand(part))),
            Kind::Collect if it.ty.head == Head::Tuple => format!("({})", commas(parts, |part| self.operand(part))),
            Kind::Collect if parts.is_empty() => "{}".to_owned(),
            Kind::Collect => format!("{{ {} }}", self.fields(&it.ty, parts.iter().enumerate())),
            Kind::Tag(tag) => self.call(tag, parts),
            Kind::Wrap => self.call(&format!("@{}", ty(&it.ty)), parts),
            Kind::Interpolate => match interpolation(parts, |part| self.operand(part)) {
                text if text.contains('\n') => {
                    format!("Str.join_with([{}], \"\")", commas(parts, |part| self.operand(part)))
                }
                text => text,
            },
            Kind::Field(index) => format!("{}.{}", self.operand(&parts[0]), field_name(&parts[0].ty, *index)),
            Kind::Update(indices) => {
                let fields = self.fields(&it.ty, indices.iter().copied().zip(&parts[1..]));
                if let Kind::Local(name) = &parts[0].kind {
                    return format!("{{ {name} & {fields} }}");
                }
                let name = self.temporary();
                format!("{}\n{{ {name} & {fields} }}", self.definition(&name, &parts[0], false))
            }
            Kind::Lambda(params) => format!("|{}|{}", commas(params, pattern), body(self.expr(&parts[0]))),
            Kind::Call => self.call(&self.operand(&parts[0]), &parts[1..]),
            Kind::Builtin(row) if is_operator(row.classic) => self.binary(row.classic, parts),
            Kind::Builtin(row) if NEED_ANNOTATION.contains(&row.classic) => {
                let name = self.temporary();
                format!("{name} : {}\n{name} ={}\n{name}", ty(&it.ty), body(self.call(row.classic, parts)))
            }
            Kind::Builtin(row) => self.call(&builtin_name(row, Dialect::Classic, it), parts),
            Kind::And => self.binary("and", parts),
            Kind::Or => self.binary("or", parts),
            Kind::Default => self.binary("??", parts),
            Kind::If => {
                let [yes, no] = [1, 2].map(|index| indented(&self.expr(&parts[index])));
                format!("if {} then{yes}\nelse{no}", self.operand(&parts[0]))
            }
            Kind::Match(patterns) => {
                let branch = |(choice, branch): (&Pattern, &[Expr])| {
                    let guard =
                        if branch[0].is_always() { String::new() } else { format!(" if {}", self.operand(&branch[0])) };
                    indented(&format!("{}{guard} ->{}", pattern(choice), body(self.expr(&branch[1]))))
                };
                let branches: String = patterns.iter().zip(parts[1..].chunks(2)).map(branch).collect();
                format!("when {} is{branches}", self.operand(&parts[0]))
            }
            Kind::Block => {
                let (statements, value) = flattened(it);
                statements.into_iter().chain([value]).map(|line| self.expr(line)).collect::<Vec<_>>().join("\n")
            }
            // Without an annotation, a lambda is generalised and inference has more to do.
            Kind::Let(Pattern::Bind(name)) => self.definition(name, &parts[0], !name.ends_with(['1', '4', '7'])),
            Kind::Let(target) => format!("{} ={}", pattern(target), body(self.expr(&parts[0]))),
            Kind::Return => format!("return {}", self.operand(&parts[0])),
            Kind::Propagate => propagated(&self.operand(&parts[0])),
            Kind::Crash => self.call("crash", parts),
            Kind::Print => self.call("say!", parts),
            Kind::Var(_) | Kind::For(_) | Kind::While | Kind::Break => unreachable!("classic has no loops"),
        }
    }
}
