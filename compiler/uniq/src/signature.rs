//! An inferred signature in the notation of the registry's rows.

use crate::Analysis;
use crate::fact::{Fact, LITERAL, Needs, SHARED, leaf_bit, leaves_of};
use crate::infer::Signature;
use crate::leaves::Shapes;
use roc_ir::{FuncId, Function, Ownership, Program, TypeId};

impl Analysis {
    /// Such as `(update list: List U64, index: U64) -> unique List U64`.
    ///
    /// A parameter is `borrow`ed, `own`ed, or owned to `update` it. A result is `unique`, `shared`, or unique if some
    /// parameters are. That speaks of its own buffer or cell, and of a union's payloads. A record is shown as its
    /// fields, with `state.…` for those that hold nothing on the heap.
    pub fn signature(&self, program: &Program, id: FuncId) -> String {
        let (body, signature) = (&program.functions[id], &self.inference.signatures[id]);
        let mut writer = Writer { program, shapes: Shapes::default(), owners: Vec::new() };
        let params = writer.params(body, signature);
        let mut facts = &signature.results[..];
        let results: Vec<String> = body.results.iter().map(|&ty| writer.result(ty, &mut facts)).collect();
        match &results[..] {
            [] => format!("({params}) -> {{}}"),
            [_, _, _, _, ..] if signature.results.is_empty() => format!("({params}) -> {{…}}"),
            [result] => format!("({params}) -> {result}"),
            _ => format!("({params}) -> ({})", results.join(", ")),
        }
    }
}

struct Writer<'a> {
    program: &'a Program,
    shapes: Shapes,
    /// The name of the parameter that each leaf belongs to.
    owners: Vec<String>,
}

impl Writer<'_> {
    fn params(&mut self, body: &Function, signature: &Signature) -> String {
        let mut params = Vec::new();
        for (index, &param) in body.params().iter().enumerate() {
            let info = &body.vars[param];
            let name = info.name.as_deref().map_or_else(|| format!("#{}", index + 1), str::to_owned);
            let (first, count) = (self.owners.len(), self.shapes.of(&self.program.types, info.ty).leaves.len());
            let leaves: Needs = (first..first + count).fold(0, |all, leaf| all | leaf_bit(leaf));
            let mode = match info.ownership {
                _ if count == 0 => "",
                Ownership::Borrowed => "borrow ",
                Ownership::Owned if signature.wants & leaves != 0 => "update ",
                Ownership::Owned => "own ",
            };
            params.push(match name.split_once('.') {
                Some((record, _)) if count == 0 => format!("{record}.…"),
                _ => format!("{mode}{name}: {}", self.program.types.show_briefly(info.ty)),
            });
            self.owners.resize(first + count, name);
        }
        params.dedup();
        params.join(", ")
    }

    /// Takes the facts of one result off the front of `facts`.
    fn result(&mut self, ty: TypeId, facts: &mut &[Fact]) -> String {
        let (shape, text) = (self.shapes.of(&self.program.types, ty), self.program.types.show_briefly(ty));
        let own = facts.split_off(..shape.leaves.len()).expect("a fact for each leaf");
        let needs = Fact::all(own.iter().take(if shape.is_pointer { 1 } else { own.len() })).needs;
        let mut sources: Vec<&str> = leaves_of(needs).map(|leaf| self.owners[leaf].as_str()).collect();
        sources.dedup();
        match needs {
            _ if own.is_empty() => text,
            0 => format!("unique {text}"),
            _ if needs & (SHARED | LITERAL) != 0 => format!("shared {text}"),
            _ => format!(
                "{text} (unique if {} {})",
                sources.join(" and "),
                if sources.len() == 1 { "is" } else { "are" }
            ),
        }
    }
}
