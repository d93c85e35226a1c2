//! Checks a row's 0.1 names: each is new, has an example, and has the row's type.

use std::collections::HashMap;

use proc_macro2::Span;

use super::{read_type, uses};
use crate::cursor::{Result, fail, location};
use crate::roc_type::{Demand, Dialect, Instance, RocType, Scheme};
use crate::table::{Row, Table};
use crate::v01::Name;

/// `seen` has the names of the earlier rows.
pub fn check(row: &Row, seen: &mut HashMap<String, Span>, table: &Table) -> Result<()> {
    for spelling in &row.v01 {
        let read = |tokens, dialect| read_type(tokens, dialect, table);
        let types = match spelling.is_definition {
            true => None,
            false => Some((read(&row.standard_type, row.dialect())?, read(&spelling.signature, Dialect::V01)?)),
        };
        for name in &spelling.names {
            let refuse = |problem: String| fail(spelling.span, format!("`{}` {problem}", name.qualified()));
            if let Some(twin) = seen.insert(name.qualified(), spelling.span) {
                return refuse(format!("is already a name in 0.1, at {}", location(twin)));
            }
            if let Some((own, written)) = &types
                && let Some(problem) = disagreement(own, written, name, table)
            {
                let written = name.fill_in(&spelling.signature.text());
                return refuse(format!("is `{written}` in 0.1, but {problem}: `{}`", row.signature));
            }
            let example = spelling.example.as_ref().or(row.example.as_ref());
            if !example.is_some_and(|example| uses(&name.fill_in(example), &name.name)) {
                return refuse("needs an example that uses this name".to_owned());
            }
        }
    }
    Ok(())
}

fn disagreement(own: &Scheme, written: &Scheme, name: &Name, table: &Table) -> Option<String> {
    let ty = written.ty.renamed(&|word| name.meaning_of(word));
    let instance = own.ty.instance(&ty, &table.numbers).filter(|instance| only_renames(instance, own, name, table));
    let Some(instance) = instance else { return Some("the row has another type".to_owned()) };
    let is_asked_by_row = |demand: &Demand| {
        let is_its_variable = |ty: &RocType| matches!(ty, RocType::Var(variable) if *variable == demand.variable);
        let covers = |own: &Demand| match instance.variables.get(&own.variable) {
            Some(whole @ RocType::Node(..)) => whole.has(&is_its_variable),
            other => own.ability == demand.ability && other.is_some_and(is_its_variable),
        };
        own.demands.iter().any(covers)
    };
    if let Some(extra) = written.demands.iter().find(|demand| !is_asked_by_row(demand) && !is_implied(demand, &ty)) {
        return Some(format!("the row does not ask `{}` of `{}`", extra.ability, extra.variable));
    }
    own.demands.iter().find_map(|demand| {
        let RocType::Var(variable) = instance.variables.get(&demand.variable)? else { return None };
        let wanted = Demand { variable: variable.clone(), ability: demand.ability.clone() };
        let is_missing = !written.demands.contains(&wanted) && !is_implied(&wanted, &ty);
        is_missing.then(|| format!("the row also asks `{}` of `{variable}`", demand.ability))
    })
}

/// Whether each variable stands for a variable of its own, or has an ability and stands for the name's own type.
fn only_renames(instance: &Instance, own: &Scheme, name: &Name, table: &Table) -> bool {
    let owner = name.owner.rsplit('.').next();
    let renamed_owner = table.v01_types.iter().find(|(v01, _)| Some(v01.as_str()) == owner).map(|(_, it)| it.as_str());
    let own_types = [owner, renamed_owner, name.meaning_of("T")];
    instance.variables.iter().all(|(variable, ty)| match ty {
        RocType::Var(_) => instance.variables.values().filter(|other| *other == ty).count() == 1,
        RocType::Node(head, _) => {
            own_types.contains(&Some(head)) && own.demands.iter().any(|demand| demand.variable == *variable)
        }
    })
}

/// Every value can be inspected, and a key of a `Dict` or a `Set` can be compared and hashed.
fn is_implied(demand: &Demand, ty: &RocType) -> bool {
    let key = RocType::Var(demand.variable.clone());
    let has_key = |ty: &RocType| match ty {
        RocType::Node(head, parts) => matches!(head.as_str(), "Dict" | "Set") && parts.first() == Some(&key),
        RocType::Var(_) => false,
    };
    demand.ability == "Inspect" || (matches!(demand.ability.as_str(), "Eq" | "Hash") && ty.has(&has_key))
}
