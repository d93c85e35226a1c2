//! Declarations and values that lead back to themselves.

use roc_can::order::Dependencies;
use roc_can::{DeclId, Name, TypeId};
use roc_report::{Diagnostic, Loc};
use rustc_hash::FxHashMap;

/// The body of `from` mentions `to`.
#[derive(Clone, Copy)]
pub struct Reference {
    pub from: DeclId,
    pub to: DeclId,
    pub at: TypeId,
}

/// The cycles that the references form: for each, the references within it.
pub fn cycles(references: &[Reference]) -> Vec<Vec<Reference>> {
    let mut nodes: FxHashMap<DeclId, usize> = FxHashMap::default();
    let mut node = |decl| {
        let next = nodes.len();
        *nodes.entry(decl).or_insert(next)
    };
    let edges: Vec<_> = references.iter().map(|reference| (node(reference.from), node(reference.to))).collect();
    let mut graph = Dependencies::default();
    edges.iter().for_each(|&(from, to)| graph.add_edge(from, to));
    let components = graph.sort(nodes.len(), &[]);
    let component_of = roc_can::order::component_of_each_node(&components, nodes.len());
    let mut within = vec![Vec::new(); components.len()];
    for (&reference, &(from, to)) in references.iter().zip(&edges) {
        if component_of[from] == component_of[to] {
            within[component_of[from]].push(reference);
        }
    }
    within.retain(|cycle| !cycle.is_empty());
    within
}

/// `values` are the definitions in the cycle that are not functions. There is at least one.
pub fn value_cycle(mut values: Vec<Loc<Name>>, functions: &[Loc<Name>]) -> Diagnostic {
    const MOST_SHOWN: usize = 5;
    let is_generated = |name: &Loc<Name>| name.value.starts_with('#');
    values.sort_by_key(is_generated);
    let title = match values[0] {
        first if is_generated(&first) => "This value is defined in terms of itself".to_owned(),
        first => format!("`{}` is defined in terms of itself", first.value),
    };
    let problem = Diagnostic::error(title, values[0].span)
        .note("Only a function can use itself. A value would be needed before it has been computed.");
    let others = values[1..].iter().chain(functions).filter(|name| !is_generated(name)).take(MOST_SHOWN);
    others.fold(problem, |problem, other| problem.also(other.span, "by way of this"))
}
