//! The names that are written in a module, what each stands for, and which are in scope at a place.

use crate::analysis::View;
use crate::members::{self, Names, members};
use roc_can::{CallOrigin, DeclKind, DeclRef, DefBody, Expr, ExprId, Global, Item, Name, Named, Pattern, Type};
use roc_report::{Loc, Span, is_name_letter};
use rustc_hash::FxHashSet;

/// Every name and operator that has a meaning, in order. A name may have two, as one that implements a member does.
pub(crate) fn occurrences(view: View) -> Vec<Loc<Named>> {
    let View { module, .. } = view;
    let is_spelled = |span, name: Name| view.text(span) == bare(name.as_str());
    let defs = module.defs.iter().filter(|(_, def)| is_spelled(def.span, def.name));
    let defs = defs.map(|(id, def)| (def.span, Named::Value(module.global(id))));
    let decls = module.decls.iter().filter(|(_, decl)| is_spelled(decl.span, decl.name));
    let decls = decls.map(|(id, decl)| (decl.span, Named::Type(module.decl_ref(id))));
    let locals = module.locals.iter().filter(|(_, local)| is_spelled(local.span, local.name));
    let locals = locals.map(|(id, local)| (local.span, Named::Local(id)));
    let mentions = module.index.mentions.iter().map(|it| (last_name(view, it.span), resolved(view, it.value)));

    let unwritten: FxHashSet<ExprId> = (module.exprs.values())
        .filter_map(|node| match node.kind {
            Expr::Call { callee, origin: CallOrigin::Iteration | CallOrigin::Dbg, .. } => Some(callee),
            _ => None,
        })
        .collect();
    let uses = module.exprs.iter().filter(|(id, _)| !unwritten.contains(id)).filter_map(|(id, node)| {
        let named = match node.kind {
            Expr::Local(local) if is_spelled(node.span, module.locals[local].name) => Named::Local(local),
            Expr::Global(global) if !name_of(view, global).starts_with('#') => Named::Value(global),
            Expr::Method { name, .. } => {
                let owner = view.types.receivers.get(&id).and_then(|&ty| members::owner_of(&view.types.graph, ty));
                resolved(view, Named::Method(owner, name))
            }
            _ => return None,
        };
        Some((last_name(view, node.span), named))
    });
    // The entries of a `where` clause are tags whose names are those of methods.
    let tags =
        module.types.values().flat_map(|node| if let Type::Union { tags, .. } = &node.kind { &tags[..] } else { &[] });
    let required = tags.filter(|tag| !tag.name.starts_with(char::is_uppercase));
    let required = required.map(|tag| (last_name(view, tag.name_span), Named::Method(None, tag.name)));

    let mut seen = FxHashSet::default();
    let all = defs.chain(decls).chain(locals).chain(mentions).chain(uses).chain(required);
    let mut all: Vec<_> = all.filter(|&it| it.0.file == view.file && seen.insert(it)).collect();
    all.sort_by_key(|&(span, _)| span);
    all.into_iter().map(|(span, named)| Loc::new(span, named)).collect()
}

/// The names that are a field's label and its value at once, as in `{ name }`.
pub(crate) fn labels(view: View) -> FxHashSet<Span> {
    let built = view.module.exprs.values().flat_map(|node| match &node.kind {
        Expr::Record(fields) | Expr::Update { fields, .. } => &fields[..],
        _ => &[],
    });
    let matched =
        view.module.patterns.values().flat_map(|node| if let Pattern::Record(it) = &node.kind { &it[..] } else { &[] });
    built.map(|field| field.name_span).chain(matched.map(|field| field.name_span)).collect()
}

fn name_of(view: View, global: Global) -> Name {
    view.checked(global.module).module.defs[global.def].name
}

/// Without its qualifier.
pub(crate) fn bare(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// A method that is not a builtin is its definition.
pub(crate) fn resolved(view: View, named: Named) -> Named {
    let Named::Method(Some(owner), name) = named else { return named };
    match view.analysis.loaded.program.item(owner, name) {
        Some(&Item::Defined { def, .. }) if !owner.module.is_stdlib() => {
            Named::Value(Global { module: owner.module, def })
        }
        _ => named,
    }
}

/// The end of a span that may start with a qualifier. All of an operator.
fn last_name(view: View, span: Span) -> Span {
    let text = view.text(span);
    let start = name_start(text);
    if start == text.len() { span } else { Span { start: span.start + start as u32, ..span } }
}

/// Where the name that `text` ends in starts. That is its length if there is none.
pub(crate) fn name_start(text: &str) -> usize {
    let letters = text.strip_suffix('!').unwrap_or(text);
    match letters.trim_end_matches(is_name_letter) {
        before if before.len() == letters.len() => text.strip_suffix('$').unwrap_or(text).len(),
        before => before.strip_suffix('$').unwrap_or(before).len(),
    }
}

/// The name around the offset, which may be empty.
pub(crate) fn word_at(view: View, offset: u32) -> Span {
    let (before, after) = view.source().text().split_at(offset as usize);
    let rest = after.trim_start_matches(is_name_letter);
    let end = before.len() + after.len() - rest.len();
    let start = name_start(&view.source().text()[..end]);
    let has_bang = start < end && rest.starts_with('!') && !rest.starts_with("!=");
    Span::new(view.file, start as u32, end as u32 + u32::from(has_bang))
}

/// The name under the cursor, or else the one that ends there.
pub(crate) fn at(view: View, offset: u32) -> Option<Loc<Named>> {
    let touched = occurrences(view).into_iter().filter(|it| it.span.touches(offset));
    touched.min_by_key(|it| (offset == it.span.end, it.span.range().len()))
}

/// What a word would mean where it is, for code that did not parse.
pub(crate) fn by_text(view: View, word: Span) -> Option<Named> {
    let names = match view.source().text()[..word.range().start].strip_suffix('.') {
        Some(before) => members(view, qualifier_at(view, before.len() as u32)?),
        None => in_scope(view, word.start),
    };
    let is_wanted = |name: &str| name == view.text(word);
    names.into_iter().find(|(name, _)| is_wanted(name)).map(|(_, named)| named)
}

/// The module or the type whose name ends at the offset.
pub(crate) fn qualifier_at(view: View, end: u32) -> Option<Named> {
    let before = &view.source().text()[..end as usize];
    let word = Span::new(view.file, name_start(before) as u32, end);
    let path = before[before.trim_end_matches(|it| is_name_letter(it) || it == '.').len()..].trim_start_matches('.');
    let mentioned = view.module.index.mentions.iter().find(|it| it.span.end == end).map(|it| it.value);
    let in_scope = || view.module.index.scope.iter().find(|(name, _)| name.as_str() == path).map(|&(_, named)| named);
    view.text(word)
        .starts_with(char::is_uppercase)
        .then(|| mentioned.or_else(in_scope).or_else(|| by_text(view, word)))?
}

/// The unqualified names at an offset, nearest first.
pub(crate) fn in_scope(view: View, offset: u32) -> Names {
    let (module, ended) = (view.module, ended_scopes(view, offset));
    let has_ended = |at: u32| ended[..ended.partition_point(|it| it.start <= at)].last().is_some_and(|it| at < it.end);
    let locals = module.locals.iter().filter(|(_, it)| it.span.end < offset && !has_ended(it.span.start));
    let mut locals: Vec<_> = locals.filter(|(_, local)| view.text(local.span) == local.name.as_str()).collect();
    locals.sort_by_key(|(_, local)| std::cmp::Reverse(local.span.start));

    let is_nominal = |it: &DeclRef| matches!(module.decls[it.decl].kind, DeclKind::Nominal { .. });
    let owners = std::iter::successors(enclosing_type(view, offset), |it| module.decls[it.decl].parent);
    (locals.into_iter().map(|(id, local)| (local.name, Named::Local(id))))
        .chain(owners.filter(is_nominal).flat_map(|owner| members(view, Named::Type(owner))))
        .chain(module.index.scope.iter().map(|&(name, named)| (name, resolved(view, named))))
        .collect()
}

/// The innermost type that is declared before the offset, and whose backing or items reach past it.
fn enclosing_type(View { module, .. }: View, offset: u32) -> Option<DeclRef> {
    let bodies = module.items.iter().filter_map(|(&(owner, _), item)| match *item {
        Item::Defined { def, .. } => {
            if let DefBody::Expr(body) = module.defs[def].body {
                Some((owner, module.exprs[body].span))
            } else {
                None
            }
        }
        Item::Derived => None,
    });
    let backings = module.decls.iter().filter_map(|(id, decl)| match decl.kind {
        DeclKind::Alias(body) | DeclKind::Nominal { backing: body, .. } => {
            Some((module.decl_ref(id), module.types[body].span))
        }
        _ => None,
    });
    let later = bodies.chain(backings).filter(|(_, part)| offset <= part.end);
    let owners = later.flat_map(|(owner, _)| std::iter::successors(Some(owner), |it| module.decls[it.decl].parent));
    owners.filter(|it| module.decls[it.decl].span.end < offset).max_by_key(|it| module.decls[it.decl].span)
}

/// The outermost of the stretches that keep locals to themselves and end before the offset, in order.
fn ended_scopes(view: View, offset: u32) -> Vec<Span> {
    let module = view.module;
    let mut scopes: Vec<Span> = module.expects.iter().map(|expect| expect.span).collect();
    for node in module.exprs.values() {
        match &node.kind {
            Expr::Lambda { .. } | Expr::Block { .. } | Expr::For { .. } => scopes.push(node.span),
            Expr::When { branches, .. } => {
                scopes.extend(
                    branches.iter().map(|it| module.patterns[it.patterns[0]].span.to(module.exprs[it.body].span)),
                );
            }
            _ => {}
        }
    }
    scopes.retain(|scope| scope.end < offset);
    scopes.sort_by_key(|scope| (scope.start, std::cmp::Reverse(scope.end)));
    scopes.dedup_by(|inner, outer| outer.contains(*inner));
    scopes
}
