//! The build cache: compiled programs, found again without parsing anything.
//!
//! An entry is named by a [`Key`], which hashes the request: the compiler, the CPU, the flags and the path. It lists
//! every file that the compilation read or looked for, and is used only if all of them are as they were.
//!
//! The cache is an optimisation, so no fault in it is an error: an entry that is damaged, stale or open to other users
//! is a miss, and a write that fails is dropped. Entries appear by rename, so readers never see half of one.

use crate::inputs::Input;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::{self, DirBuilder, File, Metadata};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::PathBuf;
use std::time::SystemTime;

const MAX_BYTES: u64 = 256 << 20;
const MAX_ENTRIES: usize = 1000;

/// Ends the name of each entry, finished or not. The folder is the user's choice, so no other file in it is touched.
const SUFFIX: &str = ".roc-cache";

pub(crate) struct Key(blake3::Hash);

impl Key {
    /// `None` if this build of the compiler cannot be told from another.
    pub(crate) fn new(request: &impl Serialize) -> Option<Key> {
        let this = fs::metadata("/proc/self/exe").or_else(|_| fs::metadata(std::env::current_exe()?)).ok()?;
        // Any write to the executable moves its change time, which nobody can set back. Hashing its contents would
        // take longer than the rest of a cached run.
        let compiler = (this.dev(), this.ino(), this.size(), this.ctime(), this.ctime_nsec());
        Some(Key(blake3::hash(&postcard::to_stdvec(&(compiler, request)).ok()?)))
    }

    /// Tied to the key, so that an entry is of no use under another name.
    fn checksum(&self, body: &[u8]) -> blake3::Hash {
        blake3::keyed_hash(self.0.as_bytes(), body)
    }
}

#[derive(Serialize, Deserialize)]
struct Entry<I, T> {
    inputs: I,
    product: T,
}

pub(crate) struct Cache {
    folder: PathBuf,
    max_bytes: u64,
    max_entries: usize,
}

impl Cache {
    /// `None` if the user has no place for one.
    pub(crate) fn of_user() -> Option<Cache> {
        let chosen = std::env::var_os("ROC_BUILD_CACHE").filter(|folder| !folder.is_empty());
        let folder = chosen.map(PathBuf::from).or_else(|| Some(roc_load::cache_folder()?.join("build")))?;
        Some(Cache { folder, max_bytes: MAX_BYTES, max_entries: MAX_ENTRIES })
    }

    fn path(&self, key: &Key) -> PathBuf {
        self.folder.join(format!("{}{SUFFIX}", key.0))
    }

    pub(crate) fn fetch<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        let mut file = File::open(self.path(key)).ok()?;
        file.metadata().ok().filter(is_private)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        let (_, body) = bytes.split_first_chunk().filter(|(checksum, body)| key.checksum(body) == **checksum)?;
        let entry: Entry<Vec<Input>, T> = postcard::from_bytes(body).ok()?;
        entry.inputs.iter().all(Input::is_unchanged).then(|| {
            // Eviction goes by this time.
            let _ = file.set_modified(SystemTime::now());
            entry.product
        })
    }

    pub(crate) fn store(&self, key: &Key, inputs: &[Input], product: &impl Serialize) {
        if let Ok(body) = postcard::to_stdvec(&Entry { inputs, product }) {
            let _ = self.write(key, &body);
            let _ = self.evict();
        }
    }

    fn write(&self, key: &Key, body: &[u8]) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
        let mut file = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(&self.folder)?;
        file.write_all(key.checksum(body).as_bytes())?;
        file.write_all(body)?;
        file.persist(self.path(key))?;
        Ok(())
    }

    /// Keeps the most recently used entries that fit. What a killed writer left behind ages out with the rest.
    fn evict(&self) -> io::Result<()> {
        let mut entries: Vec<(SystemTime, u64, PathBuf)> = fs::read_dir(&self.folder)?
            .filter_map(|entry| {
                let entry = entry.ok().filter(|entry| entry.file_name().to_string_lossy().ends_with(SUFFIX))?;
                let metadata = entry.metadata().ok()?;
                Some((metadata.modified().ok()?, metadata.len(), entry.path()))
            })
            .collect();
        entries.sort_unstable_by(|a, b| b.cmp(a));
        let mut bytes = 0;
        for (newer, (_, size, path)) in entries.into_iter().enumerate() {
            bytes += size;
            if bytes > self.max_bytes || newer >= self.max_entries {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

/// An entry is code that will be run, so nobody else may have been able to write it.
fn is_private(file: &Metadata) -> bool {
    // SAFETY: `geteuid` has no preconditions and cannot fail.
    file.uid() == unsafe { libc::geteuid() } && file.mode() & 0o022 == 0
}

#[cfg(test)]
mod tests {
    use super::{Cache, Key};
    use std::fs::File;
    use std::time::{Duration, SystemTime};

    /// Stores entries 0 to 2 of 1,000 bytes, oldest first, then uses 0 and stores 3.
    fn survivors(max_bytes: u64, max_entries: usize) -> Vec<u64> {
        let folder = tempfile::tempdir().unwrap();
        let bystander = folder.path().join("notes.txt");
        File::create(&bystander).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let cache = Cache { folder: folder.path().to_owned(), max_bytes, max_entries };
        let key = |number: u64| Key::new(&number).unwrap();
        for number in 0..3 {
            cache.store(&key(number), &[], &vec![0_u8; 1000]);
            let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(number + 1);
            File::open(cache.path(&key(number))).unwrap().set_modified(long_ago).unwrap();
        }
        assert!(cache.fetch::<Vec<u8>>(&key(0)).is_some());
        cache.store(&key(3), &[], &vec![0_u8; 1000]);
        assert!(bystander.exists());
        (0..4).filter(|&number| cache.fetch::<Vec<u8>>(&key(number)).is_some()).collect()
    }

    #[test]
    fn the_least_recently_used_entry_makes_room() {
        assert_eq!(survivors(1 << 20, 10), [0, 1, 2, 3]);
        assert_eq!(survivors(3500, 10), [0, 2, 3]);
        assert_eq!(survivors(1 << 20, 3), [0, 2, 3]);
    }
}
