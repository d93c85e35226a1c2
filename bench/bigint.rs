// Big-integer arithmetic on lists of limbs: factorials, Fibonacci numbers and their products.

use std::fmt::Write;

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn mix(hash: u64, value: u64) -> u64 {
    hash.wrapping_mul(1_000_003).wrapping_add(value)
}

const BASE: u64 = 1_000_000_000;

fn limb(big: &[u32], index: usize) -> u64 {
    big.get(index).map_or(0, |&digit| u64::from(digit))
}

fn add(a: &[u32], b: &[u32]) -> Vec<u32> {
    let length = a.len().max(b.len());
    let mut sum = Vec::with_capacity(length + 1);
    let (mut index, mut carry) = (0, 0);
    while index < length || carry > 0 {
        let total = limb(a, index) + limb(b, index) + carry;
        sum.push((total % BASE) as u32);
        carry = total / BASE;
        index += 1;
    }
    sum
}

fn scale(mut big: Vec<u32>, factor: u64) -> Vec<u32> {
    let mut carry = 0;
    for digit in &mut big {
        let total = u64::from(*digit) * factor + carry;
        *digit = (total % BASE) as u32;
        carry = total / BASE;
    }
    if carry > 0 {
        big.push(carry as u32);
    }
    big
}

fn multiply(a: &[u32], b: &[u32]) -> Vec<u32> {
    let mut product = vec![0; a.len() + b.len()];
    for (i, &x) in a.iter().enumerate() {
        let mut carry = 0;
        for (j, &y) in b.iter().enumerate() {
            let total = u64::from(product[i + j]) + u64::from(x) * u64::from(y) + carry;
            product[i + j] = (total % BASE) as u32;
            carry = total / BASE;
        }
        product[i + b.len()] = carry as u32;
    }
    while product.last() == Some(&0) {
        product.pop();
    }
    product
}

fn factorial(n: u64) -> Vec<u32> {
    (1..=n).fold(vec![1], scale)
}

fn fibonacci(n: u64) -> Vec<u32> {
    let (mut a, mut b) = (vec![], vec![1]);
    for _ in 0..n {
        let sum = add(&a, &b);
        (a, b) = (b, sum);
    }
    a
}

fn to_str(big: &[u32]) -> String {
    let mut text = String::new();
    for digit in big.iter().rev() {
        let width = if text.is_empty() { 0 } else { 9 };
        write!(text, "{digit:0width$}").unwrap();
    }
    text
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let mut hash = 0;
    for round in 0..rounds {
        let product = multiply(&factorial(1500 + round), &fibonacci(6000 + next_seed(round) % 100));
        hash = to_str(&multiply(&product, &product)).bytes().fold(hash, |acc, byte| mix(acc, u64::from(byte)));
    }
    println!("checksum {hash}");
}
