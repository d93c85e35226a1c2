//! Which demand led to which, so that a method that needs itself is looked up only once.
//!
//! ```text
//! eval = |e| match e { Num(n) => n, Neg(a) => -a.eval() }      needs `a.eval`
//! Expr.Neg(Num(1)).eval()                                      a = Expr, so `Expr.eval` needs `Expr.eval`
//! ```
//!
//! The inner use gets the signature of the outer one, as a recursive call by name would. So does any other use on the
//! same cycle, or methods that call each other would be looked up once for each path between them.

use roc_can::{DeclRef, Global, Item, Name};
use rustc_hash::FxHashMap;

use super::Checker;
use crate::store::{Content, Method, Var, Vars};

/// A longer chain of demands is taken to be endless, as it is when each has a bigger receiver than the last.
const MAX_GENERATIONS: usize = 500;

/// How often an annotated item may need itself at types of its own, as in `a.hit(b)` that calls `b.hit(c)`.
const MAX_ANNOTATED_REPEATS: usize = 3;

#[derive(Default)]
pub struct Lineage {
    uses: Vec<Use>,
    /// By the signature of a demand: the use whose `where` clause made it.
    parents: FxHashMap<Var, usize>,
    /// The latest use of each method that is known to lead back to one of its ancestors, and the earliest such ancestor.
    on_cycle: FxHashMap<(DeclRef, Name), (usize, usize)>,
}

struct Use {
    receiver: (DeclRef, Vars),
    name: Name,
    signature: Var,
}

pub(super) enum Descent {
    New,
    /// The signature of the use that this one repeats.
    Repeats(Var),
    Endless,
}

impl Lineage {
    /// Nearest first, and so in falling order.
    fn ancestors(&self, signature: Var) -> Vec<usize> {
        let parent = |signature| self.parents.get(&signature).copied();
        std::iter::successors(parent(signature), |&it| parent(self.uses[it].signature))
            .take(MAX_GENERATIONS + 1)
            .collect()
    }

    /// Notes that the ancestors up to `head` lead back to it.
    fn close_cycle(&mut self, ancestors: &[usize], head: usize) {
        for &member in ancestors.iter().take_while(|&&it| it >= head) {
            let Use { receiver: (decl, _), name, .. } = self.uses[member];
            let known = self.on_cycle.entry((decl, name)).or_insert((member, head));
            *known = (member, if known.0 == member { known.1.min(head) } else { head });
        }
    }

    /// A use of the method that leads back to one of these ancestors, and that ancestor.
    fn on_same_cycle(&self, method: (DeclRef, Name), ancestors: &[usize]) -> Option<(usize, usize)> {
        let (member, mut head) = *self.on_cycle.get(&method)?;
        while ancestors.binary_search_by(|it| head.cmp(it)).is_err() {
            let Use { receiver: (decl, _), name, .. } = self.uses[head];
            head = self.on_cycle.get(&(decl, name)).filter(|&&(it, earlier)| it == head && earlier < head)?.1;
        }
        Some((member, head))
    }
}

impl Checker<'_> {
    pub(super) fn descent(&mut self, receiver: Content, method: Method) -> Descent {
        let (Content::Named { decl, args }, Some(signature)) = (receiver, method.bound.signature) else {
            return Descent::New;
        };
        let (name, args, ancestors) = (method.bound.name, self.store.vars(args), self.lineage.ancestors(signature));
        if ancestors.len() > MAX_GENERATIONS {
            return Descent::Endless;
        }
        let mut is_same = |index: usize| {
            let Use { receiver, name: called, .. } = &self.lineage.uses[index];
            (receiver.0, *called) == (decl, name) && receiver.1.iter().zip(&args).all(|(&a, &b)| self.store.same(a, b))
        };
        let repeated: Vec<usize> = ancestors.iter().copied().filter(|&it| is_same(it)).collect();
        let beside = || self.lineage.on_same_cycle((decl, name), &ancestors).filter(|&(member, _)| is_same(member));
        match repeated.first().map(|&nearest| (nearest, nearest)).or_else(beside) {
            Some((earlier, head)) if repeated.len() > MAX_ANNOTATED_REPEATS || self.is_inferred(decl, name) => {
                self.lineage.close_cycle(&ancestors, head);
                Descent::Repeats(self.lineage.uses[earlier].signature)
            }
            _ => Descent::New,
        }
    }

    fn is_inferred(&mut self, owner: DeclRef, name: Name) -> bool {
        let Some(&Item::Defined { def, .. }) = self.item(owner, name) else { return false };
        self.global_binding(Global { module: owner.home_of_items(), def }).is_some_and(|binding| !binding.widens)
    }

    /// Notes that meeting the demand has made the variables with methods from `first` on.
    pub(super) fn note_descendants(&mut self, receiver: Content, method: Method, first: usize) {
        let (Content::Named { decl, args }, Some(signature)) = (receiver, method.bound.signature) else { return };
        let (parent, mut has_any) = (self.lineage.uses.len(), false);
        for position in first..self.store.constrained.len() {
            let Content::Unknown(unknown) = self.store.head(self.store.constrained[position]) else { continue };
            for index in 0..self.store.methods(unknown).len() {
                let Some(shared) = self.store.methods(unknown)[index].bound.signature else { continue };
                // A signature with no variables is shared by all uses, and the key has to be this one's own.
                let own = self.store.fresh();
                self.store.link(own, shared);
                self.store.methods_mut(unknown)[index].bound.signature = Some(own);
                self.lineage.parents.insert(own, parent);
                has_any = true;
            }
        }
        if has_any {
            self.lineage.uses.push(Use { receiver: (decl, self.store.vars(args)), name: method.bound.name, signature });
        }
    }
}
