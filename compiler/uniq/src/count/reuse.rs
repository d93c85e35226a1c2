//! Pairs the cells that die with the cells of the same size that are built after them.

use super::Counter;
use roc_ir::{BlockId, Expr, Function, IdVec, Lender, Operand, Program, Reuse, Type, TypeId, Var};
use smallvec::SmallVec;

/// A cell that was unpacked and is still held.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Token {
    var: Var,
    size: u32,
    /// What lived in the cell.
    from: Var,
    variant: u32,
}

/// For each block, the sizes of the cells that are built from there on, each with the last index at which that holds.
pub(crate) struct ReusableSizes(IdVec<BlockId, Vec<(u32, usize)>>);

impl ReusableSizes {
    /// The size of the cell that this variant lives in, if it has one.
    pub fn size_of(program: &Program, ty: TypeId, variant: u32) -> Option<u32> {
        let has_cell = program.types.is_boxed(ty) && !program.types.fields(ty, variant).is_empty();
        has_cell.then(|| program.types.cell_size(ty, variant) - program.types.word().cell_header())
    }

    pub fn of(program: &Program, body: &Function) -> Self {
        let mut sizes = IdVec::<BlockId, Vec<(u32, usize)>>::filled(Vec::new(), body.blocks.len());
        for (id, block) in body.blocks.iter().rev() {
            let later = block.exit.successors().flat_map(|next| &sizes[next]).map(|&(size, _)| (size, usize::MAX));
            let here = block.stmts.iter().enumerate().rev().filter_map(|(index, stmt)| match stmt.expr {
                Expr::Construct { variant, .. } => {
                    Some((Self::size_of(program, body.vars[stmt.outs[0]].ty, variant)?, index))
                }
                _ => None,
            });
            let mut found: Vec<(u32, usize)> = later.chain(here).collect();
            found.sort_by_key(|&(size, _)| size);
            found.dedup_by_key(|&mut (size, _)| size);
            sizes[id] = found;
        }
        Self(sizes)
    }

    /// Whether some path builds such a cell at this statement or later.
    pub fn is_built_after(&self, size: u32, block: BlockId, index: usize) -> bool {
        self.0[block].iter().any(|&(other, last)| other == size && last >= index)
    }
}

impl Counter<'_> {
    /// The token that unpacking this variable should yield, if a cell of its size may yet be built.
    pub(super) fn offer_token(&mut self, from: Var, variant: u32) -> Option<Var> {
        let size = ReusableSizes::size_of(self.program, self.body.vars[from].ty, variant)?;
        (self.in_place && self.sizes.is_built_after(size, self.block, self.index)).then(|| {
            let var = self.out.new_var(self.program.types.intern(Type::Token { size }), None);
            self.held.tokens.push(Token { var, size, from, variant });
            var
        })
    }

    /// Takes the token that leaves the fewest fields to store.
    pub(super) fn take_token(&mut self, built: Var, variant: u32, fields: &[Operand]) -> Option<Reuse> {
        let ty = self.body.vars[built].ty;
        let size = ReusableSizes::size_of(self.program, ty, variant)?;
        let unchanged = |token: &Token| -> Vec<u32> {
            let stays = |&(field, operand): &(u32, &Operand)| {
                let lender = Lender::Field { of: token.from.into(), variant, field };
                operand.var().is_some_and(|var| self.lenders[var] == Some(lender))
            };
            let is_alike = token.variant == variant && self.body.vars[token.from].ty == ty;
            (0..).zip(fields).filter(|field| is_alike && stays(field)).map(|(field, _)| field).collect()
        };
        let fitting = self.held.tokens.iter().enumerate().filter(|(_, token)| token.size == size);
        let (index, unchanged) =
            fitting.map(|(index, token)| (index, unchanged(token))).max_by_key(|(_, same)| same.len())?;
        Some(Reuse { token: self.held.tokens.remove(index).var, unchanged })
    }

    pub(super) fn release_spare_tokens(&mut self) {
        self.release_tokens(|counter, token| !counter.sizes.is_built_after(token.size, counter.block, counter.index));
    }

    pub(super) fn release_tokens(&mut self, is_spare: impl Fn(&Self, &Token) -> bool) {
        for token in std::mem::take(&mut self.held.tokens) {
            if is_spare(self, &token) {
                self.emit(SmallVec::new(), Expr::Release(token.var));
            } else {
                self.held.tokens.push(token);
            }
        }
    }
}
