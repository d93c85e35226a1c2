//! Links object files with the system's C compiler, or gathers them with its archiver.

use crate::Error;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A folder for the files that those tools need, which goes when this does.
pub(crate) struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Result<Scratch, Error> {
        tempfile::tempdir().map(Scratch).map_err(Error::cannot("make a temporary folder"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<PathBuf, Error> {
        let path = self.path(name);
        fs::write(&path, contents).map_err(Error::cannot(format_args!("write {}", path.display())))?;
        Ok(path)
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>, Error> {
        fs::read(self.path(name)).map_err(Error::cannot(format_args!("read {}", self.path(name).display())))
    }
}

/// Links `inputs`, each a file name and its contents, into `output`. The `arguments` follow them.
pub fn link(inputs: &[(String, &[u8])], arguments: &[&str], output: &Path) -> Result<(), Error> {
    let scratch = Scratch::new()?;
    let paths = inputs.iter().map(|(name, contents)| scratch.write(name, contents).map(OsString::from));
    let arguments = paths.chain(arguments.iter().map(|argument| Ok(argument.into()))).collect::<Result<_, _>>()?;
    run_linker(arguments, output)?
        .map_err(|complaint| Error::Refused(format!("could not link {}:\n{complaint}", output.display())))
}

/// The inner error is what the linker said, in English.
pub(crate) fn run_linker(arguments: Vec<OsString>, output: &Path) -> Result<Result<(), String>, Error> {
    // As for `make`, it may have arguments: `ccache gcc`.
    let chosen = std::env::var("CC").unwrap_or_default();
    let mut words = chosen.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or("cc"));
    run(command.args(words).args(arguments).arg("-o").arg(output), "the C compiler that `roc` links with")
}

/// A static library of these object files.
pub(crate) fn archive<'a>(objects: impl IntoIterator<Item = &'a [u8]>) -> Result<Vec<u8>, Error> {
    let (scratch, mut command) = (Scratch::new()?, Command::new("ar"));
    command.current_dir(scratch.path("")).args(["qcsD", "library.a"]);
    for (number, object) in objects.into_iter().enumerate() {
        let name = format!("{number}.o");
        scratch.write(&name, object)?;
        command.arg(name);
    }
    run(&mut command, "from binutils")?.map_err(|complaint| Error::Refused(format!("`ar` failed:\n{complaint}")))?;
    scratch.read("library.a")
}

fn run(command: &mut Command, what: &str) -> Result<Result<(), String>, Error> {
    let ran = command.env("LC_ALL", "C").output();
    let ran = ran.map_err(Error::cannot(format_args!("run `{}`, {what}", command.get_program().display())))?;
    Ok(if ran.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&ran.stderr).trim_end().to_owned()) })
}
