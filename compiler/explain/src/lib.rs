//! `roc explain`, and in `promise` the check of `# roc: in-place`.
//!
//! Both run the optimising pipeline as far as uniqueness inference. An app is explained as it is compiled. A module's
//! exposed functions, and every function with the promise, are taken with unique arguments.

mod ledger;
mod promise;
mod render;
mod spans;
mod spelling;
mod widening;
mod wording;

use ledger::{Fate, Ledger};
use promise::promising_definitions;
use roc_can::{Exposed, Global};
use roc_ir::{FuncId, Name, Origin, Position, Program, TypeWriter, Types};
use roc_load::Loaded;
use roc_mono::{Entry, Root};
use roc_opt::Optimised;
use roc_report::{Diagnostic, SourceMap, Span};
use roc_uniq::{Analysis, Scope};
use spelling::Spelling;
use std::collections::{BTreeMap, BTreeSet};
use wording::Wording;

pub use roc_uniq::Verdict;

/// Why the specialiser could not take a program.
pub type Refusal = Box<Diagnostic>;

pub struct Explainer<'a> {
    /// It must have no errors.
    pub checked: &'a Loaded,
    /// Gives its IR from some roots.
    pub specialise: &'a dyn Fn(&[Root]) -> Result<Program, Refusal>,
    /// Whether to verify the IR after each pass.
    pub verify: bool,
}

pub struct Explanation {
    sources: SourceMap,
    functions: Vec<Function>,
    pub sites: Vec<Site>,
    removed: Vec<Removed>,
}

/// A site of which the optimised program has no update, and so no verdict.
struct Removed {
    span: Span,
    builtin: String,
}

struct Function {
    name: Name,
    span: Span,
    signature: String,
}

/// A call, in the user's source, of a builtin that can update its argument; or a widening that may copy.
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

/// A root that is never entered, so the way that its arguments would be passed does not matter.
fn analysed_root(function: FuncId) -> roc_ir::Root {
    roc_ir::Root { name: "".into(), function, arguments: Types::UNIT, result: Types::UNIT }
}

impl Explainer<'_> {
    /// `entries` are the ways into the program, if it is an app.
    pub fn explain(&self, entries: Vec<Root>) -> Result<Explanation, Refusal> {
        let checked = self.checked;
        let module = &checked.root_module().module;
        let exposed = module.exposed.iter().filter(|_| entries.is_empty()).filter_map(|exposed| match *exposed {
            Exposed::Value(def) => Some(module.global(def)),
            Exposed::Decl(_) => None,
        });
        let roots = exposed.chain(promising_definitions(checked)).map(generic_root).collect();
        self.explain_roots(entries, roots)
    }

    pub fn explain_definition(&self, global: Global) -> Result<Explanation, Refusal> {
        self.explain_roots(Vec::new(), vec![generic_root(global)])
    }

    fn explain_roots(&self, entries: Vec<Root>, others: Vec<Root>) -> Result<Explanation, Refusal> {
        let checked = self.checked;
        let own_files: BTreeSet<u32> =
            checked.modules.iter().filter(|module| module.own).map(|module| module.file.0).collect();
        let (mut ledger, mut signatures) = (Ledger::default(), BTreeMap::new());
        for (roots, scope) in [(entries, Scope::AsCompiled), (others, Scope::GivenUnique)] {
            let mut program = (self.specialise)(&roots)?;
            ledger.calls.extend(roc_uniq::builtin_calls(&program));
            ledger.widenings.extend(widening::widenings(&program));
            self.add_signatures(&program, &own_files, &mut signatures);
            let (optimised, analysis) = self.analyse(&mut program, scope);
            let roots: Vec<FuncId> = program.roots.iter().map(|root| root.function).collect();
            ledger.fused.extend(optimised.fused_sites);
            let updated = analysis.sites_with_updates(&program, &roots);
            if let Err(lost) = ledger.enter(analysis.findings(&program, &roots, scope), &updated) {
                assert!(!self.verify, "the update at {} has no finding", program.describe(lost));
            }
        }
        let wording = Wording::of(checked);
        let (mut sites, mut removed) = (Vec::new(), Vec::new());
        for (at, call, fate) in
            ledger.sites().filter(|&(at, ..)| own_files.contains(&at.file) && wording.spans.is_named(at))
        {
            match fate {
                Fate::Found(finding) => sites.push(wording.explained(at, call, finding.clone())),
                Fate::Fused => sites.push(wording.fused(at, call)),
                Fate::Removed => {
                    removed.push(Removed { span: wording.spans.at(at), builtin: wording.builtin(call.symbol, at) })
                }
            }
        }
        let widenings = ledger.costly_widenings().filter(|(at, ..)| own_files.contains(&at.file));
        sites.extend(widenings.map(|(at, verdict, widening)| wording.widening(at, verdict, widening)));
        sites.sort_by_key(|site| (site.span.file, site.span.start));
        let function = |(at, (name, signature))| Function { name, span: wording.spans.at(at), signature };
        let functions = signatures.into_iter().map(function).collect();
        Ok(Explanation { sources: checked.sources.clone(), functions, sites, removed })
    }

    /// Makes each of the user's functions a root, so that inlining leaves it with a signature of its own.
    fn add_signatures(
        &self,
        written: &Program,
        files: &BTreeSet<u32>,
        signatures: &mut BTreeMap<Position, (Name, String)>,
    ) {
        let mut program = written.clone();
        let named = written.functions.iter().rev().filter(|(_, function)| {
            matches!(function.origin, Origin::User { .. }) && files.contains(&function.at.file)
        });
        let first_of_each: BTreeMap<Position, FuncId> = named.map(|(id, function)| (function.at, id)).collect();
        program.roots = first_of_each.values().copied().map(analysed_root).collect();
        let (_, analysis) = self.analyse(&mut program, Scope::GivenUnique);
        for (at, id) in first_of_each {
            let function = &written.functions[id];
            let writer = TypeWriter::new(&program.types, Spelling::of(self.checked.dialect()).types);
            signatures.insert(at, (function.name.clone(), analysis.signature(&program, id, function, writer)));
        }
    }

    /// What a promise means depends neither on the command, nor on the rest of the program.
    fn analyse(&self, program: &mut Program, scope: Scope) -> (Optimised, Analysis) {
        let verify = self.verify;
        let inline_only_calls = scope == Scope::AsCompiled;
        let optimising = roc_opt::Options { in_place: true, inline_only_calls, vectorise: false, verify };
        let optimised = roc_opt::optimise(program, &optimising);
        program.forget_scopes();
        (optimised, roc_uniq::count_and_prove(program, &roc_uniq::Options { in_place: true, prove: true, verify }))
    }
}
