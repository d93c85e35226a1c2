//! An inferred signature in the notation of the registry's rows.

use crate::Analysis;
use crate::fact::{Fact, LITERAL, Needs, SHARED, leaf_bit, leaves_of};
use crate::leaves::LeafTable;
use roc_ir::{FuncId, Function, Ownership, Program, TypeId, TypeWriter, Types, VarInfo};

/// What is said before and after the type of one part of a split value. Nothing is said of one with no count.
type Remark = Option<(&'static str, String)>;

impl Analysis {
    /// Such as `(update list: List U64, index: U64) -> unique List U64`. `written` is the function before it was split.
    ///
    /// A parameter is `borrow`ed, `own`ed, or owned to `update` it. A result is `unique`, `shared`, or unique if some
    /// parameters are. That speaks of its own buffer or cell, and of a union's payloads.
    pub fn signature(&self, program: &Program, id: FuncId, written: &Function, mut writer: TypeWriter) -> String {
        let (body, signature, types) = (&program.functions[id], &self.inference.signatures[id], &program.types);
        let mut table = LeafTable::default();
        // The name of the parameter that each leaf belongs to.
        let mut owners: Vec<&str> = Vec::new();
        let (mut parts, mut params) = (body.params().iter().map(|&part| &body.vars[part]), Vec::new());
        for param in written.params().iter().map(|&param| &written.vars[param]) {
            let name = param.name.as_deref().unwrap_or("_");
            let mode = |part: &VarInfo| {
                let (first, count) = (owners.len(), table.of(types, part.ty).len());
                owners.resize(first + count, name);
                let is_wanted = (first..first + count).any(|leaf| signature.wants & leaf_bit(leaf) != 0);
                let word = match part.ownership {
                    Ownership::Borrowed => "borrow ",
                    Ownership::Owned if is_wanted => "update ",
                    Ownership::Owned => "own ",
                };
                (count > 0).then(|| (word, String::new()))
            };
            let modes: Vec<Remark> = parts.by_ref().take(types.split(&[param.ty]).len()).map(mode).collect();
            params.push(describe(&mut writer, types, &format!("{name}: "), param.ty, &modes));
        }
        let mut facts = &signature.results[..];
        let remark = |&ty| {
            let leaves = table.of(types, ty);
            let own = facts.split_off(..leaves.len()).expect("a fact for each leaf");
            let own = if leaves.is_pointer { &own[..1] } else { own };
            (!own.is_empty()).then(|| uniqueness(Fact::all(own).needs, &owners))
        };
        let remarks: Vec<Remark> = body.results.iter().map(remark).collect();
        format!("({}) -> {}", params.join(", "), describe(&mut writer, types, "", written.results[0], &remarks))
    }
}

fn uniqueness(needs: Needs, owners: &[&str]) -> (&'static str, String) {
    let mut sources: Vec<&str> = leaves_of(needs).map(|leaf| owners[leaf]).collect();
    sources.dedup();
    match sources[..] {
        _ if needs & (SHARED | LITERAL) != 0 => ("shared ", String::new()),
        [] => ("unique ", String::new()),
        [source] => ("", format!(" (unique if {source} is)")),
        _ => ("", format!(" (unique if {} are)", sources.join(" and "))),
    }
}

/// A value whose parts all have the same remark is shown whole, and any other by the fields that have one.
fn describe(writer: &mut TypeWriter, types: &Types, label: &str, ty: TypeId, mut remarks: &[Remark]) -> String {
    let mut made = remarks.iter().flatten();
    let Some(first @ (before, after)) = made.next() else { return format!("{label}{}", writer.brief(ty)) };
    if made.all(|other| other == first) {
        return format!("{before}{label}{}{after}", writer.brief(ty));
    }
    let (mut fields, is_record) = (Vec::new(), types.fields(ty, 0)[0].name.is_some());
    for field in types.fields(ty, 0) {
        let own = remarks.split_off(..types.split(&[field.ty]).len()).expect("a remark for each part");
        let label = field.name.as_ref().map_or(String::new(), |name| format!("{name}: "));
        if !is_record || own.iter().any(Option::is_some) {
            fields.push(describe(writer, types, &label, field.ty, own));
        }
    }
    if is_record { format!("{label}{{ {} }}", fields.join(", ")) } else { format!("{label}({})", fields.join(", ")) }
}
