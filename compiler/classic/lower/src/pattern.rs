//! Patterns.
//!
//! A pattern's locals are made before it is lowered: a block declares them ahead of all its bodies, and the
//! alternatives of a branch share them. [`bound_names`] and [`Lowerer::pattern`] meet the names in the same order.

use roc_classic_syntax::ast::{self, FieldPatternKind};
use roc_lower::Build;
use roc_report::{Diagnostic, Loc, Span};
use rustc_hash::FxHashMap;

use crate::{Lowerer, literal, repeats, unused, with_stack, without_repeats};
use roc_can::{FieldPattern, LocalId, Name, Named, Pattern, PatternId};

type Locals<'l> = std::slice::Iter<'l, LocalId>;

pub(crate) fn bound_names<'s>(pattern: &Loc<ast::Pattern<'s>>) -> Vec<ast::Name<'s>> {
    let mut names = Vec::new();
    collect_names(pattern, &mut names);
    names
}

fn collect_names<'s>(pattern: &Loc<ast::Pattern<'s>>, names: &mut Vec<ast::Name<'s>>) {
    use ast::Pattern::*;
    with_stack(|| match pattern.value {
        Var(name) => names.push(Loc::new(pattern.span, name)),
        Ignore(_) | Qualified(_) | Number(_) | Char(_) | Str(_) | Malformed => {}
        Tag { args, .. } | Opaque { args, .. } | Tuple(args) => args.iter().for_each(|arg| collect_names(arg, names)),
        Record(fields) => {
            for field in fields {
                match field.kind {
                    FieldPatternKind::Match(inner) => collect_names(inner, names),
                    FieldPatternKind::Bind | FieldPatternKind::Default(_) => names.extend(binding(field.name)),
                }
            }
        }
        List { before, rest, after } => {
            before.iter().for_each(|element| collect_names(element, names));
            names.extend(rest.and_then(|rest| rest.name).and_then(binding));
            after.iter().for_each(|element| collect_names(element, names));
        }
        As(inner, name) => {
            collect_names(inner, names);
            names.extend(binding(name));
        }
        Parens(inner) => collect_names(inner, names),
    })
}

fn binding(name: ast::Name) -> Option<ast::Name> {
    (!name.value.starts_with('_')).then_some(name)
}

impl Lowerer<'_> {
    /// A fresh local for each name that the pattern binds. None is in scope yet.
    pub(crate) fn pattern_locals(&mut self, pattern: &Loc<ast::Pattern>) -> Vec<LocalId> {
        bound_names(pattern).iter().map(|name| self.add_local(name.value, name.span)).collect()
    }

    /// Lowers a parameter, and brings its names into scope.
    pub(crate) fn parameter(&mut self, pattern: &Loc<ast::Pattern>) -> PatternId {
        let locals = self.pattern_locals(pattern);
        let lowered = self.pattern(pattern, &mut locals.iter());
        let is_plain = matches!(pattern.value, ast::Pattern::Var(_));
        let kind = if is_plain { unused::Kind::Argument } else { unused::Kind::PatternVariable };
        locals.iter().for_each(|&local| self.bind_local(local, kind));
        lowered
    }

    /// Lowers the alternatives of a branch, and brings their names into scope.
    pub(crate) fn alternatives(&mut self, alternatives: &[Loc<ast::Pattern>]) -> Vec<PatternId> {
        let mut shared = Vec::new();
        let mut by_name: FxHashMap<&str, LocalId> = FxHashMap::default();
        let mut lowered = Vec::with_capacity(alternatives.len());
        if let [only] = alternatives {
            shared = self.pattern_locals(only);
            lowered.push(self.pattern(only, &mut shared.iter()));
        } else {
            let names: Vec<_> = alternatives.iter().map(bound_names).collect();
            for name in names.iter().flatten() {
                by_name.entry(name.value).or_insert_with(|| {
                    shared.push(self.add_local(name.value, name.span));
                    shared[shared.len() - 1]
                });
            }
            let mut reported = false;
            for (alternative, names) in alternatives.iter().zip(&names) {
                let locals: Vec<_> = names.iter().map(|name| by_name[name.value]).collect();
                names.iter().zip(&locals).for_each(|(name, &it)| self.mention(name.span, Some(Named::Local(it))));
                let pattern = self.pattern(alternative, &mut locals.iter());
                let repeated = repeats(names.iter().copied());
                if !reported && (!repeated.is_empty() || locals.len() != shared.len()) {
                    reported = true;
                    self.report_uneven_alternative(alternative.span, names, &repeated, &shared);
                    self.module.patterns[pattern].kind = Pattern::Error(shared.clone());
                }
                lowered.push(pattern);
            }
        }
        shared.iter().for_each(|&local| self.bind_local(local, unused::Kind::PatternVariable));
        lowered
    }

    fn report_uneven_alternative(
        &mut self,
        span: Span,
        names: &[ast::Name],
        repeated: &[(usize, Span)],
        all: &[LocalId],
    ) {
        if let Some(&(first, again)) = repeated.first() {
            return self.report_redefinition(Loc::new(again, names[first].value), names[first].span);
        }
        let bound: rustc_hash::FxHashSet<&str> = names.iter().map(|name| name.value).collect();
        let mut locals = all.iter().map(|&local| &self.module.locals[local]);
        let missing = locals.find(|local| !bound.contains(local.name.as_str())).expect("it binds fewer names");
        let problem = Diagnostic::error(format!("`{}` is not bound by every alternative", missing.name), missing.span)
            .label("bound here")
            .also(span, "but not here")
            .note("The branch must work whichever alternative matches, so all of them must bind the same names.")
            .hint("Give this alternative a branch of its own, or use `_` if the value is not needed.");
        self.report(problem);
    }

    /// `locals` holds one local for each of the pattern's [`bound_names`].
    pub(crate) fn pattern(&mut self, pattern: &Loc<ast::Pattern>, locals: &mut Locals) -> PatternId {
        let span = pattern.span;
        let available = locals.as_slice();
        let kind = with_stack(|| match pattern.value {
            ast::Pattern::Var(_) => Some(Pattern::Bind(next_local(locals))),
            ast::Pattern::Ignore(_) => Some(Pattern::Wildcard),
            ast::Pattern::Qualified(name) => self.boolean_pattern(name, span),
            ast::Pattern::Number(number) => self.number(number, span).map(Pattern::Number),
            ast::Pattern::Char(character) => Some(Pattern::Number(literal::character(character))),
            ast::Pattern::Str(text) => Some(Pattern::Str(text.into())),
            ast::Pattern::Tag { name, args, .. } => {
                Some(Pattern::Tag { name: Name::new(name.value), payload: self.patterns(args, locals) })
            }
            ast::Pattern::Opaque { name, args, .. } => self.opaque_pattern(name, args, span, locals),
            ast::Pattern::Tuple(elements) => Some(Pattern::Tuple(self.patterns(elements, locals))),
            ast::Pattern::Record(fields) => self.record_pattern(fields, locals),
            ast::Pattern::List { before, rest, after } => Some(Pattern::List {
                before: self.patterns(before, locals),
                rest: rest.map(|rest| self.name_pattern(rest.name, rest.span, locals)),
                after: self.patterns(after, locals),
            }),
            ast::Pattern::As(inner, name) if binding(name).is_some() => {
                Some(Pattern::As { pattern: self.pattern(inner, locals), local: next_local(locals) })
            }
            ast::Pattern::As(inner, _) | ast::Pattern::Parens(inner) => {
                let inner = self.pattern(inner, locals);
                Some(std::mem::replace(&mut self.module.patterns[inner].kind, Pattern::Wildcard))
            }
            ast::Pattern::Malformed => None,
        });
        let kind = kind.unwrap_or_else(|| Pattern::Error(available[..available.len() - locals.len()].to_vec()));
        self.add_pattern(kind, span)
    }

    fn patterns(&mut self, patterns: &[Loc<ast::Pattern>], locals: &mut Locals) -> Vec<PatternId> {
        patterns.iter().map(|pattern| self.pattern(pattern, locals)).collect()
    }

    fn name_pattern(&mut self, name: Option<ast::Name>, span: Span, locals: &mut Locals) -> PatternId {
        let kind = name.and_then(binding).map_or(Pattern::Wildcard, |_| Pattern::Bind(next_local(locals)));
        self.add_pattern(kind, span)
    }

    fn boolean_pattern(&mut self, name: ast::Qualified, span: Span) -> Option<Pattern> {
        if let (Some("Bool"), "true" | "false") = (name.module, name.name) {
            return Some(Pattern::Bool(name.name == "true"));
        }
        let problem = Diagnostic::error("A value from a module cannot be a pattern", span)
            .hint("Bind a name, and compare it in a guard: `x if x == Module.value ->`.");
        self.report(problem);
        None
    }

    fn opaque_pattern(
        &mut self,
        name: ast::Name,
        args: &[Loc<ast::Pattern>],
        span: Span,
        locals: &mut Locals,
    ) -> Option<Pattern> {
        let payloads = self.patterns(args, locals);
        let opaque = self.own_opaque(name)?;
        let payload = self.only_payload(name.value, &payloads, span)?;
        Some(Pattern::Unwrap { opaque, payload })
    }

    fn record_pattern(&mut self, fields: &[ast::FieldPattern], locals: &mut Locals) -> Option<Pattern> {
        let lower = |field: &ast::FieldPattern| {
            let (pattern, default) = match field.kind {
                FieldPatternKind::Match(inner) => (self.pattern(inner, locals), None),
                FieldPatternKind::Bind => (self.name_pattern(Some(field.name), field.name.span, locals), None),
                FieldPatternKind::Default(default) => {
                    (self.name_pattern(Some(field.name), field.name.span, locals), Some(self.expr(default)))
                }
            };
            FieldPattern { name: Name::new(field.name.value), name_span: field.name.span, pattern, default }
        };
        let lowered = fields.iter().map(lower).collect();
        let repeated = repeats(fields.iter().map(|field| field.name));
        let Some(&(first, again)) = repeated.first() else { return Some(Pattern::Record(lowered)) };
        // `{ a, a }` is reported as a name that is bound twice.
        let kept = without_repeats(fields.to_vec(), &repeated);
        let is_pun = |field: &ast::FieldPattern| !matches!(field.kind, FieldPatternKind::Match(_));
        let name = fields[first].name;
        if !is_pun(&fields[first]) || !kept.iter().any(|field| field.name.value == name.value && is_pun(field)) {
            let title = format!("This pattern has the field `{}` twice", name.value);
            self.report(Diagnostic::error(title, again).also(name.span, "first here"));
        }
        None
    }
}

fn next_local(locals: &mut Locals) -> LocalId {
    *locals.next().expect("each bound name has a local")
}
