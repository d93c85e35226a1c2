//! Types and `where` clauses.

use crate::printer::{Item, Printer};
use roc_syntax::limits::with_stack;
use roc_syntax::print::{CURLY, Print, ROUND, SQUARE};
use roc_v01_syntax::ast::{Constraint, FieldType, Loc, Path, Signature, TagType, Type, Where};

type Node<'a> = Loc<Type<'a>>;

impl Item for Node<'_> {
    fn start(&self) -> u32 {
        self.span.start
    }

    fn print(&self, printer: &mut Printer) {
        with_stack(|| printer.ty(self));
    }

    fn is_collection(&self) -> bool {
        matches!(self.value, Type::Record(..) | Type::Tuple(_) | Type::Union(..))
    }
}

impl Item for FieldType<'_> {
    fn start(&self) -> u32 {
        self.name.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.text(self.name.value);
        printer.type_after(if self.optional { " ?:" } else { " :" }, &self.ty);
        if let Some(default) = self.default {
            printer.after(" ??", default);
        }
    }
}

impl Item for TagType<'_> {
    fn start(&self) -> u32 {
        self.name.span.start
    }

    fn print(&self, printer: &mut Printer) {
        printer.applied(Path(&[self.name]), self.payload);
    }
}

impl Item for Constraint<'_> {
    fn start(&self) -> u32 {
        let (Constraint::Method { variable, .. } | Constraint::Alias { variable, .. }) = self;
        variable.span.start
    }

    fn print(&self, printer: &mut Printer) {
        match *self {
            Constraint::Method { variable, name, signature } => {
                printer.text(variable.value);
                printer.dotted(&name);
                printer.type_after(" :", &signature);
            }
            Constraint::Alias { variable, alias, args } => {
                printer.text(variable.value);
                printer.text(".");
                printer.applied(alias, args);
            }
        }
    }
}

impl Printer<'_> {
    pub(crate) fn signature(&mut self, Signature { name, annotation }: &Signature) {
        self.text(name.value);
        self.type_after(" :", &annotation.ty);
        if let Some(constraints) = annotation.constraints {
            self.where_clause(self.next_token(annotation.ty.span.end), constraints);
        }
    }

    pub(crate) fn where_clause(&mut self, keyword: u32, constraints: &Where) {
        self.placed(keyword, |printer| {
            printer.text("where ");
            printer.list(SQUARE, constraints);
        });
    }

    /// Writes a symbol, and the type that follows it.
    pub(crate) fn type_after(&mut self, before: &str, ty: &Node) {
        self.text(before);
        self.placed(ty.span.start, |printer| printer.ty(ty));
    }

    fn ty(&mut self, ty: &Node) {
        match ty.value {
            Type::Var(_) | Type::Inferred | Type::Malformed => self.copy(ty.span),
            Type::Apply(path, args) => self.applied(path, args),
            Type::Function { params, effectful, result } => self.function_type(ty, params, effectful, result),
            Type::Record(fields, rest) => self.list_between(CURLY, None, fields, rest.map(|rest| rest as _)),
            Type::Tuple(elements) => self.list(ROUND, elements),
            Type::Union(tags, rest) => self.list_between(SQUARE, None, tags, rest.map(|rest| rest as _)),
            Type::Parens(inner) => self.grouped(ty.span, inner),
        }
    }

    /// The author's breaks are kept, with the arrow at the start of its line.
    fn function_type(&mut self, whole: &Node, params: &[Node], effectful: bool, result: &Node) {
        let hangs = !self.starts_line(whole.span.start);
        let mut has_broken = false;
        let mut part = |printer: &mut Self, breaks: bool, start: u32, before: &str, ty: &Node| {
            has_broken |= breaks;
            printer.indented_if(hangs && has_broken, |printer| {
                printer.space_or_line(breaks, start);
                printer.text(before);
                ty.print(printer);
            });
        };
        match params.first() {
            Some(first) => first.print(self),
            None => self.text("()"),
        }
        for pair in params.windows(2) {
            self.text(",");
            part(self, self.breaks_between(pair[0].span.end, pair[1].span.start), pair[1].span.start, "", &pair[1]);
        }
        let end = params.last().map_or(whole.span.start, |last| last.span.end);
        part(
            self,
            self.breaks_between(end, result.span.start),
            result.span.start,
            if effectful { "=> " } else { "-> " },
            result,
        );
    }
}
