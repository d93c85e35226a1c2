//! The Roc files on the disk, and a guess from their text at which depend on which.
//!
//! A file cannot depend on another without having its name: as a capitalised word, or before `.roc` in a header. So the
//! guess may have too many, which costs only the time to load them, and never too few.

use roc_load::{Disk, Files};
use roc_report::is_name_letter;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// An editor may well be started in a home folder.
pub(crate) const MOST_ENTRIES: usize = 100_000;
const FOLDERS_OF_OTHER_TOOLS: [&str; 2] = ["node_modules", "target"];

/// The names of files that a text may refer to.
pub(crate) struct Mentions(FxHashSet<Box<str>>);

#[derive(Default)]
pub(crate) struct Catalog {
    files: BTreeMap<PathBuf, (Option<(SystemTime, u64)>, Mentions)>,
    /// The search stopped at [`MOST_ENTRIES`].
    pub is_partial: bool,
}

/// A folder to search.
pub(crate) struct Area {
    pub folder: PathBuf,
    /// Otherwise only the folders in it that an import could name are searched.
    pub is_whole: bool,
}

impl Mentions {
    pub(crate) fn of(text: &str) -> Mentions {
        let capitalised = text.split(|it| !is_name_letter(it)).filter(|word| word.starts_with(char::is_uppercase));
        let stems = text.match_indices(".roc\"").filter_map(|(at, _)| text[..at].rsplit(['/', '"']).next());
        Mentions(capitalised.chain(stems).map(Box::from).collect())
    }
}

impl Catalog {
    /// Reads only the files that are new or changed. It follows no link to a folder, which could lead in circles.
    pub(crate) fn search(&mut self, mut areas: VecDeque<Area>) {
        let (mut earlier, mut entries) = (std::mem::take(&mut self.files), 0);
        while let Some(Area { folder, is_whole }) = areas.pop_front().filter(|_| entries < MOST_ENTRIES) {
            for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
                entries += 1;
                let (path, name) = (entry.path(), entry.file_name());
                let name = name.to_string_lossy();
                if name.starts_with('.') {
                    continue;
                } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    let is_wanted = is_whole && !FOLDERS_OF_OTHER_TOOLS.contains(&&*name);
                    areas.extend(
                        (is_wanted || name.starts_with(char::is_uppercase)).then_some(Area { folder: path, is_whole }),
                    );
                } else if let Some(metadata) = name.ends_with(".roc").then(|| path.metadata().ok()).flatten()
                    && metadata.is_file()
                    && !self.files.contains_key(&path)
                {
                    let stamp = metadata.modified().ok().map(|time| (time, metadata.len()));
                    let read =
                        || (stamp, Mentions::of(&String::from_utf8_lossy(&Disk.read(&path).unwrap_or_default())));
                    let known = earlier.remove(&path).filter(|(then, _)| *then == stamp).unwrap_or_else(read);
                    self.files.insert(path, known);
                }
            }
        }
        self.is_partial = entries >= MOST_ENTRIES;
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = (&Path, &Mentions)> {
        self.files.iter().map(|(path, (_, mentions))| (path.as_path(), mentions))
    }
}

/// The `seeds`, and each of `files` that may depend on one. Those that no other depends on come first, the nearest to the
/// first seed before the rest, so that loading them in order soon covers all.
pub(crate) fn dependents(files: Vec<(&Path, &Mentions)>, seeds: &[&Path]) -> Vec<PathBuf> {
    let mut users: FxHashMap<&str, Vec<&Path>> = FxHashMap::default();
    let stems: FxHashSet<&str> = files.iter().map(|&(file, _)| file).chain(seeds.iter().copied()).map(stem).collect();
    for (file, Mentions(names)) in files {
        let known = names.iter().filter(|name| stems.contains(&***name));
        known.for_each(|name| users.entry(name).or_default().push(file));
    }
    let users_of = |file| users.get(stem(file)).into_iter().flatten().copied().filter(move |&user| user != file);
    let (mut found, mut seen, mut next) = (seeds.to_vec(), FxHashSet::from_iter(seeds.iter().copied()), 0);
    while let Some(&file) = found.get(next) {
        found.extend(users_of(file).filter(|&user| seen.insert(user)));
        next += 1;
    }
    let shared = |file: &Path| file.parent().into_iter().flatten().zip(seeds[0]).take_while(|(a, b)| a == b).count();
    found.sort_by_cached_key(|&file| (users_of(file).next().is_some(), std::cmp::Reverse(shared(file))));
    found.into_iter().map(Path::to_owned).collect()
}

fn stem(file: &Path) -> &str {
    file.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}
