use roc_can::Dialect;
use roc_docs::Site;
use roc_load::{Memory, Options, load};
use roc_registry::{Symbol, V01_NAMES};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Writes the site and reads it back, after checking that each link within it leads somewhere.
fn check(site: &Site) -> BTreeMap<String, String> {
    let folder = tempfile::tempdir().unwrap();
    site.write(folder.path()).unwrap();
    let read =
        |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap());
    let files: BTreeMap<String, String> = fs::read_dir(folder.path()).unwrap().flatten().map(read).collect();
    for (name, text) in &files {
        let addresses = text.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        for address in addresses.filter(|address| !address.starts_with("http")) {
            let (file, id) = address.split_once('#').unwrap_or((address, ""));
            let target = files.get(if file.is_empty() { name.as_str() } else { file });
            let exists = target.is_some_and(|page| id.is_empty() || page.contains(&format!("id=\"{id}\"")));
            assert!(exists, "{name} links to {address}");
        }
    }
    files
}

/// The first file is the root.
fn site_of(sources: &[(&str, &str)]) -> BTreeMap<String, String> {
    let mut files = Memory::new();
    sources.iter().for_each(|(path, text)| files.insert(path, *text));
    let loaded = load(Path::new(sources[0].0), Options::new(&files)).unwrap();
    assert!(!loaded.has_errors(), "{:#?}", loaded.diagnostics);
    check(&Site::of_program(&loaded))
}

fn article(page: &str) -> &str {
    &page[page.find("<article>").unwrap()..page.find("</article>").unwrap()]
}

#[test]
fn a_package_shows_what_it_exposes() {
    let shape = "## Shapes.
module [Shape, Size, Sized, size, square, twice]

import Private

## Made by [square], and measured in a [Units.Size].
Shape := [Square U8] implements [Eq]

Size : [
    Shape Shape,
    Unknown,
]

Sized implements
    ## How big it is.
    size : a -> U8 where a implements Sized

square : U8 -> Shape
## Below the annotation.
square = |side| @Shape(Square(hidden(side)))

## # Inferred
twice = |text| Str.concat(text, text)

hidden = |n| Private.same(n)
";
    let site = site_of(&[
        ("/geometry/package/main.roc", "## Plane *figures*.\npackage [Shape, Units] {}"),
        ("/geometry/package/Shape.roc", shape),
        ("/geometry/package/Units.roc", "module [Size]\nSize : U8"),
        ("/geometry/package/Private.roc", "module [same]\nsame = |n| n"),
    ]);
    assert!(!site.contains_key("Private.html"));
    insta::assert_snapshot!(
        [article(&site["index.html"]), article(&site["Shape.html"]), &site["search-index.js"]].concat()
    );
}

#[test]
fn source_text_stays_text() {
    let source = "## <script>one()</script>
module [value]

## <img src=x onerror=two()> and <b>inline</b>
##
## [a](javascript:three()) [b](JAVASCRIPT:four()) <vbscript:five> ![c](data:text/html,six) [d](https://example.com/\"e)
##
## ```\"><script>
## </code></pre><script>seven()</script>
## ```
value : [
    A, # <script>eight()</script>
]
value = A
";
    let site = site_of(&[("/<b>\"x\".roc", source)]);
    for (name, page) in site.iter().filter(|(name, _)| name.ends_with(".html")) {
        assert_eq!(page.matches("<script").count(), 2, "{name}");
        assert!(!page.contains("<b>\"") && !page.to_lowercase().contains("=\"javascript"), "{name}");
    }
    insta::assert_snapshot!(article(&site["_b__x_.html"]));
}

#[test]
fn the_library_has_every_public_row_and_no_hidden_one() {
    let site = check(&Site::of_builtins(Dialect::Classic));
    for symbol in Symbol::classic() {
        let row = symbol.row();
        let on_page = site[&format!("{}.html", row.module.name())].contains(&format!("id=\"{}\"", row.name));
        let in_index = site["search-index.js"].contains(&format!("[\"{symbol}\","));
        assert_eq!([on_page, in_index], [!row.is_hidden(); 2], "{symbol}");
    }
    assert!(site["pf.Stdout.html"].contains("id=\"line!\"") && site["Dict.html"].contains("id=\"Dict\""));
}

#[test]
fn the_library_of_roc_0_1_has_every_name_and_no_private_type() {
    let site = check(&Site::of_builtins(Dialect::V01));
    for name in V01_NAMES {
        assert!(site[&format!("{}.html", name.owner)].contains(&format!("id=\"{}\"", name.name)), "{name}");
    }
    for (page, id) in [("pf.Stdout", "line!"), ("Try", "Try"), ("Str", "Utf8Problem"), ("List", "Sort")] {
        assert!(site[&format!("{page}.html")].contains(&format!("id=\"{id}\"")), "{page}.{id}");
    }
    assert!(["Cursor", "stdout_line", "Classic."].iter().all(|private| !site["search-index.js"].contains(private)));
}

#[test]
fn a_package_of_roc_0_1_shows_its_types_with_their_items() {
    let grid = "import /Units

## Rows of [Cell]s.
Grid(a) :: List(List(a)).{
\t## Made by [new], and <b>measured</b> in a [Units.Size].
\tCell := {
\t\tlabel : Str ?? \"<i>\",
\t\tsize : Units.Size,
\t}.{
\t\tis_eq : _

\t\tnew : Units.Size -> Cell
\t\t## Below the annotation.
\t\tnew = |size| Cell.{ size }

\t\tlabel_of = |Cell.{ label, .. }| hidden(label)
\t}

\titem.Ranked : where [item.rank : item -> U8]

\t## The first.
\tbest : Grid(a) -> Try(a, [Empty])
\t\twhere [a.Ranked]
\tbest = |_| Err(Empty)

\texpect True
}

hidden = |text| text
";
    let site = site_of(&[
        ("/grids/package/main.roc", "## Plane *grids*.\npackage [Board, Units] {}\nimport Inner/Grid as Board"),
        ("/grids/package/Inner/Grid.roc", &grid.replace('\n', "\r\n")),
        ("/grids/package/Units.roc", "## Measures.\nUnits :: [].{\n\tSize : U8\n}"),
    ]);
    insta::assert_snapshot!(["index.html", "Board.html", "Units.html"].map(|page| article(&site[page])).concat());
}
