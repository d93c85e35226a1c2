use super::{check, fault_of};
use crate::rows::functions::*;
use crate::{RocDec, RocStr, Site};

const LOWEST_DEC: &str = "-170141183460469231731.687303715884105728";

fn dec(text: &str) -> RocDec {
    let (number, is_valid) = str_parse_dec(&text.into());
    assert!(is_valid, "{text}");
    number
}

/// Compares by `Debug`, which tells the zeros apart and NaN from a failure.
fn check_parser<T: std::fmt::Debug>(parse: fn(&RocStr) -> (T, bool), valid: &[(&str, T)], invalid: &[&str]) {
    check(|| {
        for (text, expected) in valid {
            assert_eq!(format!("{:?}", parse(&(*text).into())), format!("{:?}", (expected, true)), "{text}");
        }
        for &text in invalid {
            assert!(!parse(&text.into()).1, "{text}");
        }
    });
}

#[test]
fn parsing_integers() {
    let lowest = i128::MIN.to_string();
    check_parser(
        str_parse_i128,
        &[("007", 7), ("+5", 5), ("-0XfF", -255), ("0b1__0", 2), ("0o17", 15), (&lowest, i128::MIN)],
        &["", "-", "0x", "_1", "1_", "0x_1", " 1", "1.0", "1e3", "++1", "-+1", "0b2", "1u8", &lowest[1..]],
    );
    check_parser(str_parse_u128, &[("-0", 0), (&u128::MAX.to_string(), u128::MAX)], &["-1", &"9".repeat(39)]);
}

#[test]
fn parsing_fractions() {
    check_parser(
        str_parse_dec,
        &[("1.", RocDec::ONE), ("-.5", RocDec(-RocDec::ONE.0 / 2)), (LOWEST_DEC, RocDec(i128::MIN))],
        &["", ".", "-", "+1", "1_0", "1e1", "1.2.3", "0.0000000000000000001", &LOWEST_DEC[1..]],
    );
    check_parser(
        str_parse_f64,
        &[
            ("-1_0.2_5e1", -102.5),
            (".5", 0.5),
            ("-InFiNiTy", f64::NEG_INFINITY),
            ("nan", f64::NAN),
            ("1e999", f64::INFINITY),
            ("0x1.8p1", 3.0),
            ("-0x0", -0.0),
            ("0xA_B", 171.0),
            ("0x1p-1074", 5e-324),
            ("0x1p-1075", 0.0),
            ("0x1.00000000000000000000000000000000001p-1075", 5e-324),
            ("0x1.fffffffffffffp1023", f64::MAX),
            ("0x1.fffffffffffff8p1023", f64::INFINITY),
            ("0x1p99999999999999999999", f64::INFINITY),
            ("0x0p99999999999999999999", 0.0),
            ("0x1p-99999999999999999999", 0.0),
        ],
        &["", ".", "1__0", "_1", "1_", "1_.0", "1e", "0x", "0x1p", "0x1p+-1", "0b1", " 1", "1f64", "--1"],
    );
    check_parser(
        str_parse_f32,
        &[("0x1.000001p0", 1.0), ("0x1.0000010000000001p0", 1.0000001), ("0x1p128", f32::INFINITY)],
        &[],
    );
}

#[test]
fn printing() {
    check(|| {
        let cases = [
            (num_dec_to_str(dec(LOWEST_DEC)), LOWEST_DEC),
            (num_dec_to_str(dec("100000000000000000000")), "100000000000000000000.0"),
            (num_dec_to_str(dec("-0.050")), "-0.05"),
            (num_f64_to_str(-0.0), "-0"),
            (num_f64_to_str(1e25), "10000000000000000000000000"),
            (num_f32_to_str(0.1), "0.1"),
            (num_f32_to_str(f32::NAN), "nan"),
            (num_f64_to_fixed(f64::NEG_INFINITY, 2), "-inf"),
            (num_dec_to_fixed(dec("-2.5"), 0), "-3"),
            (num_dec_to_fixed(dec("9.995"), 2), "10.00"),
            (num_dec_to_fixed(dec("-0.001"), 2), "0.00"),
            (num_dec_to_fixed(dec("0.05"), 20), "0.05000000000000000000"),
        ];
        cases.iter().for_each(|(text, expected)| assert_eq!(&***text, *expected));
    });
}

/// Small whole numbers over powers of two are the ties.
#[test]
fn fixed_places_are_those_of_rust() {
    check(|| {
        let random = &mut fastrand::Rng::with_seed(7);
        let edges = [0.0, -0.0, 5e-324, -1e-30, 0.5, 1.5, 9.995, 2f64.powi(52) - 0.5, 2f64.powi(53) - 1.0, f64::MAX];
        let mut any = || (random.i64(..) >> random.u32(..64)) as f64 / 2f64.powi(random.i32(0..90));
        for number in edges.into_iter().chain((0..5000).map(|_| any())) {
            for places in [0, 1, 2, 7, 18, 19] {
                assert_eq!(**num_f64_to_fixed(number, places), format!("{number:.*}", places.into()));
            }
        }
    });
}

#[test]
fn dec_arithmetic() {
    check(|| {
        let cases = [
            (num_dec_mul(dec(LOWEST_DEC), dec("1")).0, LOWEST_DEC),
            (num_dec_mul(dec("-0.000000001"), dec("0.0000000019")).0, "-0.000000000000000001"),
            (num_dec_div(dec("-2000"), dec("3"), Site::NONE), "-666.666666666666666666"),
            (num_dec_sqrt(dec("2"), Site::NONE), "1.414213562373095048"),
            (num_dec_sqrt(dec("100000000000000000000"), Site::NONE), "10000000000"),
            (num_dec_pow(dec("2"), dec("67"), Site::NONE), "147573952589676412928"),
            (num_dec_pow(dec("-2"), dec("-3"), Site::NONE), "-0.125"),
            (num_dec_pow(dec("0"), dec("0"), Site::NONE), "1"),
            (num_dec_pow(dec("16"), dec("0.5"), Site::NONE), "4"),
            (num_f64_to_dec(-0.1, Site::NONE), "-0.100000000000000006"),
            (num_f64_to_dec(5e-324, Site::NONE), "0"),
        ];
        cases.iter().for_each(|(number, expected)| assert_eq!(*number, dec(expected)));
        assert!(num_dec_mul(dec(LOWEST_DEC), dec("-1")).1);
    });
    assert_eq!(fault_of(|| num_dec_div(dec("1"), dec("0"), Site::NONE)), "crash: Decimal division by 0!");
    assert_eq!(
        fault_of(|| num_dec_div(RocDec(i128::MAX), dec("0.5"), Site::NONE)),
        "crash: Decimal division overflow!"
    );
    for number in [f64::NAN, f64::INFINITY, 1.8e20] {
        assert!(fault_of(|| num_f64_to_dec(number, Site::NONE)).contains("Decimal conversion failed"));
    }
}

/// The expected values are from Python's `decimal`, with 120 digits.
#[test]
fn dec_powers_with_huge_exponents() {
    let power = |base, exponent| num_dec_pow(dec(base), dec(exponent), Site::NONE);
    let cases = [
        ("0.999999999999999999", "-40000000000000000000", "235385266837019990.115605247489434562"),
        ("1.000000001", "-10000000000", "0.000045399929989484"),
        ("-1", "170141183460469231731", "-1.000000000000000000"),
        ("2", LOWEST_DEC, "0"),
        ("0.5", "170141183460469231731", "0"),
    ];
    check(|| {
        cases.iter().for_each(|&(base, exponent, expected)| assert_eq!(power(base, exponent), dec(expected)));
        let found = num_dec_to_f64(power("1.000000000000000001", "10000000000000000000.5"));
        assert!((found / 22_026.465_794_806_717 - 1.0).abs() < 1e-15, "{found}");
    });
    assert_eq!(fault_of(|| power("0.5", "-170141183460469231731")), "crash: Decimal multiplication overflowed!");
    assert_eq!(fault_of(|| power("0", "-1")), "crash: Decimal division by 0!");
    assert!(fault_of(|| power("-2", "0.5")).contains("Decimal conversion failed"));
}

#[test]
fn conversions_round_as_decimal_text_does() {
    check(|| {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..20_000 {
            let number = RocDec(random.i128(..) >> random.u32(1..128));
            let float: f64 = number.to_string().parse().unwrap();
            assert_eq!(num_dec_to_f64(number), float);
            assert_eq!(num_dec_to_f32(number), number.to_string().parse::<f32>().unwrap());
            assert_eq!(num_f64_to_dec(float, Site::NONE), dec(&format!("{float:.18}")));
        }
    });
}
