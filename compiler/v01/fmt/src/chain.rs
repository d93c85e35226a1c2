//! Chains of operators, and of calls, fields and pipes.
//!
//! A break stays where the author put it, and the line starts with the operator, the dot or the `|>`. From the first
//! break on, the chain is indented once.

use crate::expr::Node;
use crate::printer::Printer;
use roc_syntax::print::{Gap, Print, flatten};
use roc_v01_syntax::ast::{Expr, Name, Path, Pipe, Selector};

impl Printer<'_> {
    pub(crate) fn operators(&mut self, chain: &Node) {
        let (first, links) = flatten(chain, |node| match node.value {
            Expr::Binary(binary) => Some((&binary.left, binary.operator, &binary.right)),
            _ => None,
        });
        self.expr(first);
        let (mut left, mut has_broken) = (first, false);
        for (operator, operand) in links {
            // The lines of a string start in one column, so the operator before it cannot lead the first.
            let is_below = self.is_string_of_lines(operand)
                || self.starts_line(operator.span.start) && self.starts_line(operand.span.start);
            let leads = self.breaks_between(left.span.end, if is_below { operator.span } else { operand.span }.start);
            let space = if operator.value.token.starts_with("..") { "" } else { " " };
            has_broken |= leads || is_below;
            self.indented_if(has_broken, |printer| {
                let gap = |printer: &mut Self, breaks: bool, next: u32| match breaks {
                    true => printer.line(next, Gap::None),
                    false => printer.text(space),
                };
                gap(printer, leads, operator.span.start);
                printer.text(operator.value.token);
                gap(printer, is_below, operand.span.start);
                printer.expr(operand);
            });
            left = operand;
        }
    }

    pub(crate) fn postfix_chain(&mut self, chain: &Node) {
        let mut links = vec![chain];
        while let Some(operand) = links.last().and_then(|link| operand_of(link)) {
            links.push(operand);
        }
        links.reverse();
        // `List` with `.len(xs)` on the next line looks like a chain, and is laid out as one.
        let mut has_broken = matches!(links[0].value, Expr::Item(path, name) if self.is_item_broken(path, name));
        self.expr(links[0]);
        for (index, pair) in links.windows(2).enumerate() {
            let (operand, link, next) = (pair[0], pair[1], links.get(index + 2).copied());
            let start = self.next_token(operand.span.end);
            let breaks = match link.value {
                Expr::Pipe(pipe) => self.breaks_between(operand.span.end, pipe.target.span.start),
                _ => self.starts_line(start),
            };
            has_broken |= breaks;
            self.indented_if(has_broken, |printer| {
                if breaks {
                    printer.line(start, Gap::None);
                } else if needs_space(operand, link) {
                    printer.text(" ");
                }
                printer.link(link, next);
            });
        }
    }

    pub(crate) fn item(&mut self, path: Path, name: &Name) {
        self.path(path);
        if self.is_item_broken(path, name) {
            self.indented(|printer| printer.line(name.span.start - 1, Gap::None));
        }
        self.dotted(name);
    }

    fn is_item_broken(&self, path: Path, name: &Name) -> bool {
        self.breaks_between(path.span().end, name.span.start)
    }

    /// What a link adds to its operand.
    fn link(&mut self, link: &Node, next: Option<&Node>) {
        match link.value {
            Expr::Access(_, selector) => {
                self.text(if matches!(selector.value, Selector::Optional(_)) { ".?" } else { "." });
                self.copy(selector.span);
            }
            Expr::Call(_, args) => self.arguments(args),
            Expr::MethodCall(_, name, args) => {
                self.dotted(name);
                self.arguments(args);
            }
            Expr::Pipe(pipe) => self.pipe(pipe, next.map(|next| next.value)),
            _ => self.text("?"),
        }
    }

    fn pipe(&mut self, pipe: &Pipe, next: Option<Expr>) {
        let is_called = matches!(pipe.target.value, Expr::Call(..) | Expr::MethodCall(..) | Expr::Tag(_, Some(_)));
        let (arrow, target) = match next {
            Some(Expr::Try(_)) if is_called => ("|> ", &pipe.target),
            // These follow only the older arrow. After `|>` they would be part of the target.
            Some(Expr::Try(_) | Expr::Call(..)) => ("-> ", &pipe.target),
            _ if self.has_comment_between(pipe.target.span.start, pipe.target.span.end) => ("|> ", &pipe.target),
            _ => ("|> ", pipe.plain_target()),
        };
        self.text(arrow);
        self.expr(target);
    }
}

fn operand_of<'a>(link: &Node<'a>) -> Option<&'a Node<'a>> {
    match link.value {
        Expr::Access(operand, _) | Expr::Call(operand, _) | Expr::MethodCall(operand, ..) | Expr::Try(operand) => {
            Some(operand)
        }
        Expr::Pipe(pipe) => Some(&pipe.left),
        _ => None,
    }
}

/// A dot that touched a pipe would be part of its target, and an index that touched a number its fraction.
fn needs_space(operand: &Node, link: &Node) -> bool {
    match (operand.value, link.value) {
        (_, Expr::Pipe(_)) | (Expr::Pipe(_), Expr::Access(..) | Expr::MethodCall(..)) => true,
        (Expr::Number(..), Expr::Access(_, selector)) => matches!(selector.value, Selector::Index(_)),
        _ => false,
    }
}
