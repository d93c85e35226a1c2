//! The checker's state, and the order of its work.

mod abilities;
mod annotation;
mod call;
mod closing;
mod declarations;
mod defaulting;
mod definitions;
mod derived;
mod exhaustive;
mod expr;
mod finish;
mod growth;
mod implementations;
mod inclusion;
mod lineage;
mod literals;
mod methods;
mod names;
mod omissible;
mod opening;
mod operators;
mod pattern;
mod purity;
mod records;
mod recursion;
mod reflection;
mod schedule;
mod solver;
mod statements;

pub use abilities::{Lack, Reason};
pub use methods::{Refusal, Unmet};
use roc_can::{DeclRef, DefId, ExprId, IdVec, LocalId, Module, ModuleId, Name, PatternId, TypeVarId};
use roc_report::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};
pub use solver::Solver;

use crate::store::{Copying, GROUND, MAX_TYPE_SIZE, Method, Store, TOP, TooBig, Var, Vars};
use crate::{Inferred, Interface, Ty, explain};

/// The store may grow to this, and by [`ROOM_PER_NODE`] for each node of the tree.
const BASE_ROOM: usize = 20_000_000;
const ROOM_PER_NODE: usize = 100;

/// After this many errors in a module, further mismatches are counted but not put into words.
const MAX_EXPLAINED: usize = 200;

/// The module being checked, and those that it depends on.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub module: &'a Module,
    pub imports: &'a dyn Fn(ModuleId) -> &'a Interface,
}

impl World<'_> {
    pub fn decl_name(&self, decl: DeclRef) -> Name {
        if decl.module == self.module.id {
            self.module.decls[decl.decl].name
        } else {
            (self.imports)(decl.module).decls[decl.decl].name
        }
    }

    pub fn def_name(&self, global: roc_can::Global) -> Name {
        if global.module == self.module.id {
            self.module.defs[global.def].name
        } else {
            (self.imports)(global.module).defs[global.def].name
        }
    }

    pub fn span(&self, expr: ExprId) -> Span {
        self.module.exprs[expr].span
    }
}

/// A type that an expression or a pattern must have, and why.
#[derive(Clone, Copy)]
pub struct Expected {
    pub ty: Var,
    pub context: Context,
    /// The expression is only a part of what `context` speaks of.
    pub nested: bool,
    /// A closed union with fewer tags will do.
    widens: bool,
}

impl Expected {
    pub fn new(ty: Var, context: Context) -> Expected {
        Expected { ty, context, nested: false, widens: false }
    }

    fn part(self, ty: Var) -> Expected {
        Expected { ty, nested: true, widens: false, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Context {
    Annotation {
        name: Option<Name>,
        span: Span,
    },
    Argument {
        call: ExprId,
        position: usize,
    },
    /// The condition of an `if`, or an operand of `and` or `or`.
    Condition(ExprId),
    Guard,
    Expectation,
    Interpolation,
    CrashMessage,
    /// A literal, against the type after its dot.
    Suffix,
    /// The body of a loop.
    Statement,
    /// What a `for` goes over.
    Iteration,
    Assignment(LocalId),
    /// A later branch of this `if` or `when`.
    Branch(ExprId),
    /// A later element of this list.
    Element(ExprId),
    /// A result of this lambda, after an earlier one.
    Returned(ExprId),
    /// The error that a `?` returns, against the errors of its function.
    Forwarded {
        annotation: Option<Span>,
    },
    UpdatedField(Name),
    Payload(DeclRef),
    /// A pattern, against the value that it takes apart.
    Pattern,
    /// A variable that an earlier alternative binds too.
    Alternative(Name),
    Default(Name),
    /// A recursive function, against its own uses.
    Recursion(Name),
    Implementation {
        opaque: DeclRef,
        member: Name,
    },
}

/// What a name stands for.
#[derive(Clone, Copy)]
struct Binding {
    ty: Var,
    /// An annotated function: a use may widen the unions in its result.
    widens: bool,
    /// While an annotated function's recursive group is being checked, its place in `Checker::open_signatures`.
    open: Option<usize>,
}

impl Binding {
    fn plain(ty: Var) -> Binding {
        Binding { ty, widens: false, open: None }
    }
}

pub struct Checker<'a> {
    pub world: World<'a>,
    pub store: Store,
    exprs: IdVec<ExprId, Var>,
    patterns: IdVec<PatternId, Var>,
    locals: IdVec<LocalId, Option<Binding>>,
    defs: IdVec<DefId, Option<Binding>>,
    /// Unannotated definitions with errors. Their uses fit anything, since their types may well be wrong.
    broken: FxHashSet<DefId>,
    /// Definitions that implement a member. They are used at many types, so they are always generalised.
    implementations: FxHashSet<DefId>,
    type_vars: IdVec<TypeVarId, Var>,
    thawed: FxHashMap<ModuleId, FxHashMap<Ty, Var>>,
    declarations: declarations::Declarations,
    abilities: abilities::Abilities,
    schedule: schedule::Schedule,
    /// For each use of a method, the type whose item it is.
    receivers: FxHashMap<ExprId, Var>,
    holes: Vec<(ExprId, Var)>,
    /// Demands on records and unions that may yet become nominal.
    waiting_rows: Vec<(Var, Method)>,
    /// Nominal types, with their arguments, that have been asked for `is_eq` or `to_hash`.
    compared: FxHashSet<(DeclRef, Vars, Name)>,
    codecs: derived::Codecs,
    lineage: lineage::Lineage,
    /// The types come from a checked program, so nothing need be hidden.
    sees_all_backings: bool,
    /// While it is a list, the methods that cannot be met wait here, since something else may decide their results.
    unanswered: Option<Vec<Method>>,
    /// The function, top-level value or test whose body is being checked.
    frame: purity::Frame,
    pending_effects: purity::Pending,
    open_signatures: Vec<recursion::OpenSignature>,
    defaulted_fields: omissible::DefaultedFields,
    /// Patterns whose exhaustiveness is judged when all types are known.
    matches: Vec<exhaustive::Match>,
    /// Which types are known to have no values, or to have some.
    emptiness: FxHashMap<Var, bool>,
    /// The types that patterns have met under the name `Result`, since unions were last closed.
    matched_results: Vec<Var>,
    room: usize,
    pub diagnostics: Vec<Diagnostic>,
    /// How many errors have been found, the ones that were not worth a message too.
    errors: usize,
    /// Calls, annotations and branchings that have had their one mismatch.
    blamed: FxHashSet<Span>,
}

impl<'a> Checker<'a> {
    pub fn new(world: World<'a>) -> Checker<'a> {
        let (store, module) = (Store::new(world.module.dialect.rules()), world.module);
        let error = store.common.error;
        Checker {
            world,
            store,
            exprs: vec![error; module.exprs.len()].into(),
            patterns: vec![error; module.patterns.len()].into(),
            locals: vec![None; module.locals.len()].into(),
            defs: vec![None; module.defs.len()].into(),
            broken: FxHashSet::default(),
            implementations: implementations::implementations(module),
            type_vars: vec![error; module.type_vars.len()].into(),
            thawed: FxHashMap::default(),
            declarations: declarations::Declarations::default(),
            abilities: abilities::Abilities::default(),
            schedule: schedule::Schedule::new(module),
            receivers: FxHashMap::default(),
            holes: Vec::new(),
            waiting_rows: Vec::new(),
            compared: FxHashSet::default(),
            codecs: derived::Codecs::default(),
            lineage: lineage::Lineage::default(),
            sees_all_backings: false,
            unanswered: None,
            frame: purity::Frame::default(),
            pending_effects: purity::Pending::default(),
            open_signatures: Vec::new(),
            defaulted_fields: FxHashMap::default(),
            matches: Vec::new(),
            emptiness: FxHashMap::default(),
            matched_results: Vec::new(),
            room: BASE_ROOM + ROOM_PER_NODE * (module.exprs.len() + module.types.len()),
            diagnostics: Vec::new(),
            errors: 0,
            blamed: FxHashSet::default(),
        }
    }

    pub fn run(mut self) -> Inferred {
        let module = self.world.module;
        self.declare_types();
        self.check_groups();
        self.store.level = TOP + 1;
        for expect in &module.expects {
            let since = self.mark();
            self.outside_functions("A top-level `expect`", |this| this.expectation(expect));
            self.settle(since, &[], TOP);
        }
        self.settle(defaulting::Mark::default(), &[], GROUND);
        self.store.level = TOP;
        self.check_postponed_abilities();
        self.check_matches();
        self.check_ambiguity();
        self.check_effect_names();
        // Other modules choose what is still undecided in top-level values.
        self.quantify_top_level();
        self.check_implementations();
        self.finish()
    }

    pub fn type_of(&self, id: ExprId) -> Var {
        self.exprs[id]
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        self.diagnostics.push(diagnostic);
    }

    /// Reports an error whose wording takes work, unless there have been too many.
    fn explain(&mut self, word: impl FnOnce(&mut Self) -> Diagnostic) {
        if self.diagnostics.len() < MAX_EXPLAINED || !self.diagnostics.iter().rev().any(Diagnostic::is_error) {
            let diagnostic = word(self);
            self.diagnostics.push(diagnostic);
        }
        self.errors += 1;
    }

    /// Makes the type of what stands at `span` the expected one, or reports why it cannot be.
    fn require(&mut self, actual: Var, expected: Expected, span: Span) -> bool {
        let outcome = self.store.unify(actual, expected.ty);
        let lack = self.discharge(span, false).err();
        if outcome.is_ok() && lack.is_none() {
            return true;
        }
        if !self.blamed.insert(self.culprit(expected.context).unwrap_or(span)) {
            self.errors += 1;
        } else if let Err(clash) = outcome {
            self.explain(|this| explain::mismatch(this, actual, expected, &clash, span));
        } else if let Some(lack) = lack {
            self.explain(|this| explain::lack(this, &lack, Some(expected.context), span));
        }
        false
    }

    /// The construct within which several mismatches are likely to be one mistake.
    fn culprit(&self, context: Context) -> Option<Span> {
        match context {
            Context::Annotation { span, .. } => Some(span),
            Context::Argument { call: expr, .. }
            | Context::Branch(expr)
            | Context::Element(expr)
            | Context::Returned(expr) => Some(self.world.span(expr)),
            _ => None,
        }
    }

    /// Runs one instantiation. `None` if it makes too much, which is then reported.
    fn copying<T>(&mut self, span: Span, copy: impl FnOnce(&mut Copying<'_>) -> Result<T, TooBig>) -> Option<T> {
        let full = self.store.size() > self.room;
        let mut copying = Copying::new(&mut self.store);
        copying.span = span;
        let outcome = if full { Err(TooBig) } else { copy(&mut copying) };
        if outcome.is_err() {
            self.too_big(span);
        }
        outcome.ok()
    }

    fn too_big(&mut self, span: Span) {
        // What is built on a type that is too big is too big as well, so only the first is news, or worth much work.
        if self.blamed.insert(Span::default()) {
            self.report(explain::too_big(span));
            self.room = self.room.min(self.store.size() + MAX_TYPE_SIZE);
        } else {
            self.errors += 1;
        }
    }

    fn import(&mut self, module: ModuleId, ty: Ty) -> Var {
        let var = self.thaw(module, ty);
        self.learn_backings();
        var
    }

    fn thaw(&mut self, module: ModuleId, ty: Ty) -> Var {
        let graph = &(self.world.imports)(module).graph;
        self.store.thaw(graph, ty, self.thawed.entry(module).or_default())
    }
}
