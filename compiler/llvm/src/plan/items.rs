//! The things that exist once in a program's object code, and so belong to one unit each: what they weigh, and what
//! they use.

use super::merge::Merged;
use crate::heat::weight;
use roc_ir::{Callee, ConstId, Constant, Exit, Expr, FuncId, Function, IdVec, Operand, Program, Type, TypeId};
use rustc_hash::{FxHashMap, FxHashSet};

/// A constant of at least this many scalars is an item. A smaller one is repeated in each unit that uses it.
const LARGE_CONSTANT: usize = 64;

/// How many scalars of a constant take LLVM as long as one statement does.
const SCALARS_PER_STATEMENT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Item {
    /// With the code of its closures, and the top-level value that it computes, if any.
    Function(FuncId),
    /// The static cell or buffer of a large constant.
    Block(ConstId),
    /// The routine that frees a recursive type. Those of other types lead to few more, so each unit has its own.
    Free(TypeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Use {
    Call,
    /// An op calls the function in a loop, which is optimised even in a cold function.
    Callback,
    /// With this many captures.
    Closure(usize),
    /// As the top-level value that it computes, or as data.
    Value,
}

pub struct Entry {
    pub item: Item,
    /// On the scale of [`weight`].
    pub weight: usize,
    /// Indices of other entries. One is listed as often as it is used.
    pub uses: Vec<(usize, Use)>,
}

/// All that the roots lead to, once merged.
pub struct Items {
    pub entries: Vec<Entry>,
    pub indices: FxHashMap<Item, usize>,
}

impl Items {
    pub fn of(program: &Program, merged: &Merged) -> Self {
        let items = Self { entries: Vec::new(), indices: FxHashMap::default() };
        let mut finder = Finder { program, merged, scalars: scalars(program), items, uses: Vec::new() };
        program.roots.iter().for_each(|root| _ = finder.index(Item::Function(merged.functions[root.function])));
        let mut seen_types = IdVec::filled(false, merged.types.len());
        let mut next = 0;
        while let Some(item) = finder.items.entries.get(next).map(|entry| entry.item) {
            let weight = match item {
                Item::Function(id) => finder.function(&program.functions[id], &mut seen_types),
                Item::Block(id) => {
                    finder.parts_of(id, &mut FxHashSet::default());
                    1 + finder.scalars[id] / SCALARS_PER_STATEMENT
                }
                Item::Free(ty) => 4 + 2 * program.types.children(ty).count(),
            };
            let entry = &mut finder.items.entries[next];
            (entry.weight, entry.uses) = (weight, std::mem::take(&mut finder.uses));
            entry.uses.retain(|&used| used != (next, Use::Call));
            next += 1;
        }
        finder.items
    }
}

fn is_item(program: &Program, id: ConstId, scalars: usize) -> bool {
    let is_inline = matches!(program.constants[id], Constant::Data { .. })
        && !program.types.is_boxed(program.constants.type_of(id));
    scalars >= LARGE_CONSTANT && !is_inline
}

/// The size of each constant, without those of its parts that are items.
fn scalars(program: &Program) -> IdVec<ConstId, usize> {
    let mut sizes = IdVec::<ConstId, usize>::default();
    for id in program.constants.ids() {
        let constant = &program.constants[id];
        let own = match constant {
            Constant::Str(text) => text.len() / 64,
            Constant::Bytes(bytes) => bytes.len() / 64,
            _ => 0,
        };
        let part = |&part: &ConstId| if is_item(program, part, sizes[part]) { 1 } else { sizes[part] };
        let size = constant.parts().iter().map(part).fold(1 + own, usize::saturating_add);
        sizes.push(size.min(u32::MAX as usize));
    }
    sizes
}

struct Finder<'a> {
    program: &'a Program,
    merged: &'a Merged,
    scalars: IdVec<ConstId, usize>,
    items: Items,
    /// Of the item in hand.
    uses: Vec<(usize, Use)>,
}

impl Finder<'_> {
    fn index(&mut self, item: Item) -> usize {
        let Items { entries, indices } = &mut self.items;
        *indices.entry(item).or_insert_with(|| {
            entries.push(Entry { item, weight: 0, uses: Vec::new() });
            entries.len() - 1
        })
    }

    fn use_function(&mut self, id: FuncId, how: Use) {
        let index = self.index(Item::Function(self.merged.functions[id]));
        self.uses.push((index, how));
    }

    /// Gives the function's weight.
    fn function(&mut self, function: &Function, seen_types: &mut IdVec<TypeId, bool>) -> usize {
        function.vars.values().for_each(|var| self.ty(var.ty, seen_types));
        let mut seen = FxHashSet::default();
        for block in function.blocks.values() {
            for stmt in &block.stmts {
                stmt.expr.each_operand(|&operand| self.operand(operand, &mut seen));
                match (&stmt.expr, stmt.expr.function()) {
                    (Expr::Global(global), _) => self.use_function(self.program.globals[*global].init, Use::Value),
                    (Expr::Closure { captures, .. }, Some(id)) => self.use_function(id, Use::Closure(captures.len())),
                    (Expr::Builtin(_), Some(id)) => self.use_function(id, Use::Callback),
                    (_, Some(id)) => self.use_function(id, Use::Call),
                    (_, None) => {}
                }
            }
            block.exit.each_operand(|&operand| self.operand(operand, &mut seen));
            if let Exit::TailCall { callee: Callee::Function(id), .. } = block.exit {
                self.use_function(id, Use::Call);
            }
        }
        weight(function)
    }

    fn operand(&mut self, operand: Operand, seen: &mut FxHashSet<ConstId>) {
        let Some(id) = operand.constant().map(|id| self.merged.constants[id]) else { return };
        if matches!(self.program.constants[id], Constant::Scalar(_) | Constant::Site(_)) || !seen.insert(id) {
            return;
        }
        if is_item(self.program, id, self.scalars[id]) {
            let index = self.index(Item::Block(id));
            self.uses.push((index, Use::Value));
        } else {
            self.parts_of(id, seen);
        }
    }

    fn parts_of(&mut self, id: ConstId, seen: &mut FxHashSet<ConstId>) {
        let constant = &self.program.constants[id];
        if let Constant::Closure { function, captures } = constant {
            self.use_function(*function, Use::Closure(captures.len()));
        }
        constant.parts().iter().for_each(|&part| self.operand(part.into(), seen));
    }

    fn ty(&mut self, id: TypeId, seen: &mut IdVec<TypeId, bool>) {
        let (types, id) = (&self.program.types, self.merged.types[id]);
        if !std::mem::replace(&mut seen[id], true) {
            if types.layout(id).recursive && (types.is_boxed(id) || matches!(types[id], Type::List(_))) {
                self.index(Item::Free(id));
            }
            types.children(id).for_each(|child| self.ty(child, seen));
        }
    }
}
