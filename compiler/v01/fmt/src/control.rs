//! `if`, `match` and loops.

use crate::expr::Node;
use crate::printer::Printer;
use roc_report::Span;
use roc_syntax::print::{Gap, Print};
use roc_v01_syntax::ast::{Branch, Expr, For, IfBranch, Pattern};

impl Printer<'_> {
    pub(crate) fn if_expr(&mut self, span: Span, branches: &[IfBranch], otherwise: Option<&Node>) {
        // In `x = if a b`, an `else` on the next line continues the definition.
        let first = &branches[0].body;
        let hangs = !self.starts_line(span.start) && !is_block(first) && !self.goes_below(first);
        let mut is_indented = false;
        for (index, branch) in branches.iter().enumerate() {
            self.indented_if(is_indented, |printer| {
                printer.after(if index == 0 { "if" } else { " if" }, &branch.condition);
                printer.keyword_body(&branch.body);
            });
            let Some(keyword) = branch.else_keyword else { return };
            let breaks = match is_block(&branch.body) {
                true => self.has_comment_between(branch.body.span.end, keyword.start),
                false => self.starts_line(keyword.start) || self.goes_below(&branch.body),
            };
            is_indented |= hangs && breaks;
            self.indented_if(is_indented, |printer| printer.space_or_line(breaks, keyword.start));
            self.text("else");
        }
        if let Some(otherwise) = otherwise {
            self.indented_if(is_indented, |printer| printer.keyword_body(otherwise));
        }
    }

    /// A block opens on the line of its keyword.
    pub(crate) fn keyword_body(&mut self, body: &Node) {
        self.below_if(!is_block(body) && self.goes_below(body), body.span.start, |printer| printer.expr(body));
    }

    pub(crate) fn for_loop(&mut self, each: &For) {
        self.text(if each.effectful { "for! " } else { "for " });
        self.pattern(&each.pattern);
        self.after(" in", &each.source);
        self.keyword_body(&each.body);
    }

    pub(crate) fn match_expr(&mut self, span: Span, subject: &Node, branches: &[Branch]) {
        self.after("match", subject);
        self.text(" {");
        self.indented(|printer| {
            for (index, branch) in branches.iter().enumerate() {
                let first = &branch.patterns[0];
                // It would be read as more lines of a string that ends the branch above.
                if index > 0 && matches!(first.value, Pattern::Str(text) if text.is_multiline) {
                    printer.text(",");
                }
                printer.line(first.span.start, Gap::AsWritten);
                printer.branch(branch);
            }
        });
        self.outdent_to(span.end - 1);
        self.text("}");
    }

    fn branch(&mut self, branch: &Branch) {
        self.pattern(&branch.patterns[0]);
        let mut end = branch.patterns[0].span.end;
        for pattern in &branch.patterns[1..] {
            self.space_or_line(self.breaks_between(end, pattern.span.start), self.next_token(end));
            self.text("| ");
            self.pattern(pattern);
            end = pattern.span.end;
        }
        if let Some(guard) = branch.guard {
            self.placed(self.next_token(end), |printer| printer.after("if", guard));
        }
        self.after(" =>", &branch.body);
    }
}

fn is_block(expr: &Node) -> bool {
    matches!(expr.value, Expr::Block(_))
}
