//! A method that a type does not have. The message starts from what was written: a call, an operator, a `for`, a
//! literal, or the use of a function that needs the method.

use roc_can::builtin_types::v01::{ITER, RANGE, TRY};
use roc_can::builtin_types::{BOX, LIST, NUM, STR};
use roc_can::{CallOrigin, DeclKind, DeclRef, Expr, Name, PROTOCOL, Reflection};
use roc_registry::{Module, Symbol};
use roc_report::{Diagnostic, Edit, Hint, Loc, Span, did_you_mean, synonym};

use super::print::usual_signature;
use super::{annotation_with, list, place_in, quoted, set_off, show};
use crate::RowKind;
use crate::infer::{Checker, Unmet};
use crate::store::{Content, Label, Var};

/// A type up to this long is named in the title.
const SHORT: usize = 40;

/// What asks for the method.
#[derive(Clone, Copy)]
enum Asker {
    Call,
    Operator(Name),
    For,
    Literal,
    /// A function or a method whose type demands it.
    Function(Name),
}

/// With the type of the value that is operated on, which the receiver may be a part of.
fn asker(checker: &Checker<'_>, unmet: &Unmet) -> (Asker, Option<Var>) {
    let (exprs, name) = (&checker.world.module.exprs, unmet.method.bound.name);
    let by_call = exprs.values().filter_map(|expr| {
        let Expr::Call { callee, args, origin } = &expr.kind else { return None };
        let called = checker.name_of(*callee).filter(|_| exprs[*callee].span == unmet.method.span)?;
        let asker = match *origin {
            CallOrigin::MethodOperator(token, _) => Asker::Operator(token),
            CallOrigin::Iteration if called == name => Asker::For,
            CallOrigin::Iteration | CallOrigin::Operator(_) => return None,
            _ if called == name => Asker::Call,
            _ => Asker::Function(called),
        };
        Some((asker, args.first().map(|&first| checker.type_of(first))))
    });
    let by_name =
        exprs.iter().filter(|(_, expr)| expr.span == unmet.method.span).filter_map(|(id, _)| checker.name_of(id));
    let otherwise = if PROTOCOL.is_for_literal(name) { Asker::Literal } else { Asker::Call };
    let by_name = by_name.filter(|&used| used != name).map(|used| (Asker::Function(used), None));
    by_call.chain(by_name).next().unwrap_or((otherwise, None))
}

pub fn missing(checker: &mut Checker<'_>, unmet: &Unmet) -> Diagnostic {
    let (name, span, receiver) = (unmet.method.bound.name, unmet.method.span, unmet.receiver);
    let (content, shown) = (checker.store.head(receiver), show(checker, receiver));
    let (asker, whole) = asker(checker, unmet);
    if let Content::Unknown(unknown) = content {
        return of_variable(checker, unmet, asker, unknown.name.map(|_| shown));
    }
    let is_short = shown.len() <= SHORT && matches!(content, Content::Named { .. });
    let this = if is_short { quoted(&shown) } else { what_it_is(checker, receiver).to_owned() };
    let has_none = format!("{}{} has no method `{name}`", this[..1].to_uppercase(), &this[1..]);
    let is_derived = PROTOCOL.is_derivable(name) && !matches!(asker, Asker::Function(_));
    let part_of =
        whole.filter(|&whole| is_derived && !checker.store.same(whole, receiver) && !checker.store.is_error(whole));
    let mut problem = match asker {
        Asker::Call => Diagnostic::error(has_none, span),
        Asker::Function(function) => Diagnostic::error(has_none, span).note(format!("`{function}` needs that method.")),
        Asker::Operator(token) => {
            let (operand, verb) = if part_of.is_some() { ("this", "needs") } else { (&*this, "calls") };
            Diagnostic::error(format!("`{token}` cannot be used on {operand}"), span)
                .note(format!("`{token}` {verb} the method `{name}`, which {this} does not have."))
        }
        Asker::For => {
            Diagnostic::error(format!("`for` cannot go over {this}"), span).note(format!("It has no method `{name}`."))
        }
        Asker::Literal => {
            let literal = if name == PROTOCOL.from_numeral { "A number" } else { "A string" };
            Diagnostic::error(format!("{literal} cannot be a {this}"), span)
                .note(format!("A type takes literals only if it has the method `{name}`."))
        }
    };
    if let Some(whole) = part_of {
        let place = place_in(checker, whole, receiver).unwrap_or_else(|| "a part of".to_owned());
        problem = problem.note(set_off(&format!("It is {place} the type:"), &show(checker, whole)));
    } else if !is_short {
        problem = problem.note(set_off("It has the type:", &shown));
    }
    let hint = match content {
        Content::Named { decl, .. } => for_named(checker, receiver, decl, Loc::new(span, name), asker),
        Content::Function(_) if PROTOCOL.is_derivable(name) => {
            Some("Functions cannot be compared, hashed or encoded.".into())
        }
        Content::Function(_) => Some("Did you mean to call the function first?".into()),
        _ => for_structure(checker, receiver, name, asker).map(Hint::from),
    };
    hint.into_iter().fold(problem, Diagnostic::hint)
}

fn what_it_is(checker: &mut Checker<'_>, ty: Var) -> &'static str {
    match checker.store.head(ty) {
        Content::Function(_) => "a function",
        Content::Row(row) => match checker.store.flatten(row).kind {
            RowKind::Record => "this record",
            RowKind::Tuple => "this tuple",
            RowKind::Union => "this tag",
        },
        _ => "this type",
    }
}

/// `variable` is the annotation's name for it, if it has one.
fn of_variable(checker: &mut Checker<'_>, unmet: &Unmet, asker: Asker, variable: Option<String>) -> Diagnostic {
    let (name, span) = (unmet.method.bound.name, unmet.method.span);
    let Some(variable) = variable else {
        return Diagnostic::error(format!("Nothing says which type's `{name}` this is"), span)
            .note("The method is chosen by the type of the result, and that is not known here.")
            .hint("Give the value a name and an annotation.");
    };
    if Reflection::named(name).is_some() {
        return Diagnostic::error(format!("This needs to know what kind of key `{variable}` is"), span)
            .note("A format has other methods for the keys of a `Dict` that are strings, numbers or anything else.")
            .hint("Name the key's type in the annotation, or leave the annotation out.");
    }
    let is_called_on_value = (checker.world.module.exprs.values())
        .any(|expr| expr.span == span && matches!(expr.kind, Expr::Method { on: None, .. }));
    let signature =
        unmet.method.bound.signature.map_or_else(|| usual_signature(name, &variable), |it| show(checker, it));
    // The arguments are checked after the method is looked for, so the receiver is not in its signature yet.
    let signature = match (asker, signature.strip_prefix('_')) {
        (Asker::Call, Some(rest)) if is_called_on_value => format!("{variable}{rest}"),
        (Asker::For, _) if name.as_str() == "iter" => format!("{variable} -> Iter(item)"),
        _ => signature,
    };
    let problem =
        Diagnostic::error(format!("The annotation does not say that `{variable}` has a method `{name}`"), span);
    let problem = match asker {
        Asker::Call => problem,
        Asker::Operator(needer) | Asker::Function(needer) => problem.note(format!("`{needer}` needs that method.")),
        Asker::For => problem.note("`for` needs that method."),
        Asker::Literal => problem.note("A literal of a type needs that method."),
    };
    let entry = format!("{variable}.{name} : {signature}");
    let text = format!("List it after the type: `where [{entry}]`.");
    let module = checker.world.module;
    let Some(annotation) = annotation_with(module, &variable, span) else { return problem.hint(text) };
    let edit = match annotation.methods.map(|clause| module.types[clause].span) {
        Some(clause) => {
            let inside = Span { start: clause.start + 1, end: clause.start + 1, ..clause };
            Edit::Replace(inside, format!("{entry}, "))
        }
        None => Edit::Replace(module.types[annotation.ty].span.at_end(), format!(" where [{entry}]")),
    };
    problem.hint(Hint::with_fix(text, format!("Add `{entry}` to the annotation"), edit))
}

/// Sorted, and without the library's hidden ones.
fn methods_of(checker: &Checker<'_>, owner: DeclRef) -> Vec<&'static str> {
    let items = checker.items_of(owner).keys().filter(|(of, name)| *of == owner && !name.starts_with('#'));
    let mut names: Vec<&str> = items.map(|(_, name)| name.as_str()).collect();
    names.sort_unstable();
    names
}

pub fn has_method(checker: &mut Checker<'_>, ty: Var, name: &str) -> bool {
    let Content::Named { decl, .. } = checker.store.head(ty) else { return false };
    let owner = checker.owner_of_items(ty, decl);
    checker.items_of(owner).contains_key(&(owner, Name::new(name)))
}

fn field_instead(checker: &mut Checker<'_>, ty: Var, name: Name) -> Option<String> {
    let parts = checker.store.as_row(ty, RowKind::Record)?.get(Label::Name(name))?;
    Some(match checker.store.as_function(checker.store.at(parts, 0)) {
        Some(_) => format!("`{name}` is a field. To call the function in it, write `(value.{name})(…)`."),
        None => format!("`{name}` is a field. Leave out the parentheses."),
    })
}

fn function_instead(checker: &Checker<'_>, name: Name) -> Option<String> {
    let hint = || {
        format!(
            "`{name}` is a plain function, and not an item of this type. Write `{name}(value)` or `value |> {name}`."
        )
    };
    checker.world.module.find_def(&name).map(|_| hint())
}

fn for_structure(checker: &mut Checker<'_>, ty: Var, name: Name, asker: Asker) -> Option<String> {
    if let Some(hint) = field_instead(checker, ty, name) {
        return Some(hint);
    } else if name == PROTOCOL.to_str {
        return Some(checker.spelling().inspect_hint.to_owned());
    } else if let Asker::Operator(_) = asker {
        return Some("Of the operators, records, tuples and tags have only `==` and `!=`.".to_owned());
    } else if let Some(hint) = why_not_derived(name).filter(|_| !is_ok_or_err(checker, ty)) {
        return Some(hint);
    }
    let is_try = is_ok_or_err(checker, ty);
    let with_method =
        checker.world.module.items.keys().filter(|&&(_, item)| item == name).map(|&(owner, _)| owner).min();
    let Some(owner) = is_try.then_some(TRY).or(with_method) else {
        return function_instead(checker, name)
            .or(Some("Only a nominal type has methods. Declare one with `:=`.".to_owned()));
    };
    let (owner, is_record) = (checker.world.decl_name(owner), checker.store.as_row(ty, RowKind::Record).is_some());
    let form = if is_record {
        "{ … }"
    } else if is_try {
        "Ok(…)"
    } else {
        "Tag"
    };
    Some(format!(
        "Only a nominal type has methods. If this is a `{owner}`, say so with an annotation, or with `{owner}.{form}`."
    ))
}

fn is_ok_or_err(checker: &mut Checker<'_>, ty: Var) -> bool {
    let tags = checker.store.as_row(ty, RowKind::Union).map(|union| union.entries).unwrap_or_default();
    !tags.is_empty() && tags.iter().all(|tag| matches!(&*tag.label.to_string(), "Ok" | "Err"))
}

/// What a type must be like, for a method that not every record, tuple and union has.
fn why_not_derived(name: Name) -> Option<String> {
    if name == PROTOCOL.map || name == PROTOCOL.map_effectful {
        Some(format!("`{name}` is derived for a union in which exactly one payload holds anything."))
    } else if name == PROTOCOL.parser_for || name == PROTOCOL.encoder_for {
        Some(
            "A codec is derived only if all the fields or tags are known, and not for a union with no tags.".to_owned(),
        )
    } else {
        None
    }
}

fn for_named(checker: &mut Checker<'_>, ty: Var, decl: DeclRef, method: Loc<Name>, asker: Asker) -> Option<Hint> {
    let name = method.value;
    let (own_name, owner) = (checker.world.decl_name(decl), checker.owner_of_items(ty, decl));
    let hint = match (decl, asker, name.as_str()) {
        (STR, Asker::Operator(_), "plus") => "Join strings with `\"${a}${b}\"` or `a.concat(b)`.",
        (LIST, Asker::Operator(_), "plus") => "Join lists with `a.concat(b)`.",
        (STR, Asker::Operator(_), _) if name.starts_with("is_") => {
            "Strings have no order. Compare what `to_utf8` gives, byte by byte."
        }
        (NUM, Asker::Operator(_), "negate") => {
            "An unsigned number cannot be negative. Convert it to a signed type first."
        }
        (STR, Asker::For, _) => "To go over its bytes, write `text.iter_utf8()`.",
        (NUM, Asker::For, _) => "To count up to it, write a range: `0..<count`.",
        (TRY, Asker::For | Asker::Operator(_), _) => "Get at the `Try`'s value first, with `?`, `??` or `match`.",
        (TRY, _, "with_default") => "Write `value ?? default`.",
        (BOX, ..) if PROTOCOL.is_derivable(name) => "Take the value out first, with `Box.unbox`.",
        (RANGE, Asker::Call, _) if checker.items_of(ITER).contains_key(&(ITER, name)) => {
            "A range is not an iterator. Put `.iter()` before the call."
        }
        _ if name == PROTOCOL.to_str && decl.module.is_stdlib() => checker.spelling().inspect_hint,
        _ if decl.module.is_stdlib() && name.ends_with("_key_start") => {
            "In this format a key of a `Dict` must be a string, a `Bool`, a number, or a tag with no payload."
        }
        (_, Asker::Function(_), _) if decl.module.is_stdlib() && own_name.ends_with("Encoding") => {
            "This format has no way to read or write that kind of value."
        }
        _ if decl.module.is_stdlib() => return for_builtin(checker, ty, decl, method),
        _ if checker.items_of(owner).contains_key(&(owner, name)) => return why_not_derived(name).map(Hint::from),
        _ if PROTOCOL.is_derivable(name) => {
            return Some(format!("To derive it, add `{name} : _` to the items of `{own_name}`.").into());
        }
        (_, Asker::Literal, _) => return Some(format!("Put the value inside one: `{own_name}.(…)`.").into()),
        (_, Asker::Operator(_) | Asker::For, _) => {
            return Some(format!("Define `{name}` among the items of `{own_name}`.").into());
        }
        _ => {
            let methods = methods_of(checker, owner);
            let field = field_instead(checker, ty, name);
            if let Some(close) = did_you_mean(&name, &methods).filter(|_| field.is_none()) {
                return Some(Hint::meant("", method.map(Name::as_str), close));
            }
            return (field.or_else(|| of_backing(checker, decl, name)))
                .or_else(|| function_instead(checker, name))
                .or_else(|| (!methods.is_empty()).then(|| format!("It has {}.", list(&methods))))
                .map(Hint::from);
        }
    };
    Some(hint.into())
}

fn of_backing(checker: &Checker<'_>, decl: DeclRef, name: Name) -> Option<String> {
    let module = checker.world.module;
    let own = module.decls.get(decl.decl).filter(|_| decl.module == module.id)?;
    let DeclKind::Nominal { backing, .. } = own.kind else { return None };
    let roc_can::Type::Apply { decl: inner, .. } = module.types[backing].kind else { return None };
    let number = roc_can::NumberType::ALL.into_iter().find(|&it| roc_can::NumberDecls::alias(it) == inner);
    let owner = number.map_or(inner, roc_can::NumberDecls::marker);
    checker.items_of(owner).contains_key(&(owner, name)).then(|| {
        format!("A type does not get the methods of its backing. Get at that with the pattern `{}.(inner)`.", own.name)
    })
}

fn for_builtin(checker: &mut Checker<'_>, ty: Var, decl: DeclRef, method: Loc<Name>) -> Option<Hint> {
    let (name, written) = (method.value, method.map(Name::as_str));
    let owner = checker.owner_of_items(ty, decl);
    let methods = methods_of(checker, owner);
    let has = |method: &str| methods.binary_search(&method).is_ok();
    let own_name = checker.store.as_number(ty).map_or(checker.world.decl_name(decl).as_str(), |number| number.name());
    let classic_module = Module::lookup(if decl == TRY { "Result" } else { checker.world.decl_name(decl).as_str() });
    let classic = classic_module.and_then(|module| Symbol::lookup(module, &name));
    if let Some(renamed) = classic.and_then(|symbol| symbol.v01_names().find(|it| has(it.name))) {
        let text = format!("`{name}` is classic Roc. In Roc 0.1 it is `{}`.", renamed.name);
        return Some(Hint::respelling(text, written, renamed.name));
    }
    if let (TRY, Content::Named { args, .. }) = (decl, checker.store.head(ty))
        && has_method(checker, checker.store.at(args, 0), &name)
    {
        return Some("Its `Ok` value has one. Get at that first, with `?`, `??` or `match`.".into());
    }
    let longer = || {
        methods
            .iter()
            .copied()
            .filter(|method| method.starts_with(&*name) || method.ends_with(&*name))
            .collect::<Vec<_>>()
    };
    Some(match (function_instead(checker, name), synonym(&name, has), longer()) {
        (Some(hint), ..) => hint.into(),
        (_, Some(close), _) => Hint::meant("", written, close),
        (.., near) if !near.is_empty() => format!("It has {}.", list(&near)).into(),
        _ => match did_you_mean(&name, &methods) {
            Some(close) => Hint::meant("", written, close),
            None => format!("`roc builtins {own_name}` lists its methods.").into(),
        },
    })
}
