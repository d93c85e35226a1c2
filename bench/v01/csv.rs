// Splits CSV lines, parses their numbers, and groups them by a string key.

#[derive(Default, Clone)]
struct MulHasher(u64);
impl std::hash::Hasher for MulHasher {
    fn write(&mut self, bytes: &[u8]) {
        let mut chunks = bytes.chunks_exact(8);
        for chunk in &mut chunks {
            self.write_u64(u64::from_le_bytes(chunk.try_into().unwrap()));
        }
        self.write_u64(chunks.remainder().iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }
    fn write_u8(&mut self, byte: u8) {
        self.write_u64(byte.into())
    }
    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }
    fn finish(&self) -> u64 {
        self.0
    }
}
type Fast = std::hash::BuildHasherDefault<MulHasher>;

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn mix(hash: u64, value: u64) -> u64 {
    hash.wrapping_mul(1_000_003).wrapping_add(value)
}

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count)
        .map(|_| {
            seed = next_seed(seed);
            make(seed)
        })
        .collect()
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

use std::collections::HashMap;
struct Sale<'a> {
    region: &'a str,
    product: &'a str,
    quantity: u64,
    price: f64,
}
#[derive(Default)]
struct Stats {
    orders: u64,
    units: u64,
    revenue: f64,
}
fn parse_sale(line: &str) -> Option<Sale<'_>> {
    let mut fields = line.split(',').skip(1);
    let sale = Sale {
        region: fields.next()?.trim(),
        product: fields.next()?,
        quantity: fields.next()?.parse().ok()?,
        price: fields.next()?.parse().ok()?,
    };
    fields.next().is_none().then_some(sale)
}
fn main() {
    let rows = generate(20_000, 42, |r| {
        format!("{}, region-{},product-{},{},{}.{}", r % 1000003, r % 13, r % 101, r % 47, r % 499, r % 97)
    });
    let text = format!("id,region,product,quantity,price\n{}", rows.join("\n"));
    let mut hash = 0;
    for round in 0..read_size() as usize {
        let sales: Vec<Sale> = text.split('\n').skip(1 + round).map(parse_sale).collect::<Option<_>>().unwrap();
        let mut groups: HashMap<(&str, &str), Stats, Fast> = HashMap::default();
        for sale in &sales {
            let stats = groups.entry((sale.region, sale.product)).or_default();
            stats.orders += 1;
            stats.units += sale.quantity;
            stats.revenue += sale.price * sale.quantity as f64;
        }
        hash = mix(hash, groups.values().map(|s| s.orders * s.units + s.revenue as u64).sum());
    }
    println!("checksum {hash}");
}
