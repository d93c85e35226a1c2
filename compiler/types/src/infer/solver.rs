//! What the variables that only methods mention stand for in one specialisation.
//!
//! In `shown : a -> Str where [a.convert : a -> b, b.to_str : b -> Str]`, the type of a use says what `a` is, but not
//! `b`. The checker has worked that out at some use, perhaps many generic calls away. Rather than carry the answer
//! down all of them, the specialiser asks again, of this same checker, once `a` is known.

use std::cell::OnceCell;

use roc_can::{Module, ModuleId, Name};
use roc_report::Span;
use rustc_hash::FxHashMap;

use super::defaulting::Mark;
use super::{Checker, World};
use crate::store::{Freezer, GROUND, TOP, Var};
use crate::{Interface, Program, Ty, TypeGraph};

pub struct Solver<'p> {
    program: &'p Program,
    /// Stands for the module that is being checked.
    empty: Module,
    /// By module id.
    interfaces: Vec<OnceCell<Interface>>,
}

impl<'p> Solver<'p> {
    pub fn new(program: &'p Program) -> Solver<'p> {
        let ids = program.modules().map(|checked| checked.module.id).chain([ModuleId::STDLIB_V01]);
        let count = ids.max().map_or(0, |last| last.0 + 1);
        let empty = Module { dialect: program.dialect(), ..Module::new(ModuleId(count), Name::new("")) };
        Solver { program, empty, interfaces: (0..count).map(|_| OnceCell::new()).collect() }
    }

    /// Given some variables or rows of `module` as types of the graph `known`, gives a graph with a type for each of the
    /// `wanted` ones. An error in `known` fits anything, and what depends on it is an error too.
    pub fn solve(
        &self,
        module: ModuleId,
        given: &[(Ty, Ty)],
        known: &TypeGraph,
        wanted: &[Ty],
    ) -> (TypeGraph, Vec<Ty>) {
        let imports = |id: ModuleId| self.interfaces[id.index()].get_or_init(|| self.program.module(id).interface());
        let world = World { module: &self.empty, imports: &imports };
        let mut checker = Checker::new(world);
        (checker.sees_all_backings, checker.store.level) = (true, TOP + 1);
        let variables = wanted.iter().chain(given.iter().map(|(variable, _)| variable));
        let quantified: Vec<Var> = variables.map(|&variable| checker.import(module, variable)).collect();
        let copies =
            checker.copying(Span::default(), |copying| quantified.iter().map(|&it| copying.copy(it)).collect());
        let copies: Vec<Var> = copies.unwrap_or_else(|| vec![checker.store.common.error; quantified.len()]);
        let (wanted, copies) = copies.split_at(wanted.len());
        checker.unanswered = Some(Vec::new());
        let mut thawed = FxHashMap::default();
        for (&copy, &(_, ty)) in copies.iter().zip(given) {
            let ty = checker.store.thaw(known, ty, &mut thawed);
            checker.learn_backings();
            drop(checker.store.unify(copy, ty));
        }
        checker.settle(Mark::default(), &[], GROUND);
        // In `"${x.to_str()}"` the hole is a `Str` even if nothing is known of `x`, so giving up comes last.
        checker.unanswered.take().into_iter().flatten().for_each(|method| checker.give_up_on(method));
        checker.meet_methods();
        let name_of = |decl| world.decl_name(decl);
        let mut freezer = Freezer::new(&mut checker.store, &name_of);
        let types = wanted.iter().map(|&variable| freezer.freeze(variable)).collect();
        (freezer.finish(), types)
    }
}
