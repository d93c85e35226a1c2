//! The requests that change nothing.

use crate::client::Client;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

fn hovers(mut client: Client, cases: &[(&str, &str)]) {
    for (body, expected) in cases {
        let found = client.check("hover", body);
        assert!(found["contents"]["value"].as_str().is_some_and(|text| text.contains(expected)), "{body}: {found}");
    }
    assert_eq!(client.check("hover", "a = 1 # ‸a"), Value::Null);
}

#[test]
fn hover() {
    let classic = Client::classic();
    classic.write(
        "Step.roc",
        "module { step } -> [next, twice]\nnext : U8 -> U8\nnext = |n| n + step\ntwice = step * 2u8\n",
    );
    hovers(
        classic,
        &[
            ("a = Shape.ar‸ea", "area : Size -> U8\n```\n\nThe room inside."),
            ("a : Si‸ze", "Size : { width : U8, height : U8 }\n```\n\nIn metres."),
            ("a : Di‸ct U8 U8", "Dict k v\n"),
            ("a = |größe| (\"😀\", Str.trim(grö‸ße))", "größe : Str"),
            ("a : Size -> U8\na = |size| size.wi‸dth", "```roc\nU8\n"),
            ("## Mine.\n‸a : Str\na = \"\"", "a : Str\n```\n\nMine."),
            ("a = List.keep‸If", "List.keep_if : "),
            ("a = 1 ‸+ 2", "Num.add : "),
            ("a = List.re‸verse([1,", "List.reverse : "),
            ("a = |x|\n    text = Str.trim(x)\n    other = [te‸xt,\n", "text : Str"),
            ("import Sh‸ape as Again", "Shapes."),
            ("import Step { step: 2 }\na = Step.ne‸xt(1)", "next : U8 -> U8\n"),
            ("import Step { step: 2 }\na = Step.tw‸ice", "twice : U8\n"),
        ],
    );
    hovers(
        Client::v01(),
        &[
            ("a = Shape.unit.ar‸ea()", "Shape.area : Shape -> U8\n```\n\nThe room inside."),
            ("a = Sh‸ape.unit", "Shape := { width : U8, height : U8 }\n```\n\nA shape."),
            ("a : Shape.Ki‸nd\na = Flat", "Kind := [Flat, Tall(U8)]"),
            ("a = [1].le‸n()", "List.len : List("),
            ("a = List.le‸n([1])", "```roc\nexpect "),
            ("a = 1.U8 ‸+ 2", "U8.plus : U8, U8 -> U8"),
            ("a = |x| x.si‸ze() == \"\"", " -> "),
            ("a = || {\n\tvar $n = 0.U8\n\t$‸n = 1\n\t$n\n}", "$n : U8"),
            ("a = |xs| {\n\tfor x in x‸s.concat([1.U8]) { _ = x }\n}", "xs : "),
            ("a = Shape.un‸it(1,", "Shape.unit : Shape"),
        ],
    );
}

#[test]
fn definition() {
    let (mut classic, mut v01) = (Client::classic(), Client::v01());
    for (is_v01, body, expected) in [
        (false, "a = |é, b| ‸b", "Main.roc:2:8"),
        (false, "a = b‸\nb = 1", "Main.roc:3:0"),
        (false, "a = Shape.‸area", "Shape.roc:10:0"),
        (false, "a = Sh‸ape.area", "Shape.roc:0:0"),
        (false, "a : ‸Size", "Shape.roc:4:0"),
        (true, "a = Shape.unit.‸area()", "Shape.roc:9:1"),
        (true, "a = Shape.Ki‸nd.Flat", "Shape.roc:2:1"),
        (true, "import Shape as S exposing [un‸it as one]", "Shape.roc:5:1"),
    ] {
        let client = if is_v01 { &mut v01 } else { &mut classic };
        let found = client.check("definition", body);
        assert_eq!(client.place(&found), expected, "{body}");
    }
    assert_eq!(classic.check("definition", "a = List.‸map"), Value::Null);
}

#[test]
fn references() {
    let mut client = Client::v01();
    client.write("tests.roc", "import Shape exposing [area as size]\nexpect size(Shape.unit) == 1\n");
    client.edit_main("area = 1\nb = Shape.unit.ar‸ea() + area\nc = |x| x.area()");
    let mut places = |with_definition: bool| {
        let found = client.at_cursor("references", json!({ "context": { "includeDeclaration": with_definition } }));
        found.as_array().unwrap().iter().map(|it| client.place(it)).collect::<Vec<_>>().join(" ")
    };
    let all = "Main.roc:3:15 Main.roc:4:10 Shape.roc:8:1 Shape.roc:9:1 Shape.roc:12:47 tests.roc:0:23 tests.roc:0:31 tests.roc:1:7";
    assert_eq!([places(true), places(false)], [all, &all.replace("Shape.roc:9:1 ", "")]);
}

fn completes(mut client: Client, cases: &[(&str, &str, &str)]) {
    client.write("Lang/Ast.roc", "");
    for (body, offered, withheld) in cases {
        let found = client.check("completion", body);
        let labels: Vec<&str> =
            found.as_array().into_iter().flatten().filter_map(|item| item["label"].as_str()).collect();
        let is_right =
            offered.split(' ').all(|it| labels.contains(&it)) && !withheld.split(' ').any(|it| labels.contains(&it));
        assert!(is_right, "{body}: {labels:?}");
    }
    assert_eq!(client.check("completion", "a = \"Shape.‸\""), Value::Null);
}

#[test]
fn completion_in_classic_roc() {
    completes(
        Client::classic(),
        &[
            ("a = List.‸", "keep_if", "#getUnsafe fold"),
            ("a = Str.concat(Shape.a‸", "area", "keep_if"),
            ("b = |other| 1\na = |mine|\n    local = 1\n    lo‸", "local mine b when", "other match"),
            ("a = |mine|\n    [mi‸", "mine", "List"),
            ("a : ‸", "Size Str", "area if"),
            ("a : List Size -> List U8\na = |all| List.map(all, |size| size.‸)", "width", "all"),
            ("a : Size -> U8\na = |size|\n    Num.abs(size.h‸", "height", "size"),
            ("a : { name : Str } -> Str\na = |it| \"${it.‸", "name", "concat"),
            ("a : Size -> Size\na = |size| { size & width: 1, ‸ }", "height", "size"),
            ("a : Shape.Kind\na = ‸", "Flat Tall", "Ok"),
            ("a : Shape.Kind -> U8\na = |kind|\n    when kind is\n        Flat -> 1\n        T‸", "Tall", "Ok"),
            ("import ‸", "Lang.Ast Shape", "Main List"),
            ("import Shape as S exposing [‸]", "area Kind", "List"),
        ],
    );
}

#[test]
fn completion_in_roc_0_1() {
    completes(
        Client::v01(),
        &[
            ("a = Shape.‸", "unit area Kind", "width"),
            ("a = Shape.Kind.‸", "Flat Tall", "area"),
            ("a = Shape.unit.‸", "width area scaled", "unit"),
            ("a = [1]\n\t.map(|n| n + 1)\n\t.ke‸", "keep_if len", "with_capacity walk"),
            ("a = \"\".‸", "trim", "append"),
            ("a = Shape.unit.width.‸", "to_str plus", "from_str"),
            ("a = U8.‸", "from_str highest", "trim"),
            ("a : x -> Str where [x.name : x -> Str]\na = |x| x.‸", "name", "trim"),
            ("a = Shape.unit.scaled(1, ‸)", "Flat Tall", "Ok"),
            ("a : Try(U8, Str) -> U8\na = |it| match it {\n\tOk(n) => n\n\t‸\n}", "Err", "n it"),
            ("a = |it| match it {\n\tOne(first) => 1\n\tTwo(second) => s‸\n}", "second it match", "first when"),
            ("a = |_| { ..Shape.unit, ‸ }", "width height", "Shape"),
            ("Main := [].{\n\tInner : U8\n\titem : I‸\n\titem = 1\n}", "Inner I8", "item"),
            ("Main := [].{ item = 1 }\nother = i‸", "other", "item"),
            ("Main := [].{\n\titem = 1\n\tother = || i‸\n}", "item", "area"),
            ("import ‸", "Lang/Ast Shape", "Main"),
            ("import Shape as S exposing [‸]", "area Kind", "List"),
        ],
    );
    let mut client = Client::v01();
    client.edit("main.roc", "app [main!] { pf: platform \"cli\" }\nimport pf.St‸\n");
    let found = client.at_cursor("completion", json!({}));
    let stdout = found.as_array().unwrap().iter().find(|item| item["label"] == "pf.Stdout").unwrap();
    assert_eq!(stdout["textEdit"]["range"]["start"]["character"], 7);
}

#[test]
fn signature_help() {
    let (mut classic, mut v01) = (Client::classic(), Client::v01());
    for (is_v01, body, start, parameter) in [
        (false, "a = Shape.area(‸", "area : ", "Size"),
        (false, "a = [1] |> List.map(‸)", "List.map : ", "(a -> b)"),
        (false, "a = Str.concat(Str.trim(\"\"), ‸)", "Str.concat : ", "Str"),
        (true, "a = Shape.unit.scaled(‸)", "Shape.scaled : ", "U8"),
        (true, "a = Shape.scaled(Shape.unit, [1, 2].len(), ‸", "Shape.scaled : ", "Kind"),
        (true, "a = Shape.scaled(Shape.unit‸, 2, Flat)", "Shape.scaled : ", "Shape"),
    ] {
        let found = (if is_v01 { &mut v01 } else { &mut classic }).check("signatureHelp", body);
        let label = found["signatures"][0]["label"].as_str().unwrap_or_else(|| panic!("{body}"));
        let active =
            &found["signatures"][0]["parameters"][found["activeParameter"].as_u64().unwrap() as usize]["label"];
        let [from, to] = [0, 1].map(|side| active[side].as_u64().unwrap() as usize);
        assert_eq!((&label[..start.len()], &label[from..to]), (start, parameter), "{body}");
    }
    assert_eq!(v01.check("signatureHelp", "a = Shape.unit.area()‸"), Value::Null);
}

fn outline(symbols: &Value) -> String {
    let show = |it: &Value| {
        format!("{}:{}[{}]", it["name"].as_str().unwrap(), it["range"]["end"]["line"], outline(&it["children"]))
    };
    symbols.as_array().unwrap().iter().map(show).collect::<Vec<_>>().join(" ").replace("[]", "")
}

#[test]
fn symbols() {
    let mut client = Client::v01();
    let found = client
        .check("documentSymbol", "Main := [A].{\n\tf = |_| {\n\t\t1\n\t}\n\tIn := [].{ g = 1 }\n}\n(a, b) = (1, 2)");
    assert_eq!(outline(&found), "Main:6[f:5 In:6[g:6]] a:8 b:8");
    let found = client.request("workspace/symbol", json!({ "query": "SCL" }));
    assert_eq!(
        (client.place(&found[0]["location"]), &found[0]["containerName"], &found[1]),
        ("Shape.roc:12:1".into(), &json!("Shape"), &Value::Null)
    );

    let found = Client::classic()
        .check("documentSymbol", "Sized implements\n    size : a -> U8 where a implements Sized\nb = 1");
    assert_eq!(outline(&found), "Sized:3[size:3] b:4");
}
