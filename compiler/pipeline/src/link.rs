//! Links object files with the system's C compiler.

use crate::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

/// Links `inputs`, each a file name and its contents, into `output`. The `arguments` follow them.
pub fn link(inputs: &[(String, &[u8])], arguments: &[&str], output: &Path) -> Result<(), Error> {
    let scratch = tempfile::tempdir().map_err(Error::cannot("make a temporary folder"))?;
    // As for `make`, it may have arguments: `ccache gcc`.
    let chosen = std::env::var("CC").unwrap_or_default();
    let mut words = chosen.split_whitespace();
    let linker = words.next().unwrap_or("cc");
    let mut command = Command::new(linker);
    command.args(words);
    for (name, contents) in inputs {
        let path = scratch.path().join(name);
        fs::write(&path, contents).map_err(Error::cannot(format_args!("write {}", path.display())))?;
        command.arg(path);
    }
    let ran = command.args(arguments).arg("-o").arg(output).output();
    let ran = ran.map_err(Error::cannot(format_args!("run `{linker}`, the C compiler that `roc build` links with")))?;
    if ran.status.success() {
        return Ok(());
    }
    let complaint = String::from_utf8_lossy(&ran.stderr);
    Err(Error::Refused(format!("`{linker}` could not link {}:\n{}", output.display(), complaint.trim_end())))
}
