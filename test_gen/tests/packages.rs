//! The packages of Roc 0.1, from `roc bundle` through a server on loopback to a build.

use crate::sandbox::{Outcome, Sandbox};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};
use std::{fs, thread};

/// A sandbox whose folder `site` is served.
struct Site {
    sandbox: Sandbox,
    address: String,
    requests: Receiver<String>,
}

/// The sandbox, and the address at which its folder `site` is now served.
pub fn served(sandbox: Sandbox) -> (Sandbox, String) {
    let Site { sandbox, address, .. } = Site::of(sandbox);
    (sandbox, address)
}

impl Site {
    fn new() -> Site {
        Site::of(Sandbox::new())
    }

    fn of(sandbox: Sandbox) -> Site {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, folder) = (format!("http://{}", listener.local_addr().unwrap()), sandbox.path("site"));
        let (log, requests) = channel();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let path = &head[0].split(' ').nth(1).unwrap()[1..];
                log.send(path.rsplit_once('/').unwrap().0.to_owned()).ok();
                let body = fs::read(folder.join(path));
                let (status, body) = (if body.is_ok() { "200 OK" } else { "404 Not Found" }, body.unwrap_or_default());
                let head = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n", body.len());
                stream.write_all(&[head.as_bytes(), &body].concat()).ok();
            }
        });
        Site { sandbox, address, requests }
    }

    /// Writes a package in `src/PLACE`, whose `Lib.text` is its place and then the texts of those that it needs.
    fn write(&self, place: &str, needs: &[&str]) {
        let (header, imports, texts) = using(needs);
        self.sandbox.write(&format!("src/{place}/main.roc"), format!("package [Lib] {{ {header} }}\n"));
        let module = format!("{imports}Lib :: [].{{\n\ttext : Str\n\ttext = \"{place}({texts})\"\n}}\n");
        self.sandbox.write(&format!("src/{place}/Lib.roc"), module + "expect Lib.text != \"\"\n");
    }

    /// Gives the URL.
    fn publish(&self, place: &str, needs: &[&str]) -> String {
        self.write(place, needs);
        let made = self.sandbox.roc(&["bundle", &format!("src/{place}"), "--output-dir", &format!("site/{place}")]);
        format!("{}{}", self.address, made.exits(0).stdout.strip_prefix("Created: site").unwrap().trim_end())
    }

    /// Runs a command on an app that prints the texts of these packages.
    fn app(&self, needs: &[&str], command: &[&str]) -> Outcome {
        let (header, imports, texts) = using(needs);
        let app = format!("app [main!] {{ {header} }}\n{imports}main! = |_| Ok(echo!(\"{texts}\"))\n");
        self.sandbox.write("main.roc", app);
        self.sandbox.roc(&[command, &["main.roc"]].concat())
    }

    /// The places that were asked for since the last call.
    fn downloads(&self) -> Vec<String> {
        self.requests.try_iter().collect()
    }
}

/// A header's entries, the imports, and the inside of a string that shows each package's text.
fn using(needs: &[&str]) -> (String, String, String) {
    let each = |write: &dyn Fn(usize) -> String| (0..needs.len()).map(write).collect();
    (
        each(&|n| format!("p{n}: \"{}\", ", needs[n])),
        each(&|n| format!("import p{n}.Lib as Lib{n}\n")),
        each(&|n| format!("${{Lib{n}.text}}")),
    )
}

#[test]
fn a_bundle_is_cached_by_its_hash_and_its_tests_are_not_ours() {
    let site = Site::new();
    let url = site.publish("geo", &[]);
    site.write("own", &[&url]);
    site.app(&["src/own/main.roc"], &["test"]).exits(0).mentions("0 failed and 1 passed").complains("Downloading");
    let hash = url.rsplit_once('/').unwrap().1.strip_suffix(".tar.zst").unwrap();
    let main = site.sandbox.cache_home().join(format!("roc/packages/{hash}/main.roc"));
    assert!(main.is_file());

    let mirror = format!("{}/mirror/geo-{hash}.tar.zst", site.address);
    site.app(&[&mirror], &["dev"]).exits(0).prints("geo()");
    assert_eq!(site.downloads(), ["geo"]);
    fs::remove_file(main).unwrap();
    site.app(&[&url], &["check"]).exits(0);
    assert_eq!(site.downloads(), ["geo"]);
}

#[test]
fn the_highest_compatible_version_is_used_and_an_apps_own_are_exact() {
    let site = Site::new();
    let [low, high, next] = ["a/1.2.0", "a/1.10.0", "a/2.0.0"].map(|place| site.publish(place, &[]));
    let (b, c) = (site.publish("b", &[&low]), site.publish("c", &[&high, &next]));
    site.app(&[&b, &c], &["dev"]).exits(0).prints("b(a/1.10.0())c(a/1.10.0()a/2.0.0())");
    site.app(&[&high, &b], &["check"]).exits(0);

    let refused = site.app(&[&low, &c], &["check"]).exits(1).complains("names version 1.2.0, but needs 1.10.0");
    refused.complains(&format!("{c}\n    which needs {high}"));
    site.sandbox.write("pkg.roc", format!("package [] {{ a: \"{low}\", c: \"{c}\" }}\n"));
    site.sandbox.roc(&["check", "pkg.roc"]).exits(0);

    let twin = site.publish("a/1.10.0", &[&next]);
    site.app(&[&twin, &c], &["check"]).exits(1).complains("the same version");
}

#[test]
fn only_the_mentions_of_chosen_packages_count() {
    let site = Site::new();
    let [low, high, gone] = ["a/1.0.0", "a/1.1.0", "gone"].map(|place| site.publish(place, &[]));
    fs::remove_dir_all(site.sandbox.path("site/gone")).unwrap();
    let (old, new) = (site.publish("b/0.1.0", &[&high, &gone]), site.publish("b/0.1.1", &[&low]));
    let (c, d) = (site.publish("c", &[&old]), site.publish("d", &[&new]));
    site.app(&[&c, &d], &["dev"]).exits(0).prints("c(b/0.1.1(a/1.0.0()))d(b/0.1.1(a/1.0.0()))");
    let failed = site.app(&[&c], &["check"]).exits(1).complains("status 404");
    assert_eq!(failed.complains(&format!("which needs {gone}")).stderr.matches("error:").count(), 1);
}

#[test]
fn a_release_that_displaces_itself_settles_on_the_higher() {
    let site = Site::new();
    let old = site.publish("a/1.0.0", &[&site.publish("a/1.1.0", &[])]);
    site.app(&[&site.publish("b", &[&old])], &["dev"]).exits(0).prints("b(a/1.1.0())");
}

#[test]
fn the_limits_hold_for_downloads_and_for_the_cache() {
    let site = Site::new();
    site.sandbox.write("src/large/data", vec![0; 1 << 20]);
    let large = site.publish("large", &[]);
    let refused = |flag: &str, url: &str| {
        site.app(&[url], &["dev", &format!("{flag}=1")]).exits(1).complains("limit of 1 MB").complains(flag)
    };
    refused("--max-package-mb", &large);
    assert!(!site.sandbox.cache_home().join("roc/packages").exists());
    site.app(&[&large], &["dev", "--max-package-mb=0"]).exits(0);
    refused("--max-package-mb", &large);

    ["a", "b"].iter().for_each(|place| site.sandbox.write(&format!("src/{place}/data"), vec![0; 600_000]));
    let (a, b) = (site.publish("a", &[]), site.publish("b", &[]));
    site.app(&[&a, &b], &["check", "--max-transitive-mb=1"]).exits(0);
    refused("--max-transitive-mb", &site.publish("both", &[&a, &b]));
}

#[test]
fn a_dependency_is_replaced_throughout() {
    let site = Site::new();
    let a = site.publish("a", &[]);
    let b = site.publish("b", &[&a]);
    site.write("fork", &[]);
    let fork = "src/fork/main.roc";
    site.app(&[&b], &["dev", "--replace-dep", &a, fork]).exits(0).prints("b(fork())");
    site.app(&[&b], &["test", "--replace-dep", &a, fork]).exits(0).mentions("0 failed and 1 passed");
    assert_eq!(site.downloads(), ["b"]);
    site.app(&[&b], &["dev"]).exits(0).prints("b(a())");

    site.write("own", &["../fork/main.roc"]);
    site.app(&["src/own/main.roc"], &["dev", "--replace-dep", fork, &a]).exits(0).prints("own(a())");
    site.app(&[&b], &["check", "--replace-dep", "typo.roc", fork]).exits(2).complains("replaces nothing");
}

#[test]
fn a_bundle_has_what_its_main_file_leads_to() {
    let long = format!("{}/notes.txt", "n".repeat(150));
    let files = [
        ("main.roc", "package [Grid] { util: \"util/main.roc\" }\n"),
        ("Grid.roc", &format!("import Inner/Cell\nimport \"{long}\" as notes : Str\nGrid :: []\n")),
        ("Inner/Cell.roc", "Cell :: []\n"),
        ("util/main.roc", "package [] {}\n"),
        (&long, "notes"),
        ("LICENSE", "text"),
    ];
    let sandbox = Sandbox::new().file("geo/Unused.roc", "");
    files.iter().for_each(|(name, text)| sandbox.write(&format!("geo/{name}"), text));
    let made = sandbox.roc(&["bundle", "geo/main.roc", "geo/LICENSE"]).exits(0).stdout;
    sandbox.roc(&["bundle", "geo/LICENSE", "geo/Grid.roc", "geo/main.roc"]).exits(0).prints(&made);
    let name = made.strip_prefix("Created: ").unwrap().trim_end();
    let folder = name.strip_suffix(".tar.zst").unwrap();
    sandbox.roc(&["unbundle"]).exits(0).prints(&format!("Extracted: {folder}\n"));
    files.iter().for_each(|(name, text)| assert_eq!(&sandbox.read(&format!("{folder}/{name}")), text));
    assert!(!sandbox.path(folder).join("Unused.roc").exists());
    sandbox.roc(&["unbundle", name]).exits(1).complains("is there already");
    sandbox.write(&format!("other-{name}"), "damaged");
    sandbox.roc(&["unbundle", &format!("other-{name}")]).exits(1).complains("not what its name promises");

    let sandbox = sandbox.file("geo/aux.txt", "").file("old/main.roc", "app [main!] { pf: platform \"cli\" }\n");
    for (paths, problem) in [
        (&["geo/Grid.roc"][..], "needs a main.roc"),
        (&["geo/main.roc", name], "is outside"),
        (&["geo/main.roc", "geo/absent"], "Cannot read"),
        (&["geo"], "Windows reserves"),
        (&["old"], "classic Roc"),
    ] {
        sandbox.roc(&[&["bundle", "--output-dir=dist"], paths].concat()).exits(1).complains(problem);
        assert!(!sandbox.path("dist").exists());
    }
}
