//! Expressions and operators.

use roc_can::{CallOrigin, Expr, ExprId, Global, IfOrigin, Name, OperatorType, ReturnOrigin, Stmt};
use roc_lower::Build;
use roc_registry::{Symbol, V01_PREFIX_OPERATORS, V01Meaning};
use roc_report::{Loc, Span};
use roc_syntax::limits::with_stack;
use roc_v01_syntax::ast;

use crate::Lowerer;

pub(crate) type Written<'a> = &'a Loc<ast::Expr<'a>>;

impl<'a> Lowerer<'a> {
    pub(crate) fn expr(&mut self, written: Written<'a>) -> ExprId {
        with_stack(|| self.expr_on_this_stack(written))
    }

    pub(crate) fn exprs(&mut self, written: &'a [Loc<ast::Expr<'a>>]) -> Vec<ExprId> {
        written.iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr_on_this_stack(&mut self, written: Written<'a>) -> ExprId {
        let span = written.span;
        let kind = match written.value {
            ast::Expr::Number(number, suffix) => return self.number(number, suffix, span),
            ast::Expr::Char(character, suffix) => return self.character(character, suffix, span),
            ast::Expr::Str(text, suffix) => return self.string(text, suffix, span),
            ast::Expr::Var(name) => return self.variable(Loc::new(span, name)),
            ast::Expr::Item(path, &name) => return self.item(path, name),
            ast::Expr::Tag(path, payload) => {
                let payload = self.exprs(ast::items_of(payload));
                return self.tag(path, payload, span);
            }
            ast::Expr::Nominal(path, parts) => {
                let payload = match self.exprs(parts.items) {
                    parts if parts.len() == 1 => parts[0],
                    elements => self.add_expr(Expr::Tuple(elements), parts.span),
                };
                self.constructor(path).map_or(Expr::Error, |opaque| Expr::Wrap { opaque, payload })
            }
            ast::Expr::NominalRecord(path, record) => {
                let payload = self.record(record);
                self.constructor(path).map_or(Expr::Error, |opaque| Expr::Wrap { opaque, payload })
            }
            ast::Expr::List(elements) => Expr::List(self.exprs(elements.items)),
            ast::Expr::Tuple(elements) => Expr::Tuple(self.exprs(elements.items)),
            ast::Expr::Record(record) => return self.record(record),
            ast::Expr::Builder(record, path) => return self.record_builder(record, path, span),
            ast::Expr::Access(..) => return self.accesses(written),
            ast::Expr::Call(callee, args) => return self.call(callee, None, args.items, span),
            ast::Expr::MethodCall(receiver, &name, args) => {
                let receiver = self.expr(receiver);
                return self.method_call(vec![receiver], name, args.items, span);
            }
            ast::Expr::Pipe(pipe) => return self.pipe(pipe, span),
            ast::Expr::Try(operand) => {
                let operand = self.expr(operand);
                return self.try_(operand, None, span);
            }
            ast::Expr::Unary(operator, operand) => return self.unary(operator, operand, span),
            ast::Expr::Binary(binary) => return self.binary(binary, span),
            ast::Expr::Lambda(params, body) => self.lambda(params.items, body),
            ast::Expr::If(branches, otherwise) => self.if_(branches, otherwise, span),
            ast::Expr::Match(subject, branches) => self.match_(subject, branches),
            ast::Expr::For(written) => self.for_(written),
            ast::Expr::While(condition, body) => self.while_(condition, body, span),
            ast::Expr::Block(stmts) => return self.block(stmts, span, true),
            ast::Expr::Return(value) => {
                let value = self.expr(value);
                return self.return_(value, ReturnOrigin::Source, span);
            }
            ast::Expr::Crash(message) => {
                let message = self.expr(message);
                self.leave_function();
                Expr::Crash(message)
            }
            ast::Expr::Unwritten => {
                self.leave_function();
                return self.crash_with("not implemented", span);
            }
            ast::Expr::Dbg(value) => self.dbg(value, span),
            ast::Expr::Break => return self.break_(span),
            ast::Expr::Parens(inner) => return self.expr(inner),
            ast::Expr::Malformed => Expr::Error,
        };
        self.add_expr(kind, span)
    }

    /// The value as `Str.inspect` shows it.
    pub(crate) fn inspected(&mut self, value: ExprId, span: Span) -> ExprId {
        let callee = self.add_expr(Expr::Global(Global::builtin(Symbol::INSPECT_TO_STR)), span);
        self.add_expr(Expr::Call { callee, args: vec![value], origin: CallOrigin::Dbg }, span)
    }

    fn dbg(&mut self, written: Written<'a>, span: Span) -> Expr {
        let value = self.expr(written);
        let shown = self.inspected(value, span);
        let text = self.files[self.place.file].0.get(ast::ungrouped(written).span.range()).unwrap_or_default();
        let statements = vec![Stmt::Dbg { span, source: text.replace("\r\n", "\n").into(), shown }];
        Expr::Block { statements, result: self.unit(span) }
    }

    fn unary(&mut self, operator: Loc<ast::UnaryOp>, operand: Written<'a>, span: Span) -> ExprId {
        let token = if operator.value == ast::UnaryOp::Not { "!" } else { "-" };
        let row = V01_PREFIX_OPERATORS.iter().find(|row| row.token == token).expect("the table has both");
        let operands = vec![self.expr(operand)];
        self.operation(Loc::new(operator.span, token), row.meaning, operands, span)
    }

    fn binary(&mut self, binary: &'a ast::Binary<'a>, span: Span) -> ExprId {
        let (token, meaning) = (binary.operator.map(|it| it.token), binary.operator.value.meaning);
        let left = self.expr(&binary.left);
        match meaning {
            V01Meaning::MapErr => self.try_(left, Some(&binary.right), span),
            V01Meaning::Default => {
                let default = self.maybe(|this| this.expr(&binary.right));
                self.with_default(left, default, span)
            }
            V01Meaning::And | V01Meaning::Or => {
                let right = self.maybe(|this| this.expr(&binary.right));
                let decided = self.add_expr(Expr::Bool(meaning == V01Meaning::Or), token.span);
                let (then, otherwise, origin) = match meaning {
                    V01Meaning::And => (right, decided, IfOrigin::And),
                    _ => (decided, right, IfOrigin::Or),
                };
                self.add_expr(Expr::If { branches: vec![(left, then)], otherwise, origin }, span)
            }
            V01Meaning::Method(_) | V01Meaning::NotMethod(_) | V01Meaning::Call(_) => {
                let operands = vec![left, self.expr(&binary.right)];
                self.operation(token, meaning, operands, span)
            }
        }
    }

    /// An operator that is a call.
    fn operation(&mut self, token: ast::Name, meaning: V01Meaning, args: Vec<ExprId>, span: Span) -> ExprId {
        let name = Name::new(token.value);
        let (callee, origin) = match meaning {
            V01Meaning::Method(method) => {
                let origin = CallOrigin::MethodOperator(name, operator_type(method));
                (Expr::Method { name: Name::new(method), on: None }, origin)
            }
            V01Meaning::NotMethod(method) => {
                let opposite = self.operation(token, V01Meaning::Method(method), args, span);
                return self.operation(token, V01Meaning::Call(Symbol::BOOL_NOT), vec![opposite], span);
            }
            V01Meaning::Call(symbol) => (Expr::Global(Global::builtin(symbol)), CallOrigin::Operator(name)),
            V01Meaning::And | V01Meaning::Or | V01Meaning::Default | V01Meaning::MapErr => {
                unreachable!("these do not always evaluate both operands, so they are no calls")
            }
        };
        let callee = self.add_expr(callee, token.span);
        self.add_expr(Expr::Call { callee, args, origin }, span)
    }
}

fn operator_type(method: &str) -> OperatorType {
    match method {
        _ if method.starts_with("is_") => OperatorType::Comparison,
        _ if method.starts_with("range_") => OperatorType::Range,
        _ => OperatorType::Arithmetic,
    }
}
