//! `roc bundle` and `roc unbundle`.

use crate::args::{Bundle, Unbundle};
use crate::{files, output};
use roc_load::BUNDLE_EXTENSION;
use roc_pipeline::Error;
use std::path::Path;

fn is_bundle(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(BUNDLE_EXTENSION.as_bytes())
}

pub fn bundle(args: &Bundle) -> Result<u8, Error> {
    // An earlier bundle in the same folder is no part of the package.
    let files = files::matching(&args.paths, &|path| !is_bundle(path))?;
    let path = roc_fetch::bundle(&files, args.output_dir.as_deref().unwrap_or(Path::new("")), args.compression)
        .map_err(|why| Error::Refused(format!("no bundle was made. {why}")))?;
    output::print(&format!("Created: {}\n", path.display())).map(|()| 0)
}

pub fn unbundle(args: &Unbundle) -> Result<u8, Error> {
    let mut files = args.files.clone();
    if files.is_empty() {
        let entries = std::fs::read_dir(".").map_err(Error::cannot("read this folder"))?;
        files.extend(entries.flatten().map(|entry| entry.file_name().into()));
        files.retain(|file| is_bundle(file));
        files.sort();
    }
    if files.is_empty() {
        return Err(Error::Refused(format!("there is no {BUNDLE_EXTENSION} file in this folder")));
    }
    for file in files {
        let folder = roc_fetch::unbundle(&file, Path::new(""), roc_load::limit_in_bytes(args.max_package_mb))
            .map_err(|why| Error::Refused(format!("cannot unbundle {}. {why}", file.display())))?;
        output::print(&format!("Extracted: {}\n", folder.display()))?;
    }
    Ok(0)
}
