//! A verdict for each update, charged to the place in the user's source that asked for it.
//!
//! This walks down from the roots, keeping for each function, and each site that it is passed, the worst that is known
//! of its arguments. Needs only ever add up, so the worst of all calls gives the worst verdict of any.
//!
//! So although `Dict.insert` is one function, with one `List.append` inside, a call of it on line 3 with a unique table
//! and one on line 7 with a shared table are two visits, and only line 7 is found to copy.

use crate::Analysis;
use crate::cause::{Blame, Cause};
use crate::fact::{Fact, LITERAL, SHARED, TRACKED_LEAVES, leaf_bit, leaves_of};
use crate::site_flow::SiteFlow;
use roc_ir::{FuncId, Operand, Position, Program, Reference, Types};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Proved unique: there is no test.
    InPlace,
    /// Tests the count when it runs.
    Checked,
    /// The old value is still needed.
    Copies,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub verdict: Verdict,
    /// Why the update is not proved.
    pub cause: Option<Cause>,
}

impl Finding {
    /// Whether it may duplicate a buffer that another reference holds. Starting from a literal does not.
    pub fn may_copy(&self) -> bool {
        self.cause.as_ref().is_some_and(|cause| *cause != Cause::Literal)
    }

    fn of(fact: &Fact) -> Self {
        let (verdict, cause) = if fact.needs & SHARED != 0 {
            let blame = fact.blame.as_ref().expect("what is shared has a cause");
            (if blame.is_certain { Verdict::Copies } else { Verdict::Checked }, Some(Cause::clone(&blame.cause)))
        } else if fact.needs & LITERAL != 0 {
            (Verdict::Checked, Some(Cause::Literal))
        } else {
            (Verdict::InPlace, None)
        };
        Self { verdict, cause }
    }

    /// A site keeps the worst of its findings.
    pub fn add_to(self, findings: &mut BTreeMap<Position, Finding>, at: Position) {
        if findings.get(&at).is_none_or(|other| (self.verdict, self.may_copy()) > (other.verdict, other.may_copy())) {
            findings.insert(at, self);
        }
    }
}

/// What to give verdicts on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The versions that were made, for roots that take nothing counted, such as `main!`'s.
    AsCompiled,
    /// Every function at its signature, with no budget, when the roots are called with unique arguments.
    GivenUnique,
    /// The same, without the top-level values that they read, which are computed once and not by each call.
    EachCall,
}

/// A function, and the value of each of its parameters that is a site, where that is known.
type Visit = (FuncId, Vec<Option<Position>>);

struct Walk<'a> {
    analysis: &'a Analysis,
    program: &'a Program,
    scope: Scope,
    flow: SiteFlow<'a>,
    arguments: FxHashMap<Visit, Vec<Fact>>,
    pending: Vec<Visit>,
    findings: BTreeMap<Position, Finding>,
}

impl Analysis {
    /// A finding for each site that an update is charged to. No other site has one.
    pub fn findings(&self, program: &Program, roots: &[FuncId], scope: Scope) -> BTreeMap<Position, Finding> {
        let (arguments, pending, findings) = Default::default();
        let flow = SiteFlow::from_roots(program, &self.versions, roots);
        let mut walk = Walk { analysis: self, program, scope, flow, arguments, pending, findings };
        roots.iter().for_each(|&root| walk.enter((root, Vec::new()), &vec![Fact::default(); TRACKED_LEAVES]));
        let (mut scanned, mut constants) = (FxHashSet::default(), FxHashSet::default());
        let unknown = vec![Fact::shared(Blame::possible(Cause::Closure)); TRACKED_LEAVES];
        while let Some(visit) = walk.pending.pop() {
            walk.visit(&visit);
            if scanned.insert(visit.0) {
                program.each_reference(&program.functions[visit.0], &mut constants, |reference| match reference {
                    Reference::Call(_) => {}
                    Reference::Global(_) if scope == Scope::EachCall => {}
                    _ => walk.enter((program.target(reference), Vec::new()), &unknown),
                });
            }
        }
        walk.findings
    }

    /// The sites that still have an update, going by the code alone. Each must have a finding.
    pub fn sites_with_updates(&self, program: &Program, roots: &[FuncId]) -> BTreeSet<Position> {
        SiteFlow::from_roots(program, &self.versions, roots).reaching_updates()
    }
}

impl Walk<'_> {
    fn enter(&mut self, visit: Visit, passed: &[Fact]) {
        let mut is_news = !self.arguments.contains_key(&visit);
        let known = self.arguments.entry(visit.clone()).or_insert_with(|| vec![Fact::default(); passed.len()]);
        for (known, passed) in known.iter_mut().zip(passed) {
            let before = (known.needs, known.certainty());
            known.meet(passed);
            is_news |= before != (known.needs, known.certainty());
        }
        self.pending.extend(is_news.then_some(visit));
    }

    /// The value of a site, if it is a constant or a parameter whose value is known.
    fn known_site(&self, (id, passed): &Visit, site: Operand) -> Option<Position> {
        let body = &self.program.functions[*id];
        let params = body.params().iter().filter(|&&param| body.vars[param].ty == Types::SITE);
        let as_param = params.zip(passed).find(|&(&param, _)| site == param.into()).and_then(|(_, &value)| value);
        as_param.or(self.program.constants.position(site))
    }

    fn visit(&mut self, visit: &Visit) {
        let id = visit.0;
        let version = self.analysis.versions.by_id.get(&id).filter(|_| self.scope == Scope::AsCompiled);
        let signature = &self.analysis.inference.signatures[version.map_or(id, |version| version.of)];
        let mut arguments = self.arguments[visit].clone();
        if let Some(version) = version {
            // These may well be unique, but the budget had no version that knows it.
            let unassumed = leaves_of(signature.wants).filter(|&leaf| version.assumes & leaf_bit(leaf) == 0);
            for leaf in unassumed.filter(|&leaf| arguments[leaf].needs == 0).collect::<Vec<_>>() {
                arguments[leaf] = Fact::needing(SHARED);
            }
        }
        for (site, fact) in signature.updates.iter().filter_map(|update| Some((update.site?, &update.fact))) {
            let finding = Finding::of(&fact.given(&arguments));
            for at in self.known_site(visit, site).map_or_else(|| self.flow.values(id, site), |at| vec![at]) {
                finding.clone().add_to(&mut self.findings, at);
            }
        }
        for (index, call) in signature.calls.iter().enumerate() {
            let passed: Vec<Fact> = call.arguments.iter().map(|fact| fact.given(&arguments)).collect();
            let sites = call.sites.iter().map(|&site| self.known_site(visit, site)).collect();
            self.enter((version.map_or(call.callee, |version| version.callees[index]), sites), &passed);
        }
    }
}
