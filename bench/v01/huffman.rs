// Builds a Huffman code for a text, packs the text into bits and decodes it again.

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

enum Tree {
    Leaf(u8),
    Branch(Box<Tree>, Box<Tree>),
}

#[derive(Clone, Copy, Default)]
struct Code {
    bits: u64,
    length: u8,
}

fn build_tree(bytes: &[u8]) -> Option<Tree> {
    let mut counts = [0u64; 256];
    for &byte in bytes {
        counts[usize::from(byte)] += 1;
    }
    let mut queue: Vec<(u64, Tree)> = counts.into_iter().zip((0..=255).map(Tree::Leaf)).filter(|leaf| leaf.0 > 0).collect();
    queue.sort_by_key(|leaf| leaf.0);
    while queue.len() > 1 {
        let (a, b) = (queue.remove(0), queue.remove(0));
        let weight = a.0 + b.0;
        let place = queue.iter().position(|item| item.0 > weight).unwrap_or(queue.len());
        queue.insert(place, (weight, Tree::Branch(Box::new(a.1), Box::new(b.1))));
    }
    queue.pop().map(|item| item.1)
}

fn assign(codes: &mut [Code], tree: &Tree, code: Code) {
    match tree {
        Tree::Leaf(byte) => codes[usize::from(*byte)] = code,
        Tree::Branch(left, right) => {
            assign(codes, left, Code { bits: code.bits * 2, length: code.length + 1 });
            assign(codes, right, Code { bits: code.bits * 2 + 1, length: code.length + 1 });
        }
    }
}

fn encode(bytes: &[u8], tree: &Tree) -> Vec<u8> {
    let mut codes = [Code::default(); 256];
    assign(&mut codes, tree, Code::default());
    let mut packed = Vec::new();
    let (mut buffer, mut filled) = (0u64, 0u8);
    for &byte in bytes {
        let Code { bits, length } = codes[usize::from(byte)];
        buffer = buffer << length | bits;
        filled += length;
        while filled >= 8 {
            filled -= 8;
            packed.push((buffer >> filled) as u8);
        }
    }
    packed.push((buffer << (8 - filled)) as u8);
    packed
}

fn decode(packed: &[u8], root: &Tree, count: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(count);
    let mut node = root;
    for byte in packed {
        for shift in (0..8).rev() {
            if let Tree::Branch(left, right) = node {
                node = if byte >> shift & 1 == 0 { left } else { right };
            }
            if let Tree::Leaf(symbol) = node {
                bytes.push(*symbol);
                node = root;
            }
        }
    }
    bytes.truncate(count);
    bytes
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let text = generate(200_000, 42, |roll| 32 + (roll / 95 % (1 + roll % 95)) as u8);
    let mut hash = 0;
    for round in 0..rounds as usize {
        let input = &text[round * 100..];
        let tree = build_tree(input).expect("symbols");
        let packed = encode(input, &tree);
        assert!(decode(&packed, &tree, input.len()) == input, "round trip failed");
        hash = packed.iter().fold(hash, |acc, &byte| mix(acc, u64::from(byte)));
    }
    println!("checksum {hash}");
}
