//! Entering a block. All ways into a join point must come to hold the same things.

use super::{Counter, Held};
use roc_ir::{BlockId, Exit, Function, Lender, Operand, Ownership, Var};
use std::collections::BTreeSet;

impl Counter<'_> {
    pub(super) fn enter(&mut self, id: BlockId) {
        let mut ways = std::mem::take(&mut self.ways_in[id]);
        self.held = match ways.first().map(|&(from, _)| &self.body.blocks[from].exit) {
            Some(&Exit::Switch { on, ref cases, .. }) => {
                let is_data = |var: &Var| self.program.types.data(self.body.vars[*var].ty).is_some();
                let case = cases.iter().find(|&&(_, target)| target == id);
                if let Some((var, &(variant, _))) = self.counted(on).filter(is_data).zip(case) {
                    self.learn_variant(var, id, variant as u32);
                }
                ways.swap_remove(0).1
            }
            Some(_) => self.join(id, ways),
            None => Held::default(),
        };
        (self.block, self.index) = (id, 0);
        for &param in &self.body.blocks[id].params {
            match self.out.vars[param].ownership {
                Ownership::Owned => self.held.owned.extend(self.counted(param.into())),
                Ownership::Borrowed if id == Function::ENTRY => self.lend(param, Lender::Program),
                Ownership::Borrowed => {}
            }
        }
    }

    fn arguments(&self, from: BlockId) -> Vec<Operand> {
        match &self.body.blocks[from].exit {
            Exit::Jump(_, args) => args.clone(),
            _ => panic!("every way into a join point is a jump"),
        }
    }

    fn join(&mut self, id: BlockId, mut ways: Vec<(BlockId, Held)>) -> Held {
        let params = &self.body.blocks[id].params;
        let args: Vec<Vec<Operand>> = ways.iter().map(|&(from, _)| self.arguments(from)).collect();
        for (index, &param) in params.iter().enumerate() {
            let passed = ways.iter().zip(&args).map(|((_, held), args)| (held, args[index]));
            let may_borrow = self.body.vars[param].ownership == Ownership::Borrowed;
            match self.common_lender(id, passed).filter(|_| may_borrow) {
                Some(lender) => self.lend(param, lender),
                None => self.out.vars[param].ownership = Ownership::Owned,
            }
        }
        for ((from, held), args) in ways.iter_mut().zip(args) {
            self.live = self.liveness.at_start(id).iter().copied().collect();
            let owned =
                args.into_iter().zip(params).filter(|&(_, &param)| self.out.vars[param].ownership == Ownership::Owned);
            let uses: Vec<_> = owned.filter_map(|(arg, _)| Some((self.counted(arg)?, Ownership::Owned))).collect();
            self.at_end_of(*from, held, |counter| counter.hand_over(&uses));
        }
        let owned: BTreeSet<Var> = ways.iter().flat_map(|(_, held)| &held.owned).copied().collect();
        let mut tokens = ways[0].1.tokens.clone();
        tokens.retain(|token| ways.iter().all(|(_, held)| held.tokens.contains(token)));
        for (from, held) in &mut ways {
            self.at_end_of(*from, held, |counter| {
                owned.iter().for_each(|&var| counter.own(var));
                counter.release_tokens(|_, token| !tokens.contains(token));
            });
        }
        Held { owned, tokens }
    }

    fn at_end_of(&mut self, block: BlockId, held: &mut Held, append: impl FnOnce(&mut Self)) {
        (self.block, self.at) = (block, self.body.blocks[block].exit_at);
        std::mem::swap(&mut self.held, held);
        append(self);
        std::mem::swap(&mut self.held, held);
    }

    /// What a join parameter can be borrowed from: one value that goes on into the join point, or nothing that ends.
    fn common_lender<'h>(&self, join: BlockId, passed: impl Iterator<Item = (&'h Held, Operand)>) -> Option<Lender> {
        let mut common = None;
        for (held, arg) in passed {
            let mut chain = std::iter::successors(arg.var(), |&var| self.lenders[var]?.operand()?.var());
            if let Some(owner) = chain.find(|var| held.owned.contains(var))
                && (!self.liveness.is_live(join, owner) || common.replace(owner).is_some_and(|other| other != owner))
            {
                return None;
            }
        }
        Some(common.map_or(Lender::Program, |owner| Lender::Content(owner.into())))
    }
}
