//! Wording for a token that does not fit. The token and its line often tell more about the mistake than what the
//! parser was expecting, so those are looked at first.

use super::stmt::Form;
use super::{Failed, LINE_LOOKOUT, Parser};
use crate::lex::{Kind, Partner, Token};
use roc_registry::Operator;
use roc_report::{Diagnostic, Span};
use roc_syntax::cursor::Cursor;
use roc_syntax::limits::Limited;

/// Symbols that are part of the grammar, though not operators.
const PUNCTUATION: [&str; 11] = ["=", ":", ":=", "->", "=>", "|", "&", "!", ".", "..", "*"];

impl<'a> Parser<'a> {
    pub(super) fn unexpected(&mut self, expected: &str) -> Failed {
        let problem = match self.habit_hint() {
            Some(hint) => self.plain_mismatch(expected).hint(hint),
            None => self.recognised_mistake().unwrap_or_else(|| self.plain_mismatch(expected)),
        };
        self.fail_at_token(problem)
    }

    pub(super) fn unexpected_with(&mut self, expected: &str, hint: &str) -> Failed {
        let problem = self.bracket_mistake().unwrap_or_else(|| self.plain_mismatch(expected).hint(hint));
        self.fail_at_token(problem)
    }

    fn fail_at_token(&mut self, problem: Diagnostic) -> Failed {
        self.lexed.ran_out |= !self.quiet && matches!(self.kind(), Kind::Open(_, Partner::Missing));
        self.fail(problem)
    }

    /// The next line is not part of this construct, so the error belongs at the end of the present one.
    pub(super) fn missing(&mut self, expected: &str) -> Failed {
        let problem = self.nothing_after(self.last_word(), expected);
        self.fail(problem)
    }

    pub(super) fn nothing_after(&self, last: Span, expected: &str) -> Diagnostic {
        Diagnostic::error(format!("Expected {expected}"), last).label("after this")
    }

    /// The last token that was read, or all of the last run of symbols.
    pub(super) fn last_word(&self) -> Span {
        let is_symbol = |index: usize| matches!(self.token_at(index).kind, Kind::Symbol(_));
        let mut index = self.at.saturating_sub(1);
        while index > 0 && is_symbol(index) && is_symbol(index - 1) && self.token_at(index).touches {
            index -= 1;
        }
        self.span_from(self.token_at(index))
    }

    /// The next token, or all of the next run of symbols.
    fn next_word(&self) -> Span {
        self.span(self.peek()).to(self.span(self.ahead(self.run().len().saturating_sub(1))))
    }

    fn plain_mismatch(&self, expected: &str) -> Diagnostic {
        let token = self.peek();
        if token.kind == Kind::End || token.starts_line && token.column == 0 && self.form_at(self.at) != Form::Expr {
            return self.nothing_after(self.last_word(), expected);
        }
        let span = self.next_word();
        let found = match &self.source[span.range()] {
            "\"" | "\"\"\"" => "a string".to_string(),
            long if long.len() > 40 => "something else".to_string(),
            word if self.run().is_empty() && Kind::keyword(word).is_some() => format!("the keyword `{word}`"),
            word => format!("`{word}`"),
        };
        Diagnostic::error(format!("Expected {expected}, but found {found}"), span)
    }

    fn recognised_mistake(&self) -> Option<Diagnostic> {
        let (token, span) = (self.peek(), self.next_word());
        let word = &self.source[span.range()];
        let error = |title: &str| Diagnostic::error(title, span);
        Some(match token.kind {
            Kind::Symbol(_) => return self.symbol_mistake(span),
            Kind::Open(..) | Kind::Close(..) => return self.bracket_mistake(),
            _ if self.is_keyword_used_as_name(self.at) => {
                error(&format!("`{word}` is a keyword, so it cannot be a name")).hint("Choose another name.")
            }
            Kind::Return if token.indent == 0 && token.starts_line => {
                error("`return` is only allowed inside a function")
            }
            Kind::Expect | Kind::Import if token.starts_line && token.column == 0 => return None,
            Kind::Return | Kind::Expect | Kind::Import => error(&format!("`{word}` must start a line of a block"))
                .hint("Move it to a line of its own, indented past the line that opens the block."),
            Kind::If | Kind::When if !token.starts_line && self.ends_operand(self.previous()) => error(&format!(
                "This `{word}` needs parentheses to be an argument"
            ))
            .hint("Put it in parentheses. If it was not meant as an argument, a comma or an operator is missing."),
            Kind::Else if token.starts_line => error("This `else` does not belong to any `if`")
                .hint("Check that the `if` above has a `then`, and no `else` already."),
            _ => return None,
        })
    }

    fn ends_operand(&self, token: Token) -> bool {
        matches!(token.kind, Kind::Lower | Kind::QualifiedLower | Kind::Upper | Kind::Dbg | Kind::Crash)
    }

    fn bracket_mistake(&self) -> Option<Diagnostic> {
        let (token, text) = (self.peek(), self.text(self.peek()));
        match token.kind {
            Kind::Open(bracket, Partner::Missing) => Some(
                Diagnostic::error(format!("This `{text}` is never closed"), self.span(token))
                    .label("it is opened here")
                    .hint(format!("Add the matching `{}`.", bracket.closer())),
            ),
            Kind::Close(_, None) => Some(
                Diagnostic::error(format!("This `{text}` closes nothing"), self.span(token))
                    .hint("Remove it, or add the opening bracket that it was meant for."),
            ),
            _ => None,
        }
    }

    fn symbol_mistake(&self, span: Span) -> Option<Diagnostic> {
        let run = self.run();
        if run == "//" && self.peek().starts_line {
            return Some(Diagnostic::error("`//` divides integers", span).hint("A comment starts with `#`."));
        } else if Operator::lookup(run).is_some() {
            return self.peek().starts_line.then(|| {
                Diagnostic::error(format!("`{run}` has nothing on its left"), span).hint(
                    "To continue the line above, indent this one further. \
                     To use the result of an `if`, a `when` or a lambda, put that in parentheses.",
                )
            });
        } else if !PUNCTUATION.contains(&run) {
            return Some(unknown_operator(run, span));
        }
        let line = self.start_of_line()?;
        let line_so_far = self.span(self.token_at(line)).to(span);
        match run {
            "->" => {
                let first_branch = self.latest_when.filter(|first| first.start < line_so_far.start);
                let is_pattern = |index| {
                    let kind = self.token_at(index).kind;
                    kind.starts_pattern() || matches!(kind, Kind::If | Kind::Symbol(b'-'))
                };
                Some(match first_branch {
                    Some(first) if is_pattern(line) && self.form_at(line) == Form::Expr => {
                        Diagnostic::error("This branch does not line up with the others", line_so_far)
                            .also(first, "the branches of this `when` start in this column")
                            .hint("Indent every branch of a `when` by the same amount.")
                    }
                    _ => Diagnostic::error("This `->` does not belong to a `when` branch or a type", span)
                        .hint("A branch starts its own line below `when ... is`. A function is written `|a, b| ...`."),
                })
            }
            "=" | ":" if self.ends_at_run(line) => Some(self.misplaced_definition(line, line_so_far)),
            "=" => Some(Diagnostic::error("This `=` is not part of a definition", span).hint(
                "To compare two values, use `==`. A definition must start a line, with only a pattern before the `=`.",
            )),
            "|" if self.ends_operand(self.previous()) => Some(
                Diagnostic::error("This `|` is out of place", span)
                    .hint("Alternatives are only allowed at the top of a `when` branch. For Booleans, use `or`."),
            ),
            _ => None,
        }
    }

    /// The index of the first token on the next token's line, unless that is very long.
    pub(super) fn start_of_line(&self) -> Option<usize> {
        (self.at.saturating_sub(LINE_LOOKOUT)..=self.at).rfind(|&index| self.token_at(index).starts_line)
    }

    /// Whether the line that starts at this token has only one name or pattern before the next token.
    fn ends_at_run(&self, line: usize) -> bool {
        line > 0 && self.token_at(line).kind.starts_pattern() && self.skip(line) == self.at
    }

    fn misplaced_definition(&self, line: usize, span: Span) -> Diagnostic {
        let above = self.token_at(line - 1);
        let in_record = self.run() == ":" && matches!(self.token_at(line).kind, Kind::Lower);
        if self.token_at(line).column > above.indent {
            return Diagnostic::error("This line is indented too far", span)
                .note("A line that is indented past the one above continues it, and a definition cannot do that.")
                .hint(
                    "Line it up with the statement above. Inside a call or a list, definitions need parentheses of \
                     their own.",
                );
        }
        let hint = match in_record {
            true => "If it is a field, the line above needs a comma at its end.",
            false => "Inside a call or a list, definitions need parentheses of their own.",
        };
        Diagnostic::error("This line cannot continue the one above", span).hint(hint)
    }

    pub(super) fn missing_comma(&mut self, closer: usize) -> Failed {
        let expected = format!("a comma or `{}`", self.text(self.token_at(closer)));
        match self.peek().starts_line && self.kind().starts_pattern() {
            true => self.unexpected_with(&expected, "Add a comma at the end of the line above."),
            false => self.unexpected(&expected),
        }
    }

    pub(super) fn missing_then(&mut self, keyword: Token) -> Failed {
        if !self.peek().starts_line && self.kind() != Kind::Else {
            return self.unexpected("`then` after the condition");
        }
        let problem = Diagnostic::error("This `if` has no `then`", self.span(keyword));
        self.fail(problem.hint("Write `if condition then a else b`."))
    }

    pub(super) fn missing_else(&mut self, keyword: Token) -> Failed {
        if self.kind() == Kind::Then {
            return self.unexpected_with("`else`", "A further condition is written `else if ... then`.");
        } else if !self.peek().starts_line && !self.kind().ends_block() {
            return self.unexpected("`else`");
        }
        self.fail(
            Diagnostic::error("This `if` has no `else`", self.span(keyword))
                .note("An `if` is an expression, so it needs a value for both cases.")
                .hint("Add an `else` branch. If there is nothing to do in it, write `else {}`."),
        )
    }

    pub(super) fn empty_parentheses(&mut self, span: Span) -> Failed {
        let problem = Diagnostic::error("These parentheses are empty", span);
        self.report(problem.hint("What stands for nothing is the empty record, `{}`."));
        Failed
    }
}

fn unknown_operator(run: &str, span: Span) -> Diagnostic {
    let problem = Diagnostic::error(format!("Unknown operator `{run}`"), span);
    let hint = match run {
        "++" | "<>" => "Join strings with `Str.concat(a, b)` or `\"${a}${b}\"`, and lists with `List.concat(a, b)`.",
        "**" => "A power is `a ^ b` for fractions, and `Num.pow_int(a, b)` for integers.",
        "===" | "!==" | "/=" | "=!" => "The comparisons are `==` and `!=`.",
        "=<" => "Did you mean `<=`?",
        "+=" | "-=" | "*=" => "A name keeps its value. Give the new value a new name: `next = count + 1`.",
        "<-" => "There is no backpassing. Use `?` to pass on an error, or call a function with a lambda.",
        "::" => "An annotation has one colon. To add to the front of a list, use `List.prepend`.",
        "<<" | ">>" => "Shift bits with `Num.shift_left_by` and `Num.shift_right_by`.",
        "/*" | "--" | "///" => "A comment starts with `#`.",
        "..." => "For a part that is not written yet, use `crash(\"to do\")`.",
        _ => {
            let is_known = |part: &str| Operator::lookup(part).is_some() || PUNCTUATION.contains(&part);
            let split = (1..run.len())
                .rev()
                .map(|at| run.split_at(at))
                .find(|&(left, right)| is_known(left) && is_known(right));
            return match split {
                Some((left, right)) => {
                    problem.hint(format!("If you meant `{left}` and then `{right}`, put a space between them."))
                }
                None => problem,
            };
        }
    };
    problem.hint(hint)
}
