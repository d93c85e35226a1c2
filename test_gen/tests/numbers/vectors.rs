//! Roc 0.1's vectors, against a model that works on one lane at a time.

use super::v01::check_pairs;

#[derive(Clone, Copy)]
struct Lane {
    signed: bool,
    bits: u32,
}

impl Lane {
    fn vector(self) -> String {
        format!("{}{}x{}", if self.signed { 'I' } else { 'U' }, self.bits, 128 / self.bits)
    }

    fn lowest(self) -> i128 {
        if self.signed { -1 << (self.bits - 1) } else { 0 }
    }

    fn wrap(self, n: i128) -> i128 {
        (n - self.lowest()).rem_euclid(1 << self.bits) + self.lowest()
    }

    fn clamp(self, n: i128) -> i128 {
        n.clamp(self.lowest(), self.wrap(self.lowest() - 1))
    }

    fn split(self, bits: u128) -> Vec<i128> {
        (0..128).step_by(self.bits as usize).map(|shift| self.wrap((bits >> shift) as u64 as i128)).collect()
    }

    fn show(self, lanes: impl IntoIterator<Item = i128>) -> String {
        let lanes: Vec<_> = lanes.into_iter().map(|lane| self.wrap(lane).to_string()).collect();
        format!("{}({})", self.vector(), lanes.join(", "))
    }
}

/// Each expression that vectors of this lane have, with what it should give.
fn operations(lane: Lane, a_bits: u128, b_bits: u128) -> Vec<(String, String)> {
    let (Lane { signed, bits }, a, b) = (lane, lane.split(a_bits), lane.split(b_bits));
    let (wide, half, by) = (Lane { bits: 2 * bits, ..lane }, a.len() / 2, (b_bits % 256) as u32);
    let zipped = |how: &dyn Fn(i128, i128) -> i128| a.iter().zip(&b).map(|(&a, &b)| how(a, b)).collect::<Vec<_>>();
    let each = |how: &dyn Fn(i128, i128) -> i128| lane.show(zipped(how));
    let (both, products) = ([&a[..], &b].concat(), zipped(&i128::wrapping_mul));
    let turns = |from: usize| lane.show((from..from + half).flat_map(|index| [a[index], b[index]]));
    let in_pairs = |lanes: &[i128]| lanes.chunks(2).map(|pair| pair[0] + pair[1]).collect::<Vec<_>>();
    let mut all = Vec::new();
    let mut add = |has: bool, call: &str, wanted: &dyn Fn() -> String| {
        let call = call.replace("BY", "b.to_u128_bits().to_u8_wrap()");
        all.extend(has.then(|| (format!("a.{call}"), wanted())));
    };
    add(true, "plus_wrap(b)", &|| each(&|a, b| a + b));
    add(true, "minus_wrap(b)", &|| each(&|a, b| a - b));
    add(bits == 16 || bits == 32, "times_wrap(b)", &|| each(&|a, b| a * b));
    add(bits <= 16, "plus_saturated(b)", &|| each(&|a, b| lane.clamp(a + b)));
    add(bits <= 16, "minus_saturated(b)", &|| each(&|a, b| lane.clamp(a - b)));
    add(bits < 64, "min(b)", &|| each(&i128::min));
    add(signed && bits < 64, "abs_wrap()", &|| each(&|a, _| a.abs()));
    add(!signed && bits <= 16, "abs_diff(b)", &|| each(&|a, b| (a - b).abs()));
    add(!signed && bits <= 16, "avg_rounded(b)", &|| each(&|a, b| (a + b + 1) / 2));
    add(true, "eq_lanes(b)", &|| each(&|a, b| -i128::from(a == b)));
    add(signed || bits < 64, "lte_lanes(b)", &|| each(&|a, b| -i128::from(a <= b)));
    add(true, "shl_wrap(BY)", &|| each(&|a, _| a << (by % bits)));
    add(true, "shr_wrap(BY)", &|| each(&|a, _| a >> (by % bits)));
    add(true, "shr_zf_wrap(BY)", &|| each(&|a, _| a.rem_euclid(1 << bits) >> (by % bits)));
    add(signed && (bits == 16 || bits == 32), "shift_right_rounded_by(BY % 40)", &|| {
        each(&|a, _| if by % 40 < bits { (2 * a + (1 << (by % 40))) >> (by % 40 + 1) } else { 0 })
    });
    add(true, "with_lane(1, b.get_lane(0))", &|| lane.show([a[0], b[0]].into_iter().chain(a[2..].to_vec())));
    add(true, "to_bitmask()", &|| {
        a.iter().rev().fold(0, |mask, value| 2 * mask + ((value >> (bits - 1)) & 1)).to_string()
    });
    add(true, "reverse_lanes()", &|| lane.show(a.iter().rev().copied()));
    add(true, "interleave_lo(b)", &|| turns(0));
    add(true, "interleave_hi(b)", &|| turns(half));
    add(bits < 64, "even_lanes(b)", &|| lane.show(both.iter().copied().step_by(2)));
    add(bits < 64, "odd_lanes(b)", &|| lane.show(both.iter().copied().skip(1).step_by(2)));
    add(bits < 64, "sum_lanes()", &|| a.iter().sum::<i128>().to_string());
    add(bits < 64, "times_wide_hi(b)", &|| wide.show(products[half..].to_vec()));
    add(bits <= 16, &format!("pairwise_plus_to_{}()", wide.vector().to_lowercase()), &|| wide.show(in_pairs(&a)));
    for narrow in [false, true].map(|signed| Lane { signed, bits: bits / 2 }) {
        let call = format!("narrow_to_{}_saturated(b)", narrow.vector().to_lowercase());
        let has = (bits == 16 || bits == 32) && (signed || !narrow.signed);
        add(has, &call, &|| narrow.show(both.iter().map(|&value| narrow.clamp(value))));
    }
    add(bits == 16, "times_high(b)", &|| each(&|a, b| (a * b) >> 16));
    add(signed && bits == 16, "times_fixed_q15_saturated(b)", &|| each(&|a, b| lane.clamp((a * b + 0x4000) >> 15)));
    add(signed && bits == 16, "dot_pairs(b)", &|| wide.show(in_pairs(&products)));
    let is_bytes = !signed && bits == 8;
    add(is_bytes, "dot_pairs_saturated(b.to_i8x16_bits())", &|| {
        let (sum, products) = (Lane { signed: true, bits: 16 }, zipped(&|a, b| a * i128::from(b as i8)));
        sum.show(in_pairs(&products).into_iter().map(|pair| sum.clamp(pair)))
    });
    add(is_bytes, "table_lookup(b.shr_wrap(3))", &|| each(&|_, b| a.get(b as usize >> 3).copied().unwrap_or(0)));
    add(is_bytes, "concat_shift_bytes(b, BY % 17)", &|| lane.show(both[by as usize % 17..][..16].to_vec()));
    add(is_bytes, "sums_of_abs_diffs(b)", &|| {
        Lane { signed, bits: 64 }.show(zipped(&|a, b| (a - b).abs()).chunks(8).map(|half| half.iter().sum()))
    });
    add(!signed && bits == 64, "carryless_times_hi(b).to_u128_bits()", &|| {
        (0..64).filter(|bit| (b[1] >> bit) & 1 == 1).fold(0, |sum, bit| sum ^ ((a[1] as u128) << bit)).to_string()
    });
    all
}

#[test]
fn each_type_agrees_with_the_model() {
    let generator = &mut fastrand::Rng::with_seed(1);
    let edges = [0, u128::MAX, u128::MAX / 0xFFFF * 0x8000, u128::MAX / 0xFF * 0x7F, 1 << 127 | 1 << 63 | 0x11];
    let values: Vec<u128> = edges.into_iter().chain((0..15).map(|_| generator.u128(..))).collect();
    for lane in [8, 16, 32, 64].into_iter().flat_map(|bits| [false, true].map(|signed| Lane { signed, bits })) {
        let expressions: Vec<_> = operations(lane, 0, 0).into_iter().map(|(expression, _)| expression).collect();
        let model = |a, b| operations(lane, a, b).into_iter().map(|(_, wanted)| wanted).collect();
        check_pairs(&format!("{values:?}.map({}.from_u128_bits)", lane.vector()), &values, &expressions, model);
    }
}
