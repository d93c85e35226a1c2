//! Generated programs print what the generator, which shares no code with the compiler, has worked out for them.

use crate::sandbox::ROC;
use generator::{Dialect, Tester, Way};
use std::ops::Range;

fn check(dialect: Dialect, way: Way, seeds: Range<u64>) {
    let tester = Tester { roc: ROC.into(), dialect, way, shrinks: 300 };
    if let Some(report) = seeds.into_iter().find_map(|seed| tester.check(seed).unwrap()) {
        panic!("{report}");
    }
}

#[test]
fn classic_programs_run() {
    check(Dialect::Classic, Way::Run, 0..14);
}

#[test]
fn classic_programs_build() {
    check(Dialect::Classic, Way::Build, 14..24);
}

#[test]
fn classic_programs_pass_the_self_checks() {
    check(Dialect::Classic, Way::Checked, 24..28);
    check(Dialect::Classic, Way::Dev, 28..32);
}

#[test]
fn v01_programs_run() {
    check(Dialect::V01, Way::Run, 0..6);
    check(Dialect::V01, Way::Build, 6..8);
}

#[test]
fn v01_programs_pass_the_self_checks() {
    check(Dialect::V01, Way::Checked, 8..11);
    check(Dialect::V01, Way::Dev, 11..15);
}
