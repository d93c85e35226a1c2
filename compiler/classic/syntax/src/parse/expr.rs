//! Operators, calls and the postfix forms.

use super::{Parse, Parser};
use crate::ast::{Binary, CallStyle, Expr, Loc, Number, Selector, UnaryOp};
use crate::lex::{Bracket, Kind};
use roc_registry::{Associativity, Operator};
use roc_report::{Diagnostic, Span};
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

type Node<'a> = Loc<Expr<'a>>;
type PlacedOperator = Loc<&'static Operator>;

/// The columns that a later line must reach to continue an expression.
#[derive(Clone, Copy)]
struct Layout {
    operators: u32,
    arguments: u32,
}

impl<'a> Parser<'a> {
    /// Later lines are more arguments if they are indented past the line where the expression begins.
    pub(super) fn expr(&mut self, min: u32) -> Parse<Node<'a>> {
        self.expr_in(Layout { operators: min, arguments: min.max(self.peek().indent + 1) })
    }

    /// An argument or a list element, which any later line continues.
    pub(super) fn element(&mut self) -> Parse<Node<'a>> {
        self.expr_in(Layout { operators: 0, arguments: 0 })
    }

    fn expr_in(&mut self, layout: Layout) -> Parse<Node<'a>> {
        self.nested(|parser| match parser.kind() {
            Kind::If | Kind::When | Kind::Backslash | Kind::Symbol(b'|') => parser.operand(layout),
            _ => parser.chain(|parser, length| parser.operators(layout, length)),
        })
    }

    /// Dijkstra's shunting yard, so that a long chain takes no stack.
    fn operators(&mut self, layout: Layout, length: &mut u32) -> Parse<Node<'a>> {
        let mut waiting: Vec<(Node<'a>, PlacedOperator)> = Vec::new();
        let mut right = self.operand(layout)?;
        while let Some(operator) = self.binary_operator(layout.operators) {
            while let Some(&(left, earlier)) = waiting.last()
                && self.groups_first(earlier, operator)?
            {
                waiting.pop();
                right = self.binary(left, earlier, right);
            }
            waiting.push((right, operator));
            if !self.peek().reaches(layout.operators) || self.kind().ends_block() {
                return Err(self.missing_operand(operator));
            }
            right = self.operand(layout)?;
            self.add_link(length)?;
        }
        while let Some((left, operator)) = waiting.pop() {
            right = self.binary(left, operator, right);
        }
        Ok(right)
    }

    fn binary_operator(&mut self, min: u32) -> Option<PlacedOperator> {
        let first = self.peek();
        let (text, tokens) = match first.kind {
            Kind::WordOperator => (self.text(first), 1),
            Kind::Symbol(_) if !self.at_negated_argument() => (self.run(), self.run().len()),
            _ => return None,
        };
        let operator = Operator::lookup(text).filter(|_| first.reaches(min))?;
        self.at += tokens;
        Some(Loc::new(self.span_from(first), operator))
    }

    /// Whether `earlier` takes the operand between the two.
    fn groups_first(&mut self, earlier: PlacedOperator, later: PlacedOperator) -> Parse<bool> {
        if earlier.value.precedence != later.value.precedence {
            return Ok(earlier.value.precedence > later.value.precedence);
        }
        match (earlier.value.associativity, later.value.associativity) {
            (Associativity::Left, Associativity::Left) => Ok(true),
            (Associativity::Right, Associativity::Right) => Ok(false),
            _ => {
                let (first, second) = (earlier.value.token, later.value.token);
                let problem = Diagnostic::error(format!("`{first}` and `{second}` cannot be chained"), later.span)
                    .also(earlier.span, "")
                    .hint(format!(
                        "Write `a {first} b and b {second} c`, or use parentheses to say which comes first."
                    ));
                self.report(problem);
                Err(super::Failed)
            }
        }
    }

    fn binary(&mut self, left: Node<'a>, operator: PlacedOperator, right: Node<'a>) -> Node<'a> {
        if let Expr::Binary(inner) = right.value
            && let (outer @ ("//" | "%"), tighter @ ("*" | "/")) = (operator.value.token, inner.operator.value.token)
        {
            self.lexed.diagnostics.push(
                Diagnostic::warning(format!("`{tighter}` is worked out before `{outer}` here"), right.span)
                    .label("this comes first")
                    .note(format!(
                        "Unlike in most languages, `a {outer} b {tighter} c` means `a {outer} (b {tighter} c)`."
                    ))
                    .hint(format!("Add parentheses: those, or `(a {outer} b) {tighter} c`.")),
            );
        }
        Loc::new(left.span.to(right.span), Expr::Binary(self.alloc(Binary { left, operator, right })))
    }

    fn operand(&mut self, layout: Layout) -> Parse<Node<'a>> {
        match self.kind() {
            Kind::If => return self.if_expr(layout.operators),
            Kind::When => return self.when_expr(layout.operators),
            Kind::Backslash | Kind::Symbol(b'|') => return self.lambda(),
            _ => {}
        }
        let callee = self.term()?;
        let mut args = Vec::new();
        while self.peek().reaches(layout.arguments) && self.at_argument() {
            if self.peek().starts_line {
                self.latest_continuation = Some(self.span(self.peek()));
            }
            let is_lambda = matches!(self.kind(), Kind::Backslash | Kind::Symbol(b'|'));
            args.push(if is_lambda { self.lambda()? } else { self.term()? });
        }
        let Some(last) = args.last() else { return Ok(callee) };
        let call = Expr::Call { callee: self.alloc(callee), args: self.slice(&args), style: CallStyle::Spaces };
        Ok(Loc::new(callee.span.to(last.span), call))
    }

    /// A minus with space before it and none after starts an argument: `f -1`.
    fn at_negated_argument(&self) -> bool {
        let next = self.ahead(1);
        self.kind() == Kind::Symbol(b'-') && !self.peek().touches && next.touches && self.run() == "-"
    }

    fn at_argument(&self) -> bool {
        match self.kind() {
            Kind::Symbol(b'-') => self.at_negated_argument(),
            Kind::Symbol(b'|') => self.run() == "|",
            Kind::Symbol(b'&') => self.at_updater(),
            Kind::Symbol(b'!') => matches!(self.run().trim_start_matches('!'), "" | "-"),
            Kind::DotField | Kind::DotIndex(_) | Kind::Backslash | Kind::Dbg | Kind::Crash => true,
            kind => kind.starts_pattern(),
        }
    }

    pub(super) fn at_updater(&self) -> bool {
        self.kind() == Kind::Symbol(b'&') && self.ahead(1).kind == Kind::Lower && self.ahead(1).touches
    }

    /// An atom with its prefix and postfix forms.
    fn term(&mut self) -> Parse<Node<'a>> {
        let first = self.peek();
        let operator = match first.kind {
            Kind::Symbol(b'-') if self.ahead(1).touches && self.run() != "->" => UnaryOp::Negate,
            Kind::Symbol(b'!') if self.run() != "!=" => UnaryOp::Not,
            _ => return self.chain(Self::postfix_forms),
        };
        self.advance();
        if let (UnaryOp::Negate, Some(number)) = (operator, self.negative_number()) {
            return Ok(Loc::new(self.span_from(first), Expr::Number(number)));
        }
        let operand = self.nested(Self::term)?;
        Ok(Loc::new(self.span_from(first), Expr::Unary(Loc::new(self.span(first), operator), self.alloc(operand))))
    }

    /// The number after a minus that has just been read.
    pub(super) fn negative_number(&mut self) -> Option<&'a Number<'a>> {
        let (Kind::Symbol(b'-'), Kind::Number(index)) = (self.previous().kind, self.kind()) else { return None };
        self.advance();
        Some(self.alloc(Number { negative: true, ..*self.lexed.numbers[index as usize] }))
    }

    fn postfix_forms(&mut self, length: &mut u32) -> Parse<Node<'a>> {
        let first = self.peek();
        let mut term = self.atom()?;
        while self.peek().touches {
            let token = self.peek();
            let form = match token.kind {
                Kind::DotField => self.access(term, Selector::Field(&self.text(token)[1..]))?,
                Kind::DotIndex(index) => self.access(term, Selector::Index(index))?,
                Kind::Open(Bracket::Round, _) => {
                    let args = self.bracketed(Bracket::Round, "`(`", Self::element)?.value;
                    Expr::Call { callee: self.alloc(term), args, style: CallStyle::Parens }
                }
                Kind::Symbol(b'?') if self.at_postfix_question_mark() => {
                    self.advance();
                    Expr::Try(self.alloc(term))
                }
                _ => break,
            };
            term = Loc::new(self.span_from(first), form);
            self.add_link(length)?;
        }
        Ok(term)
    }

    /// `r??0` has the binary operator, but `f(r??)` unwraps twice.
    fn at_postfix_question_mark(&self) -> bool {
        let after_two = self.ahead(2);
        self.run() != "??" || after_two.starts_line || after_two.kind.ends_block()
    }

    fn access(&mut self, target: Node<'a>, selector: Selector<'a>) -> Parse<Expr<'a>> {
        let token = self.advance();
        if let Expr::Accessor(_) = target.value {
            let span = target.span.to(self.span(token));
            let hint = format!("Write a lambda: `|record| record{}`.", &self.source[span.range()]);
            self.report(Diagnostic::error("An accessor function takes only one field", span).hint(hint));
            return Err(super::Failed);
        }
        Ok(Expr::Access(self.alloc(target), Loc::new(Span::new(self.file, token.start + 1, token.end), selector)))
    }
}
