//! A verdict for each update, charged to the place in the user's source that asked for it.
//!
//! This walks down from the roots, keeping for each function, and each site that it is passed, the worst that is known
//! of its arguments. Needs only ever add up, so the worst of all calls gives the worst verdict of any.

use crate::Analysis;
use crate::fact::{Cause, Fact, LITERAL, SHARED, TRACKED_LEAVES, leaf_bit, leaves_of};
use roc_ir::{Constant, FuncId, Operand, Position, Program, Reference};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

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
    pub const PROVED: Finding = Finding { verdict: Verdict::InPlace, cause: None };

    /// Whether it may duplicate a buffer that another reference holds. Starting from a literal does not.
    pub fn may_copy(&self) -> bool {
        self.cause.as_ref().is_some_and(|cause| *cause != Cause::Literal)
    }

    fn of(fact: &Fact) -> Self {
        match fact.cause.as_deref().filter(|_| fact.needs & SHARED != 0) {
            Some(cause) => Self {
                verdict: if fact.is_certain { Verdict::Copies } else { Verdict::Checked },
                cause: Some(cause.clone()),
            },
            None if fact.needs & LITERAL != 0 => Self { verdict: Verdict::Checked, cause: Some(Cause::Literal) },
            None => Self::PROVED,
        }
    }

    /// Keeps the worse of the two.
    pub fn worsen(&mut self, other: Finding) {
        if (other.verdict, other.may_copy()) > (self.verdict, self.may_copy()) {
            *self = other;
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

struct Walk<'a> {
    analysis: &'a Analysis,
    program: &'a Program,
    scope: Scope,
    arguments: FxHashMap<(FuncId, Position), Vec<Fact>>,
    pending: Vec<(FuncId, Position)>,
    findings: BTreeMap<Position, Finding>,
}

impl Analysis {
    pub fn findings(&self, program: &Program, roots: &[FuncId], scope: Scope) -> BTreeMap<Position, Finding> {
        let (arguments, pending, findings) = Default::default();
        let mut walk = Walk { analysis: self, program, scope, arguments, pending, findings };
        roots.iter().for_each(|&root| walk.enter(root, Position::NONE, &vec![Fact::default(); TRACKED_LEAVES]));
        let (mut scanned, mut constants) = (FxHashSet::default(), FxHashSet::default());
        let unknown = vec![Fact::shared(Cause::Closure); TRACKED_LEAVES];
        while let Some((id, site)) = walk.pending.pop() {
            walk.visit(id, site);
            if scanned.insert(id) {
                program.each_reference(&program.functions[id], &mut constants, |reference| match reference {
                    Reference::Call(_) => {}
                    Reference::Global(_) if scope == Scope::EachCall => {}
                    _ => walk.enter(program.target(reference), site, &unknown),
                });
            }
        }
        walk.findings
    }
}

impl Walk<'_> {
    fn enter(&mut self, id: FuncId, site: Position, passed: &[Fact]) {
        let mut is_news = !self.arguments.contains_key(&(id, site));
        let known = self.arguments.entry((id, site)).or_insert_with(|| vec![Fact::default(); passed.len()]);
        for (known, passed) in known.iter_mut().zip(passed) {
            let before = (known.needs, known.is_certain);
            known.meet(passed);
            is_news |= before != (known.needs, known.is_certain);
        }
        self.pending.extend(is_news.then_some((id, site)));
    }

    fn visit(&mut self, id: FuncId, passed_site: Position) {
        let version = self.analysis.versions.by_id.get(&id).filter(|_| self.scope == Scope::AsCompiled);
        let signature = &self.analysis.inference.signatures[version.map_or(id, |version| version.of)];
        let mut arguments = self.arguments[&(id, passed_site)].clone();
        if let Some(version) = version {
            // These may well be unique, but the budget had no version that knows it.
            let unassumed = leaves_of(signature.wants).filter(|&leaf| version.assumes & leaf_bit(leaf) == 0);
            for leaf in unassumed.filter(|&leaf| arguments[leaf].needs == 0).collect::<Vec<_>>() {
                arguments[leaf] = Fact::shared(Cause::Limit);
            }
        }
        let position = |site: Operand| match site.constant().map(|id| &self.program.constants[id]) {
            Some(&Constant::Site(position)) => position,
            _ => passed_site,
        };
        for update in &signature.updates {
            if let Some(at) = update.site.map(position) {
                self.findings.entry(at).or_insert(Finding::PROVED).worsen(Finding::of(&update.fact.given(&arguments)));
            }
        }
        let calls = signature.calls.iter().enumerate().map(|(index, call)| {
            let passed: Vec<Fact> = call.arguments.iter().map(|fact| fact.given(&arguments)).collect();
            let site = call.site.map_or(Position::NONE, position);
            (version.map_or(call.callee, |version| version.callees[index]), site, passed)
        });
        calls.collect::<Vec<_>>().into_iter().for_each(|(callee, site, passed)| self.enter(callee, site, &passed));
    }
}
