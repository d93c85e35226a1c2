//! What the URL of a bundle, which is a package of Roc 0.1, says: its hash and its version.

use std::fmt;

pub const BUNDLE_EXTENSION: &str = ".tar.zst";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version([u64; 3]);

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [major, minor, patch] = self.0;
        write!(f, "{major}.{minor}.{patch}")
    }
}

/// The compatible releases of one package. A build has only one of them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Series {
    /// The URL before the version, and from there to the hash.
    around_version: [String; 2],
    /// The major number, and for `0.x` the minor.
    numbers: [u64; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Release {
    pub series: Series,
    pub version: Version,
}

/// The hash in the name of a bundle, `HASH.tar.zst`. A prefix must end in a character that base58 lacks.
pub fn hash_in_bundle_name(name: &str) -> Result<&str, &'static str> {
    let stem = name.strip_suffix(BUNDLE_EXTENSION).ok_or("It must end in `.tar.zst`.")?;
    let prefix = stem.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() && !"0OIl".contains(letter));
    let hash = &stem[prefix.len()..];
    match bs58::decode(hash).onto(&mut [0; 32]) {
        Ok(32) => Ok(hash),
        _ => Err("The file's name must end in the hash that `roc bundle` gave it, as in `geo-HASH.tar.zst`."),
    }
}

/// `None` if the URL, which is given up to its hash, has no version.
pub(crate) fn release(url: &str) -> Result<Option<Release>, &'static str> {
    let (mut found, mut start) = (None, 0);
    // A URL is ASCII by now, so each separator is one byte.
    for run in url.split(|letter: char| !letter.is_ascii_digit() && letter != '.') {
        let (before, after) = (&url[..start], &url[start + run.len()..]);
        start += run.len() + 1;
        let Ok(parts) = <[&str; 3]>::try_from(run.split('.').collect::<Vec<_>>()) else { continue };
        if parts.contains(&"") {
            continue;
        }
        let [Ok(major), Ok(minor), Ok(patch)] = parts.map(str::parse::<u64>) else {
            return Err("A number of its version is too large.");
        };
        if [major, minor, patch] == [0; 3] {
            return Err("Its version cannot be 0.0.0. The first is 0.0.1.");
        }
        let numbers = [major, if major == 0 { minor } else { 0 }];
        let series = Series { around_version: [before.to_owned(), after.to_owned()], numbers };
        if found.replace(Release { series, version: Version([major, minor, patch]) }).is_some() {
            return Err("It can have only one version, and it has two.");
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use crate::PackageUrl;

    const HASH: &str = "4ZGqXJtqH5n9wMmQ7nPQTU8zgHBNfZ3kcVnNcL3hKqXf";

    fn parse(url: &str) -> Result<PackageUrl, &'static str> {
        PackageUrl::parse(&format!("{}.tar.zst", url.replace("HASH", HASH)))
    }

    #[test]
    fn a_url_has_a_hash_and_at_most_one_version() {
        for (url, expected) in [
            ("https://a.invalid/HASH", Ok(None)),
            ("https://a.invalid/v1.20.3/geo-HASH", Ok(Some("1.20.3"))),
            ("https://a.invalid/geo-0.0.1-HASH", Ok(Some("0.0.1"))),
            ("https://a.invalid/1.2.3.4/1.2/.1.2/1.2.3./HASH", Ok(None)),
            ("http://127.0.0.1:80/1.2.3/HASH", Ok(Some("1.2.3"))),
            ("http://[::1]/HASH", Ok(None)),
            ("http://localhost/HASH", Ok(None)),
            ("http://127.0.0.2/HASH", Err("https")),
            ("http://a.invalid/HASH", Err("https")),
            ("https://a.invalid/1.2.3/geo-1.2.3-HASH", Err("two")),
            ("https://a.invalid/0.0.0/HASH", Err("0.0.0")),
            ("https://a.invalid/1.2.99999999999999999999/HASH", Err("too large")),
            ("https://a.invalid/geoHASH", Err("hash")),
            ("https://a.invalid/geo", Err("hash")),
            ("https://HASH", Err("must end in")),
            ("https://a.invalid/é1.2.3/HASH", Err("ASCII")),
        ] {
            match (parse(url), expected) {
                (Ok(parsed), Ok(version)) => {
                    assert_eq!(parsed.release.map(|it| it.version.to_string()).as_deref(), version, "{url}");
                    assert_eq!(parsed.folder.to_str(), Some(HASH));
                }
                (Err(why), Err(part)) => assert!(why.contains(part), "{url}: {why}"),
                (parsed, _) => panic!("{url}: {parsed:?}"),
            }
        }
    }

    #[test]
    fn a_series_is_one_package_at_compatible_versions() {
        let series = |path: &str| parse(&format!("https://a.invalid/{path}HASH")).unwrap().release.unwrap().series;
        for (one, other, are_compatible) in [
            ("1.0.0/", "1.10.2/", true),
            ("0.3.0/", "0.3.9/", true),
            ("0.3.0/", "0.4.0/", false),
            ("1.0.0/", "2.0.0/", false),
            ("1.0.0/a-", "1.0.0/b-", false),
            ("a/1.0.0/", "b/1.0.0/", false),
        ] {
            assert_eq!(series(one) == series(other), are_compatible, "{one} {other}");
        }
    }
}
