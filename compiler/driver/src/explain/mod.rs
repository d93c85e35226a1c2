//! `roc explain`, and the check of `# roc: in-place`.
//!
//! Both run the optimising pipeline as far as uniqueness inference. An app is explained as it is compiled. A module's
//! exposed functions, and every function with the promise, are taken with unique arguments.

mod render;
mod wording;

use crate::{Checked, Compiler, Error, InlineExpects};
use roc_can::{Exposed, Global};
use roc_ir::{FuncId, Name, Origin, Position, Program, Types};
use roc_mono::{Entry, Root};
use roc_report::{Diagnostic, SourceMap, Span};
use roc_uniq::{Analysis, Finding};
use std::collections::{BTreeMap, BTreeSet};
use wording::Wording;

pub use roc_uniq::Verdict;

pub struct Explanation {
    sources: SourceMap,
    functions: Vec<Function>,
    pub sites: Vec<Site>,
}

struct Function {
    name: Name,
    span: Span,
    signature: String,
}

/// A call, in the user's source, of a builtin that can update its argument.
pub struct Site {
    /// Of the builtin's name.
    pub span: Span,
    pub builtin: String,
    pub verdict: Verdict,
    pub reason: String,
    /// The use that keeps the old value alive, and a few words for it.
    kept_at: Option<(Span, String)>,
    fix: Option<String>,
}

fn generic_root(global: Global) -> Root {
    Root { name: "explained".to_owned(), entry: Entry::Generic(global) }
}

/// The definitions of the user's own modules that carry the promise.
fn promised(checked: &Checked) -> Vec<(Global, String, Span)> {
    let modules = checked.own_modules().map(|own| &own.module);
    let promises = modules.flat_map(|module| {
        let defs = module.defs.iter().filter(|(_, def)| def.in_place);
        defs.map(|(id, def)| (module.global(id), def.name.as_str().to_owned(), def.span))
    });
    promises.collect()
}

impl Compiler {
    pub fn explain(&mut self, checked: &Checked) -> Result<Explanation, Error> {
        let module = &checked.root_module().module;
        let exposed = module.exposed.iter().filter(|_| checked.entry.is_none()).filter_map(|exposed| match *exposed {
            Exposed::Value(def) => Some(module.global(def)),
            Exposed::Decl(_) => None,
        });
        let roots = exposed.chain(promised(checked).into_iter().map(|(global, ..)| global)).map(generic_root).collect();
        self.explain_roots(checked, checked.main_root().ok(), roots)
    }

    pub fn explain_definition(&mut self, checked: &Checked, global: Global) -> Result<Explanation, Error> {
        self.explain_roots(checked, None, vec![generic_root(global)])
    }

    fn explain_roots(
        &mut self,
        checked: &Checked,
        main: Option<Root>,
        others: Vec<Root>,
    ) -> Result<Explanation, Error> {
        let own_files: BTreeSet<u32> =
            checked.modules.iter().filter(|module| module.own).map(|module| module.file.0).collect();
        let (mut calls, mut findings, mut signatures) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for (roots, is_main) in [(Vec::from_iter(main), true), (others, false)] {
            let mut program = self.specialise(checked, &roots, InlineExpects::Off)?;
            calls.extend(roc_uniq::builtin_calls(&program));
            self.add_signatures(&program, &own_files, &mut signatures)?;
            let analysis = self.analyse(&mut program)?;
            let roots: Vec<FuncId> = program.roots.iter().map(|root| root.function).collect();
            let find = if is_main { Analysis::findings_as_compiled } else { Analysis::findings_given_unique };
            for (at, finding) in find(&analysis, &program, &roots) {
                findings.entry(at).or_insert(Finding::PROVED).worsen(finding);
            }
        }
        let wording = Wording { sources: &checked.sources };
        let sites = calls.into_iter().filter(|(at, _)| own_files.contains(&at.file)).filter_map(|(at, call)| {
            let finding = findings.remove(&at).unwrap_or(Finding::PROVED);
            (call.is_site && wording.is_named_at(at, call.symbol)).then(|| wording.site(at, Some(&call), finding))
        });
        let function = |(at, (name, signature))| Function { name, span: wording.span(at), signature };
        let functions = signatures.into_iter().map(function).collect();
        Ok(Explanation { sources: checked.sources.clone(), functions, sites: sites.collect() })
    }

    /// Makes each of the user's functions a root, so that inlining leaves it with a signature of its own.
    fn add_signatures(
        &mut self,
        written: &Program,
        files: &BTreeSet<u32>,
        signatures: &mut BTreeMap<Position, (Name, String)>,
    ) -> Result<(), Error> {
        let mut program = written.clone();
        let named = written.functions.iter().rev().filter(|(_, function)| {
            matches!(function.origin, Origin::User { .. }) && files.contains(&function.at.file)
        });
        let first_of_each: BTreeMap<Position, FuncId> = named.map(|(id, function)| (function.at, id)).collect();
        let root = |&function| roc_ir::Root { name: "".into(), function, arguments: Types::UNIT, result: Types::UNIT };
        program.roots = first_of_each.values().map(root).collect();
        let analysis = self.analyse(&mut program)?;
        for (at, id) in first_of_each {
            let function = &written.functions[id];
            signatures.insert(at, (function.name.clone(), analysis.signature(&program, id, function)));
        }
        Ok(())
    }

    /// Always at the full level, so that what a promise means does not depend on the command.
    fn analyse(&mut self, program: &mut Program) -> Result<Analysis, Error> {
        let verify = self.options.self_check;
        let optimising = roc_opt::Options { level: roc_opt::Level::Full, in_place: true, verify };
        self.stage("explain", || {
            roc_opt::optimise(program, &optimising);
            Ok(roc_uniq::count_and_prove(program, &roc_uniq::Options { in_place: true, prove: true, verify }))
        })
    }

    pub fn check_promises(&mut self, checked: Checked) -> Result<Checked, Error> {
        let promises = promised(&checked);
        if promises.is_empty() {
            return Ok(checked);
        }
        let roots: Vec<Root> = promises.iter().map(|&(global, ..)| generic_root(global)).collect();
        let mut program = self.specialise(&checked, &roots, InlineExpects::Off)?;
        let calls = roc_uniq::builtin_calls(&program);
        let analysis = self.analyse(&mut program)?;
        let wording = Wording { sources: &checked.sources };
        let mut errors: BTreeMap<Position, Diagnostic> = BTreeMap::new();
        for ((_, name, span), root) in promises.iter().zip(&program.roots) {
            let findings = analysis.findings_given_unique(&program, &[root.function]);
            for (at, finding) in findings.into_iter().filter(|(_, finding)| finding.may_copy()) {
                let mut site = wording.site(at, calls.get(&at), finding);
                site.span = if at.is_none() { *span } else { site.span };
                errors.entry(at).or_insert_with(|| site.broken_promise(name));
            }
        }
        if errors.is_empty() { Ok(checked) } else { Err(checked.error(errors.into_values().collect())) }
    }
}

impl Site {
    fn broken_promise(self, function: &str) -> Diagnostic {
        let verb = if self.verdict == Verdict::Copies { "copies" } else { "may copy" };
        let title = format!("`{}` {verb} here, but `{function}` promises to work in place", self.builtin);
        let mut problem = Diagnostic::error(title, self.span).label(format!("this update {verb}")).note(self.reason);
        if let Some((span, words)) = self.kept_at {
            problem = problem.also(span, words);
        }
        self.fix.into_iter().fold(problem, Diagnostic::hint)
    }
}
