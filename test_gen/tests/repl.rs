//! The REPL, through a pipe and in a real terminal.

use crate::sandbox::{Outcome, ROC, Sandbox};
use std::thread::sleep;
use std::time::{Duration, Instant};

fn piped(input: &str) -> Outcome {
    Sandbox::new().file("Shapes.roc", "module [area]\narea = |{ w, h }| w * h\n").stdin(input).roc(&["repl"]).exits(0)
}

#[test]
fn answers_are_values_with_their_types() {
    for (input, answers) in [
        ("1u8 + 2\n\"a\"", "3 : U8\n\"a\" : Str\n"),
        ("x = 1u8\nf = |n| n + x\nx = 5u8\nf(x)\n", "1 : U8\n<function> : U8 -> U8\n5 : U8\n6 : U8\n"),
        ("[Str.trim]\n", "<holds a function> : List (Str -> Str)\n"),
        ("import Shapes exposing [area]\narea({ w: 2, h: 3u8 })\n", "6 : U8\n"),
        ("import pf.Stdout\nStdout.line!(\"hi\") ?? {}\n", "hi\n{} : {}\n"),
        ("Id := U8 implements [Inspect]\n@Id(1)\n", "(@Id 1) : Id\n"),
        ("# a comment\nexpect 1 == 2\n:type Str.concat\n:quit\n1\n", "Bool.false : Bool\nStr, Str -> Str\n"),
    ] {
        piped(input).prints(answers);
    }
}

fn piped_v01(input: &str) -> Outcome {
    let sandbox = Sandbox::new().file("Two.roc", "Two :: [].{\n\ttwo = 2.U8\n}\n");
    sandbox.stdin(input).roc(&["repl", "--dialect", "0.1"]).exits(0)
}

#[test]
fn it_speaks_roc_0_1_when_told_to() {
    for (input, answers) in [
        ("x = 1\n[5.U8, 6].get(x) ?? 0\nx = x + 1\n", "1.0 : Dec\n6 : U8\n2.0 : Dec\n"),
        ("s = \"a\"\nt = s\n:t t\n", "\"a\" : Str\n\"a\" : Str\nStr\n"),
        ("import Two\nTwo.two\n:t Two.two.to_str()\n", "2 : U8\nStr\n"),
        ("P := { x : U8 }.{\n\tget = |P.{ x }| x\n}\nP.{ x: 1 }.get()\n", "1 : U8\n"),
        ("if 1.U8 > 2 {\n\t\"a\"\n}\nelse \"b\"\nexpect 1.U8 == 1\n", "\"b\" : Str\nTrue : Bool\n"),
        ("import pf.Stdout\nsaid = Stdout.line!(\"once\").is_ok()\nsaid\n", "once\nTrue : Bool\nTrue : Bool\n"),
        ("for word in [\"a\", \"b\"] echo!(word)\n", "ab{} : {}\n"),
    ] {
        piped_v01(input).prints(answers);
    }
    let outcome = piped_v01("var $n = 1\n\"a\" + 1\n255.U8 + 1\n1.U8\n").prints("1 : U8\n");
    outcome.complains("must be inside a block").complains("<input 1>:1:").complains("overflow");
    Sandbox::new().file("Two.roc", "Two :: [].{}").stdin("import Two\n").roc(&["repl"]).complains("is Roc 0.1");
}

#[test]
fn strings_are_shown_as_literals() {
    let literal = r#""a\"b\\n\n\t\${c}\u(1b)\u(202e)\u(feff)é""#;
    piped(&format!("Dict.single({literal}, [{literal}])"))
        .prints(&format!("{{{literal}: [{literal}]}} : Dict Str (List Str)\n"));
    piped_v01(&format!("[{literal}]")).prints(&format!("[{literal}] : List(Str)\n"));
    // What the program itself inspects is not changed.
    piped(r#"Str.count_utf8_bytes(Inspect.to_str("\""))"#).prints("3 : U64\n");
}

#[test]
fn an_entry_may_take_several_lines() {
    let input = "sign : I8 -> Str\nsign = |n|\n    when n is\n        0 -> \"none\"\n        _ -> \"some\"\n[\n    sign(0),\n]\n";
    piped(input).prints("<function> : I8 -> Str\n[\"none\"] : List Str\n");
}

#[test]
fn piped_source_is_laid_out_as_in_a_file() {
    let input =
        "f = |n|\r\n    when n is\n        0u8 ->\n            1u8\n\n        _ -> 2\n[f(1)]\n    |> List.sum\n";
    piped(input).prints("<function> : U8 -> U8\n2 : U8\n");
    piped("  1u8\n  2u8\n").prints("1 : U8\n2 : U8\n");
    Sandbox::new().stdin(b"\xff\n1u8").roc(&["repl"]).exits(0).complains("not UTF-8").prints("1 : U8\n");
}

#[test]
fn the_effects_of_a_definition_happen_once() {
    let input = "import pf.Stdout
say! = |value|
    Stdout.line!(\"once\")?
    Ok(value)
Tree : [Leaf, Node Tree (Box F32)]
a = say!({ names: Dict.single(\"k\", [1u8]), tree: Node(Leaf, Box.box(1.5f32)), wide: [-1i128] }) ?? crash \"\"
(b, c) = (say!(Dict.get(a.names, \"k\")), 2u8)
if c > 5 then Err(Another) else b
f = say!(Str.trim) ?? Str.trim
n = say!(1) ?? 0
n + 1.5
";
    let outcome = piped(input).mentions("(Ok (Ok [1]))").mentions("wide: [-1]");
    let answers = outcome.complains("cannot be kept").complains("`n` was computed at another type").stdout;
    assert_eq!(answers.matches("once").count(), 3, "{answers}");
}

#[test]
fn errors_and_crashes_end_only_their_entry() {
    let outcome = piped("x = 1u8\nx + \"a\"\nx + 255\n:nope\nx\n").prints("1 : U8\n1 : U8\n");
    outcome.complains("<input 2>:1:5").complains("overflow").complains("`:nope` is not a command");
}

#[test]
fn explain_gives_the_verdicts_of_one_function() {
    let input = "both = |xs| (List.set(xs, 0, 1u8), xs)\nother = |xs| List.append(xs, 1u8)\n:explain both\n";
    let answers = piped(input).mentions("copies").stdout;
    assert!(!answers.contains("List.append"), "{answers}");
}

/// `roc repl` in a tmux server of its own.
struct Terminal(Sandbox);

impl Terminal {
    fn start(sandbox: Sandbox) -> Terminal {
        let terminal = Terminal(sandbox.env("LC_ALL", "C.UTF-8"));
        let script = "trap : INT; \"$0\" repl; echo left with $?; \"$0\" repl";
        terminal.tmux(&["new-session", "-d", "-x", "100", "-y", "200", "sh", "-c", script, ROC]).exits(0);
        terminal.shows("»");
        terminal
    }

    fn tmux(&self, args: &[&str]) -> Outcome {
        self.0.run("tmux", &[&["-u", "-f", "/dev/null", "-S", "socket"], args].concat())
    }

    /// Sends keys as tmux names them, and waits until the screen ends with these lines.
    #[track_caller]
    fn types(&self, keys: &[&str], ending: &str) {
        self.tmux(&[&["send-keys"], keys].concat()).exits(0);
        self.shows(ending);
    }

    #[track_caller]
    fn shows(&self, ending: &str) {
        let start = Instant::now();
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]).stdout;
            if screen.trim_end().ends_with(ending) {
                return;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "waited for {ending:?} on:\n{}", screen.trim_end());
            sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn a_terminal_has_editing_completion_history_and_interrupts() {
    let terminal = Terminal::start(Sandbox::new());
    terminal.types(&["1 + 3u8", "Home", "4", "Enter"], "44 : U8\n»");
    terminal.types(&["ahead = 7u8\rahead + 1\r"], "8 : U8\n»");
    terminal.types(&["Lis", "Tab"], "» List.");
    terminal.types(&["rever", "Tab"], "» List.reverse");
    terminal.types(&["([1, 2u8])", "Enter"], "[2, 1] : List U8\n»");

    terminal.types(&["spin = |n|", "Enter"], "…");
    terminal.types(&["Tab", "if n == 1u8 then n else spin(n)", "Enter"], "else spin(n)\n…");
    terminal.types(&["Enter"], "<function> : U8 -> U8\n»");
    terminal.types(&["spin(dbg(0))", "Enter"], "= 0");
    terminal.types(&["C-c"], "interrupted\n»");
    terminal.types(&["half typed"], "» half typed");
    terminal.types(&["C-c"], "\n»");
    terminal.types(&["spin(1)", "Enter"], "1 : U8\n»");

    terminal.types(&["C-d"], ":quit to leave.\n»");
    assert!(terminal.tmux(&["capture-pane", "-p"]).stdout.contains("left with 0"));
    terminal.types(&["Up"], "» spin(1)");
}
