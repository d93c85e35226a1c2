//! The messages of name resolution and of the loader.
//!
//! Each file of `cases/` holds small programs. A program starts at `=== its title`; a line `--- path` starts a further
//! file, and the first file is the one that is checked. The snapshot has each program's messages. To refresh them, run
//! `INSTA_UPDATE=always cargo test -p roc_load`.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

use roc_load::{Files, Loaded, Memory, Options, Session};
use roc_report::Style;

const FOLDER: &str = "/project";

fn messages(loaded: &Loaded) -> String {
    let text = roc_report::render_all(&loaded.sources, &loaded.diagnostics, Style::Plain);
    text.replace(&format!("{FOLDER}/"), "")
}

/// The files of a program, and the path of the first. Without a `--- path`, that is `Main.roc`.
fn files(program: &str) -> (Memory, PathBuf) {
    let named = if program.starts_with("--- ") { format!("\n{program}") } else { format!("\n--- Main.roc\n{program}") };
    let (mut memory, mut first) = (Memory::new(), None);
    for file in named.split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap_or((file, ""));
        let path = Path::new(FOLDER).join(path);
        // A case file is UTF-8 itself, so a byte that is not has a stand-in.
        memory.insert(&path, text.split("<FF>").map(str::as_bytes).collect::<Vec<_>>().join(&0xFF));
        first.get_or_insert(path);
    }
    (memory, first.unwrap())
}

fn load(program: &str) -> Loaded {
    let (memory, root) = files(program);
    let package_cache = Path::new(FOLDER).join("cache");
    roc_load::load(&root, Options { package_cache: Some(&package_cache), ..Options::new(&memory) }).unwrap()
}

fn cases_in(name: &str) -> String {
    let path = format!("{}/tests/cases/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    format!("\n{}", std::fs::read_to_string(path).unwrap())
}

/// Titles and programs.
fn titled(cases: &str) -> impl Iterator<Item = (&str, &str)> {
    cases.split("\n=== ").skip(1).map(|case| case.split_once('\n').unwrap())
}

fn check(name: &str) {
    let mut snapshot = String::new();
    for (title, program) in titled(&cases_in(name)) {
        let messages = messages(&load(program));
        assert_eq!(title.starts_with("Fine: "), messages.is_empty(), "{title}\n{messages}");
        assert!(name != "one_error" || messages.matches("-->").count() == 1, "{title}\n{messages}");
        if !messages.is_empty() {
            snapshot += &format!("=== {title}\n{messages}");
        }
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, snapshot);
    });
}

#[test]
fn names() {
    check("names");
}

#[test]
fn one_mistake_is_one_error() {
    check("one_error");
}

#[test]
fn expressions() {
    check("expressions");
}

#[test]
fn declarations() {
    check("declarations");
}

#[test]
fn modules() {
    check("modules");
}

#[test]
fn v01_names() {
    check("v01_names");
}

#[test]
fn v01_flow() {
    check("v01_flow");
}

#[test]
fn v01_types() {
    check("v01_types");
}

#[test]
fn v01_modules() {
    check("v01_modules");
}

#[test]
fn only_the_roots_own_package_is_tested() {
    let loaded = load(
        "module []\nimport Near\nimport far.Far\n--- Near.roc\nmodule []\n--- main.roc\npackage [] { far: \"far/main.roc\" }\n\
         --- far/main.roc\npackage [Far] {}\n--- far/Far.roc\nmodule []",
    );
    let names: Vec<&str> = loaded.own_modules().map(|checked| checked.module.name.as_str()).collect();
    assert_eq!(names, ["Near", "Main"]);
}

/// The build cache is right only if it learns of every file whose presence or contents mattered.
#[test]
fn every_probe_goes_through_files() {
    struct Recording(Memory, RefCell<Vec<PathBuf>>);
    impl Files for Recording {
        fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
            self.1.borrow_mut().push(path.to_owned());
            self.0.read(path)
        }
    }
    let (memory, root) = files("module []\nimport Near\nimport \"a.txt\" as a\n--- Near.roc\nmodule []\n--- a.txt\na");
    let recording = Recording(memory, RefCell::default());
    roc_load::load(&root, Options::new(&recording)).unwrap();
    let expected = ["/project/Main.roc", "/project/main.roc", "/main.roc", "/project/Near.roc", "/project/a.txt"];
    assert_eq!(*recording.1.borrow(), expected.map(PathBuf::from));
}

#[test]
fn the_main_option_names_the_header() {
    let (memory, root) = files(
        "module [say!]\nimport cli.Stdout\nsay! = |s| Stdout.line!(s)\n--- app.roc\napp [main!] { cli: platform \"cli\" }",
    );
    let with_main =
        |main: &str| roc_load::load(&root, Options { main: Some(Path::new(main)), ..Options::new(&memory) });
    assert_eq!(messages(&with_main("/project/app.roc").unwrap()), "");
    assert_eq!(with_main("/none.roc").err().unwrap().to_string(), "Cannot read /none.roc: there is no such file");
}

#[test]
fn a_session_keeps_and_replaces_names() {
    let (memory, _) = files("--- Near.roc\nmodule [near]\nnear = \"near\"");
    let options = Options::new(&memory);
    let mut session = Session::new(roc_can::Dialect::Classic, Path::new(FOLDER), options).unwrap();
    for (text, expected) in [
        ("import Near\nAge := U8\nx = 1u8", ""),
        ("x = Num.to_str(x)\nx", "Str"),
        ("(Near.near, @Age(1))", "(Str, Age)"),
        ("y = 1u8\nz = absent", "error"),
        ("y", "error"),
    ] {
        let input = session.check("input", text, roc_load::Typing::Open, options);
        if input.loaded.has_errors() {
            assert_eq!("error", expected, "{}", messages(&input.loaded));
        } else {
            assert_eq!(input.value.map(|value| input.loaded.type_of(value)).unwrap_or_default(), expected);
            session = input.next;
        }
    }
}

#[test]
fn importing_again_in_a_session_sees_an_edit() {
    let before = files("--- M.roc\nmodule [value]\nvalue = 1u8").0;
    let after = files("--- M.roc\nmodule [value]\nvalue = \"one\"").0;
    let mut session = Session::new(roc_can::Dialect::Classic, Path::new(FOLDER), Options::new(&before)).unwrap();
    for (disk, text, expected) in
        [(&before, "import M\nM.value", "U8"), (&after, "M.value", "U8"), (&after, "import M\nM.value", "Str")]
    {
        let input = session.check("input", text, roc_load::Typing::Open, Options::new(disk));
        assert_eq!(input.loaded.type_of(input.value.unwrap()), expected, "{text}");
        session = input.next;
    }
}

#[test]
fn any_slip_in_a_program_of_v01_gets_an_answer() {
    let texts = ["v01_names", "v01_flow", "v01_types", "v01_modules"].map(cases_in);
    let programs: Vec<&str> = texts.iter().flat_map(|text| titled(text)).map(|(_, program)| program).collect();
    let mut chance = fastrand::Rng::with_seed(1);
    let words =
        |program: &'_ str| program.split_inclusive([' ', '\n', '(', '.']).map(str::to_owned).collect::<Vec<_>>();
    for _ in 0..2_000 {
        let [mut slipped, other] = [(); 2].map(|()| words(programs[chance.usize(..programs.len())]));
        for _ in 0..chance.usize(1..4) {
            let (at, donor) = (chance.usize(..slipped.len()), if chance.bool() { &other } else { &slipped });
            slipped[at] = donor[chance.usize(..donor.len())].clone();
        }
        let loaded = load(&slipped.concat());
        assert_eq!(messages(&loaded).is_empty(), loaded.diagnostics.is_empty());
        let is_error = |expr: &roc_can::Node<_>| matches!(expr.kind, roc_can::Expr::Error);
        let has_error_node = loaded.root_module().module.exprs.values().any(is_error);
        assert!(loaded.has_errors() || !has_error_node, "a silent error in:\n{}", slipped.concat());
    }
}
