//! Makes a well-typed program from a seed.
//!
//! A program grows by one *unit* at a time: a few definitions, and a trial that calls them and prints the results.
//! Later units may use earlier ones. The evaluator runs each new trial, and the unit is dropped if it is of no use.

mod builtins;
mod chains;
mod expressions;
mod functions;
mod loops;
mod patterns;
mod retyping;
mod statements;
mod tail_cycles;
mod trials;
mod types;
mod values;

use crate::library::{self, Bindings, Row, SMALL};
use crate::model::{Definition, Expr, Head, Kind, Name, Pattern, Program, ROUNDS, Type, UNIT};
use crate::{Dialect, evaluate};
use fastrand::Rng;

/// Counts the functions that units are made for, so not lambdas, trials or the functions that show values.
pub const FUNCTIONS: usize = 20;

/// Once a function has this many expressions, the rest are as plain as can be.
const LARGEST_FUNCTION: usize = 70;

struct Generator {
    dialect: Dialect,
    random: Rng,
    rows: Vec<(&'static Row, Type)>,
    /// The few types and tags that this program mostly uses, so that values meet.
    palette: Vec<Type>,
    tags: Vec<(Name, Vec<Type>)>,
    program: Program,
    globals: Vec<Global>,
    scope: Vec<Local>,
    frame: Frame,
    names: usize,
    /// Of the function that is being made.
    size: usize,
}

/// A top-level function or constant that later code may use.
#[derive(Clone)]
struct Global {
    name: Name,
    /// Its parameters may be [`SMALL`] or the like.
    signature: Type,
    is_annotated: bool,
}

struct Local {
    name: Name,
    ty: Type,
    is_small: bool,
    is_used: bool,
    is_assignable: bool,
}

/// What the innermost lambda allows.
#[derive(Default)]
struct Frame {
    /// `None` while the result's type is open, and then nothing may return early.
    result: Option<Type>,
    effectful: bool,
    in_loop: bool,
    /// Where its own locals start in the scope.
    first_local: usize,
}

pub fn program(dialect: Dialect, seed: u64) -> Program {
    let mut generator = Generator {
        dialect,
        random: Rng::with_seed(seed),
        rows: library::rows(dialect),
        palette: Vec::new(),
        tags: Vec::new(),
        program: Program::default(),
        globals: Vec::new(),
        scope: Vec::new(),
        frame: Frame::default(),
        names: 0,
        size: 0,
    };
    generator.choose_types();
    generator.constants();
    let constants = generator.globals.len();
    while generator.globals.len() < constants + FUNCTIONS {
        generator.unit();
    }
    generator.program
}

impl Generator {
    fn unit(&mut self) {
        let (definitions, globals) = (self.program.definitions.len(), self.globals.len());
        match self.random.u8(..25) {
            0..3 => self.tail_cycle(),
            3..6 => self.retyping_loop(),
            6..9 => self.recursion_on_fuel(),
            9..11 => self.recursion_on_union(),
            11..15 => self.function_of_its_locals(),
            15..18 => self.chain(),
            18..20 => self.long_sum(),
            _ => self.function_for_a_result(),
        }
        self.trial(globals);
        let end = self.program.steps();
        let steps: Option<Vec<_>> = (end - ROUNDS..end).map(|step| evaluate::step(&self.program, step)).collect();
        let crashes = steps.map(|steps| steps.iter().filter(|step| step.crash.is_some()).count());
        // A crash hides all that would have followed it.
        if !crashes.is_some_and(|crashes| crashes < ROUNDS || self.one_in(8)) {
            self.program.trials.pop();
            self.program.definitions.truncate(definitions);
            self.globals.truncate(globals);
        }
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.random.u32(..odds) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn several<T>(&mut self, count: std::ops::Range<usize>, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.random.usize(count)).map(|_| make(self)).collect()
    }

    /// In the order of a shuffle, so that taking the first that fits favours none.
    fn shuffled(&mut self, count: usize) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..count).collect();
        self.random.shuffle(&mut indices);
        indices
    }

    fn name(&mut self, stem: &str, ty: &Type) -> Name {
        self.names += 1;
        format!("{stem}{}{}", self.names, if ty.is_effectful() { "!" } else { "" }).into()
    }

    /// Brings a new local into scope. Its type may be [`SMALL`] or the like.
    fn bind(&mut self, ty: &Type) -> Name {
        let (name, is_small) = (self.name("v", ty), is_small(ty));
        self.scope.push(Local { name: name.clone(), ty: plain(ty), is_small, is_used: false, is_assignable: false });
        name
    }

    /// The local that was bound last, without marking it as used.
    fn newest(&self) -> Expr {
        self.scope[self.scope.len() - 1].expr()
    }

    /// A statement that names the value.
    fn define(&mut self, value: Expr) -> Expr {
        Kind::Let(Pattern::Bind(self.bind(&value.ty))).of(&UNIT, [value])
    }

    fn scoped<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let made = make(self);
        self.scope.truncate(outer);
        made
    }

    /// `body` gets the parameters. A `result` that is `None` is left to it.
    fn lambda(
        &mut self,
        params: &[Type],
        result: Option<&Type>,
        effectful: bool,
        body: impl FnOnce(&mut Self, Vec<Expr>) -> Expr,
    ) -> Expr {
        let frame = Frame { result: result.cloned(), effectful, in_loop: false, first_local: self.scope.len() };
        let outer = std::mem::replace(&mut self.frame, frame);
        let (patterns, body) = self.scoped(|this| {
            let (patterns, locals) = params.iter().map(|ty| (Pattern::Bind(this.bind(ty)), this.newest())).unzip();
            (patterns, body(this, locals))
        });
        self.frame = outer;
        Kind::Lambda(patterns).of(&Type::function(params.iter().map(plain), body.ty.clone(), effectful), [body])
    }

    /// Names a function before its body is made, so that it can be called from there.
    fn declare(&mut self, params: &[Type], result: &Type, effectful: bool) -> Global {
        let signature = Type::function(params.to_vec(), result.clone(), effectful);
        // In 0.1 the receiver of a method must have a known type.
        let is_annotated = self.dialect == Dialect::V01 || signature.contains(&is_rigid) || !self.one_in(5);
        Global { name: self.name("f", &signature), signature, is_annotated }
    }

    fn add(&mut self, global: &Global, value: Expr) {
        let Global { name, is_annotated, .. } = global.clone();
        self.program.definitions.push(Definition { name, value, is_annotated });
        self.size = 0;
    }

    /// Defines a declared function.
    fn implement(&mut self, global: &Global, body: impl FnOnce(&mut Self, Vec<Expr>) -> Expr) {
        let signature = &global.signature;
        let lambda = self.lambda(signature.params(), Some(signature.result()), signature.is_effectful(), body);
        self.add(global, lambda);
    }
}

impl Local {
    fn expr(&self) -> Expr {
        Kind::Local(self.name.clone()).of(&self.ty, [])
    }
}

impl Global {
    fn expr(&self) -> Expr {
        Kind::Global(self.name.clone()).of(&plain(&self.signature), [])
    }
}

/// The one type variable that a generic function has.
const RIGID: Type = Type::plain(Head::Variable('a'));

fn is_rigid(head: &Head) -> bool {
    *head == RIGID.head
}

fn is_small(ty: &Type) -> bool {
    [SMALL, library::FUEL, library::INDEX].contains(ty)
}

/// With `U64` for [`SMALL`] and the like.
fn plain(ty: &Type) -> Type {
    Bindings::default().apply(ty)
}
