//! What runs while a Roc 0.1 program is checked: its literals' conversions, and its top-level values.

use crate::sandbox::Sandbox;

fn app(definitions: &str) -> Sandbox {
    Sandbox::new().file("main.roc", format!("{definitions}\nmain! = |_args| Ok(echo!(\"ran\"))\n"))
}

const EVEN: &str = "
Even := Str.{
	from_quote : Str -> Try(Even, [BadQuotedBytes(Str)])
	from_quote = |text| if text.count_utf8_bytes() % 2 == 0 Ok(Even.(text)) else Err(BadQuotedBytes(\"lopsided\"))
}";

#[test]
fn each_crash_is_reported_once_at_the_value_that_first_meets_it() {
    let sandbox = app(
        "later = big + 1\nbig = 200.U8 + 100\nshift = |by| if by > 0.U8 crash \"far\" else |n| n + by\nclosure = shift(1)",
    );
    let report = sandbox.roc(&["check"]).exits(1).complains("`big` crashes").complains("`closure` crashes").stderr;
    assert_eq!(report.matches("error:").count(), 2, "{report}");
    sandbox.roc(&["dev"]).exits(0).prints("ran");
}

#[test]
fn a_failed_expect_in_a_value_is_an_error_and_its_dbg_shows() {
    let sandbox = app("small = |n| {\ndbg n\nexpect n < 10.U8\nn\n}\nvalue = small(12)");
    sandbox
        .roc(&["check"])
        .exits(1)
        .complains("`value` fails an `expect`")
        .complains("main.roc:3:1")
        .complains("[dbg] 12");
}

#[test]
fn what_never_ends_or_needs_too_much_is_left_to_run_time() {
    let sandbox = app("
spin = |n| if n == 0.U64 0.U64 else spin(n.bitwise_or(1))
deep = |n| if n == 0.U64 0.U64 else 1 + deep(n + 1)
hoard = |all| hoard(all.append(List.repeat(1.U8, 1_000_000)))
endless = spin(1)
tall = deep(1)
wide : U8
wide = hoard([])
vast = List.repeat(0.U64, 1_000_000_000_000_000)");
    sandbox.roc(&["check"]).exits(0);
}

#[test]
fn data_and_functions_cost_no_evaluation() {
    let data = "name = \"a\"\ntable = [{ key: 1.U8, text: \"${name}!\", act: |n| n + 1.U8, tag: Some((name, 2.U8)) }]";
    assert!(!app(data).roc(&["check", "--time"]).exits(0).stderr.contains("evaluate"));
    app("sum = 1.U8 + 2").roc(&["check", "--time"]).exits(0).complains("evaluate");
}

#[test]
fn a_refused_literal_is_an_error_in_every_command() {
    let sandbox = app(&format!("unused = |{{}}| [\"\".Even, \"a\".Even, \"b\".Even]\n{EVEN}"));
    for command in ["check", "run", "dev", "build", "test", "explain"] {
        let outcome = sandbox.roc(&[command]).exits(1).prints("").complains("lopsided");
        assert!(!outcome.complains("main.roc:1:25").complains("main.roc:1:35").stderr.contains("main.roc:1:16"));
    }
}

#[test]
fn a_literal_in_a_generic_function_is_converted_at_the_types_of_its_uses() {
    let program = |ty| {
        format!(
            "seven = |{{}}| \"seven\"\nuse : {{}} -> {ty}\nuse = |{{}}| seven({{}})\nexpect {{\n_ = use({{}})\nTrue\n}}\n{EVEN}"
        )
    };
    app(&program("Str")).roc(&["check"]).exits(0);
    app(&program("Even")).roc(&["check"]).exits(1).complains("main.roc:1:14").complains("lopsided");
}
