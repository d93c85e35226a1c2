//! Accounts for every site. None is in place by default: each verdict rests on something that a pass found.

use crate::widening::Widening;
use roc_ir::Position;
use roc_uniq::{Cause, Finding, SourceCall, Verdict};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(crate) struct Ledger {
    /// The calls of builtins before optimisation.
    pub calls: BTreeMap<Position, SourceCall>,
    /// Those that fusion took into a loop.
    pub fused: BTreeSet<Position>,
    pub widenings: BTreeMap<Position, Widening>,
    findings: BTreeMap<Position, Finding>,
}

pub(crate) enum Fate<'a> {
    Found(&'a Finding),
    Fused,
    /// No update in the optimised code is charged to it.
    Removed,
}

impl Ledger {
    /// `updated` are the sites that the optimised code has an update for. One that lacks a finding is a bug in the
    /// compiler: it is the error, and it is entered as unproved.
    pub fn enter(
        &mut self,
        findings: BTreeMap<Position, Finding>,
        updated: &BTreeSet<Position>,
    ) -> Result<(), Position> {
        let lost: Vec<Position> = updated.iter().copied().filter(|at| !findings.contains_key(at)).collect();
        let unproved = lost.iter().map(|&at| (at, Finding { verdict: Verdict::Checked, cause: Some(Cause::Limit) }));
        findings.into_iter().chain(unproved).for_each(|(at, finding)| finding.add_to(&mut self.findings, at));
        lost.first().map_or(Ok(()), |&at| Err(at))
    }

    /// Those that are left in the program, and are not known to work in place.
    pub fn costly_widenings(&self) -> impl Iterator<Item = (Position, Verdict, Widening)> {
        self.widenings.iter().filter(|(at, _)| !self.fused.contains(at)).filter_map(|(&at, &widening)| {
            let verdict = match widening {
                Widening::Rebuilds => Verdict::Copies,
                // The finding is then the builtin's.
                Widening::Updates if self.calls.get(&at).is_some_and(|call| call.is_site) => return None,
                Widening::Updates => self.findings.get(&at)?.verdict,
            };
            (verdict != Verdict::InPlace).then_some((at, verdict, widening))
        })
    }

    pub fn sites(&self) -> impl Iterator<Item = (Position, &SourceCall, Fate<'_>)> {
        self.calls.iter().filter(|(_, call)| call.is_site).map(|(&at, call)| {
            let fate = match self.findings.get(&at) {
                Some(finding) => Fate::Found(finding),
                None if self.fused.contains(&at) => Fate::Fused,
                None => Fate::Removed,
            };
            (at, call, fate)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_that_the_analysis_lost_is_an_error_and_is_not_in_place() {
        let program = "fn f(%xs: List U8) -> (List U8)\n%ys = List.append(%xs, 1)\nreturn %ys".parse().unwrap();
        let mut ledger = Ledger { calls: roc_uniq::builtin_calls(&program), ..Ledger::default() };
        let at = Position { file: 0, line: 2, column: 1, ..Position::NONE };
        assert!(matches!(ledger.sites().next(), Some((_, _, Fate::Removed))));
        assert_eq!(ledger.enter(BTreeMap::new(), &BTreeSet::from([at])), Err(at));
        assert!(matches!(ledger.sites().next(), Some((_, _, Fate::Found(Finding { verdict: Verdict::Checked, .. })))));
    }
}
