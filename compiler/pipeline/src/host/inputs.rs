//! Reads the prebuilt files of a host, so that a bad or missing one is found before the linker sees it.
//!
//! That also keeps a text file from the linker, which would take it for a script that may name any other file.

use object::read::archive::ArchiveFile;
use object::{Architecture, FileKind, Object, ObjectKind, ObjectSymbol};
use roc_load::{Files, HostInput, HostTarget, Output};
use roc_report::Diagnostic;
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::path::PathBuf;

pub(super) struct Inputs {
    /// In the header's order. `None` is the app.
    pub files: Vec<Option<InputFile>>,
    /// Every symbol that one of them offers.
    pub defined: FxHashSet<Vec<u8>>,
}

pub(super) struct InputFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Where its object files are. A shared library has none.
    pub objects: Option<Vec<Range<usize>>>,
}

pub(super) fn read(target: &HostTarget, files: &dyn Files) -> Result<Inputs, Box<Diagnostic>> {
    let mut inputs = Inputs { files: Vec::new(), defined: FxHashSet::default() };
    for input in &target.inputs {
        let HostInput::File(path, span) = input else {
            inputs.files.push(None);
            continue;
        };
        let name = path.file_name().unwrap_or_default().display();
        let bytes = files.read(path).map_err(|error| {
            Diagnostic::error(format!("Cannot read the host's input `{name}`"), *span)
                .note(format!("{}: {}.", path.display(), roc_load::describe_read_error(&error)))
                .hint(format!("Build the platform's host for `{}`, or name a released bundle of it.", target.name))
        })?;
        let objects = survey(&bytes, &mut inputs.defined).ok_or_else(|| {
            Diagnostic::error(format!("The host's input `{name}` cannot be linked"), *span).note(format!(
                "{} is not an object file, a static library or a shared library for x86-64 Linux.",
                path.display()
            ))
        })?;
        if objects.is_none() && target.output == Output::Archive {
            return Err(
                Diagnostic::error(format!("The shared library `{name}` cannot go into an archive"), *span).into()
            );
        }
        inputs.files.push(Some(InputFile { path: path.clone(), bytes, objects }));
    }
    Ok(inputs)
}

/// Adds the file's symbols to `defined`, and gives [`InputFile::objects`]. `None` if it is no input for a linker.
fn survey(bytes: &[u8], defined: &mut FxHashSet<Vec<u8>>) -> Option<Option<Vec<Range<usize>>>> {
    let mut add = |bytes: &[u8]| {
        let file = object::File::parse(bytes).ok().filter(|file| file.architecture() == Architecture::X86_64)?;
        let symbols = if file.kind() == ObjectKind::Dynamic { file.dynamic_symbols() } else { file.symbols() };
        let offered = symbols.filter(|symbol| symbol.is_global() && !symbol.is_undefined());
        defined.extend(offered.filter_map(|symbol| Some(symbol.name_bytes().ok()?.to_vec())));
        Some(file.kind())
    };
    if FileKind::parse(bytes).is_ok_and(|kind| kind == FileKind::Elf64) {
        return match add(bytes)? {
            ObjectKind::Relocatable => Some(Some(Vec::from_iter(Some(0..bytes.len())))),
            ObjectKind::Dynamic => Some(None),
            _ => None,
        };
    }
    // A thin archive only names its members.
    let archive = ArchiveFile::parse(bytes).ok().filter(|archive| !archive.is_thin())?;
    let (mut objects, mut has_others) = (Vec::new(), false);
    for member in archive.members() {
        let member = member.ok()?;
        let (start, size) = member.file_range();
        match add(member.data(bytes).ok()?) {
            Some(_) => objects.push(start as usize..(start + size) as usize),
            // Such as the metadata in a Rust library.
            None => has_others = true,
        }
    }
    (!has_others || !objects.is_empty()).then_some(Some(objects))
}
