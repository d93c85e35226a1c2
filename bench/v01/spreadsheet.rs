// Recalculates a spreadsheet after each edit, remembering in a Dict the cells already evaluated.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

#[derive(Default)]
struct MulHasher(u64);

impl Hasher for MulHasher {
    fn write(&mut self, bytes: &[u8]) {
        let mut chunks = bytes.chunks_exact(8);
        for chunk in &mut chunks {
            self.write_u64(u64::from_le_bytes(chunk.try_into().unwrap()));
        }
        self.write_u64(chunks.remainder().iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Map<K, V> = HashMap<K, V, BuildHasherDefault<MulHasher>>;

const ROWS: u64 = 200;
const COLUMNS: u64 = 12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Address { row: u64, column: u64 }

enum Formula {
    Number(i64),
    Ref(Address),
    Add(Box<Formula>, Box<Formula>),
    Divide(Box<Formula>, Box<Formula>),
    IfPositive(Box<Formula>, Box<Formula>, Box<Formula>),
    Sum(Address, Address),
}
use Formula::*;

#[derive(Clone, Copy)]
struct DivideByZero;

type Value = Result<i64, DivideByZero>;
type Sheet = Map<Address, Formula>;
type Cache = Map<Address, Value>;

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn random_formula(row: u64, roll: u64) -> Formula {
    if row < 4 {
        return Number((roll % 1000) as i64);
    }
    let above = |n: u64| Box::new(Ref(Address { row: row - 1 - n % 4, column: n / 4 % COLUMNS }));
    let column = roll / 10 % (COLUMNS - 2);
    match roll % 10 {
        0 | 1 => Number((roll % 1000) as i64 - 300),
        2..=4 => Add(above(roll / 10), above(roll / 1000)),
        5 => Divide(above(roll / 10), Box::new(Add(above(roll / 1000), Box::new(Number(1))))),
        6 | 7 => IfPositive(above(roll / 10), above(roll / 1000), Box::new(Number(7))),
        _ => Divide(Box::new(Sum(Address { row: row - 4, column }, Address { row: row - 1, column: column + 2 })), Box::new(Number(12))),
    }
}

fn value_at(sheet: &Sheet, cache: &mut Cache, address: Address) -> Value {
    if let Some(&value) = cache.get(&address) {
        return value;
    }
    let value = evaluate(sheet, cache, sheet.get(&address).unwrap_or(&Number(0)));
    cache.insert(address, value);
    value
}

fn evaluate(sheet: &Sheet, cache: &mut Cache, formula: &Formula) -> Value {
    match formula {
        Number(n) => Ok(*n),
        Ref(address) => value_at(sheet, cache, *address),
        Add(left, right) => combine(sheet, cache, left, right, |a, b| Ok(a + b)),
        Divide(left, right) => combine(sheet, cache, left, right, |a, b| a.checked_div(b).ok_or(DivideByZero)),
        IfPositive(test, yes, no) => {
            let n = evaluate(sheet, cache, test)?;
            evaluate(sheet, cache, if n > 0 { yes } else { no })
        }
        Sum(from, to) => {
            let mut total = 0;
            for row in from.row..=to.row {
                for column in from.column..=to.column {
                    total += value_at(sheet, cache, Address { row, column }).unwrap_or(0);
                }
            }
            Ok(total)
        }
    }
}

fn combine(sheet: &Sheet, cache: &mut Cache, left: &Formula, right: &Formula, operation: impl Fn(i64, i64) -> Value) -> Value {
    let (a, b) = (evaluate(sheet, cache, left), evaluate(sheet, cache, right));
    operation(a?, b?)
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let mut seed = 42;
    let mut sheet = Sheet::default();
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            seed = next_seed(seed);
            sheet.insert(Address { row, column }, random_formula(row, seed));
        }
    }
    let (mut total, mut errors) = (0i64, 0u64);
    for edit in 0..read_size() {
        seed = next_seed(seed);
        sheet.insert(Address { row: seed % ROWS, column: edit % COLUMNS }, random_formula(seed % ROWS, seed / 3));
        let mut cache = Cache::default();
        for column in 0..COLUMNS {
            for row in 0..ROWS {
                match value_at(&sheet, &mut cache, Address { row, column }) {
                    Ok(n) => total = total.wrapping_add(n),
                    Err(DivideByZero) => errors += 1,
                }
            }
        }
    }
    println!("total {total} errors {errors}");
}
