//! The `roc` command: reads the arguments, calls the pipeline, prints, and chooses the exit code.

mod args;
mod builtins;
mod bundle;
mod check;
mod compile;
mod fatal;
mod files;
mod flags;
mod format;
mod linked;
mod memory;
mod new;
mod output;
mod repl;
mod test;
mod tools;
mod watch;

use args::{Cli, Command};
use clap::CommandFactory;
use roc_pipeline::{Bug, Error, Level};
use std::process::ExitCode;

pub fn main() -> ExitCode {
    fatal::report_fatal_faults();
    roc_runtime::survive_file_size_limit();
    let outcome = std::panic::catch_unwind(|| args::parse().map_or_else(answer_usage, execute));
    let outcome = outcome.unwrap_or_else(|payload| Err(Error::Bug(Bug::of_panic(&*payload))));
    ExitCode::from(outcome.unwrap_or_else(|error| output::report(&error)))
}

/// Shows the help or the version that was asked for, or else what is wrong with the arguments.
fn answer_usage(answer: clap::Error) -> Result<u8, Error> {
    if !answer.use_stderr() {
        return output::written(answer.print()).map(|()| 0);
    }
    let _ = answer.print();
    // Not Clap's 2, which `check` and `test` give a meaning.
    Ok(1)
}

/// Gives the exit code.
fn execute(Cli { command, no_color }: Cli) -> Result<u8, Error> {
    output::allow_colour(!no_color);
    match command {
        Command::New(args) => new::new(&args),
        Command::Run(args) | Command::Dev(args) if args.watch => {
            watch::watch(&[(&args.program[0]).into()], &args.common)
        }
        Command::Check(args) if args.watch => watch::watch(&args.paths, &args.common),
        Command::Test(args) if args.watch => watch::watch(&args.paths, &args.common),
        Command::Run(args) => compile::run(args, Level::Full),
        Command::Dev(args) => compile::run(args, Level::Dev),
        Command::Build(args) => compile::build(&args),
        Command::Check(args) => check::check(&args),
        Command::Test(args) => test::test(&args),
        Command::Explain(args) => compile::explain(&args),
        Command::Repl { dialect } => repl::run(dialect.into()),
        Command::Format(args) => format::format(&args),
        Command::Docs(args) => tools::docs(&args),
        Command::Bundle(args) => bundle::bundle(&args),
        Command::Unbundle(args) => bundle::unbundle(&args),
        Command::Lsp { .. } => Ok(tools::lsp()),
        Command::Builtins { name } => succeed_with(&builtins::describe(name.as_deref())?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "roc", &mut script);
            succeed_with(&String::from_utf8_lossy(&script))
        }
        Command::Version => succeed_with(&Cli::command().render_version()),
    }
}

fn succeed_with(text: &str) -> Result<u8, Error> {
    output::print(text).map(|()| 0)
}
