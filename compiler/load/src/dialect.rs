//! Telling the dialects apart. A build has one, which its root file decides, if need be by the files that it names.

use std::path::Path;

use roc_can::Dialect;
use roc_report::{Diagnostic, Span};
use roc_v01_syntax::ast::{Header, StmtKind, TypeKind};
use roc_v01_syntax::{Bump, Mode};

use crate::source::Source;
use crate::{Files, embedded, url, v01};

const UNMIXABLE: &str = "The two dialects cannot be mixed. The file that a build starts from decides which it is.";

/// The first word that is in no comment, and the byte after the blank space that follows it.
pub(crate) fn first_word(bytes: &[u8]) -> (&[u8], Option<u8>) {
    let mut rest = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    while rest.starts_with(b"#") {
        rest = rest[rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len())..].trim_ascii_start();
    }
    let (word, after) =
        rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_!".contains(byte)).count());
    (word, after.trim_ascii_start().first().copied())
}

/// What the first word of a file says, if that is enough.
fn of_first_word(bytes: &[u8]) -> Option<Dialect> {
    match first_word(bytes) {
        (_, Some(b'=' | b':')) => Some(Dialect::V01),
        (b"module" | b"interface" | b"hosted", _) | (b"app", Some(b'"')) => Some(Dialect::Classic),
        (b"app" | b"package" | b"platform", _) => None,
        _ => Some(Dialect::V01),
    }
}

/// That of a package or a platform, if its location is no path.
pub(crate) fn of_location(location: &str) -> Option<Dialect> {
    match url::is_url(location) {
        true if location.ends_with(".tar.zst") => Some(Dialect::V01),
        true => Some(Dialect::Classic),
        false => None,
    }
}

/// `None` if nothing tells, as for a package that exposes nothing.
pub(crate) fn of_root(files: &dyn Files, path: &Path, bytes: &[u8]) -> Option<Dialect> {
    of_first_word(bytes).or_else(|| {
        let (arena, text, folder) = (Bump::new(), String::from_utf8_lossy(bytes), path.parent().unwrap_or(path));
        let header = roc_v01_syntax::parse_header(&arena, &text);
        let packages = header.packages();
        let platform = packages.iter().find(|package| package.is_platform);
        let read = |path: &Path| files.read(&crate::files::normalize(path)).ok();
        match header {
            _ if packages.iter().any(|package| package.is_pin() && !package.location.value.ends_with(".roc")) => {
                Some(Dialect::V01)
            }
            // A classic app that only lacks the word `platform` is better served by saying so.
            Header::App(..)
                if platform.is_none() && !packages.iter().any(|it| url::is_builtin_platform(it.location.value)) =>
            {
                Some(Dialect::V01)
            }
            Header::App(..) if platform.is_none() => Some(Dialect::Classic),
            Header::Package(_, None) | Header::Platform(_) => Some(Dialect::V01),
            Header::Malformed if first_word(bytes).0 == b"app" && !text.contains("platform") => Some(Dialect::V01),
            Header::Malformed | Header::Module(_) | Header::None => text.contains(".tar.zst").then_some(Dialect::V01),
            Header::App(..) | Header::Package(..) => {
                platform.into_iter().chain(packages).find_map(|package| of_location(package.location.value)).or_else(
                    || {
                        let is_app = matches!(header, Header::App(..));
                        if let Some(cli) = platform.filter(|it| is_app && it.location.value == crate::platform::CLI) {
                            return Some(of_body(&text, cli.shorthand.value));
                        }
                        if let Some(platform) = platform.filter(|it| it.location.value != crate::platform::CLI) {
                            let text = String::from_utf8(read(&folder.join(platform.location.value))?).ok()?;
                            let is_v01 = matches!(roc_v01_syntax::parse_header(&arena, &text), Header::Platform(_));
                            return Some(if is_v01 { Dialect::V01 } else { Dialect::Classic });
                        }
                        let tree = roc_v01_syntax::parse_module(&arena, Default::default(), &text, Mode::User).tree;
                        v01::exposed_files(folder, &tree).iter().find_map(|(_, module)| of_first_word(&read(module)?))
                    },
                )
            }
        }
    })
}

/// An app with `platform "cli"` has the same header in both dialects, so the rest of its text decides. One that could
/// compile as classic Roc is always classic. One that neither parser accepts goes to the parser that got further.
pub(crate) fn of_body(text: &str, shorthand: &str) -> Dialect {
    // How many errors there are, and where the first is.
    let errors = |diagnostics: &[Diagnostic]| {
        let starts = diagnostics.iter().filter(|it| it.is_error()).map(|it| it.span().range().start);
        (starts.clone().count(), starts.min().unwrap_or(usize::MAX))
    };
    let arena = Bump::new();
    let classic = roc_classic_syntax::parse_module(&arena, Default::default(), text, Mode::User);
    let (classic_count, classic_first) = errors(&classic.diagnostics);
    let is_only_in_v01 =
        |name| embedded::V01_CLI_EXPOSES.contains(&name) && !embedded::PLATFORM_EXPOSES.contains(&name);
    let needs_v01 = (classic.tree.imports.iter())
        .any(|import| import.package.is_some_and(|it| it.value == shorthand) && is_only_in_v01(import.module.value));
    if classic_count == 0 && !needs_v01 {
        return Dialect::Classic;
    }
    let (count, first) =
        errors(&roc_v01_syntax::parse_module(&arena, Default::default(), text, Mode::User).diagnostics);
    if count == 0 || count <= classic_count && first > classic_first { Dialect::V01 } else { Dialect::Classic }
}

/// Whether an imported module fails to parse because it is plainly written in the other dialect.
pub(crate) fn is_of_the_other_dialect(source: Source) -> bool {
    source.has_syntax_errors()
        && match source {
            Source::V01(source) => of_first_word(source.text.as_bytes()) == Some(Dialect::Classic),
            Source::Classic(source) => {
                let arena = Bump::new();
                let parsed = roc_v01_syntax::parse_module(&arena, Default::default(), source.text, Mode::User);
                let is_telling =
                    |kind| matches!(kind, StmtKind::Type(it) if it.items.is_some() || it.kind == TypeKind::Opaque);
                matches!(parsed.tree.header.value, Header::None)
                    && parsed.tree.stmts.iter().any(|stmt| is_telling(stmt.kind))
            }
        }
}

/// `what` is in the other dialect than the build's.
pub(crate) fn mixed(what: &str, build: Dialect, span: Span) -> Diagnostic {
    let (own, other, hint) = match build {
        Dialect::Classic => ("classic Roc", "Roc 0.1", "A module of classic Roc starts with `module [...]`."),
        Dialect::V01 => {
            ("Roc 0.1", "classic Roc", "A module of Roc 0.1 has no header, and declares the type of its name.")
        }
    };
    Diagnostic::error(format!("{what} is {other}, but this program is {own}"), span)
        .note(UNMIXABLE)
        .hint(format!("Use a version that is written in {own}. {hint}"))
}

/// Many imports of the other dialect are one mistake.
pub(crate) fn keep_first_mixing(diagnostics: &mut Vec<Diagnostic>) {
    let mut is_first = true;
    diagnostics.retain(|problem| problem.notes != [UNMIXABLE] || std::mem::take(&mut is_first));
}

/// A root with no header is Roc 0.1. If it fails as that and would parse as classic Roc, its errors are one mistake.
pub(crate) fn suspect_missing_header(root: Source, diagnostics: &mut Vec<Diagnostic>) {
    let Source::V01(source) = root else { return };
    let arena = Bump::new();
    let as_classic = || roc_classic_syntax::parse_repl(&arena, Default::default(), source.text, Mode::User).diagnostics;
    if source.has_syntax_errors
        && matches!(source.tree.header.value, Header::None)
        && !roc_report::has_errors(&as_classic())
    {
        diagnostics.retain(Diagnostic::is_error);
        diagnostics.truncate(1);
        for problem in diagnostics {
            problem.hints.push(
                "This file has no header, so it is read as Roc 0.1. If it is classic Roc, start it with `module [...]` \
                 or `app [main!] { pf: platform \"cli\" }`."
                    .to_owned(),
            );
        }
    }
}
