//! Type annotations.

use crate::printer::Printer;
use roc_classic_syntax::ast::{Annotation, FieldType, Loc, TagType, Type, TypeHeader};
use roc_classic_syntax::with_stack;
use roc_report::Span;
use roc_syntax::print::{CURLY, Print, ROUND, SQUARE};

type Node<'a> = Loc<Type<'a>>;

impl Printer<'_> {
    /// What follows the colon.
    pub(crate) fn annotation(&mut self, annotation: &Annotation) {
        self.type_after_colon(&annotation.ty);
        let mut previous_end = annotation.ty.span.end;
        for (index, constraint) in annotation.constraints.iter().enumerate() {
            let start = constraint.variable.span.start;
            self.text(if index == 0 { "" } else { "," });
            self.below_if(self.breaks_between(previous_end, start), start, |printer| {
                printer.text(if index == 0 { "where " } else { "" });
                printer.text(constraint.variable.value);
                printer.text(" implements ");
                printer.separated(constraint.abilities, " & ", |printer, ability| printer.copy(ability.span));
            });
            previous_end = start;
        }
    }

    fn type_after_colon(&mut self, ty: &Node) {
        let below = self.starts_line(ty.span.start) || self.is_spread_function(ty);
        self.below_if(below, ty.span.start, |printer| printer.ty(ty));
    }

    /// Whether a line ends between a function's parts, and not just inside one of them.
    fn is_spread_function(&self, ty: &Node) -> bool {
        let Type::Function { params, result, .. } = ty.value else { return false };
        let later = params[1..].iter().chain([result]);
        params.iter().zip(later).any(|(one, next)| self.breaks_between(one.span.end, next.span.start))
    }

    pub(crate) fn ty(&mut self, ty: &Node) {
        with_stack(|| self.type_of_kind(ty));
    }

    fn type_of_kind(&mut self, ty: &Node) {
        match ty.value {
            Type::Var(_) | Type::Wildcard | Type::Inferred | Type::Malformed => self.copy(ty.span),
            Type::Apply { name, args } => self.applied(name.span, args),
            Type::Function { params, effectful, result } => self.function_type(params, effectful, result),
            Type::Record { fields, extension } => {
                self.collection(CURLY, unextended(ty, extension), fields, |it| it.name.span.start, Self::field_type);
                self.extension(extension);
            }
            Type::Tuple { elements, extension } => {
                self.collection(ROUND, unextended(ty, extension), elements, |it| it.span.start, Self::ty);
                self.extension(extension);
            }
            Type::TagUnion { tags, extension } => {
                let tag = |printer: &mut Self, tag: &TagType| printer.applied(tag.name.span, tag.payloads);
                self.collection(SQUARE, unextended(ty, extension), tags, |it| it.name.span.start, tag);
                self.extension(extension);
            }
            Type::As(inner, header) => {
                self.ty(inner);
                self.text(" as ");
                self.type_header(header);
            }
            Type::Parens(inner) => {
                self.text("(");
                if self.starts_line(inner.span.start) || self.is_spread_function(inner) {
                    self.below_if(true, inner.span.start, |printer| printer.ty(inner));
                    self.outdent_to(ty.span.end);
                } else {
                    self.ty(inner);
                }
                self.text(")");
            }
        }
    }

    fn extension(&mut self, extension: Option<&Node>) {
        if let Some(extension) = extension {
            self.ty(extension);
        }
    }

    fn applied(&mut self, name: Span, args: &[Node]) {
        let spread = args.iter().any(|arg| self.starts_line(arg.span.start));
        self.copy(name);
        for arg in args {
            // As in `[Circle(F64)]`.
            if arg.span.start == name.end {
                self.ty(arg);
                continue;
            }
            self.below_if(spread, arg.span.start, |printer| printer.ty(arg));
        }
    }

    fn function_type(&mut self, params: &[Node], effectful: bool, result: &Node) {
        let spread = params.windows(2).any(|pair| self.breaks_between(pair[0].span.end, pair[1].span.start));
        self.ty(&params[0]);
        for param in &params[1..] {
            self.text(",");
            self.space_or_line(spread, param.span.start);
            self.ty(param);
        }
        let params_end = params[params.len() - 1].span.end;
        let arrow = self.next_token(params_end);
        self.space_or_line(spread || self.breaks_between(params_end, result.span.start), arrow);
        self.text(if effectful { "=>" } else { "->" });
        self.space_or_line(self.starts_line(arrow) && self.starts_line(result.span.start), result.span.start);
        self.ty(result);
    }

    fn field_type(&mut self, field: &FieldType) {
        self.text(field.name.value);
        self.text(if field.optional { " ??" } else { " :" });
        self.type_after_colon(&field.ty);
    }

    pub(crate) fn type_header(&mut self, header: &TypeHeader) {
        self.text(header.name.value);
        for param in header.params {
            self.text(" ");
            self.text(param.value);
        }
    }
}

fn unextended(ty: &Node, extension: Option<&Node>) -> Span {
    Span { end: extension.map_or(ty.span.end, |extension| extension.span.start), ..ty.span }
}
