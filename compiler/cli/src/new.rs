//! `roc new`: the first files of an app or a package, in Roc 0.1.

use crate::output;
use clap::Args;
use roc_load::{Memory, Options};
use roc_pipeline::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

const APP: &str = include_str!("../templates/app.roc");
const MODULE: &str = include_str!("../templates/Greeting.roc");
/// The name in that template.
const MODULE_NAME: &str = "Greeting";

#[derive(Args)]
pub struct New {
    /// The folder, which need not exist
    pub folder: PathBuf,
    /// Make a package, and not an app
    #[arg(long)]
    pub package: bool,
}

type Files = Vec<(String, String)>;

pub fn new(New { folder, package }: &New) -> Result<u8, Error> {
    let files = if *package { package_in(folder) } else { vec![("main.roc".to_owned(), APP.to_owned())] };
    if let Some(taken) = files.iter().map(|(name, _)| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
        return Err(Error::Refused(format!("{} exists already, so nothing was written", taken.display())));
    }
    fs::create_dir_all(folder).map_err(Error::cannot(format_args!("make the folder {}", folder.display())))?;
    for (name, text) in &files {
        let path = folder.join(name);
        let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(Error::cannot(format_args!("write {}", path.display())))?;
        output::print(&format!("Wrote {}\n", path.display()))?;
    }
    output::print(if *package {
        "In that folder, try `roc test`.\n"
    } else {
        "In that folder, try `roc run` and `roc test`.\n"
    })?;
    Ok(0)
}

/// Its module is named after the folder, as `WordCount` for `word-count`, if a module can have that name.
fn package_in(folder: &Path) -> Files {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let folder = roc_load::normalize(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
    let words = folder.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let named = package_with(&words.map(capitalised).collect::<String>());
    let mut memory = Memory::new();
    named.iter().for_each(|(name, text)| memory.insert(name, text.as_str()));
    let loaded = roc_load::load(Path::new("main.roc"), Options::new(&memory));
    let is_sound = loaded.is_ok_and(|loaded| loaded.diagnostics.is_empty() && !loaded.exposed_modules.is_empty());
    if is_sound { named } else { package_with(MODULE_NAME) }
}

fn package_with(module: &str) -> Files {
    let header = format!("package [{module}] {{}}\n");
    vec![("main.roc".to_owned(), header), (format!("{module}.roc"), MODULE.replace(MODULE_NAME, module))]
}
