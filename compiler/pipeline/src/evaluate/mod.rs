//! Runs parts of a program while it is checked: the conversions of its literals, and for `roc check` its top-level values.
//!
//! Each is a global of the IR, and pure. They are compiled at the dev level, and computed one by one under a [`Budget`].
//! A crash or a failed `expect` is an error. So is a value that needs itself. Anything else that the budget cuts short is
//! left to run time. No result is kept: a program computes its globals when it first uses them.

mod candidates;
mod circular;
mod report;

use crate::{Checked, Compiler, Error, Level, Options};
use report::{Failure, describe};
use roc_can::Global;
use roc_ir::{Builder, Exit, GlobalId, Origin, Position, Program, Reference, Types};
use roc_marshal::Slot;
use roc_mono::{Entry, InlineExpects, Root};
use roc_report::Span;
use roc_runtime::{Budget, Console, Fault};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

const TIME: Duration = Duration::from_millis(500);
const BYTES: usize = 256 << 20;

/// Each value that is cut short takes a little time past the budget, so after this many the rest are not tried.
const MOST_CUT_SHORT: usize = 50;

/// Something to compute.
struct Subject {
    global: GlobalId,
    /// The name of a top-level value, or `None` for a literal.
    name: Option<Span>,
}

impl Compiler {
    /// Fails on each literal that its type refuses, and with `values`, on each top-level value that crashes.
    pub fn evaluate(&mut self, checked: &Checked, values: bool) -> Result<(), Error> {
        let values = if values { candidates::fallible_values(checked) } else { Vec::new() };
        let has_literals = roc_mono::has_custom_literals(&checked.program);
        if values.is_empty() && !has_literals {
            return Ok(());
        }
        let options = Options { level: Level::Dev, count: false, ..self.options };
        let mut compiler = self.assistant(options);
        let errors = self.stage("evaluate", || {
            let mut program =
                compiler.specialise(checked, &roots(checked, &values, has_literals), InlineExpects::Detailed)?;
            let subjects = subjects(checked, &values, &program);
            let failures = compute(&mut compiler, checked, &mut program, &subjects)?;
            let mut errors = Vec::new();
            for (subject, failure) in failures {
                if !matches!(failure, Failure::CutShort) || needs_itself(&mut compiler, checked, &program, subject)? {
                    errors.push(describe(checked, &program, subject, failure));
                }
            }
            Ok(errors)
        })?;
        if Vec::is_empty(&errors) { Ok(()) } else { Err(checked.error(errors)) }
    }
}

/// The root of the literals comes first. A literal in a generic function has the types that its callers give it, so
/// all that can run must be specialised.
fn roots(checked: &Checked, values: &[Global], has_literals: bool) -> Vec<Root> {
    let mut entries = vec![Entry::Literals];
    entries.extend(values.iter().copied().map(Entry::Definition));
    if has_literals {
        entries.extend(checked.entry_roots().into_iter().map(|root| root.entry));
        for module in checked.own_modules().map(|own| &own.module) {
            entries.extend((0..module.expects.len()).map(|index| Entry::Expect(module.id, index)));
        }
    }
    entries.into_iter().map(|entry| Root { name: String::new(), entry }).collect()
}

/// Literals come first, so that a value which holds a refused one is not blamed for it.
fn subjects(checked: &Checked, values: &[Global], program: &Program) -> Vec<Subject> {
    let mut subjects = Vec::new();
    program.each_reference(&program.functions[program.roots[0].function], &mut Default::default(), |reference| {
        if let Reference::Global(global) = reference {
            subjects.push(Subject { global, name: None });
        }
    });
    let globals: HashMap<String, GlobalId> = program.globals.ids().map(|id| (location(program, id), id)).collect();
    for value in values {
        let span = checked.program.module(value.module).module.defs[value.def].span;
        subjects
            .extend(globals.get(&checked.sources.location(span)).map(|&global| Subject { global, name: Some(span) }));
    }
    subjects
}

fn location(program: &Program, global: GlobalId) -> String {
    program.describe(program.functions[program.globals[global].init].at)
}

/// Gives each failure once, with the first subject that met it.
fn compute<'a>(
    compiler: &mut Compiler,
    checked: &Checked,
    program: &mut Program,
    subjects: &'a [Subject],
) -> Result<Vec<(&'a Subject, Failure)>, Error> {
    if subjects.is_empty() {
        return Ok(Vec::new());
    }
    program.roots = subjects.iter().map(|subject| reader_of(program, subject.global)).collect();
    let mut lowered = program.clone();
    compiler.lower(&mut lowered)?;
    let object = compiler.generate(&lowered)?;
    // A `dbg` shows only where nothing will run it again.
    let shows_dbg = subjects.iter().any(|subject| subject.name.is_some());
    let console = if shows_dbg { Console::of_process(Vec::new()) } else { Console::captured(Vec::new(), Vec::new()) };
    let mut instance = compiler.load(&object, console.worded(checked.conventions().wording))?;

    let (mut failures, mut seen, mut cut_short) = (Vec::new(), HashSet::new(), 0);
    let _budget = Budget::start(TIME, BYTES).map_err(Error::cannot("start a timer"))?;
    for (subject, root) in subjects.iter().zip(&program.roots) {
        let (root, mut result) = (instance.root(&root.name)?, Slot::uninit());
        // SAFETY: the root is this instance's and takes no arguments, and a fault is followed by a reset.
        let outcome = unsafe { instance.enter(|| root(crate::NO_ARGUMENTS, result.as_mut_ptr().cast())) };
        let expects = instance.console.take_failed_expects().into_iter();
        let expects = expects.filter(|expect| seen.insert((Some(expect.site.clone()), String::new())));
        failures.extend(expects.map(|expect| (subject, Failure::Expect(expect))));
        match outcome.inspect_err(|_| instance.reset()) {
            Ok(()) => {}
            Err(Fault::Crash { message, site }) => {
                if seen.insert((site.clone(), message.clone())) {
                    failures.push((subject, Failure::Crash { message, site }));
                }
            }
            Err(Fault::Interrupted | Fault::OutOfMemory | Fault::StackOverflow { .. }) => {
                failures.push((subject, Failure::CutShort));
                cut_short += 1;
            }
            Err(bug @ Fault::Bug(_)) => return Err(bug.into()),
        }
        if cut_short == MOST_CUT_SHORT {
            break;
        }
    }
    Ok(failures)
}

fn needs_itself(
    compiler: &mut Compiler,
    checked: &Checked,
    program: &Program,
    subject: &Subject,
) -> Result<bool, Error> {
    let trapped = subject.name.and_then(|_| circular::with_trap(program, subject.global));
    let Some((mut program, global)) = trapped else { return Ok(false) };
    let subjects = [Subject { global, name: None }];
    let failures = compute(compiler, checked, &mut program, &subjects)?;
    Ok(failures.iter().any(|(_, it)| matches!(it, Failure::Crash { message, .. } if message == circular::TRAP)))
}

/// A root that gives the global's value, even if that is a function.
fn reader_of(program: &mut Program, global: GlobalId) -> roc_ir::Root {
    let (name, result) = (roc_ir::Name::from(format!("roc_global_{}", global.index())), program.globals[global].ty);
    let mut builder = Builder::new(name.clone(), Origin::Library, Position::NONE, vec![result]);
    let value = builder.push(result, roc_ir::Expr::Global(global));
    builder.exit(Exit::Return(vec![value]));
    roc_ir::Root { name, function: program.functions.push(builder.function), arguments: Types::UNIT, result }
}
