// Analyses a web server's access log: parses each line, and reports on endpoints and clients.

use std::collections::HashSet;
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

#[derive(PartialEq)]
enum Method { Get, Post, Delete }

struct Request<'a> { client: &'a str, method: Method, path: &'a str, status: u16, millis: u64 }

#[derive(Default)]
struct Endpoint { hits: u64, errors: u64, millis: u64, slowest: u64 }

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn pick<'a>(options: &[&'a str], roll: u64) -> &'a str {
    options[roll as usize % options.len()]
}

fn log_line(index: u64) -> String {
    let a = next_seed(next_seed(index + 1));
    let b = next_seed(a);
    let method = pick(&["GET", "GET", "GET", "POST", "GET", "DELETE", "GET"], b);
    let resource = pick(&["users", "orders", "Products", "invoices", "search"], b / 7);
    let detail = pick(&["", "/history", "/comments?page=2", "/attachments/latest?format=json"], b / 35);
    let status = pick(&["200", "200", "200", "304", "404", "200", "500", "201", "200", "200", "-"], b / 140);
    format!("10.0.{}.{} - [12/Mar/2024:10:15:32] \"{method} /api/{resource}/{}{detail} HTTP/1.1\" {status} {}ms", a % 16, a / 16 % 250, a % 9973, b % 900)
}

fn fields<const N: usize>(text: &str, separator: char) -> Option<[&str; N]> {
    let mut parts = text.split(separator);
    let mut fields = [""; N];
    for field in &mut fields {
        *field = parts.next()?;
    }
    parts.next().is_none().then_some(fields)
}

fn parse_line(line: &str) -> Option<Request<'_>> {
    let [prefix, request, suffix] = fields(line, '"')?;
    let (client, _) = prefix.split_once(' ')?;
    let [verb, path, _] = fields(request, ' ')?;
    let [code, time] = fields(suffix.trim(), ' ')?;
    let method = match verb {
        "GET" => Method::Get,
        "POST" => Method::Post,
        "DELETE" => Method::Delete,
        _ => return None,
    };
    Some(Request { client, method, path, status: code.parse().ok()?, millis: time.strip_suffix("ms").unwrap_or(time).parse().ok()? })
}

fn route(path: &str) -> String {
    let bare = path.split_once('?').map_or(path, |(before, _)| before);
    let segments: Vec<&str> = bare.split('/').map(|segment| if segment.parse::<u64>().is_ok() { ":id" } else { segment }).collect();
    segments.join("/").to_ascii_lowercase()
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let log = (0..20_000).map(log_line).collect::<Vec<_>>().join("\n");
    let mut endpoints: Map<String, Endpoint> = Map::default();
    let mut clients: HashSet<&str, BuildHasherDefault<MulHasher>> = HashSet::default();
    let (mut writes, mut malformed) = (0u64, 0u64);
    for day in 0..read_size() as usize {
        for line in log.split('\n').skip(day) {
            let Some(request) = parse_line(line) else {
                malformed += 1;
                continue;
            };
            let endpoint = endpoints.entry(route(request.path)).or_default();
            endpoint.hits += 1;
            endpoint.errors += u64::from(request.status >= 400);
            endpoint.millis += request.millis;
            endpoint.slowest = endpoint.slowest.max(request.millis);
            clients.insert(request.client);
            writes += u64::from(request.method != Method::Get);
        }
    }
    println!("clients {} writes {writes} malformed {malformed}", clients.len());
    let mut ranked: Vec<_> = endpoints.iter().collect();
    ranked.sort_by(|(_, a), (_, b)| b.millis.cmp(&a.millis));
    for (name, e) in ranked.iter().take(5) {
        println!("{name} {} {} {}", e.hits, e.errors, e.slowest);
    }
}
