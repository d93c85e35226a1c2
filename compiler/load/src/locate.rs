//! From what a header says of a package to its main file: replacements, the cache and downloads.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use roc_report::{Diagnostic, Span};

use crate::loader::Loader;
use crate::url::{self, PackageUrl};
use crate::{Download, files};

/// The most that a package of classic Roc may take: as it is sent, and again uncompressed.
const MAX_CLASSIC_BYTES: u64 = 256 << 20;

/// What the user may decide about a build's packages.
#[derive(Clone, Debug, serde::Serialize)]
pub struct PackageOptions {
    /// Each URL or path to replace, and what takes its place. Paths start at the current folder.
    pub replacements: Vec<[String; 2]>,
    /// The most that the files of one bundle may take. 0 is no limit.
    pub max_package_mb: u32,
    /// The same for all the bundles that one entry of the root's header brings in.
    pub max_transitive_mb: u32,
}

impl PackageOptions {
    pub const DEFAULT: PackageOptions =
        PackageOptions { replacements: Vec::new(), max_package_mb: 10, max_transitive_mb: 100 };

    /// The location that stands for `written`, in a header in `folder`, and the index of the replacement if any.
    pub(crate) fn replace(&self, written: &str, folder: &Path) -> (String, Option<usize>) {
        let is_same_file = |old: &str| {
            !url::is_url(written) && files::normalize(&folder.join(written)) == files::normalize(Path::new(old))
        };
        let index = self.replacements.iter().position(|[old, _]| old == written || is_same_file(old));
        let location = match index.map(|index| &self.replacements[index][1]) {
            None => written.to_owned(),
            Some(new) if url::is_url(new) => new.clone(),
            Some(new) => files::normalize(Path::new(new)).display().to_string(),
        };
        (location, index)
    }
}

/// The bytes that a limit in megabytes allows, where 0 is no limit.
pub fn limit_in_bytes(megabytes: u32) -> u64 {
    if megabytes == 0 { u64::MAX } else { u64::from(megabytes) << 20 }
}

impl Loader<'_> {
    /// The main file of the package at a URL, and the folder of its download. `None` has been reported.
    pub fn package_at_url(
        &mut self,
        location: &str,
        span: Span,
    ) -> Result<Option<(PathBuf, PathBuf)>, Box<Diagnostic>> {
        let url = PackageUrl::parse(location)
            .map_err(|why| Diagnostic::error("This is not a package's URL", span).note(why))?;
        let folder = match url.is_bundle() {
            true => self.selection().folder(&url),
            false => Some(self.cached(&url, span, MAX_CLASSIC_BYTES)?),
        };
        Ok(folder.map(|folder| (folder.join(&url.main_file), files::normalize(&folder))))
    }

    /// The folder of the package in the cache. If it is not there, up to `limit` bytes of it are downloaded.
    pub fn cached(&self, url: &PackageUrl, span: Span, limit: u64) -> Result<PathBuf, Box<Diagnostic>> {
        let cache =
            self.options.package_cache.map(Path::to_owned).or_else(|| Some(files::cache_folder()?.join("packages")));
        let cache = cache.ok_or_else(|| {
            Diagnostic::error("There is no cache folder to keep this package in", span)
                .hint("Set `HOME` or `XDG_CACHE_HOME`.")
        })?;
        let folder = cache.join(&url.folder);
        let main = folder.join(&url.main_file);
        if self.options.files.read(&main).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            let refuse: Download =
                &|_, _, _| Err("It is not in the cache, and this command does not download.".to_owned());
            self.options.download.unwrap_or(refuse)(url, &folder, limit).map_err(|why| {
                Diagnostic::error("Cannot download this package", span)
                    .note(why)
                    .hint(format!("To install it by hand, unpack it so that its main file is:\n    {}", main.display()))
            })?;
        }
        Ok(folder)
    }
}
