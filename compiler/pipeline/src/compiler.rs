//! The passes, in order.
//!
//! | Stage | Crate | Makes |
//! |---|---|---|
//! | `check` | `roc_load` | a [`Checked`] program |
//! | `evaluate`, `explain` | | errors for refused literals, crashing values and broken promises |
//! | `mono` | `roc_mono` | first-order IR, specialised from some roots |
//! | `opt` | `roc_opt` | the same, inlined and fused |
//! | `uniq` | `roc_uniq` | the same, with counts and proofs |
//! | `loops` | `roc_ir` | the same, with recursion made into loops |
//! | `plan` | `roc_llvm` | the same, merged and cut into units |
//! | `llvm` | `roc_llvm` | object files, one for each unit |
//! | `load` or `link` | | running code, or an executable |
//!
//! Each runs through [`Compiler::stage`], which times it and turns a panic into a [`Bug`].

use crate::cache::Cache;
use crate::instance::Instance;
use crate::objects::{self, Objects, Tally};
use crate::{Bug, Checked, Error, Level, OUT_OF_MEMORY, Options};
use indicatif::ProgressBar;
use roc_can::HostInterface;
use roc_ir::Program;
use roc_load::{Files, PackageOptions};
use roc_mono::{InlineExpects, Root};
use roc_report::Diagnostic;
use roc_runtime::Console;
use serde::Serialize;
use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub struct Compiler {
    pub(crate) options: Options,
    pub(crate) target: Target,
    pub(crate) main: Option<PathBuf>,
    pub(crate) packages: PackageOptions,
    pub(crate) cache: Option<Cache>,
    pub(crate) target_name: Option<String>,
    jobs: Option<NonZeroUsize>,
    tally: Tally,
    progress: Option<ProgressBar>,
    timings: Vec<(&'static str, Duration)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Target {
    /// Code for this very CPU.
    ThisProcess,
    /// Code for any CPU of this architecture, with line tables.
    File,
}

/// What can be printed of a program on its way down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Mono,
    Opt,
    Ir,
    Llvm,
}

impl Compiler {
    pub fn new(options: Options) -> Compiler {
        Compiler {
            options,
            target: Target::ThisProcess,
            main: None,
            packages: PackageOptions::DEFAULT,
            cache: None,
            target_name: None,
            jobs: None,
            tally: Tally::default(),
            progress: None,
            timings: Vec::new(),
        }
    }

    pub fn targeting(self, target: Target) -> Compiler {
        Compiler { target, ..self }
    }

    /// Builds an app for this one of its platform's targets, and not for the first that suits this machine.
    pub fn with_target_name(self, target_name: Option<String>) -> Compiler {
        Compiler { target_name, ..self }
    }

    /// Takes a module's packages from this file's header, and not from the nearest `main.roc`.
    pub fn with_main(self, main: Option<PathBuf>) -> Compiler {
        Compiler { main, ..self }
    }

    pub fn with_packages(self, packages: PackageOptions) -> Compiler {
        Compiler { packages, ..self }
    }

    /// Whether units and whole apps may come from the user's build cache and go into it. By default they do not.
    pub fn caching(self, uses_cache: bool) -> Compiler {
        Compiler { cache: uses_cache.then(Cache::of_user).flatten(), ..self }
    }

    /// The most threads to compile on. By default there is one for each core.
    pub fn with_jobs(self, jobs: Option<NonZeroUsize>) -> Compiler {
        Compiler { jobs, ..self }
    }

    /// Lets a long build show its progress, if standard error is a terminal.
    pub fn showing_progress(self) -> Compiler {
        Compiler { progress: std::io::stderr().is_terminal().then(ProgressBar::hidden), ..self }
    }

    /// Another compiler, for code that runs while this one checks.
    pub(crate) fn assistant(&self, options: Options) -> Compiler {
        Compiler { cache: self.cache.clone(), jobs: self.jobs, ..Compiler::new(options) }
    }

    /// Loads a file and all that it imports. A broken promise or a refused literal is an error like any other.
    pub fn check(&mut self, path: &Path, files: &dyn Files) -> Result<Checked, Error> {
        let checked = self.load_and_type(path, files)?;
        self.evaluate(&checked, false)?;
        let mut checked = self.check_promises(checked)?;
        if checked.conventions().warns_of_dbg && (self.target, self.options.level) == (Target::File, Level::Full) {
            checked.warn_of_dbg();
        }
        Ok(checked)
    }

    /// As [`Self::check`], for a program that is not going to run. So a crash in a top-level value is found now, where
    /// that is the dialect's convention.
    pub fn check_with_values(&mut self, path: &Path, files: &dyn Files) -> Result<Checked, Error> {
        let checked = self.load_and_type(path, files)?;
        self.evaluate(&checked, checked.conventions().checks_values)?;
        self.check_promises(checked)
    }

    /// Runs no part of the program, and analyses none.
    pub fn load_and_type(&mut self, path: &Path, files: &dyn Files) -> Result<Checked, Error> {
        let (main, packages) = (self.main.clone(), self.packages.clone());
        let download: roc_load::Download = &roc_fetch::download;
        let options = roc_load::Options {
            main: main.as_deref(),
            download: Some(download),
            packages: &packages,
            ..roc_load::Options::new(files)
        };
        let checked = self.stage("check", || {
            Checked::new(roc_load::load(path, options).map_err(|why| Error::Refused(why.to_string()))?)
        })?;
        if checked.platform.is_some() {
            // With no roots this only describes what crosses to the host, and refuses what cannot.
            self.specialise_for_host(&checked, &[], InlineExpects::Off)?;
        }
        Ok(checked)
    }

    /// Checks a whole module as `Main.roc`. It can import only the built-in platform, as `pf`.
    pub fn check_text(&mut self, text: &str) -> Result<Checked, Error> {
        let checked = self.stage("check", || Checked::new(roc_load::load_text(text)))?;
        self.evaluate(&checked, false)?;
        self.check_promises(checked)
    }

    /// They run only in a quick compile that stays in this process.
    pub fn inline_expects(&self) -> InlineExpects {
        match (self.options.level, self.target) {
            (Level::Dev, Target::ThisProcess) => InlineExpects::Detailed,
            _ => InlineExpects::Off,
        }
    }

    /// The machine code for some roots of a checked program.
    pub fn compile(&mut self, checked: &Checked, roots: &[Root], expects: InlineExpects) -> Result<Objects, Error> {
        let mut program = self.specialise(checked, roots, expects)?;
        self.lower(&mut program)?;
        self.generate(&program)
    }

    /// For this process, or for the built-in platform.
    pub fn specialise(&mut self, checked: &Checked, roots: &[Root], expects: InlineExpects) -> Result<Program, Error> {
        self.specialise_with(checked, None, roots, expects)
    }

    /// The same, but for the host of the program's own platform if it has one.
    pub fn specialise_for_host(
        &mut self,
        checked: &Checked,
        roots: &[Root],
        expects: InlineExpects,
    ) -> Result<Program, Error> {
        self.specialise_with(checked, checked.host(), roots, expects)
    }

    fn specialise_with(
        &mut self,
        checked: &Checked,
        host: Option<&HostInterface>,
        roots: &[Root],
        expects: InlineExpects,
    ) -> Result<Program, Error> {
        let verify = self.options.self_check;
        self.stage("mono", || {
            specialised(checked, host, roots, expects, verify).map_err(|problem| checked.error(vec![*problem]))
        })
    }

    /// From the specialiser's IR to the code generator's.
    pub fn lower(&mut self, program: &mut Program) -> Result<(), Error> {
        self.optimise(program)?;
        let Options { level, in_place, self_check: verify, .. } = self.options;
        let options = roc_uniq::Options { in_place, prove: level == Level::Full, verify };
        self.stage("uniq", || Ok(roc_uniq::count_and_prove(program, &options)))?;
        self.stage("loops", || {
            roc_ir::make_loops(program, verify);
            Ok(())
        })
    }

    pub(crate) fn optimise(&mut self, program: &mut Program) -> Result<(), Error> {
        let Options { level, in_place, self_check: verify, .. } = self.options;
        let options = roc_opt::Options { in_place, inline_only_calls: true, vectorise: level == Level::Full, verify };
        self.stage("opt", || {
            roc_opt::optimise(program, &options);
            Ok(())
        })
    }

    pub fn generate(&mut self, program: &Program) -> Result<Objects, Error> {
        let (options, cache, jobs) = (self.llvm_options_for(program), self.cache.clone(), self.jobs);
        let program = self.stage("plan", || Ok(roc_llvm::shortened(program, &options)))?;
        let plan = self.stage("plan", || Ok(roc_llvm::Plan::new(&program, options)))?;
        let bar = self.progress.clone().unwrap_or_else(ProgressBar::hidden);
        let (objects, tally) = self.stage("llvm", || objects::build(&plan, cache.as_ref(), jobs, &bar))?;
        self.tally = Tally { units: self.tally.units + tally.units, compiled: self.tally.compiled + tally.compiled };
        Ok(objects)
    }

    pub fn load(&mut self, objects: &Objects, console: Console) -> Result<Instance, Error> {
        let checked = self.options.is_checked();
        self.stage("load", || Instance::load(objects, checked, console))
    }

    /// Takes a specialised program as far as `stage`, and prints it.
    pub fn emit(&mut self, mut program: Program, stage: Stage) -> Result<String, Error> {
        match stage {
            Stage::Mono => {}
            Stage::Opt => self.optimise(&mut program)?,
            Stage::Ir | Stage::Llvm => self.lower(&mut program)?,
        }
        let options = self.llvm_options_for(&program);
        self.stage("emit", || match stage {
            Stage::Llvm => Ok(roc_llvm::text(&program, &options)?),
            Stage::Mono | Stage::Opt | Stage::Ir => Ok(program.to_string()),
        })
    }

    /// A guest is linked with its host even to be run, and has no checked heap.
    fn llvm_options_for(&self, program: &Program) -> roc_llvm::Options {
        let options = self.llvm_options();
        if program.boundary.is_some() {
            roc_llvm::Options { checked: false, is_linked: true, ..options }
        } else {
            options
        }
    }

    pub fn llvm_options(&self) -> roc_llvm::Options {
        roc_llvm::Options {
            level: match self.options.level {
                Level::Dev => roc_llvm::Level::Dev,
                Level::Full => roc_llvm::Level::Optimized,
            },
            cpu: match self.target {
                Target::ThisProcess => roc_llvm::Cpu::Host,
                Target::File => roc_llvm::Cpu::Generic,
            },
            checked: self.options.is_checked(),
            debug_info: self.target == Target::File,
            frame_pointers: self.options.frame_pointers,
            is_linked: self.target == Target::File,
            verify: self.options.self_check,
        }
    }

    /// Runs one step of compiling, on a stack that is deep enough.
    pub fn stage<T>(&mut self, name: &'static str, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        // The passes recurse as deeply as the source nests.
        let stack = roc_runtime::affordable_stack_size().ok_or_else(|| Error::Refused(OUT_OF_MEMORY.to_owned()))?;
        let (outer, start) = (roc_bug::stage(), Instant::now());
        roc_bug::enter_stage(name);
        let work = || guarded(|| stacker::maybe_grow(stack / 2, stack, work));
        let outcome = match &self.progress {
            Some(bar) => crate::progress::showing(bar, name, self.total_time(), work),
            None => work(),
        };
        roc_bug::enter_stage(outer);
        match self.timings.iter_mut().find(|(stage, _)| *stage == name) {
            Some((_, total)) => *total += start.elapsed(),
            None => self.timings.push((name, start.elapsed())),
        }
        outcome
    }

    fn total_time(&self) -> Duration {
        self.timings.iter().map(|(_, time)| time).sum()
    }

    /// A table of what each stage has taken.
    pub fn timings(&self) -> String {
        let total = ("total", self.total_time());
        let Tally { units, compiled } = self.tally;
        let line = |&(stage, time): &(&str, Duration)| {
            let note = if stage == "llvm" { format!(", for {compiled} of {units} units") } else { String::new() };
            format!("{stage:<9}{:>10.1} ms{note}\n", time.as_secs_f64() * 1e3)
        };
        self.timings.iter().chain([&total]).map(line).collect()
    }
}

/// Turns a panic into a [`Bug`].
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| Err(Error::Bug(Bug::of_panic(&*payload))))
}

pub(crate) fn specialised(
    checked: &Checked,
    host: Option<&HostInterface>,
    roots: &[Root],
    inline_expects: InlineExpects,
    verify: bool,
) -> Result<Program, Box<Diagnostic>> {
    let options = roc_mono::Options { inline_expects, library: &checked.platform_modules(), host };
    let program = roc_mono::specialize(&checked.program, &checked.sources, roots, &options)?;
    if verify && let Err(fault) = roc_ir::verify(&program, roc_ir::Form::Pure) {
        panic!("{fault}");
    }
    Ok(program)
}

#[cfg(test)]
mod tests {
    use crate::{Compiler, Error, Options};

    #[test]
    fn a_panic_names_its_stage_and_definition() {
        let outcome: Result<(), Error> = Compiler::new(Options::default()).stage("uniq", || {
            roc_bug::working_on("partition");
            panic!("counts balance");
        });
        let text = outcome.unwrap_err().to_string();
        assert!(text.starts_with("compiler bug in stage `uniq`, at the definition `partition`: counts balance\n"));
    }
}
