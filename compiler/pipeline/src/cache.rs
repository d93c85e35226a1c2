//! The build cache: a folder of compiled units, and of whole apps, which are found again without parsing anything.
//!
//! An entry is named by a [`Key`], which hashes the compiler, the CPU and what was asked for.
//!
//! The cache is an optimisation, so no fault in it is an error: an entry that is damaged or open to other users is a
//! miss, and a write that fails is dropped. Entries appear by rename, so readers never see half of one.

use serde::Serialize;
use std::fs::{self, DirBuilder, File, Metadata};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::PathBuf;
use std::time::SystemTime;

/// Sizes are counted in whole blocks of this many bytes, which bounds the number of entries too.
const BLOCK_BYTES: u64 = 32 << 10;
const MAX_BLOCKS: u64 = (1 << 30) / BLOCK_BYTES;

/// Ends the name of each entry, finished or not. The folder is the user's choice, so no other file in it is touched.
const SUFFIX: &str = ".roc-cache";

/// A file with a byte for each block that has been stored since the last eviction. Looking at every entry takes longer
/// than a small build, so that is done only when this has filled the room that the last eviction left.
const TALLY: &str = "tally.roc-cache";

pub(crate) struct Key(blake3::Hash);

impl Key {
    /// Tied to the key, so that an entry is of no use under another name.
    fn checksum(&self, body: &[u8]) -> blake3::Hash {
        blake3::keyed_hash(self.0.as_bytes(), body)
    }
}

#[derive(Clone)]
pub(crate) struct Cache {
    folder: PathBuf,
    /// Stands for this compiler on this CPU.
    maker: blake3::Hash,
    max_blocks: u64,
}

impl Cache {
    /// `None` if the user has no place for one, or if this build of the compiler cannot be told from another.
    pub(crate) fn of_user() -> Option<Cache> {
        let chosen = std::env::var_os("ROC_BUILD_CACHE").filter(|folder| !folder.is_empty());
        let folder = chosen.map(PathBuf::from).or_else(|| Some(roc_load::cache_folder()?.join("build")))?;
        let this = fs::metadata("/proc/self/exe").or_else(|_| fs::metadata(std::env::current_exe()?)).ok()?;
        // Any write to the executable moves its change time, which nobody can set back. Hashing its contents would
        // take longer than the rest of a cached run.
        let compiler = (this.dev(), this.ino(), this.size(), this.ctime(), this.ctime_nsec());
        let maker = blake3::hash(&postcard::to_stdvec(&(compiler, roc_llvm::host_cpu())).ok()?);
        Some(Cache { folder, maker, max_blocks: MAX_BLOCKS })
    }

    pub(crate) fn key(&self, request: &impl Serialize) -> Option<Key> {
        Some(Key(blake3::keyed_hash(self.maker.as_bytes(), &postcard::to_stdvec(request).ok()?)))
    }

    fn path(&self, key: &Key) -> PathBuf {
        self.folder.join(format!("{}{SUFFIX}", key.0))
    }

    pub(crate) fn fetch(&self, key: &Key) -> Option<Vec<u8>> {
        let mut file = File::open(self.path(key)).ok()?;
        file.metadata().ok().filter(is_private)?;
        let (mut checksum, mut body) = ([0; blake3::OUT_LEN], Vec::new());
        file.read_exact(&mut checksum).and_then(|()| file.read_to_end(&mut body)).ok()?;
        (key.checksum(&body) == checksum).then(|| {
            // Eviction goes by this time.
            let _ = file.set_modified(SystemTime::now());
            body
        })
    }

    pub(crate) fn store(&self, key: &Key, body: &[u8]) {
        let _ = self.write(key, body);
    }

    fn write(&self, key: &Key, body: &[u8]) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
        // The tally comes first, so that it also counts what a killed writer leaves behind.
        let mut tally = File::options().append(true).create(true).mode(0o600).open(self.folder.join(TALLY))?;
        tally.write_all(&vec![0; blocks((blake3::OUT_LEN + body.len()) as u64) as usize])?;
        let mut file = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(&self.folder)?;
        file.write_all(key.checksum(body).as_bytes())?;
        file.write_all(body)?;
        file.persist(self.path(key))?;
        if tally.metadata()?.len() > self.spare_blocks() {
            tally.set_len(0)?;
            self.evict()?;
        }
        Ok(())
    }

    fn spare_blocks(&self) -> u64 {
        self.max_blocks / 16
    }

    /// Keeps the most recently used entries that fit. What a killed writer left behind ages out with the rest.
    fn evict(&self) -> io::Result<()> {
        let mut entries: Vec<(SystemTime, u64, PathBuf)> = fs::read_dir(&self.folder)?
            .filter_map(|entry| {
                let is_entry = |name: &str| name.ends_with(SUFFIX) && name != TALLY;
                let entry = entry.ok().filter(|entry| is_entry(&entry.file_name().to_string_lossy()))?;
                let metadata = entry.metadata().ok()?;
                Some((metadata.modified().ok()?, metadata.len(), entry.path()))
            })
            .collect();
        entries.sort_unstable_by(|a, b| b.cmp(a));
        let mut kept = 0;
        for (_, size, path) in entries {
            kept += blocks(size);
            if kept > self.max_blocks - self.spare_blocks() {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

fn blocks(bytes: u64) -> u64 {
    bytes.div_ceil(BLOCK_BYTES).max(1)
}

/// An entry is code that will be run, so nobody else may have been able to write it.
fn is_private(file: &Metadata) -> bool {
    // SAFETY: `geteuid` has no preconditions and cannot fail.
    file.uid() == unsafe { libc::geteuid() } && file.mode() & 0o022 == 0
}

#[cfg(test)]
mod tests {
    use super::{BLOCK_BYTES, Cache};
    use std::fs::File;
    use std::time::{Duration, SystemTime};

    /// Stores entries of a number of blocks each, oldest first, and uses the first again after each.
    fn survivors(entries: u64, blocks: u64) -> Vec<u64> {
        let folder = tempfile::tempdir().unwrap();
        let bystander = folder.path().join("notes.txt");
        File::create(&bystander).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let cache = Cache { folder: folder.path().to_owned(), maker: blake3::hash(b""), max_blocks: 32 };
        let key = |number: u64| cache.key(&number).unwrap();
        let present = || (0..entries).filter(|&number| cache.path(&key(number)).exists());
        for number in 0..entries {
            cache.store(&key(number), &vec![0; ((blocks - 1) * BLOCK_BYTES) as usize]);
            let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(number + 1);
            File::open(cache.path(&key(number))).unwrap().set_modified(long_ago).unwrap();
            assert!(cache.fetch(&key(0)).is_some());
            assert!(present().count() as u64 * blocks <= cache.max_blocks);
        }
        assert!(bystander.exists());
        present().collect()
    }

    #[test]
    fn the_least_recently_used_entry_makes_room() {
        assert_eq!(survivors(3, 10), [0, 1, 2]);
        assert_eq!(survivors(6, 10), [0, 4, 5]);
        assert_eq!(survivors(60, 1), [0].into_iter().chain(31..60).collect::<Vec<_>>());
    }
}
