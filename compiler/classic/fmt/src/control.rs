//! `if` and `when`.

use crate::expr::Node;
use crate::printer::Printer;
use roc_classic_syntax::ast::{IfBranch, WhenBranch};
use roc_report::Span;
use roc_syntax::print::{Gap, Print};

impl Printer<'_> {
    pub(crate) fn if_expr(&mut self, span: Span, branches: &[IfBranch], otherwise: &Node) {
        let spread = self.is_multiline(span);
        for (index, branch) in branches.iter().enumerate() {
            self.between_keywords(if index == 0 { "if" } else { " if" }, &branch.condition, "then");
            self.body_below_if(spread, &branch.body);
            if index + 1 == branches.len() && self.exits_early(branch, otherwise) {
                self.below_if(true, branch.else_keyword.start, |printer| printer.text("else"));
                self.line(otherwise.span.start, Gap::AsWritten);
                return self.expr(otherwise);
            }
            self.before_keyword(spread, branch.else_keyword.start);
            self.text("else");
        }
        self.body_below_if(spread, otherwise);
    }

    /// The style in which `else` is indented and the rest of the block is its body.
    fn exits_early(&self, branch: &IfBranch, otherwise: &Node) -> bool {
        self.starts_line(otherwise.span.start) && {
            let else_indent = self.source_indent(branch.else_keyword.start);
            else_indent > self.source_indent(branch.then_keyword.start)
                && self.source_indent(otherwise.span.start) < else_indent
        }
    }

    fn before_keyword(&mut self, broken: bool, keyword: u32) {
        if broken { self.outdent_to(keyword) } else { self.text(" ") }
    }

    fn between_keywords(&mut self, opener: &str, inside: &Node, closer: &str) {
        let spread = self.starts_line(inside.span.start) || self.is_multiline(inside.span);
        self.text(opener);
        self.below_if(spread, inside.span.start, |printer| printer.expr(inside));
        self.before_keyword(spread, self.next_token(inside.span.end));
        self.text(closer);
    }

    pub(crate) fn when_expr(&mut self, subject: &Node, branches: &[WhenBranch]) {
        self.between_keywords("when", subject, "is");
        if let ([only], true) = (branches, self.in_interpolation) {
            self.text(" ");
            self.branch(only);
            return;
        }
        self.indented(|printer| {
            let mut gap = Gap::None;
            for branch in branches {
                printer.line(branch.patterns[0].span.start, gap);
                gap = if printer.branch(branch) { Gap::Blank } else { Gap::AsWritten };
            }
        });
    }

    /// Returns whether the body went below the patterns.
    fn branch(&mut self, branch: &WhenBranch) -> bool {
        self.pattern(&branch.patterns[0]);
        for pair in branch.patterns.windows(2) {
            self.space_or_line(self.breaks_between(pair[0].span.end, pair[1].span.start), pair[1].span.start);
            self.text("| ");
            self.pattern(&pair[1]);
        }
        let mut guard_is_spread = false;
        if let Some(guard) = branch.guard {
            guard_is_spread = self.breaks_between(branch.patterns[branch.patterns.len() - 1].span.end, guard.span.end);
            self.below_if(guard_is_spread, guard.span.start, |printer| {
                printer.text("if ");
                printer.expr(guard);
            });
        }
        self.text(" ->");
        let body = &branch.body;
        let below = self.starts_line(body.span.start) || self.is_multiline(body.span) || !self.can_hang(body);
        match guard_is_spread && below {
            true => self.indented(|printer| printer.body_below_if(true, body)),
            false => self.body_below_if(below, body),
        }
        below
    }
}
