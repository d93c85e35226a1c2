//! Platforms of one's own, each with a host in C.
#![cfg(target_arch = "x86_64")]

use crate::sandbox::{Outcome, Sandbox, repository};
use std::fs;

const GLIBC: &str = r#"x64glibc: { inputs: ["Scrt1.o", "crti.o", "host.o", app, "libc.so.6", "crtn.o"] }"#;
const MUSL: &str = r#"x64musl: { inputs: ["crt1.o", "host.o", app, "libc.a"] }"#;
const MUSL_PIE: &str = r#"x64v1musl: { inputs: ["rcrt1.o", "host.o", app, "libc.a"] }"#;
const MUSL_FILES: &str = "/usr/lib/x86_64-linux-musl";

fn copy_of(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("cp", &["-r", repository(folder).join(".").to_str().unwrap(), "."]).exits(0);
    sandbox
}

fn edit(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = sandbox.read(file);
    assert!(text.contains(old), "{file} lacks {old:?}");
    sandbox.write(file, text.replacen(old, new, 1));
}

/// Adds a target to the header, compiles `host.c` for it, and copies in the system's files that it lists.
fn add_target(sandbox: &Sandbox, target: &str, flags: &[&str]) {
    edit(sandbox, "platform/main.roc", "targets: {", &format!("targets: {{ {target},"));
    let name = target.split(':').next().unwrap();
    let (folder, is_musl) = (format!("platform/targets/{name}"), name.ends_with("musl"));
    fs::create_dir_all(sandbox.path(&folder)).unwrap();
    for input in target.split('"').skip(1).step_by(2) {
        let path = format!("{folder}/{input}");
        if input.contains("host.o") {
            let flags = [&["-O2", "-fPIC", "-ffunction-sections", "-c", "host.c", "-o", &path], flags].concat();
            sandbox.run(if is_musl { "musl-gcc" } else { "cc" }, &flags).exits(0);
        } else if is_musl {
            fs::copy(format!("{MUSL_FILES}/{input}"), sandbox.path(&path)).unwrap();
        } else {
            let found = sandbox.run("cc", &[&format!("-print-file-name={input}")]).stdout;
            fs::copy(found.trim_end(), sandbox.path(&path)).unwrap();
        }
    }
}

fn fixture(name: &str, target: &str, flags: &[&str]) -> Sandbox {
    let sandbox = copy_of(&format!("test_gen/tests/hosts/{name}"));
    add_target(&sandbox, target, flags);
    sandbox
}

/// Runs the built program, which must have no data race.
fn under_helgrind(sandbox: &Sandbox, level: &str, args: &[&str]) -> Outcome {
    sandbox.roc(&["build", level]).exits(0);
    sandbox.run("valgrind", &[&["--tool=helgrind", "./main"], args].concat()).complains("ERROR SUMMARY: 0 errors")
}

#[test]
fn a_threaded_host_with_handles_and_slices() {
    let sandbox = fixture("counter", MUSL, &[]);
    add_target(&sandbox, MUSL_PIE, &[]);
    let expected = sandbox.read("main.out");
    sandbox.roc(&["run", "--self-check", "--target=x64musl"]).exits(0).prints(&expected);
    sandbox.roc(&["dev"]).exits(0).prints(&expected);
    sandbox.roc(&["build"]).exits(0);
    sandbox.run(sandbox.path("main"), &[]).exits(0).prints(&expected);
    sandbox.run("readelf", &["--file-header", "main"]).mentions("Position-Independent");
}

#[test]
fn threads_share_a_box_without_a_race() {
    let sandbox = fixture("counter", GLIBC, &["-DREQUESTS=200"]);
    for level in ["--dev", "--optimize"] {
        under_helgrind(&sandbox, level, &[]).exits(0).mentions("closed 1000\n").mentions("no leak");
    }
}

#[test]
fn every_layout_crosses_both_ways() {
    let sandbox = fixture("layouts", GLIBC, &["-DREQUESTS=30000"]);
    let expected = sandbox.read("main.out");
    assert_eq!(sandbox.roc(&["run"]).exits(3).prints(&expected).stderr, "");
    sandbox.roc(&["dev", "--self-check"]).exits(3).prints(&expected).complains("expect: platform/main.roc:");
    sandbox.roc(&["build"]).exits(0);
    assert!(!sandbox.run("nm", &["main"]).mentions("T tour").stdout.contains("never_called"));
}

#[test]
fn threads_share_closures_tables_and_top_level_values_without_a_race() {
    let sandbox = fixture("layouts", GLIBC, &["-DREQUESTS=30"]);
    under_helgrind(&sandbox, "--optimize", &["warm"]).exits(3).prints(&sandbox.read("main.out"));
}

const TINY_PLATFORM: &str = r#"platform "tiny"
	requires { answer : U64 -> Str }
	exposes []
	packages {}
	provides { "length": length! }
	hosted { "base": base! }
	targets: {}

base! : () => U64

length! : () => U64
length! = || answer(base!()).count_utf8_bytes()
"#;

/// It needs no C library.
const TINY_HOST: &str = r#"
static _Alignas(16) char memory[1 << 16];
static unsigned long used;
void *roc_alloc(unsigned long size, unsigned long alignment) { return memory + (used += 4096); }
void *roc_realloc(void *block, unsigned long size, unsigned long alignment) { return block; }
void roc_dealloc(void *block, unsigned long alignment) {}
void roc_dbg(void) {}
void roc_expect_failed(void) {}
void roc_crashed(void) { __builtin_trap(); }
unsigned long base(void) { return 3; }
unsigned long length(void);
#ifdef BARE
__attribute__((force_align_arg_pointer)) void _start(void) { __asm__ volatile("syscall" :: "a"(60), "D"(length())); }
#endif
"#;

const TINY_APP: &str = r#"app [answer] { pf: platform "platform/main.roc" }
answer = |n| {
	text = "${(n.to_f64().pow(0.5) + n.to_f64().sin()).to_str()} ${(n.to_u128() * 10000000000000000000000 // 7).to_str()}"
	Str.join_with(text.repeat(n).split_on(" ").drop_first(1).keep_if(|part| part != text), "")
}
expect answer(0) == ""
"#;
/// Three numbers of 22 digits, and two of 18 characters.
const TINY_LENGTH: i32 = 102;

const BARE: &str = r#"x64musl: { inputs: ["host.o", app] }"#;

fn tiny() -> Sandbox {
    Sandbox::new().file("platform/main.roc", TINY_PLATFORM).file("host.c", TINY_HOST).file("main.roc", TINY_APP)
}

fn tiny_for(target: &str) -> Sandbox {
    let sandbox = tiny();
    add_target(&sandbox, target, &["-DBARE"]);
    sandbox
}

#[test]
fn a_host_with_no_c_library_is_linked_again_when_it_changes() {
    let sandbox = tiny_for(BARE);
    sandbox.roc(&["run"]).exits(TINY_LENGTH);
    assert!(!sandbox.roc(&["run", "--time"]).exits(TINY_LENGTH).stderr.contains("link"));
    edit(&sandbox, "host.c", "return 3", "return 0");
    sandbox.run("cc", &["-DBARE", "-c", "host.c", "-o", "platform/targets/x64musl/host.o"]).exits(0);
    sandbox.roc(&["run"]).exits(0);
}

#[test]
fn a_shared_library_and_an_archive() {
    for (output, library) in [("Shared", "./libmain.so"), ("Archive", "libmain.a")] {
        let sandbox = tiny().file("user.c", "unsigned long length(void);\nint main(void) { return length(); }\n");
        add_target(&sandbox, &format!(r#"x64glibc: {{ inputs: ["host.o", app], output: {output} }}"#), &[]);
        sandbox.roc(&["run"]).exits(1).complains("makes a library, which cannot be run");
        sandbox.roc(&["build", "--dev"]).exits(0);
        sandbox.run("cc", &["user.c", library, "-o", "user"]).exits(0);
        sandbox.run(sandbox.path("user"), &[]).exits(TINY_LENGTH);
        if output == "Shared" {
            sandbox.run("nm", &["--dynamic", "--just-symbols", library]).prints("length\n");
        }
    }
}

#[test]
fn names_from_a_header_stay_text() {
    let odd = "-Wl,--version $(false) x";
    let sandbox = tiny();
    edit(&sandbox, "platform/main.roc", r#""base":"#, &format!("\"{}\":", odd.replace('$', "\\$")));
    edit(
        &sandbox,
        "host.c",
        "unsigned long base",
        &format!("unsigned long base(void) __asm__(\"\\\"{odd}\\\"\");\nunsigned long base"),
    );
    add_target(&sandbox, r#"x64musl: { inputs: ["@-o ,host.o", app] }"#, &["-DBARE", "-fno-function-sections"]);
    sandbox.roc(&["dev"]).exits(TINY_LENGTH);
}

#[test]
fn checking_and_testing_need_no_host() {
    let sandbox = tiny();
    sandbox.roc(&["check"]).exits(0);
    sandbox.roc(&["check", "platform/main.roc"]).exits(0);
    sandbox.roc(&["test"]).exits(0).mentions("0 failed and 1 passed");
    sandbox.roc(&["run"]).exits(1).complains("The platform has no target for this machine").complains("main.roc:1:");
}

#[test]
fn what_a_link_lacks_is_named() {
    let (header, host) = ("platform/main.roc", "platform/targets/x64musl/host.o");
    type Damage<'a> = &'a dyn Fn(&Sandbox);
    let cases: [(Damage, &str); 7] = [
        (&|it| edit(it, header, r#""base":"#, r#""basis":"#), "The host does not define `basis`"),
        (&|it| edit(it, header, r#""length":"#, r#""size":"#), "The host needs `length`, which nothing defines"),
        (&|it| edit(it, header, r#""host.o""#, r#""host.o", "host.o""#), "is defined twice"),
        (&|it| fs::remove_file(it.path(host)).unwrap(), "Cannot read the host's input `host.o`"),
        (&|it| it.write(host, "INPUT(other.o)"), "The host's input `host.o` cannot be linked"),
        (&|it| edit(it, header, "x64musl", "arm64mac"), "Its header lists arm64mac."),
        (&|it| it.write(host, "!<arch>\n"), "These are missing too"),
    ];
    for (spoil, message) in cases {
        let sandbox = tiny_for(BARE);
        spoil(&sandbox);
        let outcome = sandbox.roc(&["build", "--dev"]).exits(1).complains(message).complains("main.roc:");
        assert!(!outcome.stderr.contains("ld:") && !sandbox.path("main").exists(), "{}", outcome.stderr);
    }
    let sandbox = tiny_for(BARE);
    edit(&sandbox, header, "targets: {", "targets: { wasm32: { inputs: [app], exports: [] },");
    sandbox.roc(&["build", "--target=wasm32"]).exits(1).complains("Cannot build for `wasm32`");
    sandbox.roc(&["build", "--target=x64glibc"]).exits(1).complains("The platform has no target `x64glibc`");
    sandbox.roc(&["run", "--stats"]).exits(1).complains("needs the built-in platform");
}

#[test]
fn mistakes_in_a_platform_are_found_by_checking() {
    let base = "base! : () => U64";
    let other = |ty: &str| format!("{base}\nother! : {ty} => {{}}");
    let listed = |sandbox: &Sandbox| edit(sandbox, "platform/main.roc", "hosted {", "hosted { \"other\": other!,");
    for (ty, message) in [
        ("List(Dict(Str, U8))", "it has a `Dict` or a `Set`"),
        ("{ a : [A, ..] }", "it has an open union or record"),
        ("{ a ?: U8 }", "it has an optional field"),
        ("(U8, (U8 -> U8))", "it has a function outside a `Box`"),
        ("List(a)", "it has a type that the host cannot know the size of"),
        ("Box(U128), Box(U8x16)", "also cross with another layout"),
    ] {
        let sandbox = tiny();
        edit(&sandbox, "platform/main.roc", base, &other(ty));
        listed(&sandbox);
        sandbox.roc(&["check"]).exits(1).complains(message).complains("platform/main.roc:10:1");
    }
    for (old, new, message) in [
        (base, &*other("U8"), "`other!` has no definition, and no symbol in the host"),
        (": base! }", ": bass! }", "Did you mean `base!`?"),
        (": base! }", ": length! }", "`length!` cannot be the host's"),
        (": length! }", ": answer }", "A platform can provide only what this file defines"),
        (r#""base":"#, r#""length":"#, "The symbol `length` is here twice"),
        (r#""base":"#, r#""roc_alloc":"#, "is reserved"),
        ("{ answer :", "{ [Model : model] for answer :", "provide the type `Model`"),
        ("targets: {", "targets: { x64musl: { inputs: [] }", "must list `app` once"),
        ("targets: {", "targets: { x64musl: { inputs: [app], output: Dll }", "`Exe`, `Shared` or `Archive`"),
    ] {
        let sandbox = tiny();
        edit(&sandbox, "platform/main.roc", old, new);
        sandbox.roc(&["check"]).exits(1).complains(message);
    }
}

#[test]
fn a_package_may_name_the_platform_of_its_app_and_no_other() {
    let sandbox = tiny().file("lib/main.roc", "package [] { pf: platform \"../platform/main.roc\" }\n");
    sandbox.write("lib/Lib.roc", "import pf.Names\nLib := [].{\n\tname = Names.own\n}\n");
    sandbox.write("platform/Names.roc", "Names := [].{\n\town = \"\"\n}\n");
    edit(&sandbox, "lib/main.roc", "[]", "[Lib]");
    edit(&sandbox, "platform/main.roc", "exposes []", "exposes [Names]");
    edit(&sandbox, "main.roc", " }\n", ", lib: \"lib/main.roc\" }\nimport lib.Lib\nexpect Lib.name == \"\"\n");
    sandbox.roc(&["test"]).exits(0).mentions("2 passed");
    edit(&sandbox, "lib/main.roc", "../platform/main.roc", "cli");
    sandbox.roc(&["check"]).exits(1).complains("A build can have only one platform");
}

#[test]
fn a_bundled_platform_brings_its_host_and_may_be_large() {
    let (sandbox, address) = crate::packages::served(tiny_for(BARE));
    edit(&sandbox, "platform/main.roc", "app]", "app, \"padding.a\"]");
    let padding = format!("!<arch>\n{:<48}{:<10}`\n{}", "//", 2 << 20, "\n".repeat(2 << 20));
    sandbox.write("platform/targets/x64musl/padding.a", padding);
    let made = sandbox.roc(&["bundle", "platform/main.roc", "--output-dir", "site/1.0.0"]).exits(0).stdout;
    let url = format!("{address}{}", made.strip_prefix("Created: site").unwrap().trim_end());
    edit(&sandbox, "main.roc", "platform/main.roc", &url);
    fs::remove_dir_all(sandbox.path("platform")).unwrap();
    sandbox.roc(&["dev", "--max-package-mb=1"]).exits(TINY_LENGTH);
    sandbox.roc(&["check", "--max-transitive-mb=1"]).exits(1).complains("brings in too much");
}

#[test]
fn the_guide_and_its_example() {
    let sandbox = copy_of("examples/zlib-platform");
    sandbox.run("make", &["--always-make"]).exits(0);
    let outcome = sandbox.roc(&["run", "main.roc", "out.gz"]).exits(0).prints("4400 bytes became under 100\n");
    assert_eq!(outcome.stderr, "");
    sandbox.run("gzip", &["-dc", "out.gz"]).prints(&"All work and no play makes Jack a dull boy.\n".repeat(100));
    sandbox.roc(&["run", "main.roc", "no/such.gz"]).exits(1).mentions("error: cannot create no/such.gz");

    let ticker = Sandbox::new().file("main.roc", &crate::manual::blocks("docs/hosts.md")[0]);
    ticker.file("Screen.roc", "Screen := [].{\n\tdraw! : Str => {}\n}\n").roc(&["check"]).exits(0);
}
