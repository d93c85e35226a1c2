//! Reads the table. `roc_registry::table` describes its syntax.

use proc_macro2::{Delimiter, Span, TokenStream};

use crate::cursor::{Cursor, Result, fail, in_row};
use crate::names::snake_case;
use crate::numbers::Numbers;
use crate::roc_type::Dialect;
use crate::role::Role;
use crate::signature::Signature;
use crate::table::{Associativity, Failure, Implementation, Meaning, Operator, Primitive, Row, Table};
use crate::v01::{self, Owners, Spelling};

pub fn table(input: TokenStream) -> Result<Table> {
    let mut cursor = Cursor::new(input, Span::call_site());
    let mut table = Table::default();
    while !cursor.is_done() {
        let group = cursor.word("the name of a module or of a part of the table")?;
        let owners = (group == "v01").then(|| Owners::parse(&mut cursor, &table.numbers)).transpose()?;
        let Some(mut inside) = cursor.eat_group(Delimiter::Brace) else { return cursor.expected("`{`") };
        while !inside.is_done() {
            match (group.as_str(), &owners) {
                (_, Some(owners)) => {
                    v01_rows(owners, &mut inside, &table.numbers)?.into_iter().for_each(|row| table.add_v01(row));
                }
                ("numbers", _) => inside.until(';')?.whole(|line| table.numbers.add(line))?,
                ("v01_types", _) => table.v01_types.push(inside.until(';')?.whole(renamed_type)?),
                ("operators", _) => table.operators.push(operator(inside.until(';')?, Dialect::Classic)?),
                ("v01_operators", _) => table.operators.push(operator(inside.until(';')?, Dialect::V01)?),
                (module, _) => table.rows.push(row(module, &mut inside, &table.numbers)?),
            }
        }
    }
    table.rows.sort_by_key(|row| row.dialect() == Dialect::V01);
    Ok(table)
}

fn renamed_type(line: &mut Cursor) -> Result<(String, String)> {
    let name = line.word("a type's name in 0.1")?;
    line.punct("=")?;
    Ok((name, line.word("its classic name")?))
}

fn row(module: &str, cursor: &mut Cursor, numbers: &Numbers) -> Result<Row> {
    let doc = doc_comment(cursor)?;
    let mut standard_type = cursor.until(';')?;
    let span = standard_type.span();
    let name = builtin_name(&mut standard_type)?;
    standard_type.punct(":")?;
    let context = in_row(format!("{module}.{name}"));
    let columns = || {
        Ok(Row {
            implementation: implementation(cursor, &standard_type, span, numbers)?,
            role: role(cursor)?,
            example: cursor.string_column("example")?,
            v01: spellings(cursor, numbers)?,
            signature: standard_type.text(),
            module: module.to_owned(),
            name,
            span,
            doc,
            standard_type,
        })
    };
    columns().map_err(context)
}

/// What is written once under `v01 Owners`. That is one row for each name, unless they share a definition.
fn v01_rows(owners: &Owners, cursor: &mut Cursor, numbers: &Numbers) -> Result<Vec<Row>> {
    let doc = doc_comment(cursor)?;
    let mut own = Spelling::parse(owners, cursor.until(';')?, cursor, numbers)?;
    let shared_definition = cursor.column("defined")?.map(|path| path.whole(v01::path)).transpose()?;
    let role = role(cursor)?;
    (own.is_definition, own.doc) = (true, Some(doc.clone()));
    own.example = cursor.string_column("example")?;
    let others = spellings(cursor, numbers)?;
    let row = |(module, name), signature, own: Spelling| Row {
        module,
        name,
        span: own.span,
        doc: doc.clone(),
        standard_type: own.signature.clone(),
        signature,
        example: None,
        implementation: Implementation::V01Stdlib,
        role: role.clone(),
        v01: [own].into_iter().chain(others.iter().cloned()).collect(),
    };
    Ok(match shared_definition {
        Some(definition) => vec![row(definition, own.signature.text(), own)],
        None => {
            let alone = |name: &v01::Name| Spelling { names: vec![name.clone()], ..own.clone() };
            let signature = own.signature.text();
            let place = |name: &v01::Name| (name.owner.clone(), name.name.clone());
            own.names.iter().map(|name| row(place(name), name.fill_in(&signature), alone(name))).collect()
        }
    })
}

fn spellings(cursor: &mut Cursor, numbers: &Numbers) -> Result<Vec<Spelling>> {
    let mut spellings = Vec::new();
    while let Some(mut line) = cursor.column("v01")? {
        let owners = Owners::parse(&mut line, numbers)?;
        line.punct(".")?;
        let spelling = Spelling::parse(&owners, line, cursor, numbers)?;
        spellings.push(Spelling {
            doc: cursor.string_column("doc")?,
            example: cursor.string_column("example")?,
            ..spelling
        });
    }
    Ok(spellings)
}

fn role(cursor: &mut Cursor) -> Result<Option<(Role, Span)>> {
    let Some(column) = cursor.column("role")? else { return Ok(None) };
    let span = column.span();
    Ok(Some((column.whole(Role::parse)?, span)))
}

fn doc_comment(cursor: &mut Cursor) -> Result<String> {
    let mut doc = String::new();
    while cursor.is_punct(0, '#') && matches!(cursor.peek(1), Some(proc_macro2::TokenTree::Group(_))) {
        cursor.punct("#")?;
        let Some(mut attribute) = cursor.eat_group(Delimiter::Bracket) else { return cursor.expected("a doc comment") };
        if !(attribute.eat_word("doc") && attribute.eat_punct("=")) {
            return attribute.expected("a doc comment");
        }
        doc += &attribute.string("a doc comment")?;
    }
    Ok(doc.trim().to_owned())
}

fn builtin_name(cursor: &mut Cursor) -> Result<String> {
    let hidden = cursor.eat_punct("#");
    let word = cursor.word("a builtin's name")?;
    let bang = if cursor.eat_punct("!") { "!" } else { "" };
    Ok(if hidden { format!("#{word}{bang}") } else { format!("{}{bang}", snake_case(&word)) })
}

/// The module and the name in `Num.sub_wrap`.
pub fn qualified_name(cursor: &mut Cursor) -> Result<(String, String)> {
    let module = cursor.word("a builtin")?;
    cursor.punct(".")?;
    Ok((module, builtin_name(cursor)?))
}

/// Reads the uniqueness signature, if there is one, and what implements the row.
fn implementation(cursor: &mut Cursor, standard_type: &Cursor, row: Span, numbers: &Numbers) -> Result<Implementation> {
    let uniqueness = cursor.column("uniq")?;
    let source = uniqueness.as_ref().unwrap_or(standard_type);
    if let Some(op) = cursor.column("op")? {
        primitive(op, source, numbers).map(Implementation::Op)
    } else if let Some(function) = cursor.column("runtime")? {
        primitive(function, source, numbers).map(Implementation::Runtime)
    } else if uniqueness.is_some() {
        fail(source.span(), "`uniq:` goes before `op:` or `runtime:`; for a definition in Roc it is inferred")
    } else if let Some(mut ability) = cursor.column("member")? {
        ability.word("an ability").map(Implementation::Member)
    } else if cursor.eat_word("stdlib") {
        cursor.punct(";").map(|()| Implementation::Stdlib)
    } else {
        fail(row, "it needs an implementation: `op:`, `runtime:`, `stdlib` or `member:`")
    }
}

fn primitive(mut cursor: Cursor, source: &Cursor, numbers: &Numbers) -> Result<Primitive> {
    let name_span = cursor.span();
    let name = cursor.word("a name")?;
    cursor.eat_punct(",");
    let failures = [("total", Failure::Total), ("crashes", Failure::Crashes), ("guarded", Failure::Guarded)];
    let Some(failure) = cursor.eat_one_of(&failures) else {
        return fail(name_span, format!("say how `{name}` can fail: add `, total`, `, crashes` or `, guarded`"));
    };
    cursor.end()?;
    let signature = Signature::parse(source.clone(), numbers)?;
    Ok(Primitive { name, name_span, failure, source: source.clone(), signature })
}

fn operator(mut cursor: Cursor, dialect: Dialect) -> Result<Operator> {
    use Associativity::{Left, Right};
    let span = cursor.span();
    let token = cursor.string("an operator in quotes")?;
    let sides = [("left", Some(Left)), ("right", Some(Right)), ("none", Some(Associativity::None)), ("prefix", None)];
    let binding = match cursor.one_of(&sides)? {
        Some(side) => Some((side, cursor.number("a precedence")?)),
        None => None,
    };
    cursor.punct("=>")?;
    let is_negated = cursor.eat_punct("!");
    let meaning = if is_negated || cursor.is_punct(0, '.') {
        cursor.punct(".")?;
        Meaning::Method(cursor.word("a method")?, is_negated)
    } else if cursor.is_punct(1, '.') {
        let (module, name) = qualified_name(&mut cursor)?;
        Meaning::Call(module, name)
    } else {
        Meaning::Syntax(cursor.word("a builtin")?)
    };
    cursor.end()?;
    Ok(Operator { dialect, token, span, binding, meaning })
}
