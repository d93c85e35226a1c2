//! Makes a failing program smaller, by trying simpler programs that are still well typed.

use crate::Dialect;
use crate::library::{self, Row};
use crate::model::{Expr, Head, Kind, Literal, Name, Pattern, Program, Type};
use std::cell::Cell;
use std::collections::HashSet;

/// Gives the smallest program that it finds that still fails. `fails` is asked at most `tries` times.
pub fn shrink(
    mut program: Program,
    dialect: Dialect,
    tries: usize,
    mut fails: impl FnMut(&Program) -> bool,
) -> Program {
    let (tries, rows) = (Cell::new(tries), library::rows(dialect));
    let mut adopt = |program: &mut Program, candidate: Program| {
        let candidate = pruned(candidate);
        let is_worth_a_try = size(&candidate) < size(program) && is_closed(&candidate) && tries.get() > 0;
        let is_better = is_worth_a_try && {
            tries.set(tries.get() - 1);
            fails(&candidate)
        };
        if is_better {
            *program = candidate;
        }
        is_better
    };
    while program.trials.len() > 1 {
        let (first, second) = program.trials.split_at(program.trials.len() / 2);
        let halves = [first, second].map(|half| Program { trials: half.to_vec(), ..program.clone() });
        if !halves.into_iter().any(|half| adopt(&mut program, half)) {
            break;
        }
    }
    // Parents come before their parts, so the large cuts are tried first. Each sweep takes smaller ones.
    for least in [40, 10, 2, 2] {
        let names: Vec<Name> = program.definitions.iter().rev().map(|it| it.name.clone()).collect();
        for name in names {
            let mut place = 1;
            while tries.get() > 0
                && let Some(index) = program.definitions.iter().position(|it| it.name == name)
                && let Some(&node) = program.definitions[index].value.nodes().get(place)
            {
                let is_worth_trying = node.nodes().len() >= least || matches!(node.kind, Kind::Call);
                let candidates = if is_worth_trying { simpler(node, &rows) } else { Vec::new() };
                let changed = candidates.into_iter().any(|replacement| {
                    let mut candidate = program.clone();
                    *node_at(&mut candidate.definitions[index].value, place) = replacement;
                    adopt(&mut program, candidate)
                });
                place += usize::from(!changed);
            }
        }
    }
    program
}

fn size(program: &Program) -> usize {
    program.definitions.iter().map(|it| it.value.nodes().len()).sum()
}

/// Counts as [`Expr::nodes`] does.
fn node_at(expr: &mut Expr, place: usize) -> &mut Expr {
    let Some(mut rest) = place.checked_sub(1) else { return expr };
    for part in &mut expr.parts {
        match rest.checked_sub(part.nodes().len()) {
            Some(further) => rest = further,
            None => return node_at(part, rest),
        }
    }
    unreachable!("the place is one of the expression's")
}

fn simpler(expr: &Expr, rows: &[(&'static Row, Type)]) -> Vec<Expr> {
    let mut candidates: Vec<Expr> = plainest(&expr.ty, rows).into_iter().collect();
    // A part of these may need the lambda, the loop or the block that it is in.
    if !matches!(expr.kind, Kind::Lambda(_) | Kind::For(_) | Kind::While) {
        let stands_alone = |part: &&Expr| !matches!(part.kind, Kind::Let(_) | Kind::Var(_));
        candidates.extend(expr.parts.iter().filter(|part| part.ty == expr.ty).filter(stands_alone).cloned());
    }
    if matches!(expr.kind, Kind::Interpolate) || matches!(expr.kind, Kind::Collect) && expr.ty.head == Head::List {
        candidates.extend(expr.parts.split_last().map(|(_, rest)| expr.kind.clone().of(&expr.ty, rest.to_vec())));
    }
    candidates
}

/// The value of the type that takes least code, if one needs no local.
fn plainest(ty: &Type, rows: &[(&'static Row, Type)]) -> Option<Expr> {
    let all = |types: &[Type]| types.iter().map(|ty| plainest(ty, rows)).collect::<Option<Vec<_>>>();
    let through = |name: &str, argument: Type| {
        let (row, _) = rows.iter().find(|(row, _)| row.v01 == name)?;
        Some(Kind::Builtin(row).of(ty, [plainest(&argument, rows)?]))
    };
    match &ty.head {
        Head::Num(num) => Some(Literal::whole(*num, 1).into()),
        Head::Bool => Some(Literal::Bool(false).into()),
        Head::Str => Some(Expr::text("")),
        Head::List => Some(Kind::Collect.of(ty, [])),
        Head::Tuple | Head::Record(_) => Some(Kind::Collect.of(ty, all(&ty.parts)?)),
        Head::Dict => through("Dict.from_list", Head::List.of([Head::Tuple.of(ty.parts.clone())])),
        Head::Set => through("Set.from_list", Head::List.of(ty.parts.clone())),
        Head::Iter => through("List.iter", Head::List.of(ty.parts.clone())),
        Head::Box => through("Box.box", ty.parts[0].clone()),
        Head::Function { .. } => {
            Some(Kind::Lambda(vec![Pattern::Any; ty.params().len()]).of(ty, [plainest(ty.result(), rows)?]))
        }
        Head::Named(it) if it.is_wrapper => Some(Kind::Wrap.of(ty, [plainest(&it.body, rows)?])),
        _ => ty.tags().first().and_then(|(tag, payload)| Some(Kind::Tag(tag.clone()).of(ty, all(payload)?))),
    }
}

/// Without the definitions and declarations that no trial reaches.
fn pruned(mut program: Program) -> Program {
    let (mut reached, mut waiting) = (HashSet::new(), program.trials.clone());
    while let Some(name) = waiting.pop() {
        if reached.insert(name.clone()) {
            let nodes = program.definition(&name).value.nodes().into_iter();
            waiting.extend(
                nodes.filter_map(|it| if let Kind::Global(name) = &it.kind { Some(name.clone()) } else { None }),
            );
        }
    }
    program.definitions.retain(|it| reached.contains(&it.name));
    let nodes: Vec<&Expr> = program.definitions.iter().flat_map(|it| it.value.nodes()).collect();
    let is_used = |name: &Name| {
        nodes.iter().any(|node| node.ty.contains(&|it| matches!(it, Head::Named(it) if it.name == *name)))
    };
    program.declarations.retain(|it| is_used(&it.name));
    program
}

/// Names are unique and no use ever moves out of its scope, so a local is in scope if anything still binds it.
fn is_closed(program: &Program) -> bool {
    let (mut bound, mut used) = (HashSet::new(), HashSet::new());
    for node in program.definitions.iter().flat_map(|it| it.value.nodes()) {
        let patterns = match &node.kind {
            Kind::Lambda(patterns) | Kind::Match(patterns) => &patterns[..],
            Kind::Let(pattern) | Kind::For(pattern) => std::slice::from_ref(pattern),
            _ => &[],
        };
        match &node.kind {
            Kind::Local(name) => used.extend([name]),
            Kind::Var(name) => bound.extend([name]),
            _ => {}
        }
        for pattern in patterns.iter().flat_map(Pattern::nodes) {
            match pattern {
                Pattern::Bind(name) | Pattern::As(_, name) => bound.extend([name]),
                Pattern::Assign(name) => used.extend([name]),
                _ => {}
            }
        }
    }
    used.is_subset(&bound)
}
