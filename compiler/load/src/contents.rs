//! The files that a package of Roc 0.1 is made of, for bundling it. They are parsed, and not checked.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use roc_can::Dialect;
use roc_v01_syntax::ast::{self, Header, StmtKind};
use roc_v01_syntax::{Bump, Mode};

use crate::{Files, HostInput, dialect, files, targets, url, v01};

/// The main file and all that it leads to: modules, embedded files, a platform's hosts, and packages named by a path. The paths
/// are absolute. The error is a sentence for the user.
pub fn package_contents(main: &Path, disk: &dyn Files) -> Result<BTreeSet<PathBuf>, String> {
    let main = files::normalize(main);
    let folder_of = |file: &Path| file.parent().unwrap_or(file).to_owned();
    let (mut sources, mut embedded) = (BTreeSet::new(), Vec::new());
    // Each source file, with the folder of its package.
    let mut pending = vec![(main.clone(), folder_of(&main))];
    while let Some((path, root)) = pending.pop() {
        if !sources.insert(path.clone()) {
            continue;
        }
        let bytes = disk
            .read(&path)
            .map_err(|error| format!("Cannot read {}: {}.", path.display(), files::describe(&error)))?;
        if path == main && dialect::of_root(disk, &path, &bytes) == Some(Dialect::Classic) {
            return Err(format!("{} is classic Roc, and a bundle holds Roc 0.1.", path.display()));
        }
        let (arena, text, folder) = (Bump::new(), String::from_utf8_lossy(&bytes), folder_of(&path));
        let parsed = roc_v01_syntax::parse_module(&arena, Default::default(), &text, Mode::User);
        if roc_report::has_errors(&parsed.diagnostics) {
            return Err(format!("{} has a syntax error, which `roc check` shows.", path.display()));
        }
        pending.extend(v01::exposed_files(&root, &parsed.tree).into_iter().map(|(_, file)| (file, root.clone())));
        for package in parsed.tree.header.value.packages().iter().filter(|package| !package.is_pin()) {
            let location = package.location.value;
            if !url::is_url(location) && !url::is_builtin_platform(location) {
                let main = files::normalize(&folder.join(location));
                pending.push((main.clone(), folder_of(&main)));
            }
        }
        if let Header::Platform(header) = parsed.tree.header.value {
            let file_of = v01::module_files(&root, &parsed.tree);
            let owners = ast::items_of(header.hosted).iter().filter_map(|entry| entry.owner);
            pending.extend(owners.map(|owner| (file_of(owner.0[0].value), root.clone())));
            // A host is often built for only some of its targets.
            let inputs = targets::read(header, &root, &mut Vec::new()).into_iter().flat_map(|target| target.inputs);
            let paths = inputs.filter_map(|input| if let HostInput::File(path, _) = input { Some(path) } else { None });
            embedded.extend(paths.filter(|path| disk.read(path).is_ok()).map(|path| files::normalize(&path)));
        }
        for stmt in parsed.tree.stmts {
            match stmt.kind {
                StmtKind::Import(import) => {
                    pending.extend(v01::file_of(import, &folder, &root).zip(Some(root.clone())))
                }
                StmtKind::ImportFile(import) => embedded.push(files::normalize(&folder.join(import.path.value))),
                _ => {}
            }
        }
    }
    sources.extend(embedded);
    Ok(sources)
}
