//! `roc test`.

use crate::args::Test;
use crate::check::Seen;
use crate::compile::with_compiler;
use crate::files::roc_files;
use crate::output::{self, Stream};
use roc_driver::Fault;
use roc_pipeline::{Compiler, Disk, Error, Level, Problems, Target};
use roc_test_runner::TestRun;
use std::path::Path;
use std::time::Instant;

pub fn test(args: &Test) -> Result<u8, Error> {
    let start = Instant::now();
    let mut session = Session {
        run: TestRun::new(args.filter.clone(), args.no_run).interruptible(args.timeout),
        lists_passes: args.common.verbose,
        ..Session::default()
    };
    let options = args.common.options(args.speed.level(Level::Dev));
    with_compiler(&args.common, options, Target::ThisProcess, |compiler| {
        roc_files(&args.paths)?.iter().try_for_each(|file| session.test(compiler, file))
    })?;
    let TestRun { found, failed, passed, was_interrupted, .. } = session.run;
    let millis = start.elapsed().as_millis();
    if found == 0 && session.has_errors {
        return Ok(1);
    }
    if found == 0 {
        let matching = args.filter.as_ref().map_or(String::new(), |filter| format!(" that matches `{filter}`"));
        output::complain(&format!("There is no `expect`{matching}.\n"));
    }
    output::print(&match args.no_run {
        true => format!("{found} compiled in {millis} ms.\n"),
        false => format!("{failed} failed and {passed} passed in {millis} ms.\n"),
    })?;
    Ok(match (failed > 0 || session.has_errors, found) {
        _ if was_interrupted => Fault::Interrupted.exit_code() as u8,
        (true, _) => 1,
        (false, 0) => 2,
        (false, _) => 0,
    })
}

#[derive(Default)]
struct Session {
    run: TestRun,
    lists_passes: bool,
    has_errors: bool,
    shown: Seen,
}

impl Session {
    /// A file that does not compile is reported, and the others still run.
    fn test(&mut self, compiler: &mut Compiler, file: &Path) -> Result<(), Error> {
        if self.run.was_interrupted || self.run.has_seen(file) {
            return Ok(());
        }
        let outcome = compiler.check(file, &Disk).and_then(|checked| {
            self.show(checked.warnings());
            self.run.run(compiler, &checked, |failures| output::print(&failures.render(Stream::Stdout.style())))
        });
        for place in self.run.passes.drain(..).filter(|_| self.lists_passes) {
            output::print(&format!("passed: {place}\n"))?;
        }
        match outcome {
            Err(Error::Compile(problems)) => {
                self.has_errors = true;
                self.show(problems);
                Ok(())
            }
            other => other,
        }
    }

    fn show(&mut self, problems: Problems) {
        output::complain(&self.shown.news(problems).render(Stream::Stderr.style()));
    }
}
