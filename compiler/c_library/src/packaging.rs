//! Turns a library's parts into its files, with the system's C compiler and binutils.
//!
//! The parts are first joined into one object in which only the header's functions are visible. So a host can link
//! several Roc libraries, and Rust code too, without their runtimes meeting.

use super::Sources;
use roc_pipeline::{Error, Objects, link};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(super) fn package(sources: &Sources, objects: &Objects, runtime: &[u8], output: &Path) -> Result<(), Error> {
    let Sources { prefix, declarations, definitions, symbols } = sources;
    let (start, end) = include_str!("header.h").split_once("DECLARATIONS").expect("the template has this marker");
    let header = format!("{}{declarations}\n{}", start.replace("PREFIX", prefix), end.trim_start());
    let glue = format!("{header}{}{definitions}", include_str!("prelude.c"));
    let header_path = header_path(output);
    let first_line = header.lines().next().unwrap_or_default();
    if fs::read(&header_path).is_ok_and(|old| !old.is_empty() && !old.starts_with(first_line.as_bytes())) {
        let path = header_path.display();
        return Err(Error::Refused(format!("{path} is there, and roc did not write it; choose another --output")));
    }

    let scratch = tempfile::tempdir().map_err(Error::cannot("make a temporary folder"))?;
    let joined = scratch.path().join(format!("{prefix}.o"));
    let inputs = [("glue.c".into(), glue.as_bytes())].into_iter().chain(objects.named());
    let inputs: Vec<_> = inputs.chain([("runtime.o".into(), runtime)]).collect();
    let roots = symbols.iter().map(|symbol| format!("-Wl,--undefined={symbol}")).collect::<Vec<_>>();
    let options = ["-O1", "-fPIC", "-r", "-nostdlib", "-Wl,--gc-sections", "-Wl,--force-group-allocation"];
    link(&inputs, &options.into_iter().chain(roots.iter().map(String::as_str)).collect::<Vec<_>>(), &joined)?;
    run(Command::new("objcopy")
        .args(symbols.iter().map(|symbol| format!("--keep-global-symbol={symbol}")))
        .arg(&joined))?;

    if output.extension().is_some_and(|extension| extension == "a") {
        // `ar` would add to an archive that is already there.
        let archive = scratch.path().join("library.a");
        run(Command::new("ar").arg("rcs").arg(&archive).arg(&joined))?;
        fs::copy(&archive, output).map_err(Error::cannot(format_args!("write {}", output.display())))?;
    } else {
        let joined = fs::read(&joined).map_err(Error::cannot("read the library's object"))?;
        // The runtime's signal handler must stay mapped, so the library is never unloaded.
        // Collecting sections again drops the undefined symbols that only discarded code named.
        let options = ["-shared", "-Wl,-z,nodelete", "-Wl,--gc-sections", "-static-libgcc", "-lm", "-lpthread"];
        link(&[("library.o".into(), &joined)], &options, output)?;
    }
    fs::write(&header_path, header).map_err(Error::cannot(format_args!("write {}", header_path.display())))
}

fn header_path(library: &Path) -> PathBuf {
    let name = library.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.split('.').next().unwrap_or_default();
    library.with_file_name(format!("{}.h", stem.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(stem)))
}

fn run(command: &mut Command) -> Result<(), Error> {
    let program = command.get_program().to_string_lossy().into_owned();
    let ran = command.output().map_err(Error::cannot(format_args!("run `{program}`, from binutils")))?;
    let complaint = String::from_utf8_lossy(&ran.stderr);
    if ran.status.success() {
        Ok(())
    } else {
        Err(Error::Refused(format!("`{program}` failed:\n{}", complaint.trim_end())))
    }
}
