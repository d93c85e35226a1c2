//! Roc 0.1's own operations on numbers, against models in Rust: every pair of 8-bit integers, and the edges of floats.

use crate::sandbox::Sandbox;

/// Runs `apply = |a, b| (expressions)` on every pair of `inputs`, which is Roc source, and compares what it prints.
pub fn check_pairs<T: Copy, E: AsRef<str>>(
    inputs: &str,
    values: &[T],
    expressions: &[E],
    model: impl Fn(T, T) -> Vec<String>,
) {
    let shown: Vec<_> = expressions.iter().map(|it| format!("Str.inspect({})", it.as_ref())).collect();
    let source = format!(
        "main! = |_| {{\n\tinputs = {inputs}\n\tfor a in inputs {{\n\t\tfor b in inputs {{\n\
         \t\t\techo!(Str.join_with([{}, \"\\n\"], \"|\"))\n\t\t}}\n\t}}\n\tOk({{}})\n}}\n",
        shown.join(", ")
    );
    let sandbox = Sandbox::new().file("main.roc", source);
    for flags in [&["run", "--dev"][..], &["run"]] {
        let printed = sandbox.roc(flags).exits(0).stdout;
        let lines: Vec<_> = printed.lines().filter(|line| !line.is_empty()).collect();
        assert_eq!(lines.len(), values.len() * values.len());
        for (index, line) in lines.into_iter().enumerate() {
            let (a, b) = (index / values.len(), index % values.len());
            let wanted = model(values[a], values[b]);
            assert_eq!(wanted.len(), expressions.len());
            for ((found, wanted), expression) in line.split('|').zip(wanted).zip(expressions) {
                assert_eq!(found, wanted, "{} on inputs {a} and {b} of {inputs}", expression.as_ref());
            }
        }
    }
}

fn truth(holds: bool) -> String {
    if holds { "True" } else { "False" }.to_owned()
}

fn outcome(value: Result<impl ToString, &str>) -> String {
    value.map_or_else(|error| format!("Err({error})"), |value| format!("Ok({})", value.to_string()))
}

fn eight_bits(ty: &str, lowest: i32) {
    let fit = |n: i32| (lowest..lowest + 256).contains(&n).then_some(n);
    let wrap = |n: i32| ((n - lowest).rem_euclid(256) + lowest).to_string();
    let defined = |call: &str| format!("if a.div_try(b).is_ok() a.{call}(b) else 0");
    let plain = "a.div_try(b); a.div_ceil_try(b); a.pow_try(b); a.abs_diff(b); a.order_relative_to(b); a.plus_overflows(b); \
        a.minus_overflows(b); a.times_overflows(b); a.shl_wrap(b.to_u8_wrap()); a.shr_wrap(b.to_u8_wrap()); \
        a.shr_zf_wrap(b.to_u8_wrap()); (a.to_i16() * b.to_i16().shr_wrap(1)).to_u8_try()";
    let expressions: Vec<String> =
        plain.split("; ").map(str::to_owned).chain(["div_floor_by", "div_ceil_by", "mod_by"].map(defined)).collect();
    let model = |a: i32, b: i32| {
        let divided = |round: fn(f64) -> f64| match b {
            0 => Err("DivByZero"),
            _ => fit(round(f64::from(a) / f64::from(b)) as i32).ok_or("Overflow"),
        };
        let power = match b {
            ..0 if a.abs() != 1 => Err("Underflow"),
            _ => a.checked_pow(b.unsigned_abs()).and_then(fit).ok_or("Overflow"),
        };
        vec![
            outcome(divided(f64::trunc)),
            outcome(divided(f64::ceil)),
            outcome(power),
            a.abs_diff(b).to_string(),
            ["Before", "Same", "After"][(a.cmp(&b) as i32 + 1) as usize].to_owned(),
            truth(fit(a + b).is_none()),
            truth(fit(a - b).is_none()),
            truth(fit(a * b).is_none()),
            wrap(a << (b & 7)),
            wrap(a >> (b & 7)),
            wrap((a & 255) >> (b & 7)),
            outcome(u8::try_from(a * (b >> 1)).map_err(|_| "OutOfRange")),
            divided(f64::floor).unwrap_or(0).to_string(),
            divided(f64::ceil).unwrap_or(0).to_string(),
            divided(f64::floor).map_or(0, |quotient| a - quotient * b).to_string(),
        ]
    };
    let values: Vec<i32> = (lowest..lowest + 256).collect();
    check_pairs(&format!("List.from_iter({ty}.to({ty}.lowest, {ty}.highest))"), &values, &expressions, model);
}

#[test]
fn every_pair_of_u8() {
    eight_bits("U8", 0);
}

#[test]
fn every_pair_of_i8() {
    eight_bits("I8", -128);
}

#[test]
fn floats_become_integers_up_to_each_bound() {
    let powers = [7, 8, 31, 63, 64, 127, 128].map(|power| 2f64.powi(power));
    let edges = powers.iter().flat_map(|&power| [power, -power, power * (1.0 - f64::EPSILON)]);
    let values: Vec<f64> = edges.chain([0.0, 0.5, -0.5, -1.0, 0.999, 1e300, f64::INFINITY, f64::NAN]).collect();
    let bits: Vec<_> = values.iter().map(|value| value.to_bits()).collect();
    let targets =
        [("i8", -128i128, 127), ("u8", 0, 255), ("i64", i64::MIN.into(), i64::MAX.into()), ("u64", 0, u64::MAX.into())];
    let targets = [&targets[..], &[("i128", i128::MIN, i128::MAX)]].concat();
    let calls = |&(ty, ..): &(&str, _, _)| ["", "floor_", "ceiling_"].map(|how| format!("(a + b).{how}to_{ty}_try()"));
    let expressions: Vec<_> = targets.iter().flat_map(calls).chain(["(a + b).to_u128_wrap()".to_owned()]).collect();
    let model = |a: f64, b: f64| {
        let exact = |x: f64| x.is_finite().then(|| format!("{x:.0}").parse::<num_bigint::BigInt>().unwrap());
        let tries = targets.iter().flat_map(|&(_, lowest, highest)| {
            [f64::trunc, f64::floor, f64::ceil].map(|round| {
                outcome(exact(round(a + b)).filter(|n| *n >= lowest.into() && *n <= highest.into()).ok_or("OutOfRange"))
            })
        });
        let wrapped = exact((a + b).trunc()).unwrap_or_default() & num_bigint::BigInt::from(u128::MAX);
        tries.chain([wrapped.to_string()]).collect()
    };
    check_pairs(&format!("{bits:?}.map(F64.from_bits)"), &values, &expressions, model);
}
