//! What is checked of a row that is an op or a runtime function.

use crate::cursor::{Result, fail};
use crate::numbers::Numbers;
use crate::signature::{Attr, Mode, Position, Signature, Type};
use crate::table::{Implementation, Primitive, Row, Table};

pub fn check(row: &Row, table: &Table) -> Result<()> {
    match &row.implementation {
        Implementation::Op(op) => {
            check_own_name(row, op, Row::op_name, table)?;
            check_uniqueness(row, op, &table.numbers)
        }
        Implementation::Runtime(function) => {
            check_own_name(row, function, Row::runtime_name, table)?;
            check_uniqueness(row, function, &table.numbers)?;
            check_c_abi(function, &table.numbers)
        }
        Implementation::Stdlib | Implementation::Member(_) | Implementation::V01Stdlib => Ok(()),
    }
}

/// Types cannot tell `NumAdd` from `NumSub`, so an implementation must be named after its row.
fn check_own_name(row: &Row, primitive: &Primitive, name_for: fn(&Row) -> String, table: &Table) -> Result<()> {
    let (written, wanted) = (&primitive.name, name_for(row));
    if *written == wanted {
        return Ok(());
    }
    let owner = table.rows.iter().find(|other| name_for(other) == *written);
    let owner =
        owner.map_or("is not named after this row".to_owned(), |it| format!("implements `{}`", it.qualified_name()));
    fail(primitive.name_span, format!("`{written}` {owner}; this row's implementation is `{wanted}`"))
}

fn check_uniqueness(row: &Row, primitive: &Primitive, numbers: &Numbers) -> Result<()> {
    let standard = Signature::parse(row.standard_type.clone(), numbers)?;
    let signature = &primitive.signature;
    let problem = disagreement(&standard, signature).or_else(|| mode_problem(signature));
    match problem.or_else(|| attribute_problem(signature)) {
        Some(problem) => fail(primitive.source.span(), problem),
        None => Ok(()),
    }
}

/// Without its modes and attributes, a uniqueness signature must be the standard type.
fn disagreement(standard: &Signature, uniqueness: &Signature) -> Option<String> {
    let differ = |wanted: &Position, found: &Position| wanted.ty.to_string() != found.ty.to_string();
    let (wanted, found) = (standard.params.len(), uniqueness.params.len());
    if wanted != found {
        return Some(format!("the type has {wanted} parameters, but the uniqueness signature has {found}"));
    }
    if let Some(index) = (0..wanted).find(|&index| differ(&standard.params[index], &uniqueness.params[index])) {
        let (number, wanted, found) = (index + 1, &standard.params[index].ty, &uniqueness.params[index].ty);
        return Some(format!(
            "parameter {number} is `{found}` in the uniqueness signature, but `{wanted}` in the type"
        ));
    }
    let (wanted, found) = (&standard.result, &uniqueness.result);
    differ(wanted, found)
        .then(|| format!("the uniqueness signature returns `{}`, but the type returns `{}`", found.ty, wanted.ty))
}

fn mode_problem(signature: &Signature) -> Option<String> {
    let count = |test: fn(&Position) -> bool| signature.params.iter().filter(|param| test(param)).count();
    if count(|param| param.mode == Some(Mode::Update)) > 1 {
        return Some("only one parameter can be `update`".to_owned());
    }
    if count(|param| matches!(param.ty, Type::Function(_))) > 1 {
        return Some("only one parameter can be a function".to_owned());
    }
    let borrows_first = signature.params.first().is_some_and(|first| first.mode == Some(Mode::Borrow));
    match signature.result.mode {
        None => {}
        Some(Mode::View) if borrows_first => {}
        Some(_) => {
            return Some("a result is owned and has no mode, or is a `view` of a borrowed first parameter".to_owned());
        }
    }
    signature.params.iter().find_map(|param| match (&param.ty, param.mode) {
        (Type::Function(callback), Some(Mode::Borrow)) => mode_problem(callback),
        (Type::Function(_), _) => Some("a function parameter must say `borrow`".to_owned()),
        (ty, None) if ty.is_counted() => Some(format!("`uniq:` must say `borrow`, `own` or `update` for the `{ty}`")),
        (ty, Some(_)) if !ty.is_counted() => Some(format!("a `{ty}` has no count, so it takes no mode")),
        (Type::List(..) | Type::Str(_), Some(Mode::Update)) | (_, None | Some(Mode::Borrow | Mode::Own)) => None,
        (ty, Some(_)) => Some(format!("a `{ty}` parameter is `borrow` or `own`")),
    })
}

/// Refuses a claim of uniqueness that no implementation could honour.
fn attribute_problem(signature: &Signature) -> Option<String> {
    let mut sources = Vec::new();
    let mut claims = signature.result.ty.parts();
    for param in &signature.params {
        match &param.ty {
            Type::Function(callback) => {
                sources.extend(callback.result.ty.parts());
                claims.extend(callback.params.iter().flat_map(|argument| argument.ty.parts()));
            }
            ty if param.mode != Some(Mode::Borrow) => sources.extend(ty.parts()),
            _ => {}
        }
    }
    if sources.iter().any(|source| source.attr() == Some(Attr::Unique)) {
        return Some("an input cannot demand `unique`; say `update` to have it copied when it is shared".to_owned());
    }
    let is_view = signature.result.mode == Some(Mode::View);
    // With no input to take them from, there are no elements, and so each of them is unique.
    let makes_no_elements = !signature.params.iter().any(|param| param.ty.is_counted());
    claims.into_iter().find_map(|claim| match claim.attr()? {
        Attr::Shared => None,
        Attr::Unique if matches!(claim, Type::Var(..)) || is_view => Some(format!(
            "it claims a unique `{claim}`, but can only hand back one that it was given, which may be shared"
        )),
        Attr::Unique => None,
        Attr::Var(_) if makes_no_elements && matches!(claim, Type::Var(..)) => None,
        variable => (!sources.iter().any(|source| source.attr() == Some(variable)))
            .then(|| format!("the `{claim}` gets its attribute from no owned input; what is borrowed stays shared")),
    })
}

/// A runtime function is compiled once, and writes a tuple's parts in the order in which they lie in memory.
fn check_c_abi(function: &Primitive, numbers: &Numbers) -> Result<()> {
    let span = function.source.span();
    let signature = &function.signature;
    let results = match &signature.result.ty {
        Type::Tuple(parts) => parts.iter().collect(),
        single => vec![single],
    };
    let values = signature.params.iter().map(|param| &param.ty).chain(results.iter().copied());
    let is_fixed = |ty: &&Type| matches!(ty, Type::Scalar(_) | Type::Str(_) | Type::List(..));
    if let Some(generic) = values.flat_map(Type::parts).find(|part| !is_fixed(part)) {
        return fail(span, format!("a runtime function cannot handle a `{generic}`; make the row an op"));
    }
    let alignment = |ty: &Type| if let Type::Scalar(name) = ty { numbers.size_of_scalar(name) } else { 8 };
    if !results.is_sorted_by(|first, second| alignment(first) >= alignment(second)) {
        return fail(span, "a runtime function's results go from the largest alignment to the smallest");
    }
    Ok(())
}
