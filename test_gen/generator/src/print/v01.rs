//! The printer for Roc 0.1.
//!
//! A function whose first parameter has a declared type becomes a method of that type. A method's receiver must have a
//! known type, so a value that does not show its whole type is annotated, unless its place has a type already.

use super::{
    applied, builtin_name, commas, escaped, field_name, flattened, indented, interpolation, is_operator, list_pattern,
    number, propagated,
};
use crate::Dialect;
use crate::library::Row;
use crate::model::{Definition, Expr, Head, Kind, Literal, Name, Pattern, Program, ROUNDS, Type};
use std::cell::Cell;

pub fn source(program: &Program) -> String {
    let printer = Printer { program, temporaries: Cell::new(0) };
    let definitions = |wanted: Option<&Name>| -> Vec<String> {
        let owned = program.definitions.iter().filter(|it| owner(it) == wanted);
        owned.map(|it| printer.definition("", &it.name, &it.value)).collect()
    };
    let mut items = Vec::new();
    for declaration in &program.declarations {
        let mut methods = definitions(Some(&declaration.name));
        if Type::plain(Head::Named(declaration.clone())).has_equality() {
            methods.push("is_eq : _\nto_hash : _".to_owned());
        }
        let methods = if methods.is_empty() { String::new() } else { format!(".{}", braced(&methods.join("\n\n"))) };
        items.push(format!("{} := {}{methods}", declaration.name, type_part(&declaration.unfolded())));
    }
    items.extend(definitions(None));
    let (items, trials) = (items.join("\n\n"), program.trials.join(", "));
    format!(
        "{items}

say! : Str => {{}}
say! = |line| echo!(\"${{line}}\\n\")

main! = |args| {{
    var $step = args.len()
    trials = [{trials}]
    while $step < trials.len() * {ROUNDS} {{
        say!(\"step ${{$step.to_str()}}\")
        trial! = trials.get($step // {ROUNDS})?
        trial!($step % {ROUNDS})
        $step = $step + 1
    }}
    Ok({{}})
}}
"
    )
}

fn owner(definition: &Definition) -> Option<&Name> {
    match (&definition.value.kind, definition.value.ty.parts.first().map(|first| &first.head)) {
        (Kind::Lambda(_), Some(Head::Named(declaration))) => Some(&declaration.name),
        _ => None,
    }
}

fn ty(it: &Type) -> String {
    match &it.head {
        Head::Num(num) => num.to_string(),
        Head::Tuple => applied("", &it.parts, type_part),
        Head::Record(names) if names.is_empty() => "{}".to_owned(),
        Head::Record(names) => {
            format!("{{ {} }}", commas(names.iter().zip(&it.parts), |(name, it)| format!("{name} : {}", type_part(it))))
        }
        Head::Union(_) => format!("[{}]", commas(it.tags(), |(tag, payload)| applied(&tag, &payload, type_part))),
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
        head => applied(&format!("{head:?}"), &it.parts, type_part),
    }
}

fn type_part(it: &Type) -> String {
    if matches!(it.head, Head::Function { .. }) { format!("({})", ty(it)) } else { ty(it) }
}

fn literal(it: &Literal) -> String {
    match it {
        Literal::Exact(num, _) | Literal::Float(num, _) => format!("{}.{num}", number(it)),
        Literal::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
        Literal::Str(text) => format!("\"{}\"", escaped(text)),
    }
}

fn pattern(it: &Pattern) -> String {
    match it {
        Pattern::Any => "_".to_owned(),
        Pattern::Bind(name) | Pattern::Assign(name) => name.to_string(),
        Pattern::Literal(it) => literal(it),
        Pattern::Tag(tag, payload) => applied(tag, payload, pattern),
        Pattern::Tuple(parts) => applied("", parts, pattern),
        Pattern::Record(names, parts) => {
            format!(
                "{{ {}, .. }}",
                commas(names.iter().zip(parts), |(name, part)| format!("{name}: {}", pattern(part)))
            )
        }
        Pattern::List(rest, items) => list_pattern(*rest, items, pattern),
        Pattern::Wrapped(name, inner) => format!("{name}.({})", pattern(inner)),
        Pattern::As(inner, name) => format!("{} as {name}", pattern(inner)),
        Pattern::Either(choices) => choices.iter().map(pattern).collect::<Vec<_>>().join(" | "),
    }
}

fn braced(lines: &str) -> String {
    format!("{{{}\n}}", indented(lines))
}

/// Whether the place of an expression gives it its type.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Typed,
    Bare,
}

use Place::{Bare, Typed};

struct Printer<'p> {
    program: &'p Program,
    temporaries: Cell<usize>,
}

impl Printer<'_> {
    fn definition(&self, keyword: &str, name: &str, value: &Expr) -> String {
        format!("{keyword}{name} : {}\n{keyword}{name} = {}", ty(&value.ty), self.expr(value, Typed))
    }

    fn annotated(&self, it: &Expr) -> String {
        let name = format!("t{}", self.temporaries.replace(self.temporaries.get() + 1));
        let name = if it.ty.is_effectful() { name + "!" } else { name };
        braced(&format!("{}\n{name}", self.definition("", &name, it)))
    }

    fn operand(&self, it: &Expr, place: Place) -> String {
        let text = self.expr(it, place);
        let is_closed = match &it.kind {
            Kind::Literal(_) => !text.starts_with('-'),
            Kind::Builtin(row) => !is_operator(row.v01) || it.ty.head == Head::Iter,
            Kind::Local(_) | Kind::Global(_) | Kind::Interpolate | Kind::Field(_) | Kind::Call | Kind::Propagate => {
                true
            }
            _ => text.starts_with('[') && matches!(it.kind, Kind::Collect),
        };
        if is_closed { text } else { format!("({text})") }
    }

    fn call(&self, name: &str, args: &[Expr], place: Place) -> String {
        format!("{name}({})", commas(args, |arg| self.expr(arg, place)))
    }

    fn binary(&self, operator: &str, sides: &[Expr], right: Place) -> String {
        format!("{} {operator} {}", self.operand(&sides[0], Bare), self.operand(&sides[1], right))
    }

    fn fields<'e>(&self, record: &Type, values: impl Iterator<Item = (usize, &'e Expr)>, place: Place) -> String {
        commas(values, |(index, value)| format!("{}: {}", field_name(record, index), self.expr(value, place)))
    }

    /// The lines of a block. One that gives `{}` after its statements need not say so.
    fn lines(&self, it: &Expr, place: Place) -> String {
        let (statements, value) = flattened(it);
        let value = (statements.is_empty() || !value.is_unit()).then(|| self.expr(value, place));
        statements.into_iter().map(|line| self.expr(line, Typed)).chain(value).collect::<Vec<_>>().join("\n")
    }

    /// A lone name in braces could be read as a record.
    fn branch(&self, it: &Expr, place: Place) -> String {
        let lines = self.lines(it, place);
        if flattened(it).0.is_empty() && lines.starts_with('{') { format!("({lines})") } else { braced(&lines) }
    }

    fn builtin(&self, row: &Row, it: &Expr) -> String {
        let (mut name, parts) = (builtin_name(row, Dialect::V01, it), &it.parts[..]);
        if is_operator(&name) {
            let text = self.binary(&name, parts, Typed);
            return if it.ty.head == Head::Iter { format!("({text}).iter()") } else { text };
        }
        if let (Some(from), Some(to), true) = (parts[0].ty.as_num(), it.ty.as_num(), row.v01 == "N.to_{t}_wrap")
            && to.lowest() <= from.lowest()
            && to.highest() >= from.highest()
        {
            // A conversion that loses nothing has no `_wrap`.
            name.truncate(name.len() - "_wrap".len());
        }
        // The arguments before a callback decide what it takes.
        let arg = |(index, arg): (usize, &Expr)| match &arg.kind {
            Kind::Lambda(params) if index > 0 && row.takes_callback() => self.lambda(params, arg, Bare),
            _ => self.expr(arg, Bare),
        };
        let (module, method) = name.split_once('.').expect("a builtin's name is qualified");
        let is_method = ty(&parts[0].ty).split('(').next() == Some(module)
            && !matches!(method, "repeat" | "single" | "box" | "inspect");
        if is_method && !matches!(parts[0].kind, Kind::Literal(_) | Kind::Interpolate) {
            return format!(
                "{}.{method}({})",
                self.operand(&parts[0], Bare),
                commas(parts.iter().enumerate().skip(1), arg)
            );
        }
        format!("{name}({})", commas(parts.iter().enumerate(), arg))
    }

    fn lambda(&self, params: &[Pattern], it: &Expr, result: Place) -> String {
        format!("|{}| {}", commas(params, pattern), self.expr(&it.parts[0], result))
    }

    fn global(&self, name: &Name) -> String {
        owner(self.program.definition(name)).map_or(name.to_string(), |owner| format!("{owner}.{name}"))
    }

    fn expr(&self, it: &Expr, place: Place) -> String {
        let parts = &it.parts[..];
        let is_named = matches!(it.ty.head, Head::Named(_));
        let hides_its_type = match &it.kind {
            Kind::Tag(_) => !is_named,
            Kind::Collect => it.ty.head == Head::List && parts.is_empty(),
            kind => matches!(kind, Kind::Lambda(_)),
        };
        match &it.kind {
            Kind::Literal(Literal::Bool(truth)) => format!("Bool.{}", literal(&Literal::Bool(*truth))),
            Kind::Literal(it) => literal(it),
            Kind::Return => format!("return {}", self.expr(&parts[0], Bare)),
            Kind::Break => "break".to_owned(),
            Kind::Crash => format!("crash {}", self.expr(&parts[0], Typed)),
            _ if hides_its_type && place == Bare => self.annotated(it),
            Kind::Local(name) => name.to_string(),
            Kind::Global(name) => self.global(name),
            Kind::Collect if it.ty.head == Head::List => {
                format!("[{}]", commas(parts, |part| self.expr(part, place)))
            }
            Kind::Collect if it.ty.head == Head::Tuple => self.call("", parts, place),
            Kind::Collect if parts.is_empty() => "{}".to_owned(),
            Kind::Collect => format!("{{ {} }}", self.fields(&it.ty, parts.iter().enumerate(), place)),
            Kind::Tag(tag) if is_named => {
                applied(&format!("{}.{tag}", ty(&it.ty)), parts, |part| self.expr(part, Typed))
            }
            Kind::Tag(tag) => applied(tag, parts, |part| self.expr(part, Typed)),
            Kind::Wrap => self.call(&format!("{}.", ty(&it.ty)), parts, Typed),
            Kind::Interpolate => match interpolation(parts, |part| self.expr(part, Typed)) {
                text if text.contains('\n') => {
                    format!("Str.join_with([{}], \"\")", commas(parts, |part| self.expr(part, Typed)))
                }
                text => text,
            },
            Kind::Field(index) => format!("{}.{}", self.operand(&parts[0], Bare), field_name(&parts[0].ty, *index)),
            Kind::Update(indices) => {
                format!(
                    "{{ ..{}, {} }}",
                    self.operand(&parts[0], Bare),
                    self.fields(&it.ty, indices.iter().copied().zip(&parts[1..]), Typed)
                )
            }
            Kind::Lambda(params) => self.lambda(params, it, Typed),
            Kind::Call => match &parts[0].kind {
                Kind::Global(name) => {
                    let definition = self.program.definition(name);
                    let place = if definition.value.ty.is_generic() { Bare } else { Typed };
                    match owner(definition) {
                        Some(_) => self.call(&format!("{}.{name}", self.operand(&parts[1], Bare)), &parts[2..], place),
                        None => self.call(name, &parts[1..], place),
                    }
                }
                Kind::Local(name) => self.call(name, &parts[1..], Typed),
                _ => self.call(&format!("({})", self.expr(&parts[0], Bare)), &parts[1..], Typed),
            },
            Kind::Builtin(row) => self.builtin(row, it),
            Kind::And => self.binary("and", parts, Typed),
            Kind::Or => self.binary("or", parts, Typed),
            Kind::Default => self.binary("??", parts, Typed),
            Kind::If => {
                let start = format!("if {} {}", self.operand(&parts[0], Typed), self.branch(&parts[1], place));
                if parts[2].is_unit() { start } else { format!("{start} else {}", self.branch(&parts[2], place)) }
            }
            Kind::Match(patterns) => {
                let branch = |(choice, branch): (&Pattern, &[Expr])| {
                    let guard = if branch[0].is_always() {
                        String::new()
                    } else {
                        format!(" if {}", self.operand(&branch[0], Typed))
                    };
                    format!("{}{guard} => {},", pattern(choice), self.expr(&branch[1], place))
                };
                let branches: Vec<_> = patterns.iter().zip(parts[1..].chunks(2)).map(branch).collect();
                format!("match {} {}", self.operand(&parts[0], Bare), braced(&branches.join("\n")))
            }
            Kind::Block if flattened(it).0.is_empty() => self.lines(it, place),
            Kind::Block => braced(&self.lines(it, place)),
            Kind::Let(Pattern::Bind(name)) => self.definition("", name, &parts[0]),
            Kind::Let(Pattern::Assign(name)) => format!("{name} = {}", self.expr(&parts[0], Typed)),
            Kind::Let(target) => format!("{} = {}", pattern(target), self.expr(&parts[0], Bare)),
            Kind::Var(name) => self.definition("var ", name, &parts[0]),
            Kind::For(item) => {
                let source = self.operand(&parts[0], Bare);
                let is_range = matches!(parts[0].kind, Kind::Builtin(row) if is_operator(row.v01));
                let source = if is_range { source.trim_end_matches(".iter()") } else { &source };
                format!("for {} in {source} {}", pattern(item), self.branch(&parts[1], Typed))
            }
            Kind::While => format!("while {} {}", self.operand(&parts[0], Typed), self.branch(&parts[1], Typed)),
            Kind::Propagate => propagated(&self.operand(&parts[0], Bare)),
            Kind::Print => self.call("say!", parts, Typed),
        }
    }
}
