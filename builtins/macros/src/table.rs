//! The rows as they are written.

use proc_macro::{Delimiter, Span, TokenStream};

use crate::cursor::{Cursor, Result, fail};
use crate::names::{camel_case, capitalized, snake_case};
use crate::signature::Signature;

#[derive(Default)]
pub struct Table {
    pub rows: Vec<Row>,
    pub operators: Vec<Operator>,
}

pub struct Row {
    pub module: String,
    /// In snake case, or in camel case after a `#`.
    pub name: String,
    pub span: Span,
    /// The string literals of the doc comment's lines.
    pub doc: Vec<String>,
    pub standard_type: Cursor,
    /// A string literal.
    pub example: Option<String>,
    pub implementation: Implementation,
}

pub enum Implementation {
    Op(Primitive),
    Runtime(Primitive),
    Stdlib,
    Member(String),
}

pub struct Primitive {
    /// The op or the runtime function that the row names.
    pub name: String,
    pub name_span: Span,
    pub failure: Failure,
    /// The uniqueness signature, or the standard type of a row that has none.
    pub source: Cursor,
    pub signature: Signature,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Failure {
    Total,
    Crashes,
    Guarded,
}

pub struct Operator {
    /// A string literal.
    pub token: String,
    pub span: Span,
    /// The associativity and the precedence of a binary operator; a prefix operator has neither.
    pub binding: Option<(String, String)>,
    pub meaning: Meaning,
}

pub enum Meaning {
    /// A builtin's module and name.
    Call(String, String),
    /// A variant of `roc_registry::Meaning`.
    Syntax(String),
}

impl Row {
    pub fn qualified_name(&self) -> String {
        format!("{}.{}", self.module, self.name)
    }

    pub fn is_hidden(&self) -> bool {
        self.name.starts_with('#')
    }

    /// `List.#getUnsafe` as `list_get_unsafe`, and `List.walk!` as `list_walk_fx`.
    pub fn rust_name(&self) -> String {
        let name = snake_case(self.name.trim_start_matches('#')).replace('!', "_fx");
        format!("{}_{name}", snake_case(&self.module))
    }

    pub fn constant_name(&self) -> String {
        self.rust_name().to_ascii_uppercase()
    }

    pub fn op_name(&self) -> String {
        capitalized(&camel_case(&self.rust_name()))
    }

    pub fn runtime_name(&self) -> String {
        format!("roc_{}", self.rust_name())
    }

    pub fn location(&self) -> String {
        format!("{}:{}", self.span.file(), self.span.line())
    }
}

impl Table {
    pub fn find(&self, module: &str, name: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.module == module && row.name == name)
    }
}

pub fn parse(input: TokenStream) -> Result<Table> {
    let mut cursor = Cursor::new(input, Span::call_site());
    let mut table = Table::default();
    while !cursor.is_done() {
        let group = cursor.word("a module's name, or `operators`")?;
        let Some(mut inside) = cursor.eat_group(Delimiter::Brace) else { return cursor.expected("`{`") };
        while !inside.is_done() {
            if group == "operators" {
                table.operators.push(operator(inside.until_semicolon()?)?);
            } else {
                table.rows.push(row(&group, &mut inside)?);
            }
        }
    }
    Ok(table)
}

fn row(module: &str, cursor: &mut Cursor) -> Result<Row> {
    let doc = doc_comment(cursor)?;
    let mut standard_type = cursor.until_semicolon()?;
    let span = standard_type.span();
    let name = builtin_name(&mut standard_type)?;
    standard_type.punct(":")?;
    let (implementation, example) =
        columns(cursor, &standard_type, span).map_err(|error| error.in_row(&format!("{module}.{name}")))?;
    Ok(Row { module: module.to_owned(), name, span, doc, standard_type, example, implementation })
}

fn doc_comment(cursor: &mut Cursor) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    loop {
        let mut ahead = cursor.clone();
        let Some(mut attribute) = ahead.eat_punct("#").then(|| ahead.eat_group(Delimiter::Bracket)).flatten() else {
            return Ok(lines);
        };
        if !(attribute.eat_word("doc") && attribute.eat_punct("=")) {
            return attribute.expected("a doc comment");
        }
        lines.push(attribute.literal("a doc comment")?);
        *cursor = ahead;
    }
}

fn builtin_name(cursor: &mut Cursor) -> Result<String> {
    let hidden = cursor.eat_punct("#");
    let word = cursor.word("a builtin's name")?;
    let bang = if cursor.eat_punct("!") { "!" } else { "" };
    Ok(if hidden { format!("#{word}{bang}") } else { format!("{}{bang}", snake_case(&word)) })
}

/// Reads what follows a row's type: the uniqueness signature, the implementation and the example, in that order.
fn columns(cursor: &mut Cursor, standard_type: &Cursor, row: Span) -> Result<(Implementation, Option<String>)> {
    let uniqueness = column(cursor, "uniq")?;
    let source = uniqueness.as_ref().unwrap_or(standard_type);
    let implementation = if let Some(op) = column(cursor, "op")? {
        Implementation::Op(primitive(op, source)?)
    } else if let Some(function) = column(cursor, "runtime")? {
        Implementation::Runtime(primitive(function, source)?)
    } else if uniqueness.is_some() {
        return fail(source.span(), "`uniq:` goes before `op:` or `runtime:`; for a definition in Roc it is inferred");
    } else if let Some(mut ability) = column(cursor, "member")? {
        Implementation::Member(ability.word("an ability")?)
    } else if cursor.eat_word("stdlib") {
        cursor.punct(";")?;
        Implementation::Stdlib
    } else {
        return fail(row, "it needs an implementation: `op:`, `runtime:`, `stdlib` or `member:`");
    };
    let example = column(cursor, "example")?.map(|mut example| example.literal("a string")).transpose()?;
    Ok((implementation, example))
}

fn column(cursor: &mut Cursor, title: &str) -> Result<Option<Cursor>> {
    if !cursor.eat_word(title) {
        return Ok(None);
    }
    cursor.punct(":")?;
    cursor.until_semicolon().map(Some)
}

fn primitive(mut cursor: Cursor, source: &Cursor) -> Result<Primitive> {
    let name_span = cursor.span();
    let name = cursor.word("a name")?;
    cursor.eat_punct(",");
    let failures = [("total", Failure::Total), ("crashes", Failure::Crashes), ("guarded", Failure::Guarded)];
    let Some((_, failure)) = failures.into_iter().find(|(word, _)| cursor.eat_word(word)) else {
        return fail(name_span, format!("say how `{name}` can fail: add `, total`, `, crashes` or `, guarded`"));
    };
    cursor.end()?;
    Ok(Primitive { name, name_span, failure, source: source.clone(), signature: Signature::parse(source.clone())? })
}

fn operator(mut cursor: Cursor) -> Result<Operator> {
    let span = cursor.span();
    let token = cursor.literal("an operator in quotes")?;
    let binding = match cursor.word("`left`, `right`, `none` or `prefix`")?.as_str() {
        "prefix" => None,
        side @ ("left" | "right" | "none") => Some((capitalized(side), cursor.literal("a precedence")?)),
        _ => return fail(span, "an operator is `left`, `right`, `none` or `prefix`"),
    };
    cursor.punct("=>")?;
    let first = cursor.word("a builtin")?;
    let meaning =
        if cursor.eat_punct(".") { Meaning::Call(first, builtin_name(&mut cursor)?) } else { Meaning::Syntax(first) };
    cursor.end()?;
    Ok(Operator { token, span, binding, meaning })
}
