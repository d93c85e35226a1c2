//! Pairing each annotation with its definition, in a block or at the top level.

use roc_classic_syntax::ast::{self, StmtKind};
use roc_report::{Diagnostic, Loc, Span};

use crate::Lowerer;

/// A statement that has to do with values. Declarations of types are not among them.
#[derive(Clone, Copy)]
pub(crate) enum Item<'s> {
    Def(NamedDef<'s>),
    Destructure {
        pattern: &'s Loc<ast::Pattern<'s>>,
        annotation: Option<&'s ast::Annotation<'s>>,
        body: &'s Loc<ast::Expr<'s>>,
    },
    Import(&'s ast::Import<'s>),
    ImportFile(&'s ast::ImportFile<'s>),
    Expect(&'s Loc<ast::Expr<'s>>, Span),
    Expr(&'s Loc<ast::Expr<'s>>),
    /// Names whose definitions are broken, which has been reported.
    Broken(&'s [ast::Name<'s>]),
}

/// `name = body`, its annotation, or both.
#[derive(Clone, Copy)]
pub(crate) struct NamedDef<'s> {
    pub name: ast::Name<'s>,
    pub annotation: Option<&'s ast::Annotation<'s>>,
    pub body: Option<&'s Loc<ast::Expr<'s>>>,
    /// The one or two statements that make it up.
    pub stmts: &'s [ast::Stmt<'s>],
}

impl NamedDef<'_> {
    pub fn in_place(&self) -> bool {
        self.stmts.iter().any(|stmt| stmt.in_place_promise().is_some())
    }

    pub fn docs(&self) -> Option<String> {
        self.stmts.iter().find_map(ast::Stmt::docs)
    }
}

/// The name, if the pattern is nothing more.
fn plain_name<'s>(mut pattern: &Loc<ast::Pattern<'s>>) -> Option<ast::Name<'s>> {
    loop {
        match pattern.value {
            ast::Pattern::Var(name) => return Some(Loc::new(pattern.span, name)),
            ast::Pattern::Parens(inner) => pattern = inner,
            _ => return None,
        }
    }
}

/// Whether its form alone shows that the value cannot match a tag.
fn is_no_tag(value: &ast::Expr) -> bool {
    use ast::Expr::*;
    matches!(value, Number(_) | Char(_) | Str(_) | List(_) | Tuple(_) | Record(_) | Lambda { .. })
}

impl Lowerer<'_> {
    pub(crate) fn items<'s>(&mut self, mut stmts: &'s [ast::Stmt<'s>]) -> Vec<Item<'s>> {
        let mut items = Vec::with_capacity(stmts.len());
        while !stmts.is_empty() {
            let (item, length) = self.first_item(stmts);
            match item {
                Some(Item::Def(def @ NamedDef { body: Some(_), .. })) => self.module.has_promises |= def.in_place(),
                _ => self.refuse_promise(&stmts[0]),
            }
            items.extend(item);
            stmts = &stmts[length..];
        }
        items
    }

    /// The item that `stmts` starts with, and how many statements it takes.
    fn first_item<'s>(&mut self, stmts: &'s [ast::Stmt<'s>]) -> (Option<Item<'s>>, usize) {
        let item = match stmts[0].kind {
            StmtKind::Annotation(signature) => return self.annotated_item(signature, stmts),
            StmtKind::PatternAnnotation { pattern: annotated, annotation } => {
                if let Some(StmtKind::Def { pattern, body }) = stmts.get(1).map(|next| next.kind) {
                    let names = |pattern| crate::pattern::bound_names(pattern).into_iter().map(|name| name.value);
                    if plain_name(pattern).is_none() && names(annotated).eq(names(pattern)) {
                        return (Some(Item::Destructure { pattern, annotation: Some(annotation), body }), 2);
                    }
                }
                let problem = Diagnostic::error("This annotation has no definition", annotated.span)
                    .hint("Put a definition with the same pattern below it.");
                self.report(problem);
                None
            }
            StmtKind::Def { pattern: Loc { value: ast::Pattern::Tag { name, .. }, .. }, body }
                if is_no_tag(&body.value) =>
            {
                self.report(
                    Diagnostic::error(
                        format!("`{}` starts with a capital, so `=` cannot define it", name.value),
                        name.span,
                    )
                    .hint("The name of a value, even a constant, starts in lowercase. A type is named with `:`."),
                );
                Some(Item::Broken(std::slice::from_ref(name)))
            }
            StmtKind::Def { pattern, body } => Some(match plain_name(pattern) {
                Some(name) => Item::Def(NamedDef { name, annotation: None, body: Some(body), stmts: &stmts[..1] }),
                None => Item::Destructure { pattern, annotation: None, body },
            }),
            StmtKind::Import(import) => Some(Item::Import(import)),
            StmtKind::ImportFile(import) => Some(Item::ImportFile(import)),
            StmtKind::Expect(body) => Some(Item::Expect(body, stmts[0].span)),
            StmtKind::Expr(expr) => Some(Item::Expr(expr)),
            StmtKind::Malformed(names) => Some(Item::Broken(names)),
            StmtKind::Alias { .. } | StmtKind::Opaque(_) | StmtKind::Ability { .. } => None,
        };
        (item, 1)
    }

    fn annotated_item<'s>(
        &mut self,
        signature: &'s ast::Signature<'s>,
        stmts: &'s [ast::Stmt<'s>],
    ) -> (Option<Item<'s>>, usize) {
        let annotation = Some(&signature.annotation);
        let wanted = signature.name.value;
        let broken = Some(Item::Broken(std::slice::from_ref(&signature.name)));
        match stmts.get(1).map(|next| (next.kind, next.directly_below)) {
            Some((StmtKind::Def { pattern, body }, directly_below)) => match plain_name(pattern) {
                Some(name) if name.value == wanted => {
                    return (Some(Item::Def(NamedDef { name, annotation, body: Some(body), stmts: &stmts[..2] })), 2);
                }
                _ if matches!(pattern.value, ast::Pattern::Ignore(name) if name == wanted) => {
                    return (Some(Item::Destructure { pattern, annotation, body }), 2);
                }
                _ if directly_below => {
                    let title = format!("The annotation of `{wanted}` is above a different definition");
                    let problem = Diagnostic::error(title, signature.name.span)
                        .also(pattern.span, "this is what the next line defines")
                        .hint(
                            "Make the names the same. If the annotation is to stand alone, put a blank line below it.",
                        );
                    self.report(problem);
                    return (broken, 1);
                }
                _ => {}
            },
            Some((StmtKind::Malformed(_), _)) => return (broken, 1),
            _ => {}
        }
        (Some(Item::Def(NamedDef { name: signature.name, annotation, body: None, stmts: &stmts[..1] })), 1)
    }

    /// A promise that nothing checks would be worse than none.
    fn refuse_promise(&mut self, stmt: &ast::Stmt) {
        if let Some(span) = stmt.in_place_promise().filter(|_| !matches!(stmt.kind, StmtKind::Malformed(_))) {
            let problem = Diagnostic::warning("This promise is not above a function", span)
                .hint("Put `# roc: in-place` above a function or its annotation.");
            self.report(problem);
        }
    }
}
