//! Downloads from a server on loopback, through the loader, into a temporary cache.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::{fs, thread};

use roc_load::{Memory, Options, PackageUrl};
use tar::EntryType;
use tempfile::TempDir;

const LIMIT: u64 = 1 << 20;
const MAIN: Entry = ("main.roc", EntryType::Regular, "package [Text.Greet] {}\n");
const GREET: Entry = ("Text/Greet.roc", EntryType::Regular, "module [word]\nword = \"hi\"\nunused = 1\n");

/// A path, a kind, and the contents or a link's target.
type Entry<'a> = (&'a str, EntryType, &'a str);

fn tar(entries: &[Entry]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for &(path, kind, text) in entries {
        let mut header = tar::Header::new_old();
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_entry_type(kind);
        let contents = if kind.is_file() { text } else { "" };
        if kind.is_symlink() || kind.is_hard_link() {
            header.set_link_name(text).unwrap();
        }
        header.set_size(contents.len() as u64);
        header.set_cksum();
        builder.append(&header, contents.as_bytes()).unwrap();
    }
    builder.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// One uncompressed meta-block of at most 64 KiB, and an empty last one.
fn brotli(bytes: &[u8]) -> Vec<u8> {
    let header = ((bytes.len() as u32 - 1) << 4) | (1 << 20);
    [&header.to_le_bytes()[..3], bytes, &[0b11]].concat()
}

fn ok(body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

/// The URL of a server that gives this answer to so many requests, and then goes away.
fn serve(requests: usize, tar: &[u8], extension: &str, answer: Vec<u8>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/v1/{}.{extension}", listener.local_addr().unwrap(), crate::hash(tar));
    thread::spawn(move || {
        for stream in listener.incoming().take(requests) {
            let mut stream = stream.unwrap();
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).count();
            // The client hangs up on an answer that is too large.
            stream.write_all(&answer).ok();
        }
    });
    url
}

/// The problems of an app that uses the package.
fn check(url: &str, cache: &Path) -> String {
    let mut files = Memory::over_disk();
    let app = "import greet.Text.Greet\nmain! = |_| Err(Exit(0, Text.Greet.word))\n";
    files.insert("app.roc", format!("app [main!] {{ pf: platform \"cli\", greet: \"{url}\" }}\n{app}"));
    let download: roc_load::Download = &|url, folder, _| crate::download(url, folder, LIMIT);
    let options = Options { download: Some(download), package_cache: Some(cache), ..Options::new(&files) };
    let loaded = roc_load::load(Path::new("app.roc"), options).unwrap();
    roc_report::render_all(&loaded.sources, &loaded.diagnostics, roc_report::Style::Plain)
}

#[test]
fn a_package_is_downloaded_once_in_each_format() {
    let tar = tar(&[("./", EntryType::Directory, ""), MAIN, GREET]);
    for (extension, body) in [("tar", tar.clone()), ("tar.gz", gzip(&tar)), ("tar.br", brotli(&tar))] {
        let (cache, url) = (TempDir::new().unwrap(), serve(1, &tar, extension, ok(&body)));
        assert_eq!(check(&url, cache.path()), "", "{extension}");
        assert_eq!(check(&url, cache.path()), "", "{extension}, from the cache");
        let folder = url["http://".len()..].strip_suffix(&format!(".{extension}")).unwrap();
        assert_eq!(fs::read_to_string(cache.path().join(folder).join(MAIN.0)).unwrap(), MAIN.2);
        assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_failure_says_why_and_leaves_nothing() {
    let good = tar(&[MAIN, GREET]);
    let large = tar(&[MAIN, ("Big.roc", EntryType::Regular, &" ".repeat(LIMIT as usize))]);
    let holding = |entry: Entry| {
        let tar = tar(&[MAIN, entry]);
        (tar.clone(), "tar", ok(&tar))
    };
    let status =
        |line: &str| (good.clone(), "tar", format!("HTTP/1.1 {line}\r\nContent-Length: 0\r\n\r\n").into_bytes());
    let scratch = TempDir::new().unwrap();
    let outside = scratch.path().join("x").display().to_string();
    let cases = [
        ((good.clone(), "tar", ok(&tar(&[MAIN]))), "not what the URL promises"),
        ((good.clone(), "tar.br", ok(b"not brotli at all")), "cannot be decompressed"),
        ((good.clone(), "tar", ok(&good)[..600].to_vec()), "broke off"),
        ((good.clone(), "tar", Vec::new()), "cannot be reached"),
        (status("404 Not Found"), "status 404"),
        (status("302 Found\r\nLocation: /elsewhere"), "status 302"),
        ((large.clone(), "tar", ok(&large)), "limit of 1 MB"),
        (
            (large.clone(), "tar", [b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n", &large[..]].concat()),
            "limit of 1 MB",
        ),
        ((large.clone(), "tar.gz", ok(&gzip(&large))), "limit of 1 MB"),
        (holding(("../x", EntryType::Regular, "text")), "outside"),
        (holding((&outside, EntryType::Regular, "text")), "outside"),
        (holding(("link", EntryType::Symlink, "..")), "a link"),
        (holding(("link", EntryType::Link, "main.roc")), "a link"),
    ];
    for ((tar, extension, answer), expected) in cases {
        let problems = check(&serve(1, &tar, extension, answer), &scratch.path().join("cache"));
        assert!(problems.contains(expected) && problems.contains("by hand"), "{expected}:\n{problems}");
        assert_eq!(problems.matches("error:").count(), 1, "{problems}");
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0, "{expected}");
    }
}

#[test]
fn a_package_that_was_unpacked_one_folder_too_deep_is_explained() {
    let (cache, folder) = (TempDir::new().unwrap(), format!("127.0.0.1:1/{}", crate::hash(&[])));
    fs::create_dir_all(cache.path().join(&folder).join("package")).unwrap();
    assert!(check(&format!("http://{folder}.tar"), cache.path()).contains("go directly in that folder"));
}

#[test]
fn https_is_never_spoken_as_plain_text() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/{}.tar", listener.local_addr().unwrap(), crate::hash(&[]));
    let server = thread::spawn(move || BufReader::new(listener.accept().unwrap().0).fill_buf().unwrap()[0]);
    assert!(check(&url, TempDir::new().unwrap().path()).contains("cannot be reached"));
    const TLS_HANDSHAKE: u8 = 22;
    assert_eq!(server.join().unwrap(), TLS_HANDSHAKE);
}

#[test]
fn two_downloads_at_once_both_succeed() {
    let (cache, tar) = (TempDir::new().unwrap(), tar(&[MAIN, GREET]));
    let (url, folder) = (PackageUrl::parse(&serve(2, &tar, "tar", ok(&tar))).unwrap(), cache.path().join("package"));
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| crate::download(&url, &folder, LIMIT).unwrap());
        }
    });
    // The loser of the race finds the folder taken when it comes to rename its own.
    crate::archive::install(&tar[..], &folder, crate::Rules::Classic, LIMIT).unwrap();
    assert!(folder.join(GREET.0).is_file());
    assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 1);
}

#[test]
fn a_bundle_that_breaks_a_rule_leaves_nothing() {
    let compress = |tar: &[u8]| zstd::bulk::compress(tar, 1).unwrap();
    let holding = |entry: Entry| compress(&tar(&[MAIN, entry]));
    let whole = holding(GREET);
    let half = " ".repeat(LIMIT as usize / 2);
    let scratch = TempDir::new().unwrap();
    for (bundle, expected) in [
        (b"not zstd at all".to_vec(), "cannot be unpacked"),
        (whole[..whole.len() - 20].to_vec(), "cannot be unpacked"),
        (compress(&tar(&[GREET])), "no main.roc"),
        (compress(&tar(&[MAIN, ("a", EntryType::Regular, &half), ("b", EntryType::Regular, &half)])), "limit of 1 MB"),
        (holding(("../x", EntryType::Regular, "")), "outside"),
        (holding(("./x", EntryType::Regular, "")), "has a part"),
        (holding(("link", EntryType::Symlink, "..")), "a link"),
    ] {
        let hash = crate::bundle::hash(&bundle);
        let why = crate::bundle::install(&bundle, &hash, &scratch.path().join("package"), LIMIT).unwrap_err();
        assert!(why.contains(expected), "{expected}: {why}");
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0, "{expected}");
    }
}

#[test]
fn the_paths_of_a_bundle_suit_every_system() {
    let is_allowed = |path: &str| crate::bundle::check_path(path.as_bytes()).is_ok();
    for path in ["a/b.roc", ".hidden", "é b", "Console.roc", "com10", &"a".repeat(255)] {
        assert!(is_allowed(path), "{path}");
    }
    let long = "a".repeat(256);
    for path in
        ["", "/a", "a//b", "a/./b", "a/..", "a\\b", "a /b", "a.", "c:a", "a?", "a\n", "a/Nul.roc", "lpt1", &long]
    {
        assert!(!is_allowed(path), "{path}");
    }
}

/// The digest is BLAKE3's published one for no input, `af1349b9…e41f3262`.
#[test]
fn a_bundles_hash_is_blake3_in_base58() {
    assert_eq!(crate::bundle::hash(&[]), "CnRQX8RHiCM1krnQRbGMXaXPm6egnqUrV2ZiJLk7XPmb");
}
