//! Branches, joins and loops.

use super::{Code, Kind, Label, Scalar, Scalars, built};
use inkwell::values::PhiValue;
use smallvec::smallvec;

/// Up to this many cases, a switch is a chain of tests, and gains nothing from knowing that it is exhaustive.
const CHAINED_CASES: usize = 3;

/// The slow selector takes so many in about the time that it needs to start.
const FEW_INSTRUCTIONS: usize = 6;

/// How often a condition holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Odds {
    Likely,
    Even,
    Unlikely,
}

/// A block with parameters.
pub struct Join {
    pub label: Label,
    phis: Vec<PhiValue<'static>>,
}

impl Join {
    pub fn params(&self) -> Scalars {
        self.phis.iter().map(|phi| phi.as_basic_value()).collect()
    }
}

/// Makes an arm of [`Code::choose`] out of work that gives nothing.
pub fn no_values(work: impl FnOnce()) -> impl FnOnce() -> Scalars {
    || {
        work();
        Scalars::new()
    }
}

impl Code<'_> {
    pub fn here(&self) -> Label {
        self.builder.get_insert_block().expect("the builder is in a block")
    }

    /// A new block, placed right after the current one.
    pub fn label(&self) -> Label {
        self.llvm.insert_basic_block_after(self.here(), "")
    }

    pub fn enter(&self, label: Label) {
        self.builder.position_at_end(label);
    }

    /// LLVM's fast instruction selector, which compiles cold code, works up from the end of a block. At an instruction
    /// that it does not know, it leaves all above to the slow one. So before such an instruction, this starts a new block.
    pub(super) fn spare_fast_selector(&self) {
        if self.is_cold && self.here().get_instructions().nth(FEW_INSTRUCTIONS).is_some() {
            let next = self.label();
            self.go_to(next);
            self.enter(next);
        }
    }

    fn is_open(&self) -> bool {
        self.here().get_terminator().is_none()
    }

    /// Gives parameters to an empty block.
    pub fn join_at(&self, label: Label, params: impl IntoIterator<Item = Kind>) -> Join {
        let here = self.here();
        self.enter(label);
        let phis = params.into_iter().map(|kind| built(self.builder.build_phi(kind.llvm(self.llvm), ""))).collect();
        self.enter(here);
        Join { label, phis }
    }

    /// Continues in a new block that can be jumped back to, with these first values of its parameters.
    pub fn start_loop(&self, first: &[Scalar]) -> Join {
        let header = self.join_at(self.label(), first.iter().map(|&value| Kind::of(value)));
        self.jump(&header, first);
        self.enter(header.label);
        header
    }

    pub fn jump(&self, to: &Join, args: &[Scalar]) {
        assert_eq!(to.phis.len(), args.len(), "a jump passes a value for each parameter");
        let here = self.here();
        to.phis.iter().zip(args).for_each(|(phi, arg)| phi.add_incoming(&[(arg, here)]));
        self.go_to(to.label);
    }

    pub fn go_to(&self, label: Label) {
        built(self.builder.build_unconditional_branch(label));
    }

    pub fn branch(&self, condition: Scalar, odds: Odds, yes: Label, no: Label) {
        let branch = built(self.builder.build_conditional_branch(condition.into_int_value(), yes, no));
        self.metadata.weigh(branch, odds);
    }

    /// Without a default, the cases are exhaustive.
    pub fn switch(&self, on: Scalar, cases: &[(u128, Label)], default: Option<Label>) {
        match (cases, default) {
            ([], None) => self.unreachable(),
            ([], Some(default)) => self.go_to(default),
            ([rest @ .., (_, last)], None) if cases.len() <= CHAINED_CASES => self.switch(on, rest, Some(*last)),
            (&[(0, no)], Some(yes)) | (&[(1, yes)], Some(no)) if Kind::of(on) == Kind::BOOL => {
                self.branch(on, Odds::Even, yes, no);
            }
            (&[(bits, yes)], Some(no)) => self.branch(self.is(on, bits), Odds::Even, yes, no),
            _ => {
                self.spare_fast_selector();
                let default = default.unwrap_or_else(|| self.aside(|| self.unreachable()));
                let cases: Vec<_> =
                    cases.iter().map(|&(bits, to)| (self.like(on, bits).into_int_value(), to)).collect();
                built(self.builder.build_switch(on.into_int_value(), default, &cases));
            }
        }
    }

    /// Runs `arm` for whichever of `cases` the integer `on` is, and nothing if it is none of them.
    pub fn for_case(&self, on: Scalar, cases: &[u32], exhaustive: bool, arm: impl Fn(u32)) {
        let end = self.label();
        let emit = |case: u32| {
            arm(case);
            self.fall_to(end);
        };
        let cases: Vec<_> = cases.iter().map(|&case| (case.into(), self.aside(|| emit(case)))).collect();
        self.switch(on, &cases, (!exhaustive).then_some(end));
        self.enter(end);
    }

    /// Fills a new block, which `emit` must end, and comes back to the current one.
    pub fn aside(&self, emit: impl FnOnce()) -> Label {
        let (here, label) = (self.here(), self.label());
        self.enter(label);
        emit();
        self.enter(here);
        label
    }

    fn fall_to(&self, label: Label) {
        if self.is_open() {
            self.go_to(label);
        }
    }

    /// `then` may end its block.
    pub fn when(&self, condition: Scalar, odds: Odds, then: impl FnOnce()) {
        if let Some(known) = self.known(condition) {
            if known == 1 {
                then();
            }
            if !self.is_open() {
                self.enter(self.label());
            }
            return;
        }
        let (end, yes) = (self.label(), self.label());
        self.branch(condition, odds, yes, end);
        self.enter(yes);
        then();
        self.fall_to(end);
        self.enter(end);
    }

    /// The values of one arm or the other. Only the arm that a constant condition picks is generated.
    pub fn choose(
        &self,
        condition: Scalar,
        odds: Odds,
        yes: impl FnOnce() -> Scalars,
        no: impl FnOnce() -> Scalars,
    ) -> Scalars {
        if let Some(known) = self.known(condition) {
            return if known == 1 { yes() } else { no() };
        }
        let (end, no_label, yes_label) = (self.label(), self.label(), self.label());
        self.branch(condition, odds, yes_label, no_label);
        self.enter(yes_label);
        let values = yes();
        let end = self.join_at(end, values.iter().map(|&value| Kind::of(value)));
        self.jump(&end, &values);
        self.enter(no_label);
        self.jump(&end, &no());
        self.enter(end.label);
        end.params()
    }

    /// As [`Self::choose`], for arms that give no values.
    pub fn either(&self, condition: Scalar, odds: Odds, yes: impl FnOnce(), no: impl FnOnce()) {
        self.choose(condition, odds, no_values(yes), no_values(no));
    }

    /// Runs `step` on each index below `count`, threading a state through.
    pub fn fold(&self, count: Scalar, state: &[Scalar], step: impl FnOnce(Scalar, &[Scalar]) -> Scalars) -> Scalars {
        let header = self.start_loop(&[&[self.word(0)], state].concat());
        let params = header.params();
        let (index, state) = (params[0], &params[1..]);
        self.when(self.below(index, count), Odds::Even, || {
            let next = step(index, state);
            self.jump(&header, &[&[self.add_in_range(index, self.word(1))], &next[..]].concat());
        });
        state.into()
    }

    pub fn for_each(&self, count: Scalar, step: impl FnOnce(Scalar)) {
        self.fold(count, &[], |index, _| {
            step(index);
            smallvec![]
        });
    }

    pub fn finish(&self, results: &[Scalar]) {
        if results.len() > 1 || results.iter().any(|&result| matches!(Kind::of(result), Kind::BOOL | Kind::WIDE)) {
            self.spare_fast_selector();
        }
        built(match results {
            [] => self.builder.build_return(None),
            [result] => self.builder.build_return(Some(result)),
            _ => self.builder.build_aggregate_return(results),
        });
    }

    pub fn unreachable(&self) {
        built(self.builder.build_unreachable());
    }
}
