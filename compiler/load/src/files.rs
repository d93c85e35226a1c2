//! The one way to the file system, so that a caller can record it or replace it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

/// The largest file that can be read, as source or embedded.
pub const MAX_READ_BYTES: u64 = 256 << 20;

/// The loader learns of files only through this. The paths are absolute, and it may ask for ones that do not exist.
pub trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// What is in a folder. Only hints and completions ask, so no program depends on it.
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    /// The bytes in the files under a folder of the package cache, which is always on the disk.
    fn size_under(&self, folder: &Path) -> u64 {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let size = |entry: std::fs::DirEntry| match entry.metadata() {
            Ok(metadata) if metadata.is_dir() => self.size_under(&entry.path()),
            metadata => metadata.map_or(0, |metadata| metadata.len()),
        };
        entries.map(size).sum()
    }
}

/// The real file system.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        let mut bytes = Vec::new();
        if size <= MAX_READ_BYTES {
            bytes.reserve_exact(size as usize + 1);
            file.take(MAX_READ_BYTES + 1).read_to_end(&mut bytes)?;
        }
        if size.max(bytes.len() as u64) > MAX_READ_BYTES {
            let message = format!("it is larger than the limit of {} MB", MAX_READ_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        Ok(bytes)
    }
}

/// Files held in memory: alone, or in front of the disk, as an editor's unsaved buffers are.
#[derive(Clone, Default)]
pub struct Memory {
    files: FxHashMap<PathBuf, Vec<u8>>,
    over_disk: bool,
}

impl Memory {
    pub fn new() -> Memory {
        Memory::default()
    }

    pub fn over_disk() -> Memory {
        Memory { over_disk: true, ..Memory::default() }
    }

    /// A relative path is taken from the current directory.
    pub fn insert(&mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        self.files.insert(normalize(path.as_ref()), contents.into());
    }

    pub fn remove(&mut self, path: impl AsRef<Path>) {
        self.files.remove(&normalize(path.as_ref()));
    }
}

impl Files for Memory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.files.get(&normalize(path)) {
            Some(contents) => Ok(contents.clone()),
            None if self.over_disk => Disk.read(path),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let child = |path: &PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.components().next()?));
        let mut entries: BTreeSet<PathBuf> = self.files.keys().filter_map(child).collect();
        entries.extend(self.over_disk.then(|| Disk.list(folder)).into_iter().flatten());
        entries.into_iter().collect()
    }
}

/// The absolute path without `.` and `..`. A symbolic link is resolved only where a `..` follows it.
pub fn normalize(path: &Path) -> PathBuf {
    let absolute = std::env::current_dir().unwrap_or_default().join(path);
    let mut normal = PathBuf::new();
    for component in absolute.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                if normal.is_symlink() {
                    normal = normal.canonicalize().unwrap_or(normal);
                }
                normal.pop();
            }
            Component::Prefix(_) | Component::RootDir | Component::Normal(_) => normal.push(component),
        }
    }
    normal
}

/// The `roc` folder in the user's cache folder: `$XDG_CACHE_HOME`, or else `~/.cache`.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    Some(chosen.or_else(|| Some(std::env::home_dir()?.join(".cache")))?.join("roc"))
}

/// Why a file could not be read, to follow a colon.
pub fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission is denied".to_owned(),
        _ => error.to_string(),
    }
}
