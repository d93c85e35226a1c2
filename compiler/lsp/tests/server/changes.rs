//! Renaming, code actions and formatting.

use crate::client::Client;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

/// In the files, `OLD` is the name to be replaced, and `old` one that must stay. `OLD:` is a label that is to be added.
fn renames(files: &[(&str, &str)], old: &str, new: &str) {
    let mut client = Client::with_files(&[]);
    for (name, text) in files {
        let text = text.replace("OLD: ", "").replace("OLD", old);
        if text.contains('‸') { client.edit(name, &text) } else { client.write(name, &text) }
    }
    let edit = client.at_cursor("rename", json!({ "newName": new }));
    for (name, text) in files {
        let expected = text.replace('‸', "").replace("OLD: ", &format!("{old}: ")).replace("OLD", new);
        assert_eq!(client.applied(&edit, name), expected, "{edit}");
    }
}

#[test]
fn renaming_in_classic_roc() {
    let lib = "module [OLD, other]\n## area\nOLD : U8 -> U8\nOLD = |n| n\nother = { OLD: OLD, b: \"area ${Num.to_str(OLD(1))}\" }\n";
    let user = "module []\nimport Lib exposing [OLD]\nexpect ‸OLD(1) == Lib.OLD({ area: 1 }.area)\n";
    renames(&[("Lib.roc", lib), ("User.roc", user), ("Other.roc", "module [area]\narea = 1\n")], "area", "size");

    let opaque = "module [OLD, make]\n‸OLD := U8\nmake : U8 -> OLD\nmake = |n| (|@OLD(m)| @OLD(m))(@OLD(n))\n";
    let user = "module [f]\nimport Lib exposing [OLD]\nf : OLD -> Lib.OLD\nf = |x| x\n";
    renames(&[("Lib.roc", opaque), ("User.roc", user)], "Age", "Years");

    let local = "module [f, g]\nf = |x|\n    when x is\n        A(OLD) | B({ OLD: OLD }) -> ‸OLD\ng = |n| n\n";
    renames(&[("Main.roc", local)], "n", "count");
    let ability = "module [Sized, T]\nSized implements\n    size : a -> U8 where a implements Sized\n";
    renames(
        &[("Main.roc", &format!("{ability}T := {{}} implements [Sized {{ OLD: OLD }}]\n‸OLD = |@T(_)| 1\n"))],
        "size",
        "own",
    );
    renames(
        &[("Main.roc", "module [f]\nimport Lib as ‸OLD\nf = OLD.a\n"), ("Lib.roc", "module [a]\na = 1\n")],
        "L",
        "M",
    );
}

#[test]
fn renaming_in_roc_0_1() {
    let square =
        "Square := { side : U8 }.{\n\tOLD : Square -> U8\n\tOLD = |it| it.side\n\ttwice = |it| OLD(it) * 2\n}\n";
    let disc = |name: &str| format!("Disc := [D].{{\n\t{name} : Disc -> U8\n\t{name} = |_| 3\n}}\n");
    let maker = "import Square\nMaker :: [].{\n\tmake = || Square.{ side: 1 }\n}\n";
    let main = "import Maker\nimport Disc\nexpect Maker.make().‸OLD() == Disc.D.area()\n";
    let tests = "import Square exposing [OLD as room]\nexpect room({ side: 1 }) == Square.OLD({ side: 1 })\n";
    let mut files = vec![("Square.roc", square), ("Maker.roc", maker), ("main.roc", main), ("tests.roc", tests)];
    renames(&[&files[..], &[("Disc.roc", &disc("area"))]].concat(), "area", "size");

    // Generic code ties the method to that of `Disc`, but not to that of `Blob`.
    let generic = "import Disc\nimport Blob\nimport Square\nof : a -> U8 where [a.OLD : a -> U8]\nof = |it| it.OLD()\n\
                   expect of(Disc.D) + Blob.D.area() == of(Square.{ side: 1 })\nexpect Square.‸OLD({ side: 1 }) == 1\n";
    let (tied, apart) = (disc("OLD"), disc("area").replace("Disc", "Blob"));
    files.splice(2..3, [("Disc.roc", &*tied), ("Blob.roc", &apart), ("main.roc", generic)]);
    renames(&files, "area", "size");

    let variable = "f = |xs| {\n\tvar OLD = 0\n\tfor x in xs { ‸OLD = OLD + x }\n\t(OLD, _) = (1, 2)\n\tg = |_| OLD\n\tg(OLD)\n}\n";
    renames(&[("main.roc", variable)], "$n", "$sum");
    renames(&[("main.roc", "f = |{ OLD: OLD, b }| {\n\tc : U8\n\tc = ‸OLD\n\t{ OLD: OLD, b, c }\n}\n")], "a", "first");
    let nested = "Lib :: [].{\n\tOLD := [A]\n\tmake : () -> OLD\n\tmake = || OLD.A\n}\n";
    let user = "import Lib.OLD\nimport Lib\nf : Lib.‸OLD -> U8\nf = |OLD.A| 1\n";
    renames(&[("Lib.roc", nested), ("main.roc", user)], "Kind", "Sort2");
}

#[test]
fn a_rename_that_could_break_the_program_is_refused() {
    let mut client = Client::v01();
    for (body, new, reason) in [
        ("a = [1].le‸n()", "size", "built in"),
        ("a = Sh‸ape.unit", "Form", "name of a file"),
        ("a = Shape.unit.wi‸dth", "w", "A field or a tag"),
        ("‸a = 1", "b c", "cannot be the name of a value"),
        ("‸a = 1", "match", "would cause an error"),
        ("a = Shape.‸unit", "area", "is defined twice"),
        ("a = |x| |‸y| x + y", "x", "change what a name means"),
        ("‸a = 1\nb = (a,", "c", "may hide a use"),
        ("Main := [A].{\n\t‸to_inspect = |_| \"\"\n}", "show", "what it shows"),
    ] {
        client.edit_main(body);
        let found = client.at_cursor("rename", json!({ "newName": new }));
        assert!(found["message"].as_str().is_some_and(|it| it.contains(reason)), "{body}: {found}");
    }
}

/// Each case is the text before an action, its title, and the text after. That must have no error.
fn fixes(mut client: Client, cases: &[(&str, &str, &str)]) {
    client.write(
        "Lang/Ast.roc",
        if cases[0].0.starts_with("module") { "module [leaf]\nleaf = 1\n" } else { "Ast :: [].{ leaf = 1 }" },
    );
    for &(before, title, after) in cases {
        client.edit("Main.roc", before);
        let found = client.at_cursor("codeAction", json!({ "context": { "diagnostics": [] } }));
        let action = found
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["title"] == title)
            .unwrap_or_else(|| panic!("{before}: {found}"));
        assert_eq!(client.applied(&action["edit"], "Main.roc"), after);
        client.edit("Main.roc", after);
        assert!(client.diagnostics("Main.roc").iter().all(|it| it["severity"] != 1), "{after}");
    }
}

#[test]
fn code_actions_in_classic_roc() {
    let (when, crash) = (
        "module []\nf : [A, B U8, C] -> U8\nf = |x|\n    ‸when x is\n        A ->\n            1 # one",
        "crash(\"to do\")",
    );
    fixes(
        Client::classic(),
        &[
            (
                "module [a]\r\na = ‸Shape.area\r\n",
                "Add `import Shape`",
                "module [a]\r\nimport Shape\r\na = Shape.area\r\n",
            ),
            (
                "module []\nimport Shape\na = ‸Ast.leaf\n",
                "Add `import Lang.Ast as Ast`",
                "module []\nimport Shape\nimport Lang.Ast as Ast\na = Ast.leaf\n",
            ),
            ("module []\n‸import Shape\n\na = 1\n", "Remove the import", "module []\n\na = 1\n"),
            ("module []\na = List.‸revers([])", "Change `revers` to `reverse`", "module []\na = List.reverse([])"),
            (
                when,
                "Add the missing branches",
                &format!("{}\n        B(_) -> {crash}\n        C -> {crash}", when.replace('‸', "")),
            ),
            (
                "module []\nimport Shape\n‸a = |s| Shape.area(s)",
                "Add the annotation",
                "module []\nimport Shape\na : Shape.Size -> U8\na = |s| Shape.area(s)",
            ),
            (
                "module []\nf : a -> Bool\nf = |x| ‸x == x",
                "Add `a implements Eq` to the annotation",
                "module []\nf : a -> Bool where a implements Eq\nf = |x| x == x",
            ),
        ],
    );
}

#[test]
fn code_actions_in_roc_0_1() {
    fixes(
        Client::v01(),
        &[
            (
                "#!/bin/roc\n## Doc.\na = ‸Ast.leaf\n",
                "Add `import Lang/Ast`",
                "#!/bin/roc\nimport Lang/Ast\n\n## Doc.\na = Ast.leaf\n",
            ),
            ("a = \"\".‸trimm()", "Change `trimm` to `trim`", "a = \"\".trim()"),
            (
                "a = ‸List.walk([1], 0, |n, _| n)",
                "Change `List.walk` to `List.fold`",
                "a = List.fold([1], 0, |n, _| n)",
            ),
            ("f = |‸x| 1", "Change `x` to `_x`", "f = |_x| 1"),
            (
                "f : [A, B] -> U8\nf = |x| ‸match x {\n\tA => { 1 }\n}\n",
                "Add the missing branches",
                "f : [A, B] -> U8\nf = |x| match x {\n\tA => { 1 }\n\tB => crash \"to do\"\n}\n",
            ),
            (
                "import Shape\nf = || {\n\t‸kind = Shape.Kind.Flat\n\tkind\n}",
                "Add the annotation",
                "import Shape\nf = || {\n\tkind : Shape.Kind\n\tkind = Shape.Kind.Flat\n\tkind\n}",
            ),
            (
                "f : a -> Str\nf = |x| x.‸name()",
                "Add `a.name : a -> _` to the annotation",
                "f : a -> Str where [a.name : a -> _]\nf = |x| x.name()",
            ),
        ],
    );
}

#[test]
fn formatting() {
    let mut client = Client::classic();
    let edits = client.check("formatting", "a  =  \"é\"");
    assert_eq!(edits[0]["newText"], "module []\n\nimport Shape exposing [Size]\na = \"é\"\n");
    assert_eq!(edits[0]["range"]["end"], json!({ "line": 2, "character": 9 }));
    assert_eq!(client.check("formatting", "a  =  ("), Value::Null);
    assert_eq!(Client::v01().check("formatting", "a  =  |x|  x")[0]["newText"], "import Shape\n\na = |x| x\n");
}
