//! What the variables of a printed type must have: its `where` clause.

use roc_can::Name;

use super::{Printer, enclose};
use crate::{Ty, Type, TypeGraph};

impl Printer<'_> {
    /// For the variables printed so far. Empty, or else it starts with a space.
    pub fn where_clause(&mut self) -> String {
        let methods = self.methods();
        if !methods.is_empty() {
            return format!(" where {}", enclose("[", "", &methods, "]"));
        }
        let bounds = self.named.iter().filter_map(|ty| match &self.graph[*ty] {
            Type::Var(variable) if !variable.abilities.is_empty() => {
                let abilities: Vec<&str> = variable.abilities.iter().map(|ability| ability.name.as_str()).collect();
                Some(format!("{} implements {}", self.names[ty], abilities.join(" & ")))
            }
            _ => None,
        });
        let bounds: Vec<String> = bounds.collect();
        if bounds.is_empty() { String::new() } else { format!(" where {}", bounds.join(", ")) }
    }

    /// The entries of a `where` clause. Writing one may name further variables, which have their own.
    fn methods(&mut self) -> Vec<String> {
        let (mut entries, mut next) = (Vec::new(), 0);
        while let Some(&ty) = self.named.get(next).filter(|_| entries.len() < self.detail.entries) {
            next += 1;
            for method in methods_of(self.graph, ty) {
                let name = self.names[&ty].clone();
                let signature =
                    method.signature.map_or_else(|| usual_signature(method.name, &name), |it| self.print(it));
                let entry = format!("{name}.{} : {signature}", method.name);
                entries.extend((!entries.contains(&entry)).then_some(entry));
            }
        }
        entries
    }
}

pub(super) fn methods_of(graph: &TypeGraph, ty: Ty) -> &[crate::MethodBound<Ty>] {
    if let Type::Var(variable) = &graph[ty] { &variable.methods } else { &[] }
}

/// That of a method which the compiler calls.
pub fn usual_signature(method: Name, ty: &str) -> String {
    match method.as_str() {
        "is_eq" => format!("{ty}, {ty} -> Bool"),
        "to_hash" => format!("{ty}, Hasher -> Hasher"),
        "from_numeral" => format!("Numeral -> Try({ty}, [InvalidNumeral(Str)])"),
        _ => format!("Str -> Try({ty}, [BadQuotedBytes(Str)])"),
    }
}
