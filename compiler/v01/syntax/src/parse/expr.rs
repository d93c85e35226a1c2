//! Operators, calls, pipes and the other postfix forms.

use super::{Parse, Parser};
use crate::Operator;
use crate::ast::{Arguments, Binary, Expr, Loc, Pipe, Selector, UnaryOp};
use crate::lex::{Bracket, Kind, Token};
use roc_registry::Associativity;
use roc_report::Diagnostic;
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

pub(super) type Node<'a> = Loc<Expr<'a>>;
type PlacedOperator = Loc<&'static Operator>;

impl<'a> Parser<'a> {
    pub(super) fn expr(&mut self) -> Parse<Node<'a>> {
        self.nested(|parser| parser.chain(Self::operators))
    }

    pub(super) fn boxed_expr(&mut self) -> Parse<&'a Node<'a>> {
        self.expr().map(|expr| self.alloc(expr))
    }

    /// Dijkstra's shunting yard, so that a long chain takes no stack.
    fn operators(&mut self, length: &mut u32) -> Parse<Node<'a>> {
        let mut waiting: Vec<(Node<'a>, PlacedOperator)> = Vec::new();
        let mut right = self.operand()?;
        while let Some(operator) = self.binary_operator() {
            while let Some(&(left, earlier)) = waiting.last()
                && self.groups_first(earlier, operator)?
            {
                waiting.pop();
                right = self.binary(left, earlier, right);
            }
            waiting.push((right, operator));
            right = self.operand()?;
            self.add_link(length)?;
        }
        while let Some((left, operator)) = waiting.pop() {
            right = self.binary(left, operator, right);
        }
        Ok(right)
    }

    fn binary_operator(&mut self) -> Option<PlacedOperator> {
        if self.kind() != Kind::Operator || self.at_sign() {
            return None;
        }
        let token = self.advance();
        Some(Loc::new(self.span(token), crate::operator(self.text(token))?))
    }

    /// A minus with space before it and none after starts a new expression: `if n < 0 -1 else 1`.
    pub(super) fn at_sign(&self) -> bool {
        !self.peek().touches && self.ahead(1).touches && self.text(self.peek()) == "-"
    }

    /// Whether `earlier` takes the operand between the two.
    fn groups_first(&mut self, earlier: PlacedOperator, later: PlacedOperator) -> Parse<bool> {
        if earlier.value.precedence != later.value.precedence {
            return Ok(earlier.value.precedence > later.value.precedence);
        } else if later.value.associativity != Associativity::None {
            return Ok(later.value.associativity == Associativity::Left);
        }
        let (first, second) = (earlier.value.token, later.value.token);
        let hint = match second.starts_with("..") {
            true => format!("A range has two ends. For a step, write `(a{first}b).step_by(n)`."),
            false => format!("Write `a {first} b and b {second} c`, or use parentheses to say which comes first."),
        };
        let problem = Diagnostic::error(format!("`{first}` and `{second}` cannot be chained"), later.span);
        Err(self.fail(problem.also(earlier.span, "").hint(hint)))
    }

    fn binary(&self, left: Node<'a>, operator: PlacedOperator, right: Node<'a>) -> Node<'a> {
        Loc::new(left.span.to(right.span), Expr::Binary(self.alloc(Binary { left, operator, right })))
    }

    /// An atom with its prefix and postfix forms.
    fn operand(&mut self) -> Parse<Node<'a>> {
        let first = self.peek();
        let operator = match first.kind {
            Kind::Operator if self.text(first) == "-" && !self.at_negative_number() => UnaryOp::Negate,
            Kind::Bang => UnaryOp::Not,
            _ => return self.chain(Self::postfix_forms),
        };
        self.advance();
        let operand = self.nested(Self::operand)?;
        Ok(Loc::new(self.span_from(first), Expr::Unary(Loc::new(self.span(first), operator), self.alloc(operand))))
    }

    fn postfix_forms(&mut self, length: &mut u32) -> Parse<Node<'a>> {
        let first = self.peek();
        let mut term = self.atom()?;
        loop {
            let form = match self.kind() {
                Kind::Pipe => self.pipe(term)?,
                Kind::ThinArrow if !self.in_guard => self.older_pipe(term)?,
                _ if self.at_postfix() => self.postfix(term)?,
                _ => return Ok(term),
            };
            term = Loc::new(self.span_from(first), form);
            self.add_link(length)?;
        }
    }

    fn at_postfix(&self) -> bool {
        match self.kind() {
            Kind::DotLower | Kind::DotOptional | Kind::DotIndex => true,
            Kind::Operator => self.peek().touches && self.text(self.peek()) == "?",
            _ => self.is_call(self.at),
        }
    }

    fn postfix(&mut self, term: Node<'a>) -> Parse<Expr<'a>> {
        let term = self.alloc(term);
        if self.is_call(self.at) {
            return Ok(Expr::Call(term, self.arguments()?));
        }
        let token = self.advance();
        let name = self.name_in(token);
        let selector = match token.kind {
            Kind::DotLower if self.is_call(self.at) => {
                return Ok(Expr::MethodCall(term, self.alloc(name), self.arguments()?));
            }
            Kind::DotLower => Selector::Field(name.value),
            Kind::DotOptional if self.is_call(self.at) => {
                let problem = Diagnostic::error("An optional field cannot be called", self.span(token))
                    .note("Reading it gives a `Try`, since the field may be missing.");
                return Err(self.fail(problem.hint("Get the function out with `match` or `??`, and then call it.")));
            }
            Kind::DotOptional => Selector::Optional(name.value),
            Kind::DotIndex => self.index(token)?,
            _ => return Ok(Expr::Try(term)),
        };
        Ok(Expr::Access(term, self.alloc(Loc::new(name.span, selector))))
    }

    fn index(&mut self, token: Token) -> Parse<Selector<'a>> {
        self.name_in(token).value.parse::<u16>().map(|index| Selector::Index(index.into())).map_err(|_| {
            let problem = Diagnostic::error("This tuple index is too large", self.span(token));
            self.fail(problem.note(format!("The largest is {}.", u16::MAX)))
        })
    }

    pub(super) fn arguments(&mut self) -> Parse<&'a Arguments<'a>> {
        self.bracketed(Bracket::Round, "`(`", Self::expr)
    }

    /// The target takes the postfix forms that touch it, but a `?` after a call is for the result of the pipe.
    fn pipe(&mut self, left: Node<'a>) -> Parse<Expr<'a>> {
        let operator = self.advance();
        let first = self.peek();
        let target = self.chain(|parser, length| {
            let mut target = parser.pipe_target()?;
            while parser.peek().touches && parser.at_postfix() {
                let is_called = matches!(target.value, Expr::Call(..) | Expr::MethodCall(..) | Expr::Tag(_, Some(_)));
                if is_called && parser.kind() == Kind::Operator {
                    break;
                }
                let form = parser.postfix(target)?;
                target = Loc::new(parser.span_from(first), form);
                parser.add_link(length)?;
            }
            Ok(target)
        })?;
        Ok(Expr::Pipe(self.alloc(Pipe { left, operator: self.span(operator), target })))
    }

    /// `left->f(a)`, whose target has at most one list of arguments.
    fn older_pipe(&mut self, left: Node<'a>) -> Parse<Expr<'a>> {
        let operator = self.advance();
        let first = self.peek();
        let mut target = self.pipe_target()?;
        if self.is_call(self.at) && !matches!(target.value, Expr::Tag(..)) {
            let call = self.postfix(target)?;
            target = Loc::new(self.span_from(first), call);
        }
        Ok(Expr::Pipe(self.alloc(Pipe { left, operator: self.span(operator), target })))
    }

    fn pipe_target(&mut self) -> Parse<Node<'a>> {
        let hint = match self.kind() {
            Kind::Lower | Kind::Upper => return self.atom(),
            _ if self.at_opener(Bracket::Round) => return self.atom(),
            _ if self.previous().kind == Kind::ThinArrow => {
                "A branch of a `match` has `=>`, and a function is written `|a, b| ...`."
            }
            Kind::Bar => "Put the function in parentheses: `x |> (|n| n + 1)`.",
            Kind::DotLower => "A method needs no pipe: write `x.name()`.",
            Kind::Dbg => "`dbg` gives back `{}`, so it is a statement of its own: `dbg x`.",
            _ => return Err(self.unexpected("the name of a function")),
        };
        Err(self.unexpected_with("the name of a function", hint))
    }
}
