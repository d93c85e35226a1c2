use super::{check, ordering, pairs, random_bits, result, shown, truth};
use num_bigint::BigInt;
use roc_driver::Dec;

/// The bits of the `Dec` one.
pub const ONE: i128 = 10i128.pow(18);

fn big(Dec(bits): Dec) -> BigInt {
    bits.into()
}

/// The text of the `Dec` with these bits, if there is one.
fn dec(bits: BigInt) -> Option<String> {
    let bits = i128::try_from(bits).ok()?;
    let digits = format!("{:019}", bits.unsigned_abs());
    let (whole, fraction) = digits.split_at(digits.len() - 18);
    shown(format!("{}{whole}.{:0<1}", if bits < 0 { "-" } else { "" }, fraction.trim_end_matches('0')))
}

fn saturated(bits: BigInt) -> Option<String> {
    dec(bits.clamp(i128::MIN.into(), i128::MAX.into()))
}

#[test]
fn decs() {
    let edges = [0, 1, -1, ONE / 2, -ONE / 2, ONE, -ONE, 5 * ONE / 2, 1 << 64, 100 * ONE * ONE, i128::MIN, i128::MAX];
    check::<Dec>(
        &[
            ("a + b", |a, b| dec(big(a) + big(b))),
            ("a - b", |a, b| dec(big(a) - big(b))),
            ("a * b", |a, b| dec(big(a) * big(b) / ONE)),
            ("a / b", |a, b| dec((big(a) * ONE).checked_div(&big(b))?)),
            ("-a", |a, _| dec(-big(a))),
            ("Num.abs(a)", |a, _| dec(a.0.unsigned_abs().into())),
            ("Num.sqrt(a)", |a, _| dec((a.0 >= 0).then(|| (big(a) * ONE).sqrt())?)),
            ("a ^ 3", |a, _| dec(BigInt::from(i128::try_from(big(a) * big(a) / ONE).ok()?) * big(a) / ONE)),
            ("Num.add_checked(a, b)", |a, b| result(dec(big(a) + big(b)), "Overflow")),
            ("Num.mul_checked(a, b)", |a, b| result(dec(big(a) * big(b) / ONE), "Overflow")),
            ("Num.sub_saturated(a, b)", |a, b| saturated(big(a) - big(b))),
            ("Num.mul_saturated(a, b)", |a, b| saturated(big(a) * big(b) / ONE)),
            ("a < b", |a, b| truth(a < b)),
            ("Num.compare(a, b)", |a, b| ordering(a.partial_cmp(&b))),
            ("Num.floor(a) + 0i128", |a, _| shown(a.0.div_euclid(ONE))),
            ("Num.ceiling(a) + 0u32", |a, _| shown(u32::try_from(a.0 / ONE + i128::from(a.0 % ONE > 0)).ok()?)),
            ("Num.round(a) + 0i64", |a, _| shown(i64::try_from((big(a) + a.0.signum() * ONE / 2) / ONE).ok()?)),
            ("Num.to_f64(a)", |a, _| shown(dec(big(a))?.parse::<f64>().ok()?)),
            ("Num.to_f32(a)", |a, _| shown(dec(big(a))?.parse::<f32>().ok()?)),
            ("Str.to_dec(Num.to_str(a))", |a, _| result(dec(big(a)), "")),
        ],
        &pairs(&edges.map(Dec), |generator| Dec(random_bits(generator, 128))),
    );
}

/// The true power, cut toward zero. The exponent is whole, and not positive.
fn power(base: Dec, Dec(exponent): Dec) -> Option<String> {
    let times = (exponent / ONE).unsigned_abs() as u32;
    let (of_base, of_one) = (big(base).pow(times), BigInt::from(ONE).pow(times));
    dec((of_one * ONE).checked_div(&of_base)?)
}

#[test]
fn negative_powers_of_decs() {
    let generator = &mut fastrand::Rng::with_seed(2);
    let round = [0, 1, 2, ONE / 10, ONE / 8, ONE / 5, ONE / 2, ONE - 1, ONE, ONE + 1, 2 * ONE, 10 * ONE, i128::MAX];
    let bases = round.into_iter().flat_map(|base| [base, -base]).chain([i128::MIN]);
    let mut cases: Vec<_> = bases.flat_map(|base| (-70..=0).map(move |exponent| (base, exponent))).collect();
    for _ in 0..500 {
        cases.push((random_bits(generator, 128), generator.i128(-4..=0)));
        cases.push((ONE + random_bits(generator, 60), generator.i128(-200..=0)));
    }
    let pairs: Vec<_> = cases.into_iter().map(|(base, exponent)| (Dec(base), Dec(exponent * ONE))).collect();
    check::<Dec>(&[("a ^ b", power)], &pairs);
}

fn float(value: impl ToString) -> Option<String> {
    shown(value.to_string().replace("NaN", "nan"))
}

/// A whole float as an integer of this type, if it is one.
fn whole<T: TryFrom<BigInt> + ToString>(value: impl std::fmt::Display) -> Option<String> {
    shown(T::try_from(format!("{value:.0}").parse().ok()?).ok()?)
}

macro_rules! float_tests {
    ($($float:ident, $bits:ident;)*) => {$(
        #[test]
        fn $float() {
            let two: $float = 2.0;
            let limits = [$float::MAX, $float::MIN, $float::from_bits(1), $float::INFINITY, $float::NEG_INFINITY, $float::NAN];
            let edges = [&limits[..], &[0.0, -0.0, 0.5, -0.5, 0.1, 2.5, -1.0, two.powi(63), -two.powi(63), two.powi(127)]].concat();
            let random = |generator: &mut fastrand::Rng| match generator.bool() {
                true => $float::from_bits(generator.$bits(..)),
                false => random_bits(generator, 80) as $float / 1000.0,
            };
            check::<$float>(
                &[
                    ("a + b", |a, b| float(a + b)),
                    ("a - b", |a, b| float(a - b)),
                    ("a * b", |a, b| float(a * b)),
                    ("a / b", |a, b| float(a / b)),
                    ("-a", |a, _| float(-a)),
                    ("Num.abs(a)", |a, _| float(a.abs())),
                    ("Num.sqrt(a)", |a, _| float(a.sqrt())),
                    ("Num.min(a, b)", |a, b| float(if a < b { a } else { b })),
                    ("Num.mul_checked(a, b)", |a, b| result(Some(a * b).filter(|product| product.is_finite()), "Overflow")),
                    ("Num.div_checked(a, b)", |a, b| result(float(a / b).filter(|_| b != 0.0), "DivByZero")),
                    ("a <= b", |a, b| truth(a <= b)),
                    ("Num.compare(a, b)", |a, b| ordering(a.partial_cmp(&b))),
                    ("Num.is_zero(a)", |a, _| truth(a == 0.0)),
                    ("Num.is_finite(a)", |a, _| truth(a.is_finite())),
                    ("Num.round(a) + 0i64", |a, _| whole::<i64>(a.round())),
                    ("Num.floor(a) + 0u8", |a, _| whole::<u8>(a.floor())),
                    ("Num.ceiling(a) + 0u128", |a, _| whole::<u128>(a.ceil())),
                    ("Num.floor(a) + 0i128", |a, _| whole::<i128>(a.floor())),
                    ("Num.to_f32(a)", |a, _| float(a as f32)),
                    ("Num.to_frac(a) + 0dec", |a, _| dec(format!("{a:.18}").replace('.', "").parse().ok()?)),
                    ("Str.to_f64(Num.to_str(a))", |a, _| result(float(a.to_string().parse::<f64>().ok()?), "")),
                ],
                &pairs(&edges, random),
            );
        }
    )*};
}

float_tests! {
    f32, u32;
    f64, u64;
}
