//! Reads a type from tokens. The dialects differ in arguments (`List a`, `List(a)`), in `()`, in how a record or a
//! union is open (`[A]e`, `[A, ..e]`), and in `where`.

use proc_macro2::{Delimiter, TokenTree};

use super::{Demand, Dialect, RocType, Scheme};
use crate::cursor::{Cursor, Result};

struct Reader {
    dialect: Dialect,
    wildcards: usize,
}

impl Scheme {
    pub fn parse(cursor: Cursor, dialect: Dialect) -> Result<Scheme> {
        let mut reader = Reader { dialect, wildcards: 0 };
        cursor.whole(|cursor| {
            let ty = reader.function_or_tuple(cursor)?;
            let demands = match (cursor.eat_word("where"), dialect) {
                (false, _) => Vec::new(),
                (true, Dialect::Classic) => abilities(cursor)?,
                (true, Dialect::V01) => reader.methods(cursor)?,
            };
            Ok(Scheme { ty, demands })
        })
    }
}

/// `a implements Hash & Eq, b implements Eq`.
fn abilities(cursor: &mut Cursor) -> Result<Vec<Demand>> {
    let mut demands = Vec::new();
    while !cursor.is_done() {
        let variable = cursor.word("a type variable")?;
        while cursor.eat_word("implements") || cursor.eat_punct("&") {
            demands.push(Demand { variable: variable.clone(), ability: cursor.word("an ability")? });
        }
        cursor.eat_punct(",");
    }
    Ok(demands)
}

fn function(arrow: &str, params_and_result: Vec<RocType>) -> RocType {
    RocType::Node(arrow.to_owned(), params_and_result)
}

impl Reader {
    /// `[a.is_eq : a, a -> Bool, b.Sort]`.
    fn methods(&mut self, cursor: &mut Cursor) -> Result<Vec<Demand>> {
        let Some(clauses) = cursor.eat_group(Delimiter::Bracket) else { return cursor.expected("`[`") };
        self.each(clauses, |this, clause| {
            let variable = clause.word("a type variable")?;
            clause.punct(".")?;
            let method = clause.word("a method")?;
            clause.eat_punct("!");
            clause.eat_group(Delimiter::Parenthesis);
            let ty = clause.eat_punct(":").then(|| this.function_or_tuple(clause)).transpose()?;
            let (own, named) = (|| RocType::Var(variable.clone()), RocType::named);
            let ability = match method.as_str() {
                "is_eq" if ty == Some(function("->", vec![own(), own(), named("Bool")])) => "Eq",
                "to_hash" if ty == Some(function("->", vec![own(), named("Hasher"), named("Hasher")])) => "Hash",
                other => other,
            };
            Ok(Demand { ability: ability.to_owned(), variable })
        })
    }

    /// Reads all that is in a pair of brackets, with commas between.
    fn each<T>(&mut self, mut inside: Cursor, read: impl Fn(&mut Self, &mut Cursor) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !inside.is_done() {
            items.push(read(self, &mut inside)?);
            if !inside.is_done() {
                inside.punct(",")?;
            }
        }
        Ok(items)
    }

    fn function_or_tuple(&mut self, cursor: &mut Cursor) -> Result<RocType> {
        let mut parts = vec![self.applied(cursor)?];
        while cursor.eat_punct(",") {
            parts.push(self.applied(cursor)?);
        }
        if let Some(arrow) = ["->", "=>"].into_iter().find(|arrow| cursor.eat_punct(arrow)) {
            parts.push(self.applied(cursor)?);
            return Ok(function(arrow, parts));
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { RocType::Node("()".to_owned(), parts) })
    }

    fn applied(&mut self, cursor: &mut Cursor) -> Result<RocType> {
        let is_named = matches!(cursor.peek(0), Some(TokenTree::Ident(_)));
        match self.atom(cursor)? {
            RocType::Node(name, _) if is_named => Ok(RocType::Node(name, self.arguments(cursor)?)),
            other => Ok(other),
        }
    }

    /// Of a named type, or of a tag.
    fn arguments(&mut self, cursor: &mut Cursor) -> Result<Vec<RocType>> {
        if self.dialect == Dialect::V01 {
            return cursor.eat_group(Delimiter::Parenthesis).map_or(Ok(Vec::new()), |it| self.each(it, Self::applied));
        }
        let mut arguments = Vec::new();
        while starts_atom(cursor) {
            arguments.push(self.atom(cursor)?);
        }
        Ok(arguments)
    }

    fn atom(&mut self, cursor: &mut Cursor) -> Result<RocType> {
        if let Some(inside) = cursor.eat_group(Delimiter::Parenthesis) {
            return match inside.is_done() {
                true => Ok(RocType::named("{}")),
                false => inside.whole(|inside| self.function_or_tuple(inside)),
            };
        }
        for delimiter in [Delimiter::Brace, Delimiter::Bracket] {
            if let Some(inside) = cursor.eat_group(delimiter) {
                return self.labelled(delimiter, inside, cursor);
            }
        }
        if cursor.eat_punct("*") || cursor.eat_word("_") {
            return Ok(self.wildcard());
        }
        let mut name = cursor.word("a type")?;
        while cursor.eat_punct(".") {
            name = cursor.word("a type")?;
        }
        Ok(if name.starts_with(char::is_uppercase) { RocType::named(&name) } else { RocType::Var(name) })
    }

    fn wildcard(&mut self) -> RocType {
        self.wildcards += 1;
        RocType::Var(format!("*{}", self.wildcards))
    }

    /// A record or a union. What leaves it open is a part under the label `..`.
    fn labelled(&mut self, delimiter: Delimiter, inside: Cursor, after: &mut Cursor) -> Result<RocType> {
        let mut entries = self.each(inside, |this, entry| {
            if entry.eat_punct("..") {
                return Ok(("..".to_owned(), vec![if entry.is_done() { this.wildcard() } else { this.atom(entry)? }]));
            }
            let label = entry.word("a label")?;
            if delimiter == Delimiter::Bracket {
                return Ok((label, this.arguments(entry)?));
            }
            let is_optional = entry.eat_punct("??") || entry.eat_punct("?:");
            if !is_optional {
                entry.punct(":")?;
            }
            Ok((if is_optional { label + "?" } else { label }, vec![this.applied(entry)?]))
        })?;
        if self.dialect == Dialect::Classic && starts_atom(after) && after.is_touching() {
            entries.push(("..".to_owned(), vec![self.atom(after)?]));
        }
        entries.sort_by(|first, second| first.0.cmp(&second.0));
        let labels: String = entries.iter().map(|(label, parts)| format!("{label}/{} ", parts.len())).collect();
        let head = if delimiter == Delimiter::Brace { format!("{{{labels}}}") } else { format!("[{labels}]") };
        Ok(RocType::Node(head, entries.into_iter().flat_map(|(_, parts)| parts).collect()))
    }
}

fn starts_atom(cursor: &Cursor) -> bool {
    match cursor.peek(0) {
        Some(TokenTree::Ident(word)) => word != "where",
        Some(TokenTree::Group(_)) => true,
        _ => cursor.is_punct(0, '*'),
    }
}
