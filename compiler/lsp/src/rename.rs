//! Renaming. The programs are checked with the new name before the client is told of it, and it is refused if that
//! adds an error or changes what any name means.

use crate::analysis::{Analysis, View};
use crate::catalog::MOST_ENTRIES;
use crate::names::{self, bare};
use crate::references::{Identity, Use, definition_of, identity, method_name, programs_using, uses};
use crate::workspace::{Query, Workspace};
use roc_can::{Named, PROTOCOL};
use roc_report::{Loc, Span};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

/// The replacements in each file, in order.
type Edits<'a> = BTreeMap<&'a Path, (View<'a>, Vec<Loc<String>>)>;

pub(crate) fn prepare(query: &Query) -> Result<Value, String> {
    target(query).map(|name| json!(query.view.analysis.range(name.span)))
}

/// Whether the name at the cursor is one that an import has given with `as`, which holds only in its file.
fn is_alias(view: View, name: Loc<Named>) -> bool {
    let own_name = match name.value {
        Named::Module(id) => bare(view.checked(id).module.name.as_str()),
        Named::Value(global) => bare(view.checked(global.module).module.defs[global.def].name.as_str()),
        Named::Type(decl) => view.checked(decl.module).module.decls[decl.decl].name.as_str(),
        Named::Local(_) | Named::Method(..) | Named::BuiltinModule(_) => return false,
    };
    let before = |span: Span| view.source().text()[..span.range().start].trim_end();
    let gives_it = |it: &Loc<Named>| {
        it.value == name.value && view.text(it.span) == view.text(name.span) && before(it.span).ends_with(" as")
    };
    view.text(name.span) != own_name && view.module.index.mentions.iter().any(gives_it)
}

fn target(&Query { view, offset, .. }: &Query) -> Result<Loc<Named>, String> {
    let name = names::at(view, offset).filter(|name| names::name_start(view.text(name.span)) == 0);
    let name =
        name.ok_or("Only a value, a method or a type can be renamed. A field or a tag has no one definition.")?;
    let text = view.text(name.span);
    let is_file = |home: &Path| home.file_stem().is_some_and(|stem| stem == text);
    let is_downloaded = |home: &Path| roc_load::cache_folder().is_some_and(|cache| home.starts_with(cache));
    let reason = match (identity(view, name.value), name.value) {
        _ if is_alias(view, name) => return Ok(name),
        (Identity::Builtin(_), _) => "is built in",
        (Identity::Defined(home, _), _) if is_downloaded(&home) => "is part of a downloaded package",
        (_, Named::Module(_)) => "is the name of a file",
        (Identity::Defined(home, _), Named::Type(_)) if is_file(&home) && is_imported_by_name(view, name.value) => {
            "is the name of a file"
        }
        _ => return Ok(name),
    };
    Err(format!("`{text}` {reason}, so it cannot be renamed here."))
}

/// Whether it is the type that importing its module brings into scope.
fn is_imported_by_name(view: View, named: Named) -> bool {
    let Named::Type(decl) = named else { return false };
    let decl = &view.checked(decl.module).module.decls[decl.decl];
    decl.parent.is_none() && matches!(decl.kind, roc_can::DeclKind::Nominal { .. } | roc_can::DeclKind::Primitive)
}

pub(crate) fn rename(query: &Query) -> Result<Value, String> {
    let Query { workspace, view, params, .. } = *query;
    let name = target(query)?;
    let (old, new, method) = (view.text(name.span), params.new_name.trim(), method_name(view, name.value));
    let is_capital = |name: &str| name.starts_with(char::is_uppercase);
    let is_private = matches!(name.value, Named::Local(_)) || is_alias(view, name);
    if new.is_empty() || names::name_start(new) != 0 || is_capital(new) != is_capital(old) {
        return Err(format!("`{new}` cannot be the name of a {}.", if is_capital(old) { "type" } else { "value" }));
    } else if method.is_some() && [old, new].contains(&PROTOCOL.to_inspect.as_str()) {
        return Err(format!("`Str.inspect` calls `{}`, so this would change what it shows.", PROTOCOL.to_inspect));
    } else if !is_private && workspace.catalog().is_partial {
        return Err(format!("The workspace has over {MOST_ENTRIES} files, too many to search. Open a smaller folder."));
    }
    let programs = programs_using(query, name.value);
    let is_concerned =
        |path: &Path, view: View| !is_private && view.source().text().contains(old) || path == query.path;
    if let Some((path, _)) =
        programs.iter().flat_map(|it| it.views()).find(|&(path, view)| is_concerned(path, view) && view.has_errors())
    {
        return Err(format!("An error in {} may hide a use of `{old}`. Mend it first.", path.display()));
    }
    let mut namesakes = uses(&programs, old);
    namesakes.retain(|it| it.view.text(it.name.span) == old && is_concerned(it.path, it.view));

    let attempt = |chosen: &BTreeSet<Identity>| {
        let edits = edits(&namesakes, chosen, new);
        verify(workspace, &programs, &edits).map(|()| edits)
    };
    let target = identity(view, name.value);
    let edits = attempt(&[target.clone()].into()).or_else(|reason| {
        // Code that calls the method on a type variable ties it to its namesakes in the other types that it is used with.
        let is_editable = |it: &&Use| !matches!(it.identity, Identity::Builtin(_));
        let tied = namesakes
            .iter()
            .filter(is_editable)
            .filter(|it| method.is_some() && method_name(it.view, it.name.value) == method);
        let mut chosen: BTreeSet<Identity> = tied.map(|it| it.identity.clone()).collect();
        let mut edits = attempt(&chosen).ok().filter(|edits| !edits.is_empty()).ok_or(reason)?;
        for other in chosen.clone().into_iter().filter(|other| *other != target) {
            chosen.remove(&other);
            match attempt(&chosen) {
                Ok(fewer) => edits = fewer,
                Err(_) => drop(chosen.insert(other)),
            }
        }
        Ok::<_, String>(edits)
    })?;
    let changes = edits.into_iter().map(|(path, (view, edits))| (workspace.uri_at(path), view.text_edits(&edits)));
    Ok(json!({ "changes": changes.collect::<serde_json::Map<_, _>>() }))
}

/// `{ old }` becomes `{ old: new }`, as the field keeps its name. Where the label too has a meaning, it is the first.
fn edits<'a>(namesakes: &[Use<'a>], chosen: &BTreeSet<Identity>, new: &str) -> Edits<'a> {
    let mut edits = Edits::new();
    for in_file in namesakes.chunk_by(|a, b| a.path == b.path) {
        let (view, labels) = (in_file[0].view, names::labels(in_file[0].view));
        for meanings in in_file.chunk_by(|a, b| a.name.span == b.name.span) {
            let (label, value, span) =
                (&meanings[0].identity, &meanings[meanings.len() - 1].identity, meanings[0].name.span);
            let text = match (chosen.contains(label) && !labels.contains(&span), chosen.contains(value)) {
                (false, false) => continue,
                (true, true) => new.to_owned(),
                (true, false) => format!("{new}: {}", view.text(span)),
                (false, true) => format!("{}: {new}", view.text(span)),
            };
            edits.entry(in_file[0].path).or_insert((view, Vec::new())).1.push(Loc::new(span, text));
        }
    }
    edits
}

fn verify(workspace: &Workspace, programs: &[Rc<Analysis>], edits: &Edits) -> Result<(), String> {
    let mut files = workspace.files.clone();
    for (path, (view, edits)) in edits {
        if roc_load::cache_folder().is_some_and(|cache| path.starts_with(cache)) {
            return Err("A downloaded package uses that name.".to_owned());
        }
        files.insert(path, view.edited(edits));
    }
    // Renaming leaves every id as it was.
    let meanings = |view: View| -> Vec<Option<Named>> {
        let with_definition = |named| definition_of(view, named).map(|_| named);
        names::occurrences(view).into_iter().map(|name| with_definition(name.value)).collect()
    };
    for before in programs {
        let after = before.with(&files).ok_or("A file can no longer be read.")?;
        if let Some(error) = after.errors().find(|new| before.errors().all(|old| old.title != new.title)) {
            return Err(format!(
                "That would cause an error at {}: {}.",
                after.loaded.sources.location(error.span()),
                error.title
            ));
        }
        let is_changed = |path: &&&Path| before.view(path).map(meanings) != after.view(path).map(meanings);
        if let Some(path) = edits.keys().find(is_changed) {
            return Err(format!("That would change what a name means in {}.", path.display()));
        } else if before.loaded.entry.is_some() != after.loaded.entry.is_some() {
            return Err(format!("That would change whether {} is an app.", before.root.display()));
        }
    }
    Ok(())
}
