// Joins orders to customers and products by string keys, groups them and ranks the groups.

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

use std::cmp::Reverse;
use std::collections::HashSet;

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

struct Customer {
    email: String,
    city: String,
    premium: bool,
}

struct Product {
    sku: String,
    category: String,
    cents: u64,
}

struct Order {
    email: String,
    sku: String,
    quantity: u64,
    day: u64,
}

struct Sale<'a> {
    city: &'a str,
    category: &'a str,
    email: &'a str,
    cents: u64,
}

struct Row<'a> {
    city: &'a str,
    category: &'a str,
    revenue: u64,
    orders: usize,
    buyers: usize,
}

fn report<'a>(customers: &'a [Customer], products: &'a [Product], orders: &'a [Order], from_day: u64) -> Vec<Row<'a>> {
    let by_email: Map<&str, &Customer> = customers.iter().map(|customer| (customer.email.as_str(), customer)).collect();
    let by_sku: Map<&str, &Product> = products.iter().map(|product| (product.sku.as_str(), product)).collect();
    let sales = orders.iter().filter(|order| order.day >= from_day).filter_map(|order| {
        let customer = *by_email.get(order.email.as_str())?;
        let product = *by_sku.get(order.sku.as_str())?;
        let full = product.cents * order.quantity;
        let cents = if customer.premium { full * 9 / 10 } else { full };
        Some(Sale { city: &customer.city, category: &product.category, email: &order.email, cents })
    });
    let mut groups: Map<(&str, &str), Vec<Sale>> = Map::default();
    for sale in sales {
        groups.entry((sale.city, sale.category)).or_default().push(sale);
    }
    let mut rows: Vec<Row> = groups
        .into_iter()
        .map(|((city, category), sales)| Row {
            city,
            category,
            revenue: sales.iter().map(|sale| sale.cents).sum(),
            orders: sales.len(),
            buyers: sales.iter().map(|sale| sale.email).collect::<HashSet<_, BuildHasherDefault<MulHasher>>>().len(),
        })
        .collect();
    rows.sort_by_key(|row| Reverse(row.revenue));
    rows.truncate(10);
    rows
}

fn email_of(id: u64) -> String {
    format!("customer.{id}@example.com")
}

fn sku_of(id: u64) -> String {
    format!("SKU-{id}")
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let customers: Vec<_> = (0..5000).map(|id| Customer { email: email_of(id), city: format!("City {}", next_seed(id) % 40), premium: id % 7 == 0 }).collect();
    let products: Vec<_> = (0..800).map(|id| Product { sku: sku_of(id), category: format!("Category {}", id % 12), cents: 99 + next_seed(id) % 20_000 }).collect();
    let orders = generate(50_000, 42, |roll| Order { email: email_of(roll % 5200), sku: sku_of(roll / 5200 % 820), quantity: 1 + roll % 7, day: roll % 367 });
    let mut hash = 0;
    for row in (0..rounds).flat_map(|round| report(&customers, &products, &orders, round % 100)) {
        let line = format!("{}, {}: {} from {} by {}", row.city, row.category, row.revenue, row.orders, row.buyers);
        hash = line.bytes().fold(hash, |acc, byte| mix(acc, u64::from(byte)));
    }
    println!("checksum {hash}");
}
