//! Headers.

use crate::printer::{Item, Printer};
use roc_syntax::print::{Brackets, CURLY, Gap, Print, SQUARE};
use roc_v01_syntax::ast::{Bracketed, Exposed, Header, Linked, Loc, Name, Package, PlatformHeader, Required, Setting};

impl Printer<'_> {
    pub(crate) fn header(&mut self, header: &Header) {
        let (keyword, names, packages) = match *header {
            Header::None | Header::Malformed => return,
            Header::Platform(platform) => return self.platform(platform),
            Header::Module(exposes) => ("module", exposes, None),
            Header::App(provides, packages) => ("app", provides, packages),
            Header::Package(exposes, packages) => ("package", exposes, packages),
        };
        self.text(keyword);
        self.placed(names.span.start, |printer| printer.list(SQUARE, names));
        if let Some(packages) = packages {
            self.placed(packages.span.start, |printer| printer.list(CURLY, packages));
        }
    }

    fn platform(&mut self, platform: &PlatformHeader) {
        self.text("platform ");
        self.plain_string(platform.name);
        self.indented(|printer| {
            printer.requires(platform.requires);
            printer.clause("exposes ", SQUARE, platform.exposes);
            printer.clause("packages ", CURLY, platform.packages);
            printer.clause("provides ", CURLY, platform.provides);
            platform.hosted.into_iter().for_each(|hosted| printer.clause("hosted ", CURLY, hosted));
            platform.targets.into_iter().for_each(|targets| printer.clause("targets: ", CURLY, targets));
        });
    }

    fn clause<T: Item>(&mut self, keyword: &str, brackets: Brackets, list: &Bracketed<T>) {
        self.line(list.span.start, Gap::None);
        self.text(keyword);
        self.list(brackets, list);
    }

    /// Like the annotations of a block, each has its line, with a comma only where one is needed.
    fn requires(&mut self, required: &Bracketed<Required>) {
        if required.items.is_empty() {
            return self.clause("requires ", CURLY, required);
        }
        self.line(required.span.start, Gap::None);
        self.text("requires {");
        self.indented(|printer| {
            printer.separated(required.items, ",", |printer, entry| {
                printer.line(entry.start(), Gap::AsWritten);
                entry.print(printer);
            });
        });
        self.outdent_to(required.span.end - 1);
        self.text("}");
    }
}

impl Item for Exposed<'_> {
    fn start(&self) -> u32 {
        match self {
            Exposed::Value(name, _) => name.span.start,
            Exposed::Type(path, _) | Exposed::Tags(path) => path.span().start,
        }
    }

    fn print(&self, printer: &mut Printer) {
        match *self {
            Exposed::Value(name, alias) => {
                printer.text(name.value);
                printer.renamed(alias);
            }
            Exposed::Type(path, alias) => {
                printer.path(path);
                printer.renamed(alias);
            }
            Exposed::Tags(path) => {
                printer.path(path);
                printer.text(".*");
            }
        }
    }
}

impl Item for Package<'_> {
    fn start(&self) -> u32 {
        self.shorthand.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.text(self.shorthand.value);
        printer.text(if self.is_platform { ": platform " } else { ": " });
        printer.plain_string(self.location);
    }
}

impl Item for Required<'_> {
    fn start(&self) -> u32 {
        self.types.map_or(self.signature.name.span, |types| types.span).start
    }

    fn print(&self, printer: &mut Printer) {
        if let Some(types) = self.types {
            printer.list(SQUARE, types);
            printer.text(" for ");
        }
        printer.signature(&self.signature);
    }
}

/// `State : state`
impl Item for (Name<'_>, Name<'_>) {
    fn start(&self) -> u32 {
        self.0.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.text(&format!("{} : {}", self.0.value, self.1.value));
    }
}

impl Item for Linked<'_> {
    fn start(&self) -> u32 {
        self.symbol.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.plain_string(self.symbol);
        printer.text(": ");
        if let Some(owner) = self.owner {
            printer.path(owner);
            printer.text(".");
        }
        printer.text(self.name.value);
    }
}

impl Item for (Name<'_>, Loc<Setting<'_>>) {
    fn start(&self) -> u32 {
        self.0.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.text(self.0.value);
        printer.text(": ");
        self.1.print(printer);
    }
}

impl Item for Loc<Setting<'_>> {
    fn start(&self) -> u32 {
        self.span.start
    }

    fn print(&self, printer: &mut Printer) {
        roc_syntax::limits::with_stack(|| match self.value {
            Setting::Str(text) => printer.plain_string(Loc::new(self.span, text)),
            Setting::Word(word) => printer.text(word),
            Setting::List(items) => printer.list(SQUARE, items),
            Setting::Record(settings) => printer.list(CURLY, settings),
        });
    }
}
