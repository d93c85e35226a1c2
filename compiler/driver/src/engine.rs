//! Evaluates Roc for a host program.
//!
//! Each source is one input to a [`Session`]. To reach its value, the engine checks one more input, the *glue*: a
//! function that is annotated with the host's types. So it is the ordinary checker that compares those with the
//! script's, and that fixes the types which the script leaves open.

use crate::effects::{Remembered, effectful_defs};
use crate::glue::{self, without_parentheses};
use crate::{Arguments, FromRoc, Function};
use roc_can::{DefId, Dialect, Global};
use roc_load::{Disk, Files, Input, Memory, Session, Typing};
use roc_mono::{Entry, Root};
use roc_pipeline::{Checked, Compiler, Error, Options};
use roc_report::Style;
use roc_runtime::Stats;
use roc_types::Type;
use std::path::{Path, PathBuf};

/// Compiles and runs Roc source in this process.
///
/// A source is a run of top-level statements with no header. Its value is the expression that it ends with, or else the
/// name that it defines last. If it succeeds, later sources can use its definitions, or define the same names anew. If
/// it fails, the engine is as it was.
#[derive(Clone, Default)]
pub struct Engine {
    dialect: Dialect,
    options: Options,
    folder: Option<PathBuf>,
    has_platform: bool,
    has_hidden_builtins: bool,
    /// Starts with the first source.
    session: Option<Session>,
    remembered: Remembered,
    sources_kept: usize,
    stats: Option<Stats>,
}

/// A value as the REPL shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shown {
    pub value: String,
    pub ty: String,
}

/// A source that has passed the checker.
struct Script {
    checked: Checked,
    has_open_types: bool,
    value: Option<Global>,
    /// The value, if it has no name.
    expression: Option<Global>,
    /// With the source's definitions.
    session: Session,
    remembered: Remembered,
}

impl Engine {
    /// An engine for classic Roc that optimises fully. Its scripts can import nothing, so they are pure.
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Makes it take sources in this dialect. Forgets all definitions.
    pub fn with_dialect(self, dialect: Dialect) -> Engine {
        Engine { dialect, session: None, ..self }
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub fn with_options(self, options: Options) -> Engine {
        Engine { options, ..self }
    }

    /// Lets scripts import modules and files, as a module in this folder could. Forgets all definitions.
    pub fn importing_from(self, folder: impl Into<PathBuf>) -> Engine {
        Engine { folder: Some(folder.into()), session: None, ..self }
    }

    /// Lets scripts import the built-in platform as `pf`, and so do whatever this process can.
    pub fn with_platform(self) -> Engine {
        Engine { has_platform: true, ..self }
    }

    /// Lets scripts name the hidden builtins, for the registry's own tests.
    ///
    /// # Safety
    /// Some of those test no bounds. Each script must meet the preconditions of the ones that it calls.
    #[doc(hidden)]
    pub unsafe fn with_hidden_builtins(self) -> Engine {
        Engine { has_hidden_builtins: true, ..self }
    }

    /// Checks the source and keeps its definitions. Only those with effects run.
    pub fn define(&mut self, source: &str) -> Result<(), Error> {
        self.keep(self.start(source)?);
        Ok(())
    }

    pub fn eval<T: FromRoc>(&mut self, source: &str) -> Result<T, Error> {
        let script = self.start(source)?;
        let wanted = without_parentheses(T::roc_type(self.dialect));
        let value = self.run(self.compile(&script, &glue::reading(&wanted), || self.wrong_type(source, wanted))?)?;
        self.keep(script);
        Ok(value)
    }

    /// Compiles a source whose value is a function: a name, a lambda, or a call that returns a closure.
    ///
    /// That value is computed at the first call, and kept.
    pub fn function<A: Arguments, R: FromRoc>(&mut self, source: &str) -> Result<Function<A, R>, Error> {
        let script = self.start(source)?;
        let params: Vec<String> = A::roc_types(self.dialect).into_iter().map(without_parentheses).collect();
        let result = without_parentheses(R::roc_type(self.dialect));
        let misfit = || self.wrong_type(source, format!("{} -> {result}", glue::parameters(&params)));
        let function = self.compile(&script, &glue::calling(&params, &result), misfit)?;
        self.keep(script);
        Ok(function)
    }

    /// Evaluates a source of any type to the text that inspecting it gives. `None` if it has no value, as with an import.
    pub fn show(&mut self, source: &str) -> Result<Option<Shown>, Error> {
        self.show_with(source, false)
    }

    /// As [`Self::show`], with each string written as a literal, on one line.
    pub fn show_escaped(&mut self, source: &str) -> Result<Option<Shown>, Error> {
        let shown = self.show_with(source, true)?;
        Ok(shown.map(|shown| Shown { value: roc_report::escape_strings(&shown.value), ..shown }))
    }

    /// The type of the source's value. Nothing runs, and nothing is kept.
    pub fn type_of(&self, source: &str) -> Result<String, Error> {
        self.type_in(&self.check(source, Typing::Settled)?)
    }

    /// What `roc explain` says of the source's value, or of the definition that it names.
    pub fn explain(&self, source: &str, style: Style) -> Result<String, Error> {
        let script = self.check(source, Typing::Settled)?;
        let subject = script.session.find(source.trim()).map_or_else(|| script.value(), Ok)?;
        Ok(self.compiler().explain_definition(&script.checked, subject)?.text(style))
    }

    /// The values that a source can use unqualified.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.session.iter().flat_map(Session::names)
    }

    /// The counters of the latest evaluation that ran to its end, with [`Options::count`].
    pub fn stats(&self) -> Option<&Stats> {
        self.stats.as_ref()
    }

    fn compiler(&self) -> Compiler {
        Compiler::new(self.options)
    }

    fn show_with(&mut self, source: &str, escaped: bool) -> Result<Option<Shown>, Error> {
        let script = self.start(source)?;
        let settled = self.settled(source, &script)?;
        let typed = settled.as_ref().unwrap_or(&script);
        let shown = match typed.value {
            Some(global) => Some(Shown { value: self.inspect(typed, global, escaped)?, ty: self.type_in(typed)? }),
            None => None,
        };
        self.keep(script);
        Ok(shown)
    }

    /// Checks the source, and runs the definitions that have effects. They run once, so at settled types.
    fn start(&self, source: &str) -> Result<Script, Error> {
        let mut script = self.check(source, Typing::Open)?;
        self.compiler().evaluate(&script.checked, false)?;
        if !effectful_defs(script.checked.root_module()).is_empty() {
            let settled = self.settled(source, &script)?;
            let checked = settled.as_ref().map_or(&script.checked, |settled| &settled.checked);
            script.remembered.run(&mut self.compiler(), checked, script.expression)?;
        }
        Ok(script)
    }

    /// The script with its open types at their defaults, if it has any.
    fn settled(&self, source: &str, open: &Script) -> Result<Option<Script>, Error> {
        let settled = open.has_open_types.then(|| self.check(source, Typing::Settled)).transpose()?;
        Ok(settled.map(|settled| Script { remembered: open.remembered.clone(), ..settled }))
    }

    fn check(&self, source: &str, typing: Typing) -> Result<Script, Error> {
        let name = format!("<input {}>", self.sources_kept + 1);
        let script =
            self.check_after(self.session.as_ref(), &name, &dedent(source), typing, self.has_hidden_builtins)?;
        Ok(Script { checked: self.compiler().check_promises(script.checked)?, ..script })
    }

    fn check_after(
        &self,
        session: Option<&Session>,
        name: &str,
        text: &str,
        typing: Typing,
        hidden_builtins: bool,
    ) -> Result<Script, Error> {
        let files: &dyn Files = if self.folder.is_some() { &Disk } else { &Memory::new() };
        let options = roc_load::Options {
            implicit_platform: self.has_platform,
            hidden_builtins,
            ..roc_load::Options::new(files)
        };
        self.compiler().stage("check", || {
            let Input { mut loaded, value: expression, has_open_types, next: session } = match session {
                Some(session) => session.check(name, text, typing, options),
                None => Session::new(self.dialect, self.folder.as_deref().unwrap_or(Path::new(".")), options)
                    .map_err(Error::cannot("start a session"))?
                    .check(name, text, typing, options),
            };
            // What is good style in a module, such as keeping effects out of top-level values, does not apply here.
            loaded.diagnostics.retain(|diagnostic| diagnostic.is_error());
            let checked = Checked::new(loaded)?;
            let (value, remembered) = (expression.or_else(|| last_defined(&checked)), self.remembered.clone());
            Ok(Script { checked, has_open_types, value, expression, session, remembered })
        })
    }

    fn keep(&mut self, script: Script) {
        self.session = Some(script.session);
        self.remembered = script.remembered;
        self.sources_kept += 1;
    }

    fn type_in(&self, script: &Script) -> Result<String, Error> {
        self.compiler().stage("check", || Ok(script.checked.type_of(script.value()?)))
    }

    fn wrong_type(&self, source: &str, expected: String) -> Error {
        self.type_of(source).map_or_else(|error| error, |found| Error::WrongType { expected, found })
    }

    fn inspect(&mut self, script: &Script, value: Global, escaped: bool) -> Result<String, Error> {
        let types = &script.checked.program.module(value.module).types;
        if matches!(types.graph[types.graph.resolve(types.defs[value.def])], Type::Function { .. }) {
            return Ok("<function>".to_owned());
        }
        let misfit = || Error::WrongType { expected: String::new(), found: String::new() };
        match self.compile(script, &glue::inspecting(self.dialect, escaped), misfit) {
            Err(Error::WrongType { .. }) => Ok("<holds a function>".to_owned()),
            compiled => self.run(compiled?),
        }
    }

    /// The glue must define a function with the type that `A` and `R` stand for. `misfit` is for a value of another type.
    fn compile<A: Arguments, R: FromRoc>(
        &self,
        script: &Script,
        glue: &str,
        misfit: impl FnOnce() -> Error,
    ) -> Result<Function<A, R>, Error> {
        // The glue sees no other name, so no script can change what its types mean.
        let session = script.session.with_only(glue::VALUE, script.value()?);
        let text = format!("{}{glue}", glue::prelude(self.dialect));
        let glue = match self.check_after(Some(&session), "<host>", &text, Typing::Settled, true) {
            Err(Error::Compile(_)) => return Err(misfit()),
            glue => glue?,
        };
        let mut compiler = self.compiler();
        let root = Root { name: "roc_call".to_owned(), entry: Entry::Definition(glue.value()?) };
        let mut program = compiler.specialise(&glue.checked, &[root], compiler.inline_expects())?;
        script.remembered.recall(&mut compiler, &mut program)?;
        Function::compile(&mut compiler, &glue.checked, program)
    }

    fn run<T: FromRoc>(&mut self, function: Function<((),), T>) -> Result<T, Error> {
        let value = function.call(((),))?;
        self.stats = function.close()?;
        Ok(value)
    }
}

impl Script {
    fn value(&self) -> Result<Global, Error> {
        self.value.ok_or_else(|| Error::Refused("the source has no value: end it with an expression".to_owned()))
    }
}

/// The items of a type do not count.
fn last_defined(checked: &Checked) -> Option<Global> {
    let module = &checked.root_module().module;
    let is_item = |def: DefId| module.defs[def].name.as_str().contains('.');
    checked.written_defs().into_iter().rfind(|&def| !is_item(def)).map(|def| module.global(def))
}

/// Source that is quoted in a host's code is often indented as a whole.
fn dedent(source: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = source.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    source.split_inclusive('\n').map(|line| &line[common.min(indent(line))..]).collect()
}
