//! Patterns.

use roc_can::{FieldPattern, LocalId, Name, Named, Pattern, PatternId};
use roc_lower::Build;
use roc_report::{Diagnostic, Loc, Span};
use roc_syntax::limits::with_stack;
use roc_v01_syntax::ast;
use rustc_hash::FxHashMap;

use crate::Lowerer;
use crate::lookup::TagOwner;
use crate::variable::Kind;

type Written<'a> = Loc<ast::Pattern<'a>>;

/// What a pattern does with its names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Parameter,
    /// It assigns the variables among them, and defines the others.
    Definition,
    /// In a `match` or a `for`.
    Match,
    /// One of several alternatives. A `_name` need not be in all of them, so it binds nothing.
    FirstAlternative,
    LaterAlternative,
    /// They are top-level definitions, so its locals are in no scope.
    TopLevel,
}

/// What a pattern has bound.
#[derive(Default)]
pub(crate) struct Bound {
    /// In source order.
    pub locals: Vec<LocalId>,
    /// The variables to assign, each with the local that holds its new value.
    pub assigned: Vec<(LocalId, LocalId)>,
    /// The locals of the first alternative that this one has yet to bind.
    wanted: FxHashMap<&'static str, LocalId>,
    /// A name that the first alternative does not have.
    extra: Option<Loc<Name>>,
}

/// The name, if the pattern is nothing more.
pub(crate) fn plain_name<'s>(mut pattern: &Written<'s>) -> Option<ast::Name<'s>> {
    loop {
        match pattern.value {
            ast::Pattern::Name(name) => return Some(Loc::new(pattern.span, name)),
            ast::Pattern::Parens(inner) => pattern = inner,
            _ => return None,
        }
    }
}

/// In the order of [`Bound::locals`].
pub(crate) fn bound_names<'s>(pattern: &Written<'s>) -> Vec<ast::Name<'s>> {
    let mut names = Vec::new();
    add_names(pattern, &mut names);
    names
}

fn add_names<'s>(pattern: &Written<'s>, names: &mut Vec<ast::Name<'s>>) {
    use ast::Pattern::*;
    with_stack(|| match pattern.value {
        Wildcard | Number(..) | Char(..) | Tag(_, None) => {}
        Name(name) => names.push(Loc::new(pattern.span, name)),
        Var(name) => names.push(name),
        Rest(name) => names.extend(name),
        Str(text) => text.split().1.into_iter().for_each(|hole| add_names(hole, names)),
        Tag(_, Some(parts)) | Nominal(_, parts) | Tuple(parts) | List(parts) => {
            parts.items.iter().for_each(|part| add_names(part, names));
        }
        Record(record) | NominalRecord(_, record) => {
            for field in record.fields.items {
                match field.pattern {
                    Some(inner) => add_names(inner, names),
                    None => names.push(field.name),
                }
            }
            names.extend(record.rest.and_then(|rest| rest.value));
        }
        As(inner, &name) => {
            add_names(inner, names);
            names.push(name);
        }
        Parens(inner) => add_names(inner, names),
    });
}

impl Lowerer<'_> {
    /// Its names come into scope.
    pub(crate) fn pattern(&mut self, written: &Written, role: Role) -> (PatternId, Bound) {
        let mut bound = Bound::default();
        (self.subpattern(written, role, &mut bound), bound)
    }

    /// `a | b`, which must bind the same names.
    pub(crate) fn alternatives(&mut self, written: &[Written]) -> Vec<PatternId> {
        let role = if written.len() > 1 { Role::FirstAlternative } else { Role::Match };
        let (first, Bound { locals, .. }) = self.pattern(&written[0], role);
        let mut patterns = vec![first];
        for later in &written[1..] {
            let wanted = locals.iter().map(|&local| (self.module.locals[local].name.as_str(), local)).collect();
            let mut bound = Bound { wanted, ..Bound::default() };
            let pattern = self.subpattern(later, Role::LaterAlternative, &mut bound);
            let repeated = locals.first().filter(|_| bound.locals.len() < locals.len());
            let missing = bound.wanted.values().min().or(repeated).map(|&local| &self.module.locals[local]);
            let odd = missing.map(|local| (Loc::new(local.span, local.name), later.span));
            if let Some((name, other)) = bound.extra.map(|extra| (extra, written[0].span)).or(odd) {
                let problem = Diagnostic::error(format!("Not every alternative binds `{}`", name.value), name.span)
                    .also(other, "this one does not")
                    .hint("Use the same names, once each, in all the alternatives. For a part that is not needed, write `_`.");
                self.report(problem);
                self.module.patterns[pattern].kind = Pattern::Error(locals.clone());
            }
            patterns.push(pattern);
        }
        patterns
    }

    /// `None` if it binds nothing.
    fn bind_in_pattern(&mut self, name: ast::Name, is_var: bool, role: Role, bound: &mut Bound) -> Option<LocalId> {
        if is_var && !matches!(role, Role::Parameter | Role::Definition) {
            let problem = Diagnostic::error("A `var` cannot be declared here", name.span);
            self.report(
                problem.hint(format!("Bind a plain name, and then write `var {} = name` in a block.", name.value)),
            );
        }
        let local = match role {
            Role::FirstAlternative | Role::LaterAlternative if name.value.starts_with('_') => return None,
            Role::TopLevel => self.add_local(name.value, name.span),
            Role::LaterAlternative => {
                let known = bound.wanted.remove(name.value);
                if known.is_none() {
                    bound.extra.get_or_insert(name.map(Name::new));
                    self.bind_value(Name::new(name.value), crate::exports::Value::Broken, name.span);
                }
                self.module.index.mention(name.span, Named::Local(known?));
                known?
            }
            Role::Definition if !is_var && self.var_named(name.value).is_some() => {
                let (variable, value) = (self.var_named(name.value)?, self.add_local("#assigned", name.span));
                bound.assigned.extend(self.may_assign(variable, name.span).then_some((variable, value)));
                value
            }
            _ => {
                let kind = if role == Role::Parameter { Kind::Parameter } else { Kind::InPattern };
                let local = self.named_local(name, kind, is_var);
                self.bind_local(local);
                local
            }
        };
        bound.locals.push(local);
        Some(local)
    }

    fn binder(&mut self, name: Option<ast::Name>, span: Span, role: Role, bound: &mut Bound) -> PatternId {
        let local = name.and_then(|name| self.bind_in_pattern(name, false, role, bound));
        self.add_pattern(local.map_or(Pattern::Wildcard, Pattern::Bind), name.map_or(span, |name| name.span))
    }

    fn subpatterns(&mut self, written: &[Written], role: Role, bound: &mut Bound) -> Vec<PatternId> {
        written.iter().map(|pattern| self.subpattern(pattern, role, bound)).collect()
    }

    fn subpattern(&mut self, written: &Written, role: Role, bound: &mut Bound) -> PatternId {
        with_stack(|| {
            let (span, first_local) = (written.span, bound.locals.len());
            let kind = match written.value {
                ast::Pattern::Wildcard => Some(Pattern::Wildcard),
                ast::Pattern::Name(name) => return self.binder(Some(Loc::new(span, name)), span, role, bound),
                ast::Pattern::Rest(name) => return self.binder(name, span, role, bound),
                ast::Pattern::Parens(inner) => return self.subpattern(inner, role, bound),
                ast::Pattern::Var(name) => self.bind_in_pattern(name, true, role, bound).map(Pattern::Bind),
                ast::Pattern::Number(number, suffix) => Some(Pattern::Literal(self.number(number, suffix, span))),
                ast::Pattern::Char(letter, suffix) => Some(Pattern::Literal(self.character(letter, suffix, span))),
                ast::Pattern::Str(text) => Some(self.string_pattern(text, span, role, bound)),
                ast::Pattern::Tag(path, payload) => {
                    let payload = self.subpatterns(ast::items_of(payload), role, bound);
                    self.tag_pattern(path, payload, span)
                }
                ast::Pattern::Nominal(path, parts) => {
                    let payload = self.tuple_pattern(parts, role, bound);
                    self.constructor(path).map(|opaque| Pattern::Unwrap { opaque, payload })
                }
                ast::Pattern::NominalRecord(path, record) => {
                    let payload = self.record_pattern(record, role, bound);
                    self.constructor(path).map(|opaque| Pattern::Unwrap { opaque, payload })
                }
                ast::Pattern::Tuple(parts) => return self.tuple_pattern(parts, role, bound),
                ast::Pattern::Record(record) => return self.record_pattern(record, role, bound),
                ast::Pattern::List(elements) => {
                    let mut before = self.subpatterns(elements.items, role, bound);
                    let rest = elements.items.iter().position(|it| matches!(it.value, ast::Pattern::Rest(_)));
                    let after = rest.map_or(Vec::new(), |rest| before.split_off(rest + 1));
                    Some(Pattern::List { rest: rest.and_then(|_| before.pop()), before, after })
                }
                ast::Pattern::As(inner, &name) => {
                    let pattern = self.subpattern(inner, role, bound);
                    let Some(local) = self.bind_in_pattern(name, false, role, bound) else { return pattern };
                    Some(Pattern::As { pattern, local })
                }
            };
            self.add_pattern(kind.unwrap_or_else(|| Pattern::Error(bound.locals[first_local..].to_vec())), span)
        })
    }

    fn tag_pattern(&mut self, path: ast::Path, payload: Vec<PatternId>, span: Span) -> Option<Pattern> {
        let name = Name::new(path.last().value);
        Some(match self.tag_owner(path)? {
            TagOwner::Bool if payload.is_empty() => Pattern::Bool(name.as_str() == "True"),
            TagOwner::None | TagOwner::Bool => Pattern::Tag { name, payload },
            TagOwner::Nominal(opaque) => {
                Pattern::Unwrap { opaque, payload: self.add_pattern(Pattern::Tag { name, payload }, span) }
            }
        })
    }

    /// One pattern in parentheses is itself.
    fn tuple_pattern(&mut self, written: &ast::Patterns, role: Role, bound: &mut Bound) -> PatternId {
        let elements = self.subpatterns(written.items, role, bound);
        if let [only] = elements[..] {
            return only;
        }
        let pattern = self.add_pattern(Pattern::Tuple(elements), written.span);
        self.add_pattern(Pattern::Exact { pattern, rest: None }, written.span)
    }

    fn record_pattern(&mut self, written: &ast::RecordPattern, role: Role, bound: &mut Bound) -> PatternId {
        let (span, first_local) = (written.fields.span, bound.locals.len());
        let field = |field: &ast::FieldPattern| FieldPattern {
            name: Name::new(field.name.value),
            name_span: field.name.span,
            pattern: match field.pattern {
                Some(inner) => self.subpattern(inner, role, bound),
                None => self.binder(Some(field.name), span, role, bound),
            },
            default: None,
        };
        let fields = written.fields.items.iter().map(field).collect();
        let fields = self.distinct("field", written.fields.items.iter().map(|field| field.name), fields);
        let rest = written.rest.and_then(|rest| rest.value);
        let rest = rest.and_then(|name| Some((self.bind_in_pattern(name, false, role, bound)?, name.span)));
        if fields.len() < written.fields.items.len() {
            return self.add_pattern(Pattern::Error(bound.locals[first_local..].to_vec()), span);
        }
        let pattern = self.add_pattern(Pattern::Record(fields), span);
        if written.rest.is_some() && rest.is_none() {
            return pattern;
        }
        let rest = rest.map(|(local, span)| self.add_pattern(Pattern::Bind(local), span));
        self.add_pattern(Pattern::Exact { pattern, rest }, span)
    }

    fn string_pattern(
        &mut self,
        written: ast::StrLiteral<&Written>,
        span: Span,
        role: Role,
        bound: &mut Bound,
    ) -> Pattern {
        let (mut texts, holes) = written.split();
        let prefix = texts.remove(0).into_boxed_str();
        if holes.is_empty() {
            return Pattern::Literal(self.add_expr(roc_can::Expr::Quote(prefix), span));
        }
        if let Some(index) = texts[..texts.len() - 1].iter().position(String::is_empty) {
            let problem = Diagnostic::warning("This capture is always empty", holes[index].span)
                .note("A capture stops at the text after it, and here there is none.");
            self.report(problem.hint("Put some text between the two captures, or remove one."));
        }
        let captures =
            holes.into_iter().zip(texts).map(|(hole, text)| (self.subpattern(hole, role, bound), text.into()));
        Pattern::Captures { prefix, captures: captures.collect() }
    }
}
