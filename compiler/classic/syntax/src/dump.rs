//! The tree as S-expressions, one line for each top-level statement.
//!
//! It shows all that can affect meaning, and nothing of layout or comments. Snapshots read it, and the formatter
//! compares it before and after.

use crate::ast::*;
use crate::conventional_spelling;
use roc_syntax::dump::{Dump, Named, named, word};
use roc_syntax::{dumps, node};

pub fn dump(module: &Module) -> String {
    let mut out = String::new();
    let header = (!matches!(module.header.value, Header::Missing)).then_some(&module.header as &dyn Dump);
    for item in header.into_iter().chain(module.stmts.iter().map(|stmt| stmt as &dyn Dump)) {
        item.dump(&mut out);
        out.push('\n');
    }
    out
}

dumps! {
    Header<'_> => |header, out| match header {
        Header::Module { params, exposes } => node!(out; "module", named("params", params), exposes),
        Header::App { provides, packages } => node!(out; "app", provides, packages),
        Header::Package { exposes, packages } => node!(out; "package", exposes, packages),
        Header::Hosted { exposes } => node!(out; "hosted", exposes),
        Header::Platform(it) => node!(
            out; "platform", format!("{:?}", it.name.value), Named("requires", it.required_types), it.required_values,
            Named("exposes", it.exposes), it.packages, Named("provides", it.provides)
        ),
        Header::Missing => {}
    };
    Package<'_> => |it, out| node!(
        out; it.shorthand, it.is_platform.then_some("platform"), format!("{:?}", it.location.value)
    );
    Stmt<'_> => |stmt, out| match stmt.kind {
        StmtKind::Annotation(signature) => signature.dump(out),
        StmtKind::PatternAnnotation { pattern, annotation } => node!(out; ":", pattern, annotation),
        StmtKind::Def { pattern, body } => node!(out; "=", pattern, body),
        StmtKind::Alias { header, annotation } => node!(out; "alias", header, annotation),
        StmtKind::Opaque(it) => node!(out; ":=", it.header, it.annotation, named("implements", it.abilities)),
        StmtKind::Ability { name, members } => node!(out; "ability", name, members),
        StmtKind::Import(it) => node!(
            out; "import", it.package, it.module, named("params", it.params), named("as", it.alias),
            named("exposing", it.exposing)
        ),
        StmtKind::ImportFile(it) => node!(out; "import", format!("{:?}", it.path.value), it.name, it.ty),
        StmtKind::Expect(condition) => node!(out; "expect", condition),
        StmtKind::Expr(expr) => expr.dump(out),
        StmtKind::Malformed(names) => node!(out; "<error>", names),
    };
    Signature<'_> => |it, out| node!(out; ":", it.name, it.annotation);
    Implementation<'_> => |it, out| node!(out; it.ability, named("members", it.members));
    Expr<'_> => |expr, out| match expr {
        Expr::Number(number) => number.dump(out),
        Expr::Char(value) => word(out, &format!("{value:?}")),
        Expr::Str(StrLiteral { parts: [text @ StrPart::Text(_)], .. }) => text.dump(out),
        Expr::Str(literal) => node!(out; "str", literal.parts),
        Expr::Var(name) => name.dump(out),
        Expr::Tag(name) => name.dump(out),
        Expr::Opaque(name) => word(out, &format!("@{name}")),
        Expr::Accessor(selector) => selector.dump(out),
        Expr::Updater(name) => word(out, &format!("&{name}")),
        Expr::Access(target, selector) => node!(out; "get", target, selector),
        Expr::List(items) => node!(out; "list", items),
        Expr::Tuple(items) => node!(out; "tuple", items),
        Expr::Record(fields) => node!(out; "record", fields),
        Expr::RecordUpdate { record, fields } => node!(out; "update", record, fields),
        Expr::RecordBuilder { mapper, fields } => node!(out; "build", mapper, fields),
        Expr::Lambda { params, body } => node!(out; "lambda", params, body),
        Expr::Call { callee, args, style: CallStyle::Parens } => node!(out; "call", callee, args),
        Expr::Call { callee, args, style: CallStyle::Spaces } => node!(out; "apply", callee, args),
        Expr::Keyword(keyword) => word(out, &format!("<{keyword:?}>").to_lowercase()),
        Expr::Try(operand) => node!(out; "try", operand),
        Expr::Unary(Loc { value: UnaryOp::Negate, .. }, operand) => node!(out; "-", operand),
        Expr::Unary(Loc { value: UnaryOp::Not, .. }, operand) => node!(out; "!", operand),
        Expr::Binary(it) => node!(out; conventional_spelling(it.operator.value), it.left, it.right),
        Expr::If { branches, otherwise } => node!(out; "if", branches, otherwise),
        Expr::When { subject, branches } => node!(out; "when", subject, branches),
        Expr::Block { stmts, result } => node!(out; "block", stmts, result),
        Expr::Return(value) => node!(out; "return", value),
        Expr::Parens(inner) => node!(out; "parens", inner),
        Expr::Malformed => word(out, "<error>"),
    };
    Number<'_> => |number, out| {
        let digits = match number.value {
            NumberValue::Decimal(value) => value.to_string(),
            NumberValue::Radix(value) => format!("{value:#x}"),
            NumberValue::Fraction(digits) => digits.to_string(),
        };
        let suffix = number.suffix.map(|suffix| format!("{suffix:?}")).unwrap_or_default();
        word(out, &format!("{}{digits}{suffix}", if number.negative { "-" } else { "" }))
    };
    StrPart<'_> => |part, out| match part {
        StrPart::Text(text) => word(out, &format!("{text:?}")),
        StrPart::Interpolation(value) => node!(out; "$", value),
    };
    Qualified<'_> => |it, out| word(out, &it.to_string());
    Selector<'_> => |selector, out| match selector {
        Selector::Field(name) => word(out, &format!(".{name}")),
        Selector::Index(index) => word(out, &format!(".{index}")),
    };
    Field<'_> => |field, out| node!(out; field.name, field.value);
    IfBranch<'_> => |branch, out| node!(out; branch.condition, branch.body);
    WhenBranch<'_> => |branch, out| node!(out; branch.patterns, named("if", branch.guard), "->", branch.body);
    Pattern<'_> => |pattern, out| match pattern {
        Pattern::Var(name) | Pattern::Ignore(name) => name.dump(out),
        Pattern::Qualified(name) => name.dump(out),
        Pattern::Number(number) => number.dump(out),
        Pattern::Char(value) => word(out, &format!("{value:?}")),
        Pattern::Str(text) => word(out, &format!("{text:?}")),
        Pattern::Tag { name, args: [], .. } => name.dump(out),
        Pattern::Tag { name, args, .. } => node!(out; name, args),
        Pattern::Opaque { name, args, .. } => node!(out; format!("@{}", name.value), args),
        Pattern::Tuple(items) => node!(out; "tuple", items),
        Pattern::Record(fields) => node!(out; "record", fields),
        Pattern::List { before, rest, after } => node!(out; "list", before, rest, after),
        Pattern::As(inner, name) => node!(out; "as", inner, name),
        Pattern::Parens(inner) => node!(out; "parens", inner),
        Pattern::Malformed => word(out, "<error>"),
    };
    Rest<'_> => |rest, out| node!(out; "..", rest.name);
    FieldPattern<'_> => |field, out| match field.kind {
        FieldPatternKind::Bind => field.name.dump(out),
        FieldPatternKind::Match(pattern) => node!(out; field.name, pattern),
        FieldPatternKind::Default(default) => node!(out; field.name, "??", default),
    };
    Annotation<'_> => |annotation, out| {
        annotation.ty.dump(out);
        annotation.constraints.dump(out)
    };
    Constraint<'_> => |it, out| node!(out; "where", it.variable, it.abilities);
    Type<'_> => |ty, out| match ty {
        Type::Var(name) => name.dump(out),
        Type::Wildcard => word(out, "*"),
        Type::Inferred => word(out, "_"),
        Type::Apply { name, args: [] } => name.dump(out),
        Type::Apply { name, args } => node!(out; name, args),
        Type::Function { params, effectful, result } => node!(out; if effectful { "=>" } else { "->" }, params, result),
        Type::Record { fields, extension } => node!(out; "record", fields, named("..", extension)),
        Type::Tuple { elements, extension } => node!(out; "tuple", elements, named("..", extension)),
        Type::TagUnion { tags, extension } => node!(out; "union", tags, named("..", extension)),
        Type::As(inner, header) => node!(out; "as", inner, header),
        Type::Parens(inner) => node!(out; "parens", inner),
        Type::Malformed => word(out, "<error>"),
    };
    FieldType<'_> => |field, out| node!(out; field.name, field.optional.then_some("??"), field.ty);
    TagType<'_> => |tag, out| node!(out; tag.name, tag.payloads);
    TypeHeader<'_> => |header, out| node!(out; header.name, header.params);
}
