//! Evaluates Roc for a host program.
//!
//! Each source is one input to a [`Session`]. To reach its value, the engine checks one more input, the *glue*: a
//! function that is annotated with the host's types. So it is the ordinary checker that compares those with the
//! script's, and that fixes the types which the script leaves open.

use crate::effects::Remembered;
use crate::{Arguments, FromRoc, Function};
use roc_can::Global;
use roc_load::{Disk, Files, Memory, Session};
use roc_mono::{Entry, Root};
use roc_pipeline::{Checked, Compiler, Error, Options};
use roc_report::Style;
use roc_runtime::Stats;
use roc_types::Type;
use std::path::{Path, PathBuf};

/// What the glue calls the script's value, and what it defines.
const VALUE: &str = "value";
const CALL: &str = "call!";

/// Compiles and runs Roc source in this process.
///
/// A source is a run of top-level statements with no header. Its value is the expression that it ends with, or else the
/// name that it defines last. If it succeeds, later sources can use its definitions, or define the same names anew. If
/// it fails, the engine is as it was.
#[derive(Clone, Default)]
pub struct Engine {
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
    /// As `Inspect.to_str` gives it.
    pub value: String,
    pub ty: String,
}

/// A source that has passed the checker.
struct Script {
    checked: Checked,
    value: Option<Global>,
    /// The value, if it has no name.
    expression: Option<Global>,
    /// With the source's definitions.
    session: Session,
    remembered: Remembered,
}

impl Engine {
    /// An engine that optimises fully. Its scripts can import nothing, so they are pure.
    pub fn new() -> Engine {
        Engine::default()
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
        let wanted = without_parentheses(T::roc_type());
        let glue = format!("{CALL} : {{}} => {wanted}\n{CALL} = |{{}}| {VALUE}");
        let value = self.run(self.compile(&script, &glue, wanted)?)?;
        self.keep(script);
        Ok(value)
    }

    /// Compiles a source whose value is a function: a name, a lambda, or a call that returns a closure.
    ///
    /// That value is computed at the first call, and kept.
    pub fn function<A: Arguments, R: FromRoc>(&mut self, source: &str) -> Result<Function<A, R>, Error> {
        let script = self.start(source)?;
        let params: Vec<String> = A::roc_types().into_iter().map(without_parentheses).collect();
        let names = (0..params.len()).map(|index| format!("argument_{index}")).collect::<Vec<_>>().join(", ");
        let (params, result) = (params.join(", "), without_parentheses(R::roc_type()));
        let glue = format!("{CALL} : {params} => {result}\n{CALL} = |{names}| {VALUE}({names})");
        let function = self.compile(&script, &glue, format!("{params} -> {result}"))?;
        self.keep(script);
        Ok(function)
    }

    /// Evaluates a source of any type to text. `None` if it has no value, as with an import or a type alias.
    pub fn show(&mut self, source: &str) -> Result<Option<Shown>, Error> {
        let script = self.start(source)?;
        let shown = match script.value {
            Some(global) => Some(Shown { value: self.inspect(&script, global)?, ty: self.type_in(&script)? }),
            None => None,
        };
        self.keep(script);
        Ok(shown)
    }

    /// The type of the source's value. Nothing runs, and nothing is kept.
    pub fn type_of(&self, source: &str) -> Result<String, Error> {
        self.type_in(&self.check(source)?)
    }

    /// What `roc explain` says of the source's value, or of the definition that it names.
    pub fn explain(&self, source: &str, style: Style) -> Result<String, Error> {
        let script = self.check(source)?;
        let subject = script.session.find(source.trim()).map_or_else(|| script.value(), Ok)?;
        Ok(self.compiler().explain_definition(&script.checked, subject)?.text(style))
    }

    /// The values that a source can use unqualified.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.session.iter().flat_map(Session::names).map(|name| -> &str { name })
    }

    /// The counters of the latest evaluation that ran to its end, with [`Options::count`].
    pub fn stats(&self) -> Option<&Stats> {
        self.stats.as_ref()
    }

    fn compiler(&self) -> Compiler {
        Compiler::new(self.options)
    }

    /// Checks the source, and runs the definitions that have effects.
    fn start(&self, source: &str) -> Result<Script, Error> {
        let mut script = self.check(source)?;
        script.remembered.run(&mut self.compiler(), &script.checked, script.expression)?;
        Ok(script)
    }

    fn check(&self, source: &str) -> Result<Script, Error> {
        let name = format!("<input {}>", self.sources_kept + 1);
        let script = self.check_after(self.session.as_ref(), &name, &dedent(source))?;
        Ok(Script { checked: self.compiler().check_promises(script.checked)?, ..script })
    }

    fn check_after(&self, session: Option<&Session>, name: &str, text: &str) -> Result<Script, Error> {
        let files: &dyn Files = if self.folder.is_some() { &Disk } else { &Memory::new() };
        let options = roc_load::Options {
            implicit_platform: self.has_platform,
            hidden_builtins: self.has_hidden_builtins,
            ..roc_load::Options::new(files)
        };
        self.compiler().stage("check", || {
            let input = match session {
                Some(session) => session.check(name, text, options),
                None => Session::new(self.folder.as_deref().unwrap_or(Path::new(".")), options)
                    .map_err(Error::cannot("start a session"))?
                    .check(name, text, options),
            };
            let mut loaded = input.loaded;
            // What is good style in a module, such as keeping effects out of top-level values, does not apply here.
            loaded.diagnostics.retain(|diagnostic| diagnostic.is_error());
            let checked = Checked::new(loaded)?;
            let last_defined = checked.written_defs().pop().map(|def| Global { module: checked.root, def });
            let (expression, remembered) = (input.value, self.remembered.clone());
            Ok(Script { value: expression.or(last_defined), expression, checked, session: input.next, remembered })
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

    fn inspect(&mut self, script: &Script, value: Global) -> Result<String, Error> {
        let types = &script.checked.program.module(value.module).types;
        if matches!(types.graph[types.graph.resolve(types.defs[value.def])], Type::Function { .. }) {
            return Ok("<function>".to_owned());
        }
        match self.compile(script, &format!("{CALL} = |{{}}| Inspect.to_str({VALUE})"), String::new()) {
            Err(Error::WrongType { .. }) => Ok("<holds a function>".to_owned()),
            compiled => self.run(compiled?),
        }
    }

    /// The glue must define [`CALL`] with the type that `A` and `R` stand for.
    fn compile<A: Arguments, R: FromRoc>(
        &self,
        script: &Script,
        glue: &str,
        expected: String,
    ) -> Result<Function<A, R>, Error> {
        // The glue sees no other name, so no script can change what its types mean.
        let session = script.session.with_only(VALUE, script.value()?);
        let glue = match self.check_after(Some(&session), "<host>", glue) {
            Err(Error::Compile(_)) => return Err(Error::WrongType { expected, found: self.type_in(script)? }),
            glue => glue?,
        };
        let mut compiler = self.compiler();
        let root = Root { name: "roc_call".to_owned(), entry: Entry::Definition(glue.value()?) };
        let mut program = compiler.specialise(&glue.checked, &[root], compiler.inline_expects())?;
        script.remembered.recall(&mut compiler, &mut program)?;
        Function::compile(&mut compiler, program)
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

/// Source that is quoted in a host's code is often indented as a whole.
fn dedent(source: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = source.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    source.split_inclusive('\n').map(|line| &line[common.min(indent(line))..]).collect()
}

/// A type's outermost application needs none. A tuple's parentheses stay.
fn without_parentheses(ty: String) -> String {
    let inner = ty.strip_prefix('(').and_then(|ty| ty.strip_suffix(')'));
    let mut depth = 0;
    let is_outer_comma = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    };
    inner.filter(|inner| !inner.contains(is_outer_comma)).unwrap_or(&ty).to_owned()
}
