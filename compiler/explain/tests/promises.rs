//! A promise does not depend on how inlining is tuned.

use pretty_assertions::assert_str_eq;
use roc_can::Exposed;
use roc_ir::Program;
use roc_mono::{Entry, Root};
use roc_opt::{Limits, Options, optimise_within};
use roc_uniq::{Scope, count_and_prove};

const NOTHING: Limits = Limits {
    tiny: 0,
    small: 0,
    per_spilled_word: 0,
    chain_start: 0,
    only_call: 0,
    full_caller: 0,
    depth: 0,
    cheap_global: 0,
};
const MUCH: Limits = Limits { tiny: 500, small: 5000, chain_start: 5000, only_call: 5000, ..Limits::TUNED };

/// The row is moved out only if `row_at` and `List.get` are inlined.
const GRID: &str = "module [twice]
row_at = |rows, y| List.get(rows, y) ?? []

# roc: in-place
push : List (List U64), U64 -> List (List U64)
push = |rows, y| List.set(rows, y, List.append(row_at(rows, y), y))

twice = |rows| push(push(rows, 0), 1)
";

fn optimised(module: &str, limits: Limits) -> Program {
    let loaded = roc_load::load_text(module);
    assert!(!loaded.has_errors(), "{:#?}", loaded.diagnostics);
    let module = &loaded.root_module().module;
    let roots = module.exposed.iter().filter_map(|exposed| match *exposed {
        Exposed::Value(def) => Some(Root { name: "root".to_owned(), entry: Entry::Generic(module.global(def)) }),
        Exposed::Decl(_) => None,
    });
    let roots: Vec<Root> = roots.collect();
    let mut program = roc_mono::specialize(&loaded.program, &loaded.sources, &roots, &Default::default()).unwrap();
    let options = Options { in_place: true, inline_only_calls: true, vectorise: false, verify: true };
    optimise_within(&mut program, &options, limits);
    program
}

fn may_copy(module: &str, limits: Limits) -> bool {
    let mut program = optimised(module, limits);
    let analysis = count_and_prove(&mut program, &roc_uniq::Options { in_place: true, prove: true, verify: true });
    let findings = analysis.findings(&program, &[program.roots[0].function], Scope::EachCall);
    assert!(!findings.is_empty(), "there is no update in:\n{program}");
    findings.values().any(|finding| finding.may_copy())
}

#[test]
fn compiled_code_keeps_a_promise_under_limits_that_would_make_it_copy() {
    assert!(may_copy(&GRID.replace("# roc: in-place", ""), NOTHING));
    for limits in [NOTHING, Limits::TUNED, MUCH] {
        assert!(!may_copy(GRID, limits), "{limits:?}");
    }
}

/// All that these expose carries the promise, so their code is what the check of a promise looks at.
#[test]
fn what_is_checked_is_the_same_code_under_any_limits() {
    let modules =
        [include_str!("../../../test_gen/cases/uniqueness/promises_that_hold.roc"), &GRID.replace("[twice]", "[push]")];
    for (module, limits) in modules.into_iter().flat_map(|module| [(module, NOTHING), (module, MUCH)]) {
        assert_str_eq!(optimised(module, limits).to_string(), optimised(module, Limits::TUNED).to_string());
    }
}
