//! From a name to its definition, and to its other uses in all the programs that can have any.

use crate::analysis::{Analysis, View};
use crate::describe::{describe, named_at};
use crate::names::{self, bare};
use crate::workspace::Query;
use roc_can::{Item, Name, Named};
use roc_report::{Loc, Span};
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What a name stands for, in terms that hold from one program to another.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Identity {
    /// The file and the offset of its definition.
    Defined(PathBuf, u32),
    /// By its description.
    Builtin(String),
    /// The method of this name, of whichever type a variable stands for.
    AnyMethod(Name),
}

pub(crate) fn definition(&Query { workspace, view, offset, .. }: &Query) -> Option<Value> {
    workspace.location(view.analysis, definition_of(view, named_at(view, offset)?.value)?)
}

pub(crate) fn definition_of(view: View, named: Named) -> Option<Span> {
    match named {
        Named::Local(local) => Some(view.module.locals[local].span),
        Named::Value(global) => Some(view.checked(global.module).module.defs[global.def].span),
        Named::Type(decl) => Some(view.checked(decl.module).module.decls[decl.decl].span),
        Named::Module(id) => {
            view.analysis.loaded.modules.iter().find(|it| it.id == id).map(|it| Span::new(it.file, 0, 0))
        }
        Named::Method(..) | Named::BuiltinModule(_) => None,
    }
}

pub(crate) fn identity(view: View, named: Named) -> Identity {
    let defined =
        definition_of(view, named).and_then(|span| Some(Identity::Defined(view.analysis.path(span.file)?, span.start)));
    defined.unwrap_or_else(|| match (named, describe(view, named)) {
        (Named::Method(_, name), None) => Identity::AnyMethod(name),
        (_, description) => Identity::Builtin(description.unwrap_or_default().signature),
    })
}

/// The name by which it is called on a value, if it is an item of a type.
pub(crate) fn method_name(view: View, named: Named) -> Option<Name> {
    match named {
        Named::Method(_, name) => Some(name),
        Named::Value(global) => {
            let module = &view.checked(global.module).module;
            let is_item =
                module.items.values().any(|item| matches!(*item, Item::Defined { def, .. } if def == global.def));
            is_item.then(|| Name::new(bare(&module.defs[global.def].name)))
        }
        _ => None,
    }
}

/// The programs in which the name at the cursor can have a use.
pub(crate) fn programs_using(query: &Query, named: Named) -> Vec<Rc<Analysis>> {
    let target = identity(query.view, named);
    let home = if let Identity::Defined(home, _) = &target { home } else { query.path };
    let programs = query.workspace.around(&[query.path, home]).filter(|it| it.has_read(home));
    programs.take(if matches!(named, Named::Local(_)) { 1 } else { usize::MAX }).collect()
}

/// A name that is written in a module.
pub(crate) struct Use<'a> {
    pub view: View<'a>,
    pub path: &'a Path,
    pub name: Loc<Named>,
    pub identity: Identity,
}

/// All those of the files that have this text, in order.
pub(crate) fn uses<'a>(programs: &'a [Rc<Analysis>], text: &str) -> Vec<Use<'a>> {
    let views: BTreeMap<&Path, View> = programs.iter().flat_map(|analysis| analysis.views()).collect();
    let mut found = Vec::new();
    for (path, view) in views.into_iter().filter(|(_, view)| view.source().text().contains(text)) {
        let mut identities = FxHashMap::default();
        for name in names::occurrences(view) {
            let identity = identities.entry(name.value).or_insert_with(|| identity(view, name.value)).clone();
            found.push(Use { view, path, name, identity });
        }
    }
    found
}

/// A use of a method through a type variable may be one of any type's, so it counts for each.
pub(crate) fn references(query: &Query) -> Option<Value> {
    let Query { workspace, view, offset, params, .. } = *query;
    let named = names::at(view, offset)?.value;
    let (target, generic) = (identity(view, named), method_name(view, named).map(Identity::AnyMethod));
    let programs = programs_using(query, named);
    let mut found = uses(&programs, "");
    found.retain(|it| it.identity == target || Some(&it.identity) == generic.as_ref());
    if params.context["includeDeclaration"] == false {
        found.retain(|it| it.identity != Identity::Defined(it.path.to_owned(), it.name.span.start));
    }
    found.dedup_by_key(|it| (it.path, it.name.span.start));
    found.iter().map(|it| workspace.location(it.view.analysis, it.name.span)).collect()
}
