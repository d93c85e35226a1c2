//! The messages that only a whole command can give. Those of the checker and the loader are tested in their crates.

use crate::sandbox::Sandbox;

const CLASSIC_FAILURES: &str = r#"module []

expect
    when Str.to_u8("41") is
        Ok(n) ->
            got = n + 1
            wanted = 7
            got == wanted

        Err(_) -> Bool.false

expect ["x\", \"y"] == ["x", "y\n"]

positive = |text|
    expect
        when Str.to_i8(text) is
            Ok(parsed) -> parsed > 0
            Err(_) -> Bool.true
    text

expect positive("-3") == "-3"
"#;

const V01_FAILURES: &str = r#"expect match U8.from_str("41") {
	Ok(n) => {
		got = n + 1
		wanted = 7
		got == wanted
	}
	Err(_) => False
}

expect ["x\", \"y"] == ["x", "y\n"]

positive = |text| {
	expect match I8.from_str(text) {
		Ok(parsed) => parsed > 0
		Err(_) => True
	}
	text
}

expect positive("-3") == "-3"
"#;

#[test]
fn a_failed_test_shows_the_names_of_its_branch_and_its_strings_as_literals() {
    for source in [CLASSIC_FAILURES, V01_FAILURES] {
        let outcome = Sandbox::new().file("Main.roc", source).roc(&["test", "--self-check"]).exits(1);
        let outcome = outcome.mentions("left:  42\n    right: 7\n").mentions("got = 42\n    wanted = 7\n");
        outcome.mentions("parsed = -3\n").mentions(r#"left:  ["x\", \"y"]"#).mentions(r#"right: ["x", "y\n"]"#);
    }
}

#[test]
fn a_broken_promise_blames_no_name_of_another_branch() {
    let source = r#"module [label]

# roc: in-place
label : Str -> Str
label = |line|
    when Str.split_on(line, ",") is
        [method, path] -> "${method} ${path}"
        fields -> Num.to_str(List.len(fields))
"#;
    let outcome = Sandbox::new().file("main.roc", source).roc(&["check"]).exits(1).complains("`method` may be shared");
    assert!(!outcome.stderr.contains("`fields`"), "{}", outcome.stderr);
}

#[test]
fn a_value_that_needs_itself_through_a_method_is_an_error() {
    let source = |argument: &str| {
        let counter = "Counter := [Own, Other].{\n\tget : Counter -> U64\n\tget = |it| match it {\n\t\tOwn => total + 1\n\t\tOther => 1\n\t}\n}";
        format!("{counter}\nread = |it| it.get()\ntotal : U64\ntotal = read(Counter.{argument})\n")
    };
    let sandbox = Sandbox::new().file("own.roc", source("Own")).file("other.roc", source("Other"));
    sandbox
        .roc(&["check", "own.roc"])
        .exits(1)
        .complains("`total` is defined in terms of itself")
        .complains("own.roc:10:1");
    sandbox.roc(&["check", "other.roc"]).exits(0);
}
