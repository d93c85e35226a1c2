//! Runs each pass alone on its folder under `cases/`.

use crate::fact::{LITERAL, Needs, SHARED, leaves_of};
use crate::graph::{Group, recursive_groups};
use crate::infer::{Inference, infer};
use crate::{Options, Scope, borrow, builtin_calls, count, count_and_prove, literals, tail, version};
use roc_ir::{Form, Program};
use roc_ir_cases::{check_analysis, check_pass};

fn groups(program: &Program) -> Vec<Group> {
    recursive_groups(program, &program.reachable())
}

fn inference(program: &Program) -> Inference {
    infer(program, &groups(program))
}

#[test]
fn tail() {
    check_pass("cases/tail", Form::Pure, Form::Pure, |program| tail::mark_tail_calls(program, &program.reachable()));
}

#[test]
fn borrow() {
    check_pass("cases/borrow", Form::Pure, Form::Pure, |program| {
        borrow::infer_borrowing(program, &groups(program), true)
    });
}

#[test]
fn count() {
    check_pass("cases/count", Form::Pure, Form::Counted, |program| {
        count::insert_counts(program, &program.reachable(), true)
    });
}

#[test]
fn literals() {
    check_pass("cases/literals", Form::Counted, Form::Counted, |program| {
        literals::build_updated_literals(program, &inference(program));
    });
}

#[test]
fn version() {
    check_pass("cases/version", Form::Counted, Form::Counted, |program| {
        version::apply_proofs(program, &inference(program));
    });
}

fn needs_text(needs: Needs) -> String {
    match needs {
        0 => "unique".to_owned(),
        _ if needs & SHARED != 0 => "shared".to_owned(),
        _ if needs & LITERAL != 0 => "literal".to_owned(),
        _ => format!("needs {:?}", Vec::from_iter(leaves_of(needs))),
    }
}

/// For each function, the facts of its results' leaves, and that of the value which each line updates.
#[test]
fn signatures() {
    check_analysis("cases/infer", Form::Counted, |program| {
        let (inference, mut report) = (inference(program), String::new());
        for (function, signature) in program.functions.values().zip(inference.signatures.values()) {
            let results = Vec::from_iter(signature.results.iter().map(|fact| needs_text(fact.needs)));
            report += &format!("{} gives ({})\n", function.name, results.join(", "));
            for update in &signature.updates {
                let line = function.blocks[update.place.0].stmts[update.place.1].at.line;
                report += &format!("    line {line}: {}\n", needs_text(update.fact.needs));
            }
        }
        report
    });
}

#[test]
fn sites() {
    check_analysis("cases/sites", Form::Pure, |program| {
        let sites = builtin_calls(program).into_iter().filter(|(_, call)| call.is_site);
        sites.map(|(at, call)| format!("line {}: {} updates {:?}\n", at.line, call.symbol, call.updated)).collect()
    });
}

#[test]
fn verdicts() {
    check_analysis("cases/verdict", Form::Pure, |program| {
        let analysis = count_and_prove(program, &Options { in_place: true, prove: true, verify: true });
        let roots = [program.roots[0].function];
        let findings = analysis.findings(program, &roots, Scope::GivenUnique);
        assert!(findings.keys().eq(&analysis.sites_with_updates(program, &roots)));
        findings
            .iter()
            .map(|(at, found)| format!("line {}: {:?}, {:?}\n", at.line, found.verdict, found.cause))
            .collect()
    });
}
