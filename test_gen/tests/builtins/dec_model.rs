//! `Dec`, against integers of any size.

use super::{agrees, pick};
use fastrand::Rng;
use num_bigint::BigInt;
use test_gen::{Dec, assert_crashes};

const ONE: i128 = 10i128.pow(18);

/// Of any magnitude, and often next to a limit or a multiple of something that it is divided by.
fn dec(rng: &mut Rng) -> Dec {
    let any = rng.i128(..) >> rng.u32(..128);
    let unit = pick(rng, &[1, 3, 100, ONE / 2, ONE, u64::MAX.into()]);
    let near = if rng.u8(..16) == 0 { pick(rng, &[i128::MIN, i128::MAX, 0]) } else { any / unit * unit };
    Dec(near.saturating_add(rng.i128(-1..=1)))
}

fn scaled(a: i128, times: i128, over: i128) -> Option<Dec> {
    (over != 0).then(|| i128::try_from(BigInt::from(a) * times / over).ok().map(Dec)).flatten()
}

#[test]
fn products() {
    agrees(
        "|a, b| [Num.mul_checked(a, b), Num.mul_checked(a, 100), Num.mul_checked(3, a), Num.mul_checked(a, 2.5)]
    |> List.map(|product| Result.map_ok(product, List.single) ?? [])",
        |rng| (dec(rng), dec(rng)),
        |(a, b)| Vec::from([b.0, 100 * ONE, 3 * ONE, 5 * ONE / 2].map(|b| Vec::from_iter(scaled(a.0, b, ONE)))),
    );
}

#[test]
fn quotients() {
    let defined = |rng: &mut Rng| {
        std::iter::repeat_with(|| (dec(rng), dec(rng))).find(|(a, b)| scaled(a.0, ONE, b.0).is_some()).unwrap()
    };
    agrees("|a, b| [a / b, a / 1, a / 3, a / 64, a / 100, a / 18_446_744_073_709_551_615]", defined, |(a, b)| {
        let divisors = [1, 3, 64, 100, u64::MAX.into()].map(|whole| whole * ONE);
        [b.0].into_iter().chain(divisors).flat_map(|b| scaled(a.0, ONE, b)).collect::<Vec<_>>()
    });
}

#[test]
fn rounding() {
    agrees(
        "|a| [Num.floor(a), Num.ceiling(a), Num.round(a)]",
        |rng| (dec(rng),),
        |(Dec(a),)| {
            let nearest = (a.unsigned_abs() + ONE as u128 / 2) / ONE as u128;
            let floor = a.div_euclid(ONE);
            vec![floor, floor + i128::from(a % ONE != 0), nearest as i128 * a.signum()]
        },
    );
}

#[test]
fn a_whole_factor_overflows_as_a_dec() {
    assert_crashes(
        "List.walk(List.repeat({}, 30), 1dec, |product, _| product * 10)",
        "Decimal multiplication overflowed!",
    );
}
