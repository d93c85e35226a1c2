//! Whether patterns cover every value, and whether each can ever match.
//!
//! This walks the decision tree of Jules Jacobs's "How to compile pattern matching" without building it. A clause is
//! the list of tests that it still has to pass. The first clause picks a place to test; the clauses are split by what
//! they need there, and each part is explored under that assumption. A clause with no tests left is reachable. With no
//! clause left, the assumptions spell out a value that nothing matches.
//!
//! It runs when all types are final. A union whose extension nobody can choose any more counts as closed.

mod emptiness;
mod witness;

use roc_can::{Expr, ExprId, Name, NumberSet, NumberValue, Pattern, PatternId};
use rustc_hash::{FxHashMap, FxHashSet};
use witness::{Place, Places, Projection};

use super::Checker;
use crate::store::{Label, Tail, deeper};
use crate::{RowKind, explain};
use roc_report::{Loc, Span};

/// How many tests one `when` may copy or look at, beyond [`STEPS_PER_TEST`] for each that it has. The problem is
/// NP-hard, so there has to be an end.
const BASE_STEPS: usize = 5_000_000;
const STEPS_PER_TEST: usize = 100;
/// What one split costs, besides its clauses.
const STEPS_PER_SPLIT: usize = 20;
const MAX_WITNESSES: usize = 10;

pub enum Match {
    When(ExprId),
    /// A parameter, or the left side of a definition.
    Binding(PatternId),
}

/// What a test asks of the value at its place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Case<'a> {
    Tag(Name, usize),
    Bool(bool),
    Whole(bool, u128),
    Fraction(u64, Option<i128>),
    /// A numeral that no integer type takes.
    Written(&'a str),
    Str(&'a str),
    /// The pattern with this first capture. What else it matches is not worked out.
    Captures(Option<PatternId>),
    /// A list of this length. With `rest`, of at least this length: further elements go at that position.
    List {
        length: usize,
        rest: Option<usize>,
    },
    /// A tag that the callers of a function may add to an open union.
    OtherTag,
    /// Anything that no pattern names.
    Other,
}

#[derive(Clone)]
struct Clause {
    /// The next one is last.
    tests: Vec<(Place, PatternId)>,
    alternative: usize,
    guarded: bool,
}

/// The clauses that are still possible when the tested value has this case.
struct Part<'a> {
    case: Case<'a>,
    clauses: Vec<Clause>,
}

struct TooComplex;

struct Exploration<'c, 'a> {
    checker: &'c mut Checker<'a>,
    places: Places,
    assumptions: Vec<(Place, Case<'a>)>,
    reached: Vec<bool>,
    witnesses: Vec<String>,
    steps_left: usize,
    /// Whether to find the clauses that are reached, which takes many more steps than finding a witness.
    thorough: bool,
}

impl Checker<'_> {
    pub(super) fn check_matches(&mut self) {
        let module = self.world.module;
        for subject in std::mem::take(&mut self.matches) {
            let (alternatives, span): (Vec<_>, _) = match subject {
                Match::Binding(pattern) => (vec![(pattern, false)], module.patterns[pattern].span),
                Match::When(id) => {
                    let Expr::When { branches, subject, .. } = &module.exprs[id].kind else { continue };
                    let guarded = |branch: &roc_can::Branch| branch.guard.is_some();
                    let all = branches.iter().flat_map(|it| it.patterns.iter().map(move |&p| (p, guarded(it))));
                    let (whole, subject) = (module.exprs[id].span, module.exprs[*subject].span);
                    (all.collect(), Span { end: subject.end.clamp(whole.start, whole.end), ..whole })
                }
            };
            let Ok((reached, witnesses)) =
                self.explore(&alternatives, true).or_else(|_| self.explore(&alternatives, false))
            else {
                self.report(explain::too_many_cases(self.spelling(), span));
                continue;
            };
            if !witnesses.is_empty() {
                let (more, guards) = (witnesses.len() > MAX_WITNESSES, alternatives.iter().any(|&(_, guard)| guard));
                let shown = &witnesses[..witnesses.len().min(MAX_WITNESSES)];
                let last_branch = alternatives.last().and_then(|&(last, _)| match subject {
                    Match::When(id) => Some(Span { end: module.exprs[id].span.end, ..module.patterns[last].span }),
                    Match::Binding(_) => None,
                });
                let problem = explain::not_exhaustive(self.spelling(), last_branch, shown, more, guards, span);
                let tags = alternatives.iter().filter_map(|&(pattern, _)| match self.beneath_names(pattern) {
                    Pattern::Tag { name, .. } => Some(Loc::new(module.patterns[pattern].span, *name)),
                    _ => None,
                });
                self.report(explain::with_mistaken_tag(problem, shown, tags));
            }
            for (&(pattern, _), _) in alternatives.iter().zip(reached).filter(|(_, reached)| !reached) {
                self.report(explain::redundant(module.patterns[pattern].span));
            }
        }
    }

    /// Which alternatives can match, and some values that none does.
    fn explore(
        &mut self,
        alternatives: &[(PatternId, bool)],
        thorough: bool,
    ) -> Result<(Vec<bool>, Vec<String>), TooComplex> {
        let places = Places::new(self.spelling());
        let mut exploration = Exploration {
            checker: self,
            places,
            assumptions: Vec::new(),
            reached: vec![!thorough; alternatives.len()],
            thorough,
            witnesses: Vec::new(),
            steps_left: BASE_STEPS,
        };
        let clauses = alternatives.iter().enumerate().map(|(alternative, &(pattern, guarded))| {
            let mut tests = Vec::new();
            exploration.add_tests(Places::ROOT, pattern, &mut tests);
            exploration.steps_left += STEPS_PER_TEST * tests.len();
            Clause { tests, alternative, guarded }
        });
        let clauses = clauses.collect();
        exploration.explore(clauses, true)?;
        Ok((exploration.reached, exploration.witnesses))
    }
}

impl<'a> Exploration<'_, 'a> {
    /// Adds the tests that the pattern makes of the value at this place, last first.
    fn add_tests(&mut self, place: Place, id: PatternId, tests: &mut Vec<(Place, PatternId)>) {
        let mut below = |this: &mut Self, projection, pattern| {
            let place = this.places.below(place, projection);
            deeper(|| this.add_tests(place, pattern, tests));
        };
        match &self.checker.world.module.patterns[id].kind {
            Pattern::Wildcard | Pattern::Bind(_) | Pattern::Error(_) => {}
            Pattern::As { pattern, .. } | Pattern::Exact { pattern, .. } => self.add_tests(place, *pattern, tests),
            Pattern::Unwrap { payload, .. } if self.checker.beneath_nominal(id) == *payload => {
                self.add_tests(place, *payload, tests);
            }
            // `"${all}"` matches any string.
            Pattern::Captures { prefix, captures }
                if prefix.is_empty() && captures.iter().all(|it| it.1.is_empty()) => {}
            Pattern::Unwrap { opaque, payload } => {
                below(self, Projection::Payload(self.checker.world.decl_name(*opaque)), *payload);
            }
            Pattern::Tuple(elements) => {
                self.places.note_tuple(place, elements.len());
                elements.iter().enumerate().rev().for_each(|(n, &it)| below(self, Projection::Position(n), it));
            }
            Pattern::Record(fields) => {
                fields.iter().rev().for_each(|field| below(self, Projection::Field(field.name), field.pattern));
            }
            Pattern::List { before, rest: Some(_), after } if before.is_empty() && after.is_empty() => {}
            _ => tests.push((place, id)),
        }
    }

    fn spend(&mut self, steps: usize) -> Result<(), TooComplex> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(TooComplex)?;
        Ok(())
    }

    /// `possible` is false under an assumption that no value meets. Clauses still count as reached there.
    fn explore(&mut self, mut clauses: Vec<Clause>, possible: bool) -> Result<(), TooComplex> {
        self.spend(clauses.len() + STEPS_PER_SPLIT)?;
        let finished = clauses.iter().take_while(|clause| clause.tests.is_empty()).count();
        for clause in clauses.drain(..finished) {
            self.reached[clause.alternative] = true;
            if !clause.guarded {
                return Ok(());
            }
        }
        let Some(&(place, first)) = clauses.first().and_then(|clause| clause.tests.last()) else {
            if possible && self.witnesses.len() <= MAX_WITNESSES {
                self.witnesses.push(self.places.witness(&self.assumptions));
            }
            return Ok(());
        };
        let catch_all = clauses.iter().position(|clause| clause.tests.is_empty() && !clause.guarded);
        clauses.truncate(catch_all.map_or(usize::MAX, |position| position + 1));
        let settled = catch_all.is_some() || !possible || self.witnesses.len() > MAX_WITNESSES;
        if settled && clauses.iter().all(|clause| self.reached[clause.alternative]) {
            return Ok(());
        }
        let tested: Vec<_> =
            clauses.iter_mut().map(|clause| self.take_test(clause, place)).collect::<Result<_, _>>()?;
        let mut parts = self.cases(&tested).into_iter().map(|case| Part { case, clauses: Vec::new() }).collect();
        let others = self.distribute(place, clauses.into_iter().zip(tested), &mut parts)?;
        let named: FxHashSet<Case> = parts.iter().map(|part| part.case).collect();
        let wanted = if others.is_empty() { MAX_WITNESSES + 1 } else { 1 };
        let unnamed = self.unnamed(first, &named, catch_all.is_some(), wanted);
        // Clauses that cover a case which they do not name cover the named ones too.
        if self.thorough || !unnamed.iter().any(|&(_, has_values)| has_values) {
            parts.into_iter().try_for_each(|Part { case, clauses }| self.assume(place, case, clauses, possible))?;
        }
        for (case, has_values) in unnamed {
            self.spend(others.iter().map(|clause| clause.tests.len()).sum())?;
            self.assume(place, case, others.clone(), possible && has_values)?;
        }
        Ok(())
    }

    fn assume(&mut self, place: Place, case: Case<'a>, clauses: Vec<Clause>, possible: bool) -> Result<(), TooComplex> {
        self.assumptions.push((place, case));
        let outcome = deeper(|| self.explore(clauses, possible));
        self.assumptions.pop();
        outcome
    }

    fn take_test(&mut self, clause: &mut Clause, place: Place) -> Result<Option<&'a Pattern>, TooComplex> {
        let position = clause.tests.iter().rposition(|&(other, _)| other == place);
        self.spend(clause.tests.len() - position.unwrap_or(0))?;
        Ok(position.map(|position| &self.checker.world.module.patterns[clause.tests.remove(position).1].kind))
    }

    /// The cases that the patterns tell apart.
    fn cases(&self, tested: &[Option<&'a Pattern>]) -> Vec<Case<'a>> {
        let (mut exact, mut prefix, mut suffix, mut lists) = (0, 0, 0, false);
        let (mut cases, mut seen) = (Vec::new(), FxHashSet::default());
        for &pattern in tested.iter().flatten() {
            match pattern {
                Pattern::List { before, rest: None, .. } => (exact, lists) = (exact.max(before.len() + 1), true),
                Pattern::List { before, after, .. } => {
                    (prefix, suffix, lists) = (prefix.max(before.len()), suffix.max(after.len()), true);
                }
                _ => cases.extend(Some(self.case_of(pattern)).filter(|&case| seen.insert(case))),
            }
        }
        if lists {
            let length = exact.max(prefix + suffix);
            cases = (0..length).map(|length| Case::List { length, rest: None }).collect();
            cases.push(Case::List { length, rest: Some(length - suffix) });
        }
        cases
    }

    /// Gives each clause to the parts that it can match. Returns those that do not test this place.
    fn distribute(
        &mut self,
        place: Place,
        clauses: impl Iterator<Item = (Clause, Option<&'a Pattern>)>,
        parts: &mut Vec<Part<'a>>,
    ) -> Result<Vec<Clause>, TooComplex> {
        let positions: FxHashMap<Case, usize> = parts.iter().enumerate().map(|(n, part)| (part.case, n)).collect();
        let mut others = Vec::new();
        for (mut clause, pattern) in clauses {
            let (before, after, range): (&[PatternId], &[PatternId], _) = match pattern {
                None => {
                    others.push(clause.clone());
                    (&[], &[], 0..parts.len())
                }
                Some(Pattern::List { before, rest: None, .. }) => (before, &[], before.len()..before.len() + 1),
                Some(Pattern::List { before, after, .. }) => (before, after, before.len() + after.len()..parts.len()),
                Some(other) => {
                    let payload = if let Pattern::Tag { payload, .. } = other { payload.as_slice() } else { &[] };
                    (payload, &[], positions.get(&self.case_of(other)).map_or(0..0, |&position| position..position + 1))
                }
            };
            for position in range.clone() {
                let last = position + 1 == range.end;
                let mut tests = if last { std::mem::take(&mut clause.tests) } else { clause.tests.clone() };
                self.spend(1 + before.len() + after.len() + if last { 0 } else { tests.len() })?;
                let numbered = before.iter().enumerate().chain((position.saturating_sub(after.len())..).zip(after));
                for (n, &pattern) in numbered.collect::<Vec<_>>().into_iter().rev() {
                    let below = self.places.below(place, Projection::Position(n));
                    self.add_tests(below, pattern, &mut tests);
                }
                parts[position].clauses.push(Clause { tests, ..clause });
            }
        }
        Ok(others)
    }

    /// Up to `wanted` cases that no pattern names, each with whether some value has it.
    fn unnamed(
        &mut self,
        first: PatternId,
        named: &FxHashSet<Case>,
        safe: bool,
        wanted: usize,
    ) -> Vec<(Case<'a>, bool)> {
        let checker = &mut *self.checker;
        let union = match checker.world.module.patterns[first].kind {
            Pattern::List { .. } => return Vec::new(),
            Pattern::Bool(value) if !checker.store.rules.bool_is_a_union => {
                return Vec::from_iter((!named.contains(&Case::Bool(!value))).then_some((Case::Bool(!value), true)));
            }
            Pattern::Tag { .. } | Pattern::Bool(_) => checker.store.as_row(checker.patterns[first], RowKind::Union),
            _ => return vec![(Case::Other, true)],
        };
        let Some(union) = union else { return vec![(Case::Other, false)] };
        let (mut cases, mut vacant) = (Vec::new(), false);
        for tag in union.entries.iter() {
            let Label::Name(name) = tag.label else { continue };
            let case = Case::Tag(name, tag.parts.len());
            if named.contains(&case) {
                continue;
            }
            if !safe && checker.any_empty(tag.parts) {
                vacant = true;
            } else {
                cases.push((case, true));
                if cases.len() == wanted {
                    return cases;
                }
            }
        }
        match checker.store.tail(&union) {
            Tail::Rigid(_) => cases.push((Case::OtherTag, true)),
            Tail::Closed if !vacant => {}
            // The extension of a `Result` comes from widening, and nobody writes a branch for it.
            Tail::Flexible(_) if union.is_result() && !vacant => drop(checker.finalize(&union)),
            _ if !cases.is_empty() => {}
            _ => cases.push((Case::Other, !safe && !checker.finalize(&union))),
        }
        cases
    }
}

impl<'a> Exploration<'_, 'a> {
    fn case_of(&self, pattern: &'a Pattern) -> Case<'a> {
        let of_number = |value| match value {
            NumberValue::Whole { negative, magnitude, .. } => Case::Whole(negative && magnitude != 0, magnitude),
            NumberValue::Fraction { f64, dec, .. } => Case::Fraction(f64.to_bits(), dec),
        };
        match pattern {
            Pattern::Tag { name, payload } => Case::Tag(*name, payload.len()),
            Pattern::Bool(value) => self.case_of_bool(*value),
            Pattern::Str(text) => Case::Str(text),
            Pattern::Number(number) => of_number(number.value),
            Pattern::Literal(literal) => match self.checker.world.module.literal(*literal) {
                Expr::Numeral(numeral) if numeral.decimal.contains('.') => Case::Written(&numeral.decimal),
                Expr::Numeral(numeral) => match numeral.value {
                    whole @ NumberValue::Whole { .. } if numeral.fits.intersect(NumberSet::INTEGERS).is_some() => {
                        of_number(whole)
                    }
                    _ => Case::Written(&numeral.decimal),
                },
                Expr::Quote(text) => Case::Str(text),
                _ => Case::Other,
            },
            Pattern::Captures { captures, .. } => Case::Captures(captures.first().map(|&(first, _)| first)),
            _ => Case::Other,
        }
    }

    fn case_of_bool(&self, value: bool) -> Case<'a> {
        if self.checker.store.rules.bool_is_a_union {
            Case::Tag(Name::new(if value { "True" } else { "False" }), 0)
        } else {
            Case::Bool(value)
        }
    }
}
