//! Calling Roc from C.

use crate::sandbox::{Outcome, Sandbox, repository};

const STRICT: [&str; 5] = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror"];

fn with_files(paths: &[&str]) -> Sandbox {
    let copy = |sandbox: Sandbox, path: &&str| {
        sandbox.file(path.rsplit('/').next().unwrap(), std::fs::read(repository(path)).unwrap())
    };
    paths.iter().fold(Sandbox::new(), copy)
}

/// Compiles `main.c` with the libraries, and runs it under valgrind, which must find no error and no block left.
fn run_host(sandbox: &Sandbox, libraries: &[&str]) -> Outcome {
    sandbox.run("cc", &[&STRICT[..], &["main.c", "-o", "host"], libraries, &["-lm", "-lpthread"]].concat()).exits(0);
    let checks = ["--leak-check=full", "--show-leak-kinds=all", "--errors-for-leak-kinds=all", "--error-exitcode=99"];
    sandbox.run("valgrind", &[&checks[..], &["--quiet", "./host"]].concat()).exits(0)
}

#[test]
fn the_example_host_runs_with_either_kind_of_library() {
    let sandbox = with_files(&["examples/c-host/Shop.roc", "examples/c-host/main.c"]);
    for library in ["./libshop.so", "libshop.a"] {
        sandbox.roc(&["build", "--lib", "Shop.roc", "--output", library]).exits(0);
        run_host(&sandbox, &[library])
            .prints(&std::fs::read_to_string(repository("examples/c-host/main.out")).unwrap());
    }
}

#[test]
fn every_kind_of_value_crosses_and_two_libraries_share_a_host() {
    let sandbox = with_files(&[
        "test_gen/tests/c_library/Kinds.roc",
        "test_gen/tests/c_library/main.c",
        "examples/c-host/Shop.roc",
    ]);
    sandbox.roc(&["build", "--lib", "Kinds.roc", "--output", "libkinds.a"]).exits(0);
    sandbox.roc(&["build", "--lib", "--dev", "Shop.roc", "--output", "libshop.a"]).exits(0);
    run_host(&sandbox, &["libkinds.a", "libshop.a"]);
    // Valgrind is too slow to fill the stack.
    sandbox.run(sandbox.path("host"), &["overflow"]).exits(0).prints("crash: stack overflow in `depth`\n");
}

#[test]
fn a_signature_that_cannot_cross_gets_a_diagnostic() {
    let cases = [
        ("f = |x| x + 1u8", "Bad.roc:2:1", "no type annotation"),
        ("f : List a -> U64\nf = |list| List.len(list)", "Bad.roc:3:1", "generic"),
        ("f : Num * -> Str\nf = |number| Num.to_str(number)", "Bad.roc:3:1", "generic"),
        (
            "f : Str -> { n : Result U8 [InvalidNumStr] }\nf = |text| { n: Str.to_u8(text) }",
            "Bad.roc:3:1",
            "a tag union",
        ),
        ("f : (U8 -> U8) -> U8\nf = |g| g(1)", "Bad.roc:3:1", "a function"),
        ("f : _ -> _\nf = |x| x", "Bad.roc:3:1", "generic"),
        ("Names : { all : Set Str }\nf : Names -> U64\nf = |names| Set.len(names.all)", "Bad.roc:4:1", "a `Set`"),
    ];
    for (definition, place, reason) in cases {
        let sandbox = Sandbox::new().file("Bad.roc", format!("module [f]\n{definition}\n"));
        sandbox
            .roc(&["build", "--lib", "Bad.roc"])
            .exits(1)
            .complains("cannot be exported to C")
            .complains(place)
            .complains(reason);
        assert!(!sandbox.path("bad.h").exists());
    }
}

#[test]
fn the_items_of_a_type_of_roc_0_1_are_exported() {
    let sandbox = with_files(&["test_gen/tests/c_library/Till.roc"]).file("main.c", include_str!("c_library/till.c"));
    sandbox.roc(&["build", "--lib", "Till.roc", "--output", "libtill.a"]).exits(0);
    run_host(&sandbox, &["libtill.a"]).prints("a name too long to be kept inline: 125, 1\nTill.roc:31:\n");
    let header = sandbox.read("till.h");
    assert!(header.contains("Rings up") && ["pick", "price", "to_hash"].iter().all(|name| !header.contains(name)));
}

#[test]
fn a_type_of_roc_0_1_that_cannot_cross_gets_a_diagnostic() {
    for (items, reason) in [
        ("T := { below : List(T) }\nf : T -> U8\nf = |_| 1", "holds itself"),
        ("T := { seen : Dict(U8, U8) }\nf : T -> U8\nf = |_| 1", "a `Dict`"),
        ("f : Crypto.SHA256.Hasher -> U8\nf = |_| 1", "a `Hasher`"),
        ("f : { a ?: U8 } -> U8\nf = |_| 1", "a tag union"),
        ("f : Str -> Try(U8, [BadNumStr])\nf = |text| U8.from_str(text)", "a tag union"),
        ("T : U8", "a function among the items of `Bad`"),
    ] {
        let sandbox = Sandbox::new().file("Bad.roc", format!("Bad :: [].{{\n{items}\n}}\n"));
        sandbox.roc(&["build", "--lib", "Bad.roc"]).exits(1).complains(reason);
    }
}

#[test]
fn a_header_of_the_users_own_is_not_overwritten() {
    let sandbox = with_files(&["examples/c-host/Shop.roc"]).file("shop.h", "int mine;\n");
    sandbox.roc(&["build", "--lib", "--dev", "Shop.roc"]).exits(1).complains("roc did not write it");
    assert_eq!(sandbox.read("shop.h"), "int mine;\n");
}
