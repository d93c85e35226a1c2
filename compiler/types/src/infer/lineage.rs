//! Which demand led to which, so that a method that needs itself is looked up only once.
//!
//! ```text
//! eval = |e| match e { Num(n) => n, Neg(a) => -a.eval() }      needs `a.eval`
//! Expr.Neg(Num(1)).eval()                                      a = Expr, so `Expr.eval` needs `Expr.eval`
//! ```
//!
//! The inner use gets the signature of the outer one, as a recursive call by name would.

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
    /// Nearest first.
    fn ancestors(&self, signature: Var) -> impl Iterator<Item = &Use> {
        let parent = |signature| self.parents.get(&signature).map(|&index| &self.uses[index]);
        std::iter::successors(parent(signature), move |it| parent(it.signature))
    }
}

impl Checker<'_> {
    pub(super) fn descent(&mut self, receiver: Content, method: Method) -> Descent {
        let (Content::Named { decl, args }, Some(signature)) = (receiver, method.bound.signature) else {
            return Descent::New;
        };
        let (name, args, mut repeated) = (method.bound.name, self.store.vars(args), Vars::new());
        for (generation, it) in self.lineage.ancestors(signature).enumerate() {
            if generation == MAX_GENERATIONS {
                return Descent::Endless;
            } else if (it.receiver.0, it.name) == (decl, name)
                && it.receiver.1.iter().zip(&args).all(|(&a, &b)| self.store.same(a, b))
            {
                repeated.push(it.signature);
            }
        }
        match repeated.first() {
            Some(&nearest) if repeated.len() > MAX_ANNOTATED_REPEATS || self.is_inferred(decl, name) => {
                Descent::Repeats(nearest)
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
