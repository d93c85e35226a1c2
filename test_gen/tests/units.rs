//! Programs of several units: whatever was cached, and however many threads ran, a build is the one that a fresh
//! start makes, byte for byte.

use crate::cache::entries_in;
use crate::sandbox::{Outcome, ROC, Sandbox};
use pretty_assertions::assert_eq;
use std::fs;
use std::process::Stdio;

const MODULES: usize = 6;

/// How many functions a module needs for the program to have several units, at each level.
const FOR_DEV: usize = 16;
const FOR_OPTIMISED: usize = 8;

#[derive(Clone, Default)]
struct Module {
    functions: usize,
    blank_lines: usize,
    is_narrow: bool,
    constant: usize,
    imports_previous: bool,
}

impl Module {
    /// Its `run` crashes if it is given the module's number. Large constants, recursive types, top-level values and
    /// closures are each shared between units in a way of their own.
    fn text(&self, number: usize) -> String {
        let (int, constant) = (if self.is_narrow { "U32" } else { "U64" }, self.constant);
        let (import, previous) = match number.checked_sub(1).filter(|_| self.imports_previous) {
            Some(previous) => (format!("import M{previous}"), format!("M{previous}.run(99)")),
            None => (String::new(), "0".to_owned()),
        };
        let mut text = format!("module [run]\nimport Common\n{import}\n{}", "\n".repeat(self.blank_lines));
        for function in 0..self.functions {
            text += &format!(
                "f{function} : U64, {{ count{number} : {int}, words : List Str }} -> U64
f{function} = |n, state|
    if n == 0 then
        Num.to_u64(state.count{number}) + Common.size(Common.grow(List.len(state.words))) + Common.apply({function})
    else
        count{number} = state.count{number} + Num.int_cast(List.get(Common.table, n) ?? 0) + {constant}
        f{function}(n - 1, {{ count{number}, words: List.append(state.words, \"${{Common.word}}${{Num.to_str(n)}}\") }})\n"
            );
        }
        let calls: String =
            (0..self.functions).map(|f| format!("f{f}(2, {{ count{number}: 0, words: [] }}) + ")).collect();
        text + &format!(
            "run : U64 -> U64\nrun = |n|\n    if n == {number} then\n        crash \"here\"\n    else\n        {calls}{previous}\n"
        )
    }
}

struct Project {
    sandbox: Sandbox,
    modules: Vec<Module>,
}

impl Project {
    /// The app prints what each module's `run` gives, and then makes the one crash that its arguments count to.
    fn new(functions: usize) -> Project {
        let imports: String = (0..MODULES).map(|number| format!("import M{number}\n")).collect();
        let runs: String = (0..MODULES).map(|number| format!("M{number}.run, ")).collect();
        let main = format!(
            "{imports}runs = [{runs}]\nmain! = |args|
    Stdout.line!(Inspect.to_str(List.map(runs, |run| run(99))))?
    Stdout.line!(Inspect.to_str(List.map(runs, |run| run(List.len(args) - 1))))"
        );
        let common = format!(
            "module [table, word, grow, size, apply]
table : List U64
table = {:?}
word = Str.repeat(\"ab\", 20)
Tree : [Leaf, Node Tree Str]
grow : U64 -> Tree
grow = |n| if n == 0 then Leaf else Node(grow(n - 1), word)
size : Tree -> U64
size = |tree|
    when tree is
        Leaf -> 0
        Node(rest, _) -> 1 + size(rest)
steps = [|n| n + 1, |n| n * 2]
apply : U64 -> U64
apply = |n| List.walk(steps, n, |sum, step| step(sum))\n",
            Vec::from_iter(0..100)
        );
        let project = Project {
            sandbox: Sandbox::with_app(&main).file("Common.roc", common),
            modules: vec![Module { functions, ..Module::default() }; MODULES],
        };
        (0..MODULES).for_each(|number| project.save(number));
        project
    }

    fn save(&self, number: usize) {
        self.sandbox.write(&format!("M{number}.roc"), self.modules[number].text(number));
    }

    fn edit(&mut self, number: usize, kind: usize) {
        let module = &mut self.modules[number];
        match kind % 4 {
            0 => module.blank_lines += 7,
            1 => module.is_narrow ^= true,
            2 => module.constant += 1,
            _ => module.imports_previous ^= true,
        }
        self.save(number);
    }

    fn expected_output(&self) -> String {
        let mut sums: Vec<usize> = Vec::new();
        for module in &self.modules {
            let own: usize =
                (0..module.functions).map(|function| 3 + 2 * module.constant + 2 + 2 * (function + 1)).sum();
            sums.push(own + sums.last().filter(|_| module.imports_previous).unwrap_or(&0));
        }
        format!("{sums:?}\n")
    }

    /// Runs with a cache in the folder `cache`, and checks the output and the place of one module's crash.
    #[track_caller]
    fn run(&self, flags: &[&str], cache: &str, crashing: usize) -> Outcome {
        let variable = format!("ROC_BUILD_CACHE={cache}");
        let command = [&[&variable, ROC], flags, &["--time", "main.roc"], &vec!["x"; crashing]].concat();
        self.check(self.sandbox.run("env", &command), crashing)
    }

    #[track_caller]
    fn check(&self, outcome: Outcome, crashing: usize) -> Outcome {
        let text = self.modules[crashing].text(crashing);
        let line = text.lines().position(|line| line.contains("crash")).unwrap() + 1;
        outcome.exits(1).prints(&self.expected_output()).complains(&format!("M{crashing}.roc:{line}:9: crash: here"))
    }

    /// Every entry that a fresh build on one thread stores is in the folder `kept` too, with the same bytes.
    #[track_caller]
    fn assert_kept_equals_fresh(&self, command: &str) {
        self.run(&[command, "--jobs=1"], "fresh", 0);
        let fresh = self.sandbox.path("fresh");
        assert!(entries_in(&fresh).len() > 2);
        for entry in entries_in(&fresh) {
            let kept = self.sandbox.path("kept").join(entry.file_name().unwrap());
            assert!(fs::read(kept).unwrap() == fs::read(&entry).unwrap(), "{} differs", entry.display());
        }
        fs::remove_dir_all(fresh).unwrap();
    }
}

/// From `--time`: how many units were compiled, and how many there are.
fn tally(outcome: &Outcome) -> (usize, usize) {
    let (_, note) = outcome.stderr.split_once(", for ").unwrap();
    let words: Vec<&str> = note.split(' ').collect();
    (words[0].parse().unwrap(), words[2].parse().unwrap())
}

#[test]
fn after_any_edits_a_cached_build_equals_a_fresh_one() {
    let (mut project, mut random) = (Project::new(FOR_DEV), fastrand::Rng::with_seed(17));
    project.run(&["dev", "--jobs=3"], "kept", 0);
    for step in 0..8 {
        let number = random.usize(..MODULES);
        project.edit(number, step);
        let outcome = project.run(&["dev", "--jobs=3"], "kept", number);
        assert!(step % 4 != 0 || tally(&outcome).0 == 0, "moving lines compiles nothing");
        if step % 4 == 3 {
            project.assert_kept_equals_fresh("dev");
        }
    }
}

#[test]
fn an_edit_to_optimised_code_compiles_few_units() {
    let mut project = Project::new(FOR_OPTIMISED);
    project.run(&["run", "--jobs=3"], "kept", 0);
    project.edit(3, 0);
    project.edit(3, 2);
    let (compiled, units) = tally(&project.run(&["run", "--jobs=3"], "kept", 3));
    assert!(compiled > 0 && compiled <= units / 2, "{compiled} of {units}");
    project.assert_kept_equals_fresh("run");
}

#[test]
fn an_executable_is_the_same_from_the_cache_with_its_lines_moved() {
    let mut project = Project::new(FOR_DEV);
    project.sandbox.roc(&["build", "--dev", "--jobs=3", "--output=cached"]).exits(0);
    project.edit(2, 0);
    let (compiled, units) = tally(&project.sandbox.roc(&["build", "--dev", "--time", "--output=cached"]).exits(0));
    assert!(compiled < units);
    project.sandbox.roc(&["build", "--dev", "--jobs=1", "--no-cache", "--output=fresh"]).exits(0);
    let [cached, fresh] = ["cached", "fresh"].map(|name| project.sandbox.path(name));
    assert!(fs::read(&cached).unwrap() == fs::read(fresh).unwrap());
    project.check(project.sandbox.run(cached, &["x", "x"]), 2);
}

#[test]
fn a_killed_build_and_two_at_once_leave_a_sound_cache() {
    let project = Project::new(FOR_DEV);
    let (sandbox, kept) = (&project.sandbox, project.sandbox.path("kept"));
    let mut command = sandbox.command(ROC, &["dev", "--jobs=1"]);
    let mut child = command.env("ROC_BUILD_CACHE", &kept).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while entries_in(&kept).is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| project.run(&["dev"], "kept", 1));
        project.run(&["dev"], "kept", 4);
    });
    project.assert_kept_equals_fresh("dev");
}

#[test]
fn units_keep_their_counts_and_free_everything() {
    let project = Project::new(FOR_DEV);
    let outcome = project.sandbox.roc(&[&["dev", "--self-check", "main.roc"], &["x"; MODULES][..]].concat());
    assert_eq!(outcome.exits(0).stdout, project.expected_output().repeat(2));
}

/// The function is so long that it is cut into pieces, and each arm's bytes are short enough for a frame.
#[test]
fn a_piece_of_a_long_function_leaves_nothing_in_its_frame() {
    let arms: String =
        (0..800).map(|arm| format!("            {arm} -> Str.to_utf8(Str.concat(text, \"-{arm}\"))\n")).collect();
    let app = format!(
        "label = |k, text|\n    bytes =\n        when k is\n{arms}            _ -> Str.to_utf8(text)\n    \
         List.walk(bytes, 0, |sum, byte| sum + Num.to_u64(byte))\n\
         main! = |args|\n    text = Num.to_str(List.len(args))\n    \
         Stdout.line!(Num.to_str(List.sum(List.map(List.range({{ start: At(0), end: Length(3) }}), |k| label(k, text) + label(k + 1, text)))))"
    );
    Sandbox::with_app(&app).roc(&["run"]).exits(0).prints("861\n");
}

/// Each way of wrapping asks the optimiser for another copy of `count`, and each copy asks for three more.
#[test]
fn a_recursion_that_wraps_its_iterator_is_copied_few_times() {
    let app = "
count : U64, U64, Iter(U64) -> U64
count = |depth, n, items| match depth % 4 {
	0 => items.fold(0, |sum, item| sum + item)
	1 => count(depth // 2, n, items.keep_if(|item| item % 2 == 0)) + count(depth // 3, n, items)
	2 => count(depth // 2, n, items.take_first(n)) + 1
	_ => count(depth // 2, n, items.drop_first(n)) + 1
}

main! = |args| Ok(echo!(count(args.len(), 1, List.repeat(2, args.len()).iter()).to_str()))
";
    let sandbox = Sandbox::new().file("main.roc", app);
    let copies = sandbox.roc(&["build", "--emit", "opt"]).exits(0).stdout.matches("\nfn count").count();
    assert!((1..100).contains(&copies), "{copies}");
    sandbox.roc(&["dev", "main.roc", "a", "b", "c", "d", "e", "f"]).exits(0).prints("2");
}
