//! Completes the builtins, the session's own names and the commands.

use roc_driver::{Dialect, Engine};
use roc_registry::{Symbol, V01_NAMES, V01Name};
use rustyline::completion::Completer;
use rustyline::{Context, Helper};
use std::collections::BTreeSet;

const COMMANDS: [&str; 4] = [":explain", ":help", ":quit", ":type"];

pub struct Names(Vec<String>);

impl Names {
    pub fn of(engine: &Engine) -> Names {
        let mut names: Vec<String> = match engine.dialect() {
            Dialect::Classic => Symbol::all().filter(|it| !it.row().is_hidden()).map(|it| it.to_string()).collect(),
            Dialect::V01 => V01_NAMES.iter().map(V01Name::to_string).collect(),
        };
        names.extend(engine.names().chain(COMMANDS).map(str::to_owned));
        Names(names)
    }
}

impl Completer for Names {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let before = &line[..cursor];
        if before.trim().is_empty() {
            return Ok((cursor, vec!["    ".to_owned()]));
        }
        let in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
        let start = match before.trim_end_matches(in_name) {
            ":" => 0,
            rest => rest.len(),
        };
        let word = &before[start..];
        // Until the module is typed, offer just the module.
        let next_part = |name: &String| name[word.len()..].find('.').map_or(name.len(), |dot| word.len() + dot + 1);
        let matching = self.0.iter().filter(|name| name.starts_with(word));
        let candidates: BTreeSet<&str> = matching.map(|name| &name[..next_part(name)]).collect();
        Ok((start, candidates.into_iter().map(str::to_owned).collect()))
    }
}

impl rustyline::hint::Hinter for Names {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Names {}

impl rustyline::validate::Validator for Names {}

impl Helper for Names {}
