//! The URLs of packages.

use std::path::PathBuf;

use crate::bundle_url::{self, BUNDLE_EXTENSION, Release};

const EXTENSIONS: [&str; 3] = [".tar.br", ".tar.gz", ".tar"];
/// Of a BLAKE3 hash in unpadded base64url.
const HASH_LENGTH: usize = 43;
const BUILTIN_PLATFORM_RELEASES: &str = "https://github.com/roc-lang/basic-cli/releases/download/";

/// `https://HOST/PATH/HASH.tar.br`, which may end in `#file.roc` to name the package's main file. Or a
/// bundle of Roc 0.1, `https://HOST/PATH/HASH.tar.zst`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackageUrl {
    /// Without the fragment.
    pub address: String,
    /// The unpadded base64url BLAKE3 of the uncompressed tar, or for a bundle the base58 BLAKE3 of the file.
    pub hash: String,
    /// `HOST/PATH/HASH`, or for a bundle `HASH`: relative, and with no `..`.
    pub(crate) folder: PathBuf,
    pub(crate) main_file: String,
    /// For a bundle with a version.
    pub(crate) release: Option<Release>,
}

pub(crate) fn is_url(location: &str) -> bool {
    location.contains("://")
}

/// Whether a platform's location means the built-in one: `cli`, or a release of basic-cli 0.19 or 0.20.
pub(crate) fn is_builtin_platform(location: &str) -> bool {
    let release = location.strip_prefix(BUILTIN_PLATFORM_RELEASES);
    location == "cli" || release.is_some_and(|release| release.starts_with("0.19.") || release.starts_with("0.20."))
}

fn is_plain_segment(segment: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~+%=,@:".contains(&byte);
    !matches!(segment, "" | "." | "..") && segment.bytes().all(is_plain)
}

fn is_loopback(authority: &str, is_bundle: bool) -> bool {
    let with_port = authority.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let host = with_port.map_or(authority, |(host, _)| host);
    matches!(host, "localhost" | "127.0.0.1" | "[::1]")
        || !is_bundle && host.parse().is_ok_and(|address: std::net::Ipv4Addr| address.is_loopback())
}

impl PackageUrl {
    /// The error is a sentence that says what is wrong.
    pub fn parse(url: &str) -> Result<PackageUrl, &'static str> {
        let (address, main_file) = url.split_once('#').unwrap_or((url, "main.roc"));
        let (scheme, rest) = address.split_once("://").unwrap_or_default();
        let (authority, _) = rest.split_once('/').unwrap_or((rest, ""));
        let is_bundle = url.ends_with(BUNDLE_EXTENSION) && address == url;
        let is_loopback = is_loopback(authority, is_bundle);
        if !(scheme == "https" || scheme == "http" && is_loopback) {
            return Err(
                "It must start with `https://`. Plain `http://` is allowed only for `localhost`, `127.0.0.1` and `[::1]`.",
            );
        }
        let segments: Vec<&str> = rest.split('/').collect();
        let name = segments[1..].last().copied().unwrap_or_default();
        let hash = if is_bundle { bundle_url::hash_in_bundle_name(name)? } else { hash_in_name(name)? };
        let has_plain_host = is_loopback || is_plain_segment(authority) && !authority.contains('@');
        if !has_plain_host || !segments[1..].iter().copied().chain(main_file.split('/')).all(is_plain_segment) {
            return Err("It must be plain ASCII, with no user name, no query, and no `.` or `..` in its path.");
        }
        let (folder, release) = match is_bundle {
            true => (hash.into(), bundle_url::release(&url[..url.len() - BUNDLE_EXTENSION.len() - hash.len()])?),
            false => (segments.iter().collect::<PathBuf>().with_file_name(hash), None),
        };
        let (address, hash, main_file) = (address.to_owned(), hash.to_owned(), main_file.to_owned());
        Ok(PackageUrl { address, hash, folder, main_file, release })
    }

    pub fn is_bundle(&self) -> bool {
        self.address.ends_with(BUNDLE_EXTENSION)
    }
}

fn hash_in_name(name: &str) -> Result<&str, &'static str> {
    let hash = EXTENSIONS.iter().find_map(|extension| name.strip_suffix(extension));
    let hash = hash.ok_or("It must end in `.tar.br`, `.tar.gz` or `.tar`.")?;
    let is_base64 = hash.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if hash.len() == HASH_LENGTH && is_base64 {
        Ok(hash)
    } else {
        Err("The file's name must be the hash of its contents: 43 letters, digits, `-` and `_`.")
    }
}

#[cfg(test)]
mod tests {
    use super::PackageUrl;

    #[test]
    fn only_plain_urls_have_a_folder() {
        let hash = "A".repeat(43);
        for (url, folder) in [
            ("https://example.com/a/1.0/HASH.tar.br", Some("example.com/a/1.0/HASH")),
            ("https://example.com/HASH.tar.gz#lib.roc", Some("example.com/HASH")),
            ("http://127.0.0.1:8000/HASH.tar", Some("127.0.0.1:8000/HASH")),
            ("http://example.com/HASH.tar", None),
            ("http://localhost:80@example.com/HASH.tar", None),
            ("https://example.com@example.org/HASH.tar", None),
            ("https://example.com/../HASH.tar", None),
            ("https://../HASH.tar", None),
            ("https:///HASH.tar", None),
            ("https://HASH.tar", None),
            ("https://example.com/HASH.tar#../main.roc", None),
            ("https://example.com/HASH.tar#/main.roc", None),
            ("https://example.com/short.tar.br", None),
            ("https://example.com/HASH.zip", None),
            ("file:///tmp/HASH.tar", None),
        ] {
            let parsed = PackageUrl::parse(&url.replace("HASH", &hash)).ok().map(|url| url.folder);
            assert_eq!(parsed, folder.map(|folder| folder.replace("HASH", &hash).into()), "{url}");
        }
    }
}
