//! Declares one test for each case under `cases/` and each way to run it. `tests/cases.rs` says what a case is.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=cases");
    let mut code = String::new();
    declare(Path::new("cases"), &mut code)?;
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("cases.rs"), code)
}

fn declare(folder: &Path, code: &mut String) -> io::Result<()> {
    for path in children(folder)? {
        let name = module_name(&path);
        if let Some(entry) = entry_point(&path)? {
            code.push_str(&format!("mod r#{name} {{\n"));
            for test in tests(&entry)? {
                code.push_str(&format!("#[test] fn {test}() {{ crate::cases::{test}({entry:?}) }}\n"));
            }
            code.push_str("}\n");
        } else if path.is_dir() {
            code.push_str(&format!("mod r#{name} {{\n"));
            declare(&path, code)?;
            code.push_str("}\n");
        }
    }
    Ok(())
}

/// A Rust name for a case or a folder of cases: `0.1` becomes `v0_1`.
fn module_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.trim_end_matches(".roc").replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if name.starts_with(|first: char| first.is_ascii_digit()) { format!("v{name}") } else { name }
}

fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The file to compile, if `path` is a case.
fn entry_point(path: &Path) -> io::Result<Option<PathBuf>> {
    if !path.is_dir() {
        return Ok(path.extension().is_some_and(|extension| extension == "roc").then(|| path.to_owned()));
    }
    let files = children(path)?;
    let ending_in = |ending| files.iter().find(|file| file.to_string_lossy().ends_with(ending)).cloned();
    Ok(["-test.roc", "/Main.roc", "/main.roc"].into_iter().find_map(ending_in))
}

/// The functions of `tests/cases.rs` that the case must pass.
fn tests(entry: &Path) -> io::Result<&'static [&'static str]> {
    let source = fs::read(entry)?;
    let has = |directive| String::from_utf8_lossy(&source).lines().any(|line| line.starts_with(directive));
    Ok(if has("# error:") {
        &["refused"]
    } else if has("# endless:") {
        &["dev", "shipped"]
    } else {
        &["dev", "optimised", "shipped"]
    })
}
