//! The examples in the manual, and those of `examples/`.

use crate::sandbox::{Outcome, Sandbox, repository};

/// The `roc` code blocks of a page.
pub fn blocks(page: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    text.split("```roc\n").skip(1).map(|rest| rest.split_once("```").unwrap().0.to_owned()).collect()
}

#[track_caller]
fn without_warnings(outcome: Outcome) -> Outcome {
    assert_eq!(outcome.stderr, "");
    outcome.exits(0)
}

#[test]
fn the_tour_of_roc_0_1() {
    let (apps, tests): (Vec<_>, Vec<_>) = blocks("docs/language.md").into_iter().partition(|it| it.contains("main! ="));
    let run = |app: &String| without_warnings(Sandbox::new().file("main.roc", app).roc(&["dev"])).stdout;
    assert_eq!(apps.iter().map(run).collect::<Vec<_>>(), ["Hello, World!\n", "1\n2\n3\n"]);

    for source in tests {
        let expects = source.lines().filter(|line| line.starts_with("expect")).count();
        let outcome = Sandbox::new().file("main.roc", &source).roc(&["test", "main.roc"]);
        without_warnings(outcome).mentions(&format!("0 failed and {expects} passed"));
    }
}

#[test]
fn the_program_in_the_readme() {
    without_warnings(Sandbox::new().file("main.roc", &blocks("README.md")[0]).roc(&["run"]))
        .prints("[333, 334, 333]\n");
}

#[test]
fn the_tour_of_classic_roc() {
    let (apps, modules): (Vec<_>, Vec<_>) =
        blocks("docs/classic.md").into_iter().partition(|it| it.starts_with("app "));
    let run = |app: &String| without_warnings(Sandbox::new().file("main.roc", app).roc(&["dev"])).stdout;
    assert_eq!(apps.iter().map(run).collect::<Vec<_>>(), ["Hello, World!\n", "Counting:\n1\n2\n3\n"]);

    let (sandbox, mut exposed) = (Sandbox::new(), Vec::new());
    for (index, module) in modules.iter().enumerate() {
        sandbox.write(&format!("Part{index}.roc"), format!("module []\n{module}"));
        exposed.push(format!("Part{index}"));
    }
    sandbox.write("main.roc", format!("package [{}] {{}}\n", exposed.join(", ")));
    let expects = modules.iter().flat_map(|module| module.lines()).filter(|line| line.starts_with("expect")).count();
    without_warnings(sandbox.roc(&["test", "main.roc"])).mentions(&format!("0 failed and {expects} passed"));
}

/// Each block is a file, which its first line names.
#[test]
fn the_page_on_packages() {
    let sandbox = Sandbox::new();
    for block in blocks("docs/packages.md") {
        sandbox.write(&block.lines().next().unwrap()["# ".len()..], &block);
    }
    without_warnings(sandbox.roc(&["dev"])).prints("3 STEPS\n10.0\n");
}

#[test]
fn the_example_programs() {
    let sandbox = Sandbox::new().working_in(&repository("examples")).stdin("Two, one, two.");
    for (command, output) in [
        (&["hello.roc", "Ada"][..], "Hello, Ada!\n"),
        (&["classic/calculator.roc", "2 * (3.5 + 0.1)"], "7.2\n"),
        (&["classic/word_frequency.roc"], "2 two\n1 one\n"),
        (&["primes.roc"], "There are 664579 primes below ten million.\n"),
    ] {
        without_warnings(sandbox.roc(&["check", command[0]]));
        without_warnings(sandbox.roc(command)).prints(output);
    }
    sandbox.roc(&["test", "."]).exits(0).mentions("0 failed");
}
