//! Works out what a program must print, by walking its model. No value is ever changed in place.

mod value;

pub use value::Value;

use crate::library::Call;
use crate::model::{Expr, Head, Kind, Name, Pattern, Program, ROUNDS};
use std::cell::{Cell, RefCell};

/// The limits on one step, which keep programs quick to run and their output short.
const WORK: usize = 20_000;
pub const LARGEST_VALUE: usize = 400;
const DEEPEST_CALL: usize = 200;

/// What one step does.
pub struct Step {
    pub output: String,
    /// A part of the crash's report, if the step crashes.
    pub crash: Option<String>,
}

/// Why an expression has no value.
pub enum Stop<'p> {
    Return(Value<'p>),
    Break,
    Crash(String),
    /// The program passed a limit, or did something whose outcome the language leaves open.
    Unusable,
}

pub type Outcome<'p, T = Value<'p>> = Result<T, Stop<'p>>;

type Locals<'p> = Vec<(Name, Value<'p>)>;

/// `None` if the step is of no use as a test.
pub fn step(program: &Program, step: usize) -> Option<Step> {
    let machine = Machine::new(program);
    machine.output.replace(format!("step {step}\n"));
    let trial = Value::Closure(&program.definition(&program.trials[step / ROUNDS]).value, [].into());
    let crash = match machine.apply(&trial, vec![(step % ROUNDS).into()]) {
        Ok(_) => None,
        Err(Stop::Crash(message)) => Some(message),
        Err(_) => return None,
    };
    Some(Step { output: machine.output.take(), crash })
}

/// Every step, if all are of use. In 0.1 a constant that crashes is an error even where no step reads it.
pub fn steps(program: &Program) -> Option<Vec<Step>> {
    program.definitions.iter().all(|it| has_value(program, &it.value)).then_some(())?;
    (0..program.steps()).map(|index| step(program, index)).collect()
}

pub fn has_value(program: &Program, constant: &Expr) -> bool {
    Machine::new(program).evaluate(constant, &mut Vec::new()).is_ok()
}

pub struct Machine<'p> {
    program: &'p Program,
    output: RefCell<String>,
    work: Cell<usize>,
    depth: Cell<usize>,
}

impl<'p> Machine<'p> {
    fn new(program: &'p Program) -> Self {
        Machine { program, output: RefCell::default(), work: Cell::new(0), depth: Cell::new(0) }
    }

    pub fn apply(&self, function: &Value<'p>, args: Vec<Value<'p>>) -> Outcome<'p> {
        let Value::Closure(Expr { kind: Kind::Lambda(params), parts, .. }, captured) = function else {
            unreachable!("the model is well typed")
        };
        let mut locals = captured.to_vec();
        assert!(matches_all(params, &args, &mut locals), "a parameter's pattern cannot fail");
        let depth = self.depth.replace(self.depth.get() + 1);
        let outcome = if depth < DEEPEST_CALL { self.evaluate(&parts[0], &mut locals) } else { Err(Stop::Unusable) };
        self.depth.set(depth);
        if let Err(Stop::Return(value)) = outcome { Ok(value) } else { outcome }
    }

    fn evaluate(&self, expr: &'p Expr, locals: &mut Locals<'p>) -> Outcome<'p> {
        if self.work.replace(self.work.get() + 1) > WORK {
            return Err(Stop::Unusable);
        }
        let mut part = |index: usize| self.evaluate(&expr.parts[index], locals);
        match &expr.kind {
            Kind::If => part(0).and_then(|condition| part(if condition.is_true() { 1 } else { 2 })),
            Kind::And => part(0).and_then(|left| if left.is_true() { part(1) } else { Ok(left) }),
            Kind::Or => part(0).and_then(|left| if left.is_true() { Ok(left) } else { part(1) }),
            Kind::Default => part(0)?.payload_of("Ok").map_or_else(|| part(1), Ok),
            Kind::Lambda(_) => Ok(Value::Closure(expr, locals.as_slice().into())),
            Kind::Block => scoped(locals, |locals| {
                expr.parts.iter().try_fold(Value::unit(), |_, statement| self.evaluate(statement, locals))
            }),
            Kind::Match(patterns) => self.choose(patterns, &expr.parts, locals),
            Kind::For(pattern) => until_break(part(0)?.parts().iter().try_for_each(|item| {
                scoped(locals, |locals| {
                    assert!(matches(pattern, item, locals), "a loop's pattern cannot fail");
                    self.evaluate(&expr.parts[1], locals).map(drop)
                })
            })),
            Kind::While => until_break((|| {
                while part(0)?.is_true() {
                    part(1)?;
                }
                Ok(())
            })()),
            _ => {
                let parts = (0..expr.parts.len()).map(part).collect::<Outcome<_>>()?;
                let value = self.combine(expr, parts, locals)?;
                let can_grow = !expr.parts.is_empty() && !matches!(expr.kind, Kind::Call | Kind::Field(_));
                if can_grow && !value.fits_in(&mut { LARGEST_VALUE }) { Err(Stop::Unusable) } else { Ok(value) }
            }
        }
    }

    fn choose(&self, patterns: &[Pattern], parts: &'p [Expr], locals: &mut Locals<'p>) -> Outcome<'p> {
        let subject = self.evaluate(&parts[0], locals)?;
        for (pattern, branch) in patterns.iter().zip(parts[1..].chunks(2)) {
            let taken = scoped(locals, |locals| {
                let fits = matches(pattern, &subject, locals) && self.evaluate(&branch[0], locals)?.is_true();
                fits.then(|| self.evaluate(&branch[1], locals)).transpose()
            });
            if let Some(value) = taken? {
                return Ok(value);
            }
        }
        unreachable!("every match is exhaustive")
    }

    /// For the kinds that evaluate all their parts first.
    fn combine(&self, expr: &'p Expr, mut parts: Vec<Value<'p>>, locals: &mut Locals<'p>) -> Outcome<'p> {
        Ok(match &expr.kind {
            Kind::Literal(literal) => literal.clone().into(),
            Kind::Local(name) => slot(name, locals).clone(),
            Kind::Global(name) => self.evaluate(&self.program.definition(name).value, &mut Vec::new())?,
            Kind::Collect => match &expr.ty.head {
                Head::Record(names) => Value::Record(names, parts.into()),
                Head::Tuple => Value::Tuple(parts.into()),
                _ => parts.into(),
            },
            Kind::Tag(name) => Value::Tag(name.clone(), parts.into()),
            Kind::Wrap => parts.remove(0),
            Kind::Interpolate => parts.iter().map(Value::text).collect::<String>().into(),
            Kind::Field(index) => parts[0].parts()[*index].clone(),
            Kind::Update(indices) => {
                let Value::Record(names, fields) = parts.remove(0) else { unreachable!("the model is well typed") };
                let mut fields = fields.to_vec();
                indices.iter().zip(parts).for_each(|(&index, value)| fields[index] = value);
                Value::Record(names, fields.into())
            }
            Kind::Call => self.apply(&parts.remove(0), parts)?,
            Kind::Builtin(row) => (row.meaning)(&Call { args: parts, ty: &expr.ty, machine: self })?,
            Kind::Let(pattern) => {
                assert!(matches(pattern, &parts[0], locals), "a definition's pattern cannot fail");
                Value::unit()
            }
            Kind::Var(name) => {
                locals.push((name.clone(), parts.remove(0)));
                Value::unit()
            }
            Kind::Print => {
                self.output.borrow_mut().extend([parts[0].text(), "\n"]);
                Value::unit()
            }
            Kind::Propagate => parts[0].payload_of("Ok").ok_or_else(|| Stop::Return(parts.remove(0)))?,
            Kind::Return => return Err(Stop::Return(parts.remove(0))),
            Kind::Break => return Err(Stop::Break),
            Kind::Crash => return Err(Stop::Crash(parts[0].text().to_owned())),
            _ => unreachable!("`evaluate` has the kinds that choose what to evaluate"),
        })
    }
}

fn scoped<'p, T>(locals: &mut Locals<'p>, work: impl FnOnce(&mut Locals<'p>) -> T) -> T {
    let outer = locals.len();
    let result = work(locals);
    locals.truncate(outer);
    result
}

fn until_break<'p>(rounds: Outcome<'p, ()>) -> Outcome<'p> {
    match rounds {
        Ok(()) | Err(Stop::Break) => Ok(Value::unit()),
        Err(stop) => Err(stop),
    }
}

fn slot<'l, 'p>(name: &Name, locals: &'l mut Locals<'p>) -> &'l mut Value<'p> {
    &mut locals.iter_mut().rfind(|(other, _)| other == name).expect("every local is bound").1
}

fn matches_all<'p>(patterns: &[Pattern], values: &[Value<'p>], locals: &mut Locals<'p>) -> bool {
    patterns.len() == values.len() && patterns.iter().zip(values).all(|(it, value)| matches(it, value, locals))
}

fn matches<'p>(pattern: &Pattern, value: &Value<'p>, locals: &mut Locals<'p>) -> bool {
    let parts = value.parts();
    match pattern {
        Pattern::Any => true,
        Pattern::Bind(name) => {
            locals.push((name.clone(), value.clone()));
            true
        }
        Pattern::Assign(name) => {
            *slot(name, locals) = value.clone();
            true
        }
        Pattern::As(inner, name) => {
            matches(inner, value, locals) && matches(&Pattern::Bind(name.clone()), value, locals)
        }
        Pattern::Literal(literal) => literal == value.scalar(),
        Pattern::Wrapped(_, inner) => matches(inner, value, locals),
        Pattern::Either(choices) => choices.iter().any(|choice| matches(choice, value, locals)),
        Pattern::Tag(tag, payload) => {
            matches!(value, Value::Tag(name, _) if name == tag) && matches_all(payload, parts, locals)
        }
        Pattern::Tuple(patterns) | Pattern::List(None, patterns) => matches_all(patterns, parts, locals),
        Pattern::List(Some(rest), patterns) => (parts.len() + 1).checked_sub(patterns.len()).is_some_and(|length| {
            let grouped = [&parts[..*rest], &[parts[*rest..][..length].into()], &parts[rest + length..]].concat();
            matches_all(patterns, &grouped, locals)
        }),
        Pattern::Record(wanted, patterns) => {
            let Value::Record(names, _) = value else { unreachable!("the model is well typed") };
            let field = |name| parts[names.iter().position(|it| it == name).expect("the record has the field")].clone();
            matches_all(patterns, &wanted.iter().map(field).collect::<Vec<_>>(), locals)
        }
    }
}
