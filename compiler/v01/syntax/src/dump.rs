//! The tree as S-expressions, one line for each top-level statement.
//!
//! It shows all that can affect meaning, and nothing of layout or comments. Snapshots read it, and the
//! formatter compares it.

use crate::ast::*;
use roc_syntax::dump::{Dump, Named, named, word};
use roc_syntax::{dumps, node};

pub fn dump(module: &Module) -> String {
    let mut out = String::new();
    let header = (!matches!(module.header.value, Header::None)).then_some(&module.header as &dyn Dump);
    for item in header.into_iter().chain(module.stmts.iter().map(|stmt| stmt as &dyn Dump)) {
        item.dump(&mut out);
        out.push('\n');
    }
    out
}

impl<T: Dump> Dump for Bracketed<'_, T> {
    fn dump(&self, out: &mut String) {
        self.items.dump(out);
    }
}

impl<Hole: Dump + Copy> Dump for StrLiteral<'_, Hole> {
    fn dump(&self, out: &mut String) {
        let (texts, holes) = self.split();
        for (index, text) in texts.iter().enumerate() {
            word(out, &format!("{text:?}"));
            holes.get(index).dump(out);
        }
    }
}

fn rest<'a>(rest: Option<&Rest<'a>>) -> Option<Named<Option<Name<'a>>>> {
    named("..", rest.map(|rest| rest.value))
}

fn literal(out: &mut String, value: impl Dump, suffix: Option<&Name>) {
    match suffix {
        Some(suffix) => node!(out; "typed", value, suffix),
        None => value.dump(out),
    }
}

dumps! {
    Path<'_> => |path, out| word(out, &path.to_string());
    Header<'_> => |header, out| match header {
        Header::None => {}
        Header::Module(exposes) => node!(out; "module", exposes),
        Header::App(provides, packages) => node!(out; "app", provides, packages),
        Header::Package(exposes, packages) => node!(out; "package", exposes, packages),
        Header::Platform(it) => node!(
            out; "platform", format!("{:?}", it.name.value), Named("requires", it.requires), Named("exposes", it.exposes),
            it.packages, Named("provides", it.provides), named("hosted", it.hosted), named("targets", it.targets)
        ),
        Header::Malformed => word(out, "<error>"),
    };
    Package<'_> => |it, out| node!(
        out; it.shorthand, it.is_platform.then_some("platform"), format!("{:?}", it.location.value)
    );
    Required<'_> => |it, out| node!(out; named("for", it.types), it.signature.name, it.signature.annotation);
    Linked<'_> => |it, out| node!(out; format!("{:?}", it.symbol.value), it.owner, it.name);
    Setting<'_> => |setting, out| match setting {
        Setting::Str(text) => word(out, &format!("{text:?}")),
        Setting::Word(text) => word(out, text),
        Setting::List(items) => node!(out; "list", items),
        Setting::Record(settings) => settings.dump(out),
    };
    Exposed<'_> => |exposed, out| match exposed {
        Exposed::Value(name, None) => name.dump(out),
        Exposed::Type(path, None) => path.dump(out),
        Exposed::Value(name, alias) => node!(out; "as", name, alias),
        Exposed::Type(path, alias) => node!(out; "as", path, alias),
        Exposed::Tags(path) => word(out, &format!("{path}.*")),
    };
    Origin<'_> => |origin, out| match origin {
        Origin::Up(count) => (0..count).for_each(|_| word(out, "..")),
        Origin::PackageRoot => word(out, "/"),
        Origin::Package(shorthand) => node!(out; "package", shorthand),
    };
    Stmt<'_> => |stmt, out| match stmt.kind {
        StmtKind::Annotation(it) => node!(out; ":", it.name, it.annotation),
        StmtKind::Def(pattern, body) => node!(out; "=", pattern, body),
        StmtKind::Var(name, value) => node!(out; "var", name, value),
        StmtKind::VarAnnotation(it) => node!(out; "var:", it.name, it.annotation),
        StmtKind::Type(it) => node!(out; it.kind, it.name, named("params", it.params), it.body, named("items", it.items)),
        StmtKind::WhereAlias(it) => node!(out; "where", it.receiver, it.name, named("params", it.params), it.constraints),
        StmtKind::Import(it) => node!(
            out; "import", it.origin, it.folders, it.path, named("as", it.alias), named("exposing", it.exposing)
        ),
        StmtKind::ImportFile(it) => node!(out; "import", format!("{:?}", it.path.value), it.name, it.ty),
        StmtKind::Expect(condition) => node!(out; "expect", condition),
        StmtKind::Expr(expr) => expr.dump(out),
        StmtKind::Malformed(names) => node!(out; "<error>", names),
    };
    TypeKind => |kind, out| word(out, match kind {
        TypeKind::Alias => "alias",
        TypeKind::Nominal => "nominal",
        TypeKind::Opaque => "opaque",
    });
    Number<'_> => |it, out| {
        let sign = if it.negative { "-" } else { "" };
        let radix = if it.radix == 10 { String::new() } else { format!("{}#", it.radix) };
        let fraction = it.fraction.map(|digits| format!(".{digits}")).unwrap_or_default();
        let exponent = if it.exponent == 0 { String::new() } else { format!("e{}", it.exponent) };
        word(out, &format!("{sign}{radix}{}{fraction}{exponent}", it.whole.to_lowercase()));
    };
    Expr<'_> => |expr, out| match expr {
        Expr::Number(number, suffix) => literal(out, number, suffix),
        Expr::Char(character, suffix) => literal(out, format!("{character:?}").as_str(), suffix),
        Expr::Str(text, suffix) => literal(out, Named("str", text), suffix),
        Expr::Var(name) => word(out, name),
        Expr::Item(path, name) => word(out, &format!("{path}.{}", name.value)),
        Expr::Tag(path, None) => path.dump(out),
        Expr::Tag(path, payload) => node!(out; path, payload),
        Expr::Nominal(path, backing) => node!(out; "nominal", path, backing),
        Expr::NominalRecord(path, record) => node!(out; "nominal", path, record),
        Expr::List(elements) => node!(out; "list", elements),
        Expr::Tuple(elements) => node!(out; "tuple", elements),
        Expr::Record(record) => record.dump(out),
        Expr::Builder(record, path) => node!(out; "builder", path, record),
        Expr::Access(target, selector) => node!(out; selector, target),
        Expr::Call(callee, args) => node!(out; "call", callee, args),
        Expr::MethodCall(receiver, name, args) => node!(out; "method", name, receiver, args),
        Expr::Pipe(pipe) => node!(out; "|>", pipe.left, pipe.plain_target()),
        Expr::Try(operand) => node!(out; "try", operand),
        Expr::Unary(operator, operand) => node!(out; if operator.value == UnaryOp::Not { "!" } else { "-" }, operand),
        Expr::Binary(it) => node!(out; it.operator.value.token, it.left, it.right),
        Expr::Lambda(params, body) => node!(out; "lambda", params, body),
        Expr::If(branches, otherwise) => node!(out; "if", branches, otherwise),
        Expr::Match(subject, branches) => node!(out; "match", subject, branches),
        Expr::For(it) => node!(out; if it.effectful { "for!" } else { "for" }, it.pattern, it.source, it.body),
        Expr::While(condition, body) => node!(out; "while", condition, body),
        Expr::Block(stmts) => node!(out; "block", stmts),
        Expr::Return(value) => node!(out; "return", value),
        Expr::Crash(message) => node!(out; "crash", message),
        Expr::Dbg(value) => node!(out; "dbg", value),
        Expr::Break => word(out, "break"),
        Expr::Unwritten => word(out, "..."),
        Expr::Parens(inner) => node!(out; inner),
        Expr::Malformed => word(out, "<error>"),
    };
    Selector<'_> => |selector, out| word(out, &match selector {
        Selector::Field(name) => format!(".{name}"),
        Selector::Optional(name) => format!(".?{name}"),
        Selector::Index(index) => format!(".{index}"),
    });
    Record<'_> => |it, out| node!(out; "record", named("..", it.base), it.fields);
    Field<'_> => |field, out| match field.value {
        FieldValue::Punned => field.name.dump(out),
        FieldValue::Given(value) => node!(out; field.name, value),
        FieldValue::Unset(_) => node!(out; field.name, "_"),
    };
    IfBranch<'_> => |it, out| node!(out; it.condition, it.body);
    Branch<'_> => |it, out| node!(out; it.patterns, named("if", it.guard), "=>", it.body);
    Pattern<'_> => |pattern, out| match pattern {
        Pattern::Wildcard => word(out, "_"),
        Pattern::Name(name) => word(out, name),
        Pattern::Var(name) => node!(out; "var", name),
        Pattern::Number(number, suffix) => literal(out, number, suffix),
        Pattern::Char(character, suffix) => literal(out, format!("{character:?}").as_str(), suffix),
        Pattern::Str(text) => node!(out; "str", text),
        Pattern::Tag(path, None) => path.dump(out),
        Pattern::Tag(path, payload) => node!(out; path, payload),
        Pattern::Nominal(path, backing) => node!(out; "nominal", path, backing),
        Pattern::NominalRecord(path, record) => node!(out; "nominal", path, record),
        Pattern::Tuple(elements) => node!(out; "tuple", elements),
        Pattern::Record(record) => record.dump(out),
        Pattern::List(elements) => node!(out; "list", elements),
        Pattern::Rest(name) => node!(out; "..", name),
        Pattern::As(inner, name) => node!(out; "as", inner, name),
        Pattern::Parens(inner) => node!(out; inner),
    };
    RecordPattern<'_> => |it, out| node!(out; "record", it.fields, rest(it.rest.as_ref()));
    FieldPattern<'_> => |field, out| match field.pattern {
        None => field.name.dump(out),
        Some(pattern) => node!(out; field.name, pattern),
    };
    Annotation<'_> => |it, out| {
        it.ty.dump(out);
        named("where", it.constraints).dump(out);
    };
    Constraint<'_> => |constraint, out| match constraint {
        Constraint::Method { variable, name, signature } => node!(out; variable, name, signature),
        Constraint::Alias { variable, alias, args } => node!(out; variable, alias, args),
    };
    Type<'_> => |ty, out| match ty {
        Type::Var(name) => word(out, name),
        Type::Inferred => word(out, "_"),
        Type::Apply(path, None) => path.dump(out),
        Type::Apply(path, args) => node!(out; path, args),
        Type::Function { params, effectful, result } => node!(out; params, if effectful { "=>" } else { "->" }, result),
        Type::Record(fields, extension) => node!(out; "record", fields, rest(extension)),
        Type::Tuple(elements) => node!(out; "tuple", elements),
        Type::Union(tags, extension) => node!(out; "union", tags, rest(extension)),
        Type::Parens(inner) => inner.dump(out),
        Type::Malformed => word(out, "<error>"),
    };
    FieldType<'_> => |it, out| node!(out; it.name, it.optional.then_some("?"), it.ty, named("??", it.default));
    TagType<'_> => |tag, out| match tag.payload {
        None => tag.name.dump(out),
        Some(payload) => node!(out; tag.name, payload),
    };
}
