//! A parsed file of either dialect, and what the loader needs of its header.

use roc_can::{Dialect, Name};
use roc_classic_syntax::ast::Header as ClassicHeader;
use roc_classic_syntax::{Bump, Mode, Parsed};
use roc_report::{Diagnostic, FileId, Loc, Span};
use roc_v01_syntax::ast::Header as V01Header;

use crate::loader::Loader;

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Classic(roc_classic_lower::Source<'a>),
    V01(roc_v01_lower::Source<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Module,
    App,
    Package,
    Platform,
    Hosted,
    /// Its header is broken, which has been reported.
    Unknown,
}

/// A package in a header.
pub(crate) struct Listed<'a> {
    pub shorthand: Loc<&'a str>,
    pub location: Loc<&'a str>,
    pub is_platform: bool,
}

/// Keeps a copy of the text and its tree in the arena, and says whether there were errors.
pub(crate) fn parse<'a, Tree>(
    arena: &'a Bump,
    text: &str,
    diagnostics: &mut Vec<Diagnostic>,
    parse: impl FnOnce(&'a str) -> Parsed<Tree>,
) -> (&'a str, &'a Tree, bool) {
    roc_bug::enter_stage("parsing");
    let text = &*arena.alloc_str(text);
    let parsed = parse(text);
    let has_errors = roc_report::has_errors(&parsed.diagnostics);
    diagnostics.extend(parsed.diagnostics);
    (text, arena.alloc(parsed.tree), has_errors)
}

impl Loader<'_> {
    /// A file that is not UTF-8 is reported, and gives an empty module.
    pub fn parse_bytes<'a>(&mut self, arena: &'a Bump, name: Name, shown: String, bytes: Vec<u8>) -> Source<'a> {
        let file = match (self.state.sources.add_bytes(shown, bytes), self.state.dialect) {
            (Ok(file), Dialect::Classic) => return Source::Classic(self.parse_classic(arena, name, file)),
            (Ok(file), Dialect::V01) => return Source::V01(self.parse_v01(arena, name, file)),
            (Err(problem), _) => {
                let file = problem.span().file;
                self.diagnostics.push(*problem);
                file
            }
        };
        let (text, has_syntax_errors) = ("", true);
        match self.state.dialect {
            Dialect::Classic => {
                let tree = arena.alloc(roc_classic_syntax::parse_repl(arena, file, text, Mode::User).tree);
                Source::Classic(roc_classic_lower::Source { name, text, tree, has_syntax_errors })
            }
            Dialect::V01 => {
                let tree = arena.alloc(roc_v01_syntax::parse_module(arena, file, text, Mode::User).tree);
                Source::V01(roc_v01_lower::Source { name, text, tree, has_syntax_errors })
            }
        }
    }

    pub fn parse_classic<'a>(&mut self, arena: &'a Bump, name: Name, file: FileId) -> roc_classic_lower::Source<'a> {
        let read = |text| roc_classic_syntax::parse_module(arena, file, text, Mode::User);
        let (text, tree, has_syntax_errors) =
            parse(arena, self.state.sources.file(file).text(), &mut self.diagnostics, read);
        roc_classic_lower::Source { name, text, tree, has_syntax_errors }
    }

    pub fn parse_v01<'a>(&mut self, arena: &'a Bump, name: Name, file: FileId) -> roc_v01_lower::Source<'a> {
        let read = |text| roc_v01_syntax::parse_module(arena, file, text, Mode::User);
        let (text, tree, has_syntax_errors) =
            parse(arena, self.state.sources.file(file).text(), &mut self.diagnostics, read);
        roc_v01_lower::Source { name, text, tree, has_syntax_errors }
    }
}

impl<'a> Source<'a> {
    pub fn dialect(self) -> Dialect {
        match self {
            Source::Classic(_) => Dialect::Classic,
            Source::V01(_) => Dialect::V01,
        }
    }

    pub fn named(self, name: Name) -> Source<'a> {
        match self {
            Source::Classic(source) => Source::Classic(roc_classic_lower::Source { name, ..source }),
            Source::V01(source) => Source::V01(roc_v01_lower::Source { name, ..source }),
        }
    }

    pub fn has_syntax_errors(self) -> bool {
        match self {
            Source::Classic(source) => source.has_syntax_errors,
            Source::V01(source) => source.has_syntax_errors,
        }
    }

    pub fn casts_doubt_on(self, problem: &Diagnostic) -> bool {
        match self {
            Source::Classic(source) => source.tree.casts_doubt_on(problem),
            Source::V01(source) => source.tree.casts_doubt_on(problem),
        }
    }

    pub fn header_span(self) -> Span {
        match self {
            Source::Classic(source) => source.tree.header.span,
            Source::V01(source) => source.tree.header.span,
        }
    }

    pub fn kind(self) -> FileKind {
        match self {
            Source::Classic(source) => match source.tree.header.value {
                ClassicHeader::Module { .. } => FileKind::Module,
                ClassicHeader::App { .. } => FileKind::App,
                ClassicHeader::Package { .. } => FileKind::Package,
                ClassicHeader::Platform(_) => FileKind::Platform,
                ClassicHeader::Hosted { .. } => FileKind::Hosted,
                ClassicHeader::Missing => FileKind::Unknown,
            },
            Source::V01(source) => match source.tree.header.value {
                V01Header::None if source.find_definition("main!").is_some() => FileKind::App,
                V01Header::None | V01Header::Module(_) => FileKind::Module,
                V01Header::App(..) => FileKind::App,
                V01Header::Package(..) => FileKind::Package,
                V01Header::Platform(_) => FileKind::Platform,
                V01Header::Malformed => FileKind::Unknown,
            },
        }
    }

    /// `None` if the header is broken.
    pub fn packages(self) -> Option<Vec<Listed<'a>>> {
        let listed = |shorthand, location, is_platform| Listed { shorthand, location, is_platform };
        (self.kind() != FileKind::Unknown).then(|| match self {
            Source::Classic(source) => {
                let packages = match source.tree.header.value {
                    ClassicHeader::App { packages, .. } | ClassicHeader::Package { packages, .. } => packages.value,
                    ClassicHeader::Platform(platform) => platform.packages.value,
                    ClassicHeader::Module { .. } | ClassicHeader::Hosted { .. } | ClassicHeader::Missing => &[],
                };
                packages.iter().map(|it| listed(it.shorthand, it.location, it.is_platform)).collect()
            }
            Source::V01(source) => {
                let packages = source.tree.header.value.packages().iter().filter(|package| !package.is_pin());
                packages.map(|it| listed(it.shorthand, it.location, it.is_platform)).collect()
            }
        })
    }
}
