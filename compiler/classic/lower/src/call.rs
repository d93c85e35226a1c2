//! Calls, pipes, operators, and the keywords that are written like calls.

use roc_classic_syntax::ast::{self, CallStyle, Keyword, UnaryOp};
use roc_lower::Build;
use roc_registry::{Meaning, PrefixOperator};
use roc_report::{Diagnostic, Loc, Span};

use crate::{Lowerer, arguments, expr, hints};
use roc_can::{CallOrigin, Expr, ExprId, IfOrigin, Name};

type Syntax<'s> = Loc<ast::Expr<'s>>;

impl Lowerer<'_> {
    pub(crate) fn unary(&mut self, operator: Loc<UnaryOp>, operand: &Syntax) -> Expr {
        let token = match operator.value {
            UnaryOp::Negate => "-",
            UnaryOp::Not => "!",
        };
        let symbol = PrefixOperator::lookup(token).expect("the registry has both prefix operators").symbol;
        let callee = self.builtin(symbol, operator.span);
        Expr::Call { callee, args: vec![self.expr(operand)], origin: CallOrigin::Operator(Name::new(token)) }
    }

    /// `left` is the lowered left operand.
    pub(crate) fn binary(&mut self, left: ExprId, binary: &ast::Binary, span: Span) -> ExprId {
        let operator = binary.operator;

        let kind = match operator.value.meaning {
            Meaning::Pipe => return self.pipe(left, &binary.right, span),
            Meaning::MapErr => return self.try_(left, Some(&binary.right), span),
            Meaning::Default => {
                let default = self.expr(&binary.right);
                return self.with_default(left, default, span);
            }
            Meaning::And => Expr::If {
                branches: vec![(left, self.expr(&binary.right))],
                otherwise: self.add_expr(Expr::Bool(false), operator.span),
                origin: IfOrigin::And,
            },
            Meaning::Or => Expr::If {
                branches: vec![(left, self.add_expr(Expr::Bool(true), operator.span))],
                otherwise: self.expr(&binary.right),
                origin: IfOrigin::Or,
            },
            Meaning::Call(symbol) => Expr::Call {
                callee: self.builtin(symbol, operator.span),
                args: vec![left, self.expr(&binary.right)],
                origin: CallOrigin::Operator(Name::new(operator.value.token)),
            },
        };
        self.add_expr(kind, span)
    }

    /// `piped |> target`. A `?` on the target applies to the whole call.
    fn pipe(&mut self, piped: ExprId, target: &Syntax, span: Span) -> ExprId {
        crate::with_stack(|| match target.value {
            ast::Expr::Try(inner) => {
                let call = self.pipe(piped, inner, self.span_of(piped).to(inner.span));
                self.try_(call, None, span)
            }
            ast::Expr::Call { callee, args, style } => self.call(callee, Some(piped), args, style, span),
            _ => self.call(target, Some(piped), &[], CallStyle::Spaces, span),
        })
    }

    pub(crate) fn call(
        &mut self,
        callee: &Syntax,
        piped: Option<ExprId>,
        args: &[Syntax],
        style: CallStyle,
        span: Span,
    ) -> ExprId {
        let result = match (callee.value, piped, args) {
            // `f? a b` is `(f a b)?`.
            (ast::Expr::Try(function), ..) if style == CallStyle::Spaces => {
                crate::with_stack(|| self.call(function, piped, args, style, span))
            }
            (ast::Expr::Keyword(Keyword::Try), Some(piped), []) => piped,
            (ast::Expr::Keyword(Keyword::Try), Some(piped), [target]) => self.pipe(piped, target, span),
            (ast::Expr::Keyword(Keyword::Try), None, [result]) => self.expr(result),
            (ast::Expr::Keyword(Keyword::Try), _, [function, args @ ..]) => {
                crate::with_stack(|| self.call(function, piped, args, style, span))
            }
            // What follows `for` is not made of arguments, so its names are no further mistakes.
            (ast::Expr::Var(ast::Qualified { module: None, name }), None, _)
                if hints::in_place_of_keyword(name).is_some() && self.find_value(name).is_none() =>
            {
                return self.expr(callee);
            }
            _ => {
                let mut lowered = Vec::with_capacity(args.len() + 1);
                lowered.extend(piped);
                lowered.extend(args.iter().map(|arg| self.expr(arg)));
                let origin = if piped.is_some() { CallOrigin::Pipe } else { CallOrigin::Source };
                return self.apply(callee, lowered, origin, span);
            }
        };
        self.try_(result, None, span)
    }

    /// Applies whatever `callee` is (a function, a tag, a wrapper, an accessor or a keyword) to lowered arguments.
    pub(crate) fn apply(&mut self, callee: &Syntax, args: Vec<ExprId>, origin: CallOrigin, span: Span) -> ExprId {
        let kind = match (callee.value, args.as_slice()) {
            (ast::Expr::Tag(name), _) => Expr::Tag { name: Name::new(name), payload: args },
            (ast::Expr::Opaque(name), _) => {
                let opaque = self.own_opaque(Loc::new(callee.span, name));
                let wrap = opaque
                    .and_then(|opaque| Some(Expr::Wrap { opaque, payload: self.only_payload(name, &args, span)? }));
                wrap.unwrap_or(Expr::Error)
            }
            (ast::Expr::Accessor(selector), &[subject]) => expr::access(subject, selector),
            (ast::Expr::Keyword(Keyword::Crash), &[message]) => Expr::Crash(message),
            (ast::Expr::Keyword(Keyword::Dbg), &[value]) => return self.dbg(value, span),
            (ast::Expr::Keyword(keyword), _) => return self.fail(misused_keyword(keyword, args.len(), span)),
            (_, []) => {
                let function = self.expr(callee);
                if matches!(self.module.exprs[function].kind, Expr::Error) {
                    return function;
                }
                let hint = match callee.value {
                    ast::Expr::Access(..) => {
                        "Values have no methods: write `List.len(items)` for `items.len()`. If it is a field, pass `{}`."
                    }
                    _ => "Pass `{}`, as in `f({})`. If it is not a function, remove the parentheses.",
                };
                let problem = Diagnostic::error("This call has no arguments", span)
                    .note("Every function takes at least one. By convention, one that needs nothing takes `{}`.");
                return self.fail(problem.hint(hint));
            }
            _ => Expr::Call { callee: self.expr(callee), args, origin },
        };
        self.add_expr(kind, span)
    }

    /// What `@name` is applied to, in an expression or a pattern.
    pub(crate) fn only_payload<T: Copy>(&mut self, name: &str, args: &[T], span: Span) -> Option<T> {
        if let [only] = *args {
            return Some(only);
        }
        let mut problem =
            Diagnostic::error(format!("`@{name}` wraps one value, but has {}", arguments(args.len())), span);
        if !args.is_empty() {
            problem = problem.hint(format!("To wrap several, make them a tuple: `@{name}((a, b))`."));
        }
        self.report(problem);
        None
    }
}

fn misused_keyword(keyword: Keyword, count: usize, span: Span) -> Diagnostic {
    let (word, takes, example) = match keyword {
        Keyword::Crash => ("crash", "one message", "crash(\"This cannot happen.\")"),
        Keyword::Dbg => ("dbg", "one value", "dbg(value)"),
        Keyword::Try => ("try", "a `Result`", "try(Str.to_u64(text))"),
    };
    Diagnostic::error(format!("`{word}` takes {takes}, but has {}", arguments(count)), span)
        .note(format!("`{word}` is a keyword and not a function, so it cannot be passed around either."))
        .hint(format!("Write it like this: `{example}`."))
}
