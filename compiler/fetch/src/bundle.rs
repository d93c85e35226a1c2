//! Bundles, the packages of Roc 0.1: a tar archive compressed with zstd, named by the hash of the compressed bytes.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use roc_load::{BUNDLE_EXTENSION, Disk, normalize};

use crate::archive::{self, MAX_ENTRIES, Rules};

pub(crate) const MAIN_FILE: &str = "main.roc";
const MAX_PATH_BYTES: usize = 255;

pub(crate) fn hash(compressed: &[u8]) -> String {
    bs58::encode(blake3::hash(compressed).as_bytes()).into_string()
}

/// A path in a bundle must mean the same on every system. The error follows the path in a sentence.
pub(crate) fn check_path(path: &[u8]) -> Result<(), &'static str> {
    let path = str::from_utf8(path).map_err(|_| "is not UTF-8")?;
    if path.len() > MAX_PATH_BYTES {
        return Err("is longer than 255 bytes");
    }
    path.split('/').try_for_each(|part| {
        let stem = part.split('.').next().unwrap_or(part).trim_end_matches(' ').to_ascii_uppercase();
        match (part, stem.as_bytes()) {
            ("" | "." | "..", _) => Err("has a part that is empty, `.` or `..`"),
            _ if part.ends_with([' ', '.']) => Err("has a part that ends in a space or a dot"),
            _ if part.contains(|letter| letter < ' ' || r#"\<>:"|?*"#.contains(letter)) => {
                Err("has a character that Windows reserves")
            }
            (
                _,
                b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9'],
            ) => Err("has a name that Windows reserves"),
            _ => Ok(()),
        }
    })
}

/// Makes `folder` hold the bundle's files, if it has the promised hash and they take at most `limit` bytes.
pub(crate) fn install(compressed: &[u8], promised: &str, folder: &Path, limit: u64) -> Result<(), String> {
    let hash = hash(compressed);
    if hash != promised {
        return Err(format!("It is not what its name promises. Its hash is:\n    {hash}"));
    }
    let tar = zstd::Decoder::with_buffer(compressed).map_err(|error| format!("It cannot be decompressed: {error}."))?;
    archive::install(tar, folder, Rules::Bundle, limit)
}

/// Unpacks a bundle into a new folder of its name in `parent`, and gives that. The error is a sentence for the user.
pub fn unbundle(file: &Path, parent: &Path, limit: u64) -> Result<PathBuf, String> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let promised = roc_load::hash_in_bundle_name(&name)?;
    let folder = parent.join(&name[..name.len() - BUNDLE_EXTENSION.len()]);
    if folder.symlink_metadata().is_ok() {
        return Err(format!("{} is there already.", folder.display()));
    }
    let cannot_read = |error| format!("It cannot be read: {error}.");
    let compressed = crate::read_at_most(limit, Rules::Bundle, File::open(file).map_err(cannot_read)?, cannot_read)?;
    install(&compressed, promised, &normalize(&folder), limit).map(|()| folder)
}

/// Bundles these files and all that their outermost `main.roc` leads to, and gives the new file in `output`. Equal
/// files give an equal bundle. The error is a sentence for the user.
pub fn bundle(files: &[PathBuf], output: &Path, compression: i32) -> Result<PathBuf, String> {
    let mut files: BTreeSet<PathBuf> = files.iter().map(|file| normalize(file)).collect();
    let main = files.iter().filter(|file| file.ends_with(MAIN_FILE)).min_by_key(|file| file.components().count());
    let main = main.ok_or("A bundle needs a main.roc, and there is none among the files.")?.clone();
    files.extend(roc_load::package_contents(&main, &Disk)?);
    if files.len() > MAX_ENTRIES {
        return Err(format!("A bundle can have at most {MAX_ENTRIES} files."));
    }
    let root = main.parent().unwrap_or(&main);
    let mut tar = tar::Builder::new(Vec::new());
    for file in &files {
        let name = file.strip_prefix(root).map_err(|_| {
            format!("{} is outside the folder of {}, so it cannot be in the bundle.", file.display(), main.display())
        })?;
        check_path(name.as_os_str().as_encoded_bytes()).map_err(|why| format!("The path {name:?} {why}."))?;
        append(&mut tar, name, file).map_err(|error| format!("Cannot read {}: {error}.", file.display()))?;
    }
    let compressed = tar.into_inner().and_then(|tar| zstd::bulk::compress(&tar, compression));
    let compressed = compressed.map_err(|error| format!("Cannot compress the files: {error}."))?;
    let path = output.join(hash(&compressed) + BUNDLE_EXTENSION);
    write_whole(&path, &compressed).map_err(|error| format!("Cannot write {}: {error}.", path.display()))?;
    Ok(path)
}

/// The entry has no time, owner or permissions of the file's own.
fn append(tar: &mut tar::Builder<Vec<u8>>, name: &Path, file: &Path) -> io::Result<()> {
    if !fs::metadata(file)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let (contents, mut header) = (fs::read(file)?, tar::Header::new_gnu());
    header.set_entry_type(tar::EntryType::Regular);
    header.set_size(contents.len() as u64);
    header.set_mode(0o644);
    header.set_uid(0);
    header.set_gid(0);
    tar.append_data(&mut header, name, &contents[..])
}

fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = normalize(path);
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // A temporary file is private by default, and a bundle is there to be served.
    let mut file = tempfile::Builder::new().prefix(".roc-bundle-").make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}
