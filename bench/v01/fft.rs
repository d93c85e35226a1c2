// Multiplies polynomials by the fast Fourier transform, with operators on a complex number type.

use std::f64::consts::PI;
use std::ops::{Add, Mul, Sub};

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn mix(hash: u64, value: u64) -> u64 {
    hash.wrapping_mul(1_000_003).wrapping_add(value)
}

fn generate<T>(count: u64, mut seed: u64, make: impl Fn(u64) -> T) -> Vec<T> {
    (0..count)
        .map(|_| {
            seed = next_seed(seed);
            make(seed)
        })
        .collect()
}

#[derive(Clone, Copy, Default)]
struct Complex {
    re: f64,
    im: f64,
}

impl Complex {
    fn from_angle(angle: f64) -> Complex {
        Complex { re: angle.cos(), im: angle.sin() }
    }
}

impl Add for Complex {
    type Output = Complex;
    fn add(self, b: Complex) -> Complex {
        Complex { re: self.re + b.re, im: self.im + b.im }
    }
}

impl Sub for Complex {
    type Output = Complex;
    fn sub(self, b: Complex) -> Complex {
        Complex { re: self.re - b.re, im: self.im - b.im }
    }
}

impl Mul for Complex {
    type Output = Complex;
    fn mul(self, b: Complex) -> Complex {
        Complex { re: self.re * b.re - self.im * b.im, im: self.re * b.im + self.im * b.re }
    }
}

fn bit_reverse(values: &mut [Complex]) {
    let mut j = 0;
    for i in 1..values.len() {
        let mut bit = values.len() / 2;
        while j & bit != 0 {
            j ^= bit;
            bit /= 2;
        }
        j |= bit;
        if i < j {
            values.swap(i, j);
        }
    }
}

fn transform(mut values: Vec<Complex>, sign: f64) -> Vec<Complex> {
    bit_reverse(&mut values);
    let mut half = 1;
    while half < values.len() {
        let twiddles: Vec<_> = (0..half).map(|k| Complex::from_angle(sign * PI * k as f64 / half as f64)).collect();
        for start in (0..values.len()).step_by(2 * half) {
            for k in 0..half {
                let even = values[start + k];
                let odd = values[start + k + half] * twiddles[k];
                values[start + k] = even + odd;
                values[start + k + half] = even - odd;
            }
        }
        half *= 2;
    }
    values
}

/// Both have the same number of coefficients, a power of two.
fn multiply(a: &[u64], b: &[u64]) -> Vec<u64> {
    let padded = |coefficients: &[u64]| {
        let mut values: Vec<_> = coefficients.iter().map(|&n| Complex { re: n as f64, im: 0.0 }).collect();
        values.resize(2 * a.len(), Complex::default());
        values
    };
    let spectrum: Vec<_> = transform(padded(a), -1.0).into_iter().zip(transform(padded(b), -1.0)).map(|(x, y)| x * y).collect();
    let count = spectrum.len() as f64;
    transform(spectrum, 1.0).iter().map(|value| (value.re / count).abs().round() as u64).collect()
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let mut hash = 0;
    for round in 1..=rounds {
        let a = generate(8192, round, |roll| roll % 1000);
        let b = generate(8192, round + 1000, |roll| roll % 1000);
        hash = multiply(&a, &b).into_iter().fold(hash, mix);
    }
    println!("checksum {hash}");
}
