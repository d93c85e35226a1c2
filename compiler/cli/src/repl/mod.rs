//! `roc repl`: reads entries from a terminal or a pipe, and answers each through one engine.

mod completion;
mod entry;

use crate::output::{self, Stream};
use completion::Names;
use entry::Entry;
use roc_driver::{Dialect, Engine, Error, Level, Options, Shown};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::ops::ControlFlow;

/// How much piped input is looked at to tell whether an entry goes on.
const LOOKAHEAD_BYTES: usize = 16 << 20;

const HELP: &str = "\
Enter an expression, a definition, a type or an import. A new definition replaces the old one.
An indented block ends at an empty line. Tab completes a name, and Ctrl-C stops a computation.

  :type EXPR       the type of an expression, without running it
  :explain EXPR    which updates in a function or an expression happen in place
  :help            this text
  :quit            leave, as Ctrl-D does
";

pub fn run(dialect: Dialect) -> Result<u8, Error> {
    let options = Options { level: Level::Dev, ..Options::default() };
    let mut engine = Engine::new().with_dialect(dialect).with_options(options).importing_from(".").with_platform();
    if io::stdin().is_terminal() {
        converse(&mut engine)?
    } else {
        read_piped(&mut engine)?
    }
    Ok(0)
}

fn read_piped(engine: &mut Engine) -> Result<(), Error> {
    let mut input = BufReader::with_capacity(LOOKAHEAD_BYTES, io::stdin());
    let mut entry = Entry::new(engine.dialect());
    loop {
        let mut line = Vec::new();
        let is_end = input.read_until(b'\n', &mut line).map_err(Error::cannot("read standard input"))? == 0;
        let finished = match str::from_utf8(&line) {
            Ok(_) if is_end => entry.take(),
            Ok(line) => entry.push(line.trim_end_matches(['\r', '\n'])),
            Err(_) => {
                output::report(&Error::Refused("a line of the input is not UTF-8, and was left out".to_owned()));
                None
            }
        };
        for finished in finished.into_iter().chain(input.buffer().is_empty().then(|| entry.pause()).flatten()) {
            // Between computations, Ctrl-C ends the process as usual.
            let _interrupts = roc_driver::catch_interrupts();
            if answer(engine, &finished)?.is_break() {
                return Ok(());
            }
        }
        if is_end {
            return Ok(());
        }
    }
}

fn converse(engine: &mut Engine) -> Result<(), Error> {
    let config = Config::builder().completion_type(CompletionType::List).build();
    let mut editor = Editor::<Names, FileHistory>::with_config(config).map_err(Error::cannot("use the terminal"))?;
    // A history that cannot be kept is no reason to refuse the prompt.
    let history = roc_load::cache_folder().filter(|folder| std::fs::create_dir_all(folder).is_ok());
    let history = history.map(|folder| folder.join("repl-history"));
    let _ = history.as_ref().map(|path| editor.load_history(path));
    let speaking = match engine.dialect() {
        Dialect::Classic => "classic Roc",
        Dialect::V01 => "Roc 0.1",
    };
    let version = env!("CARGO_PKG_VERSION");
    output::print(&format!("roc {version}, speaking {speaking}. Enter :help for help, and :quit to leave.\n"))?;
    let _interrupts = roc_driver::catch_interrupts();
    let mut entry = Entry::new(engine.dialect());
    loop {
        editor.set_helper(Some(Names::of(engine)));
        let line = match editor.readline(if entry.is_empty() { "» " } else { "… " }) {
            Ok(line) => line,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Interrupted) => {
                entry.take();
                continue;
            }
            Err(error) => return Err(Error::cannot("read the terminal")(error)),
        };
        for finished in entry.push(&line).into_iter().chain(entry.pause()) {
            let _ = editor.add_history_entry(&finished);
            let _ = history.as_ref().map(|path| editor.append_history(path));
            if answer(engine, &finished)?.is_break() {
                return Ok(());
            }
        }
    }
}

/// Fails only if the answer cannot be written.
fn answer(engine: &mut Engine, entry: &str) -> Result<ControlFlow<()>, Error> {
    let command = entry.trim_start().strip_prefix(':').map(|rest| rest.split_once([' ', '\n']).unwrap_or((rest, "")));
    let reply = match command {
        Some(("q" | "quit" | "exit", _)) => return Ok(ControlFlow::Break(())),
        Some(("h" | "help", _)) => Ok(HELP.to_owned()),
        Some(("t" | "type", source)) => engine.type_of(source).map(|ty| ty + "\n"),
        Some(("e" | "explain", source)) => engine.explain(source, Stream::Stdout.style()),
        Some((unknown, _)) => Err(Error::Refused(format!("`:{unknown}` is not a command; `:help` lists them"))),
        None => {
            let condition = entry.strip_prefix("expect").filter(|rest| rest.starts_with([' ', '\n']));
            let shown = engine.show_escaped(condition.unwrap_or(entry));
            shown.map(|shown| shown.map_or(String::new(), |Shown { value, ty }| format!("{value} : {ty}\n")))
        }
    };
    match reply {
        Ok(text) => output::print(&text)?,
        Err(error) => _ = output::report(&error),
    }
    Ok(ControlFlow::Continue(()))
}
