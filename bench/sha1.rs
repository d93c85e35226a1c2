// Hashes messages with SHA-1 and prints the digests in base64, as a WebSocket handshake does.

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn from_bytes(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |word, &byte| word << 8 | u32::from(byte))
}

fn compress(state: &mut [u32; 5], block: &[u8]) {
    let mut words = [0u32; 80];
    for (word, chunk) in words.iter_mut().zip(block.chunks_exact(4)) {
        *word = from_bytes(chunk);
    }
    for i in 16..80 {
        words[i] = (words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16]).rotate_left(1);
    }
    let [mut a, mut b, mut c, mut d, mut e] = *state;
    for (i, &word) in words.iter().enumerate() {
        let (f, k) = match i {
            0..=19 => (b & c | !b & d, 0x5A827999),
            20..=39 => (b ^ c ^ d, 0x6ED9EBA1),
            40..=59 => (b & c | (b | c) & d, 0x8F1BBCDC),
            _ => (b ^ c ^ d, 0xCA62C1D6),
        };
        let sum = a.rotate_left(5).wrapping_add(f).wrapping_add(e).wrapping_add(k).wrapping_add(word);
        (a, b, c, d, e) = (sum, a, b.rotate_left(30), c, d);
    }
    for (old, new) in state.iter_mut().zip([a, b, c, d, e]) {
        *old = old.wrapping_add(new);
    }
}

fn sha1(mut message: Vec<u8>) -> Vec<u8> {
    let length = message.len();
    message.push(0x80);
    message.resize(length + 1 + (119 - length % 64) % 64, 0);
    message.extend((length as u64 * 8).to_be_bytes());
    let mut state = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0];
    for block in message.chunks_exact(64) {
        compress(&mut state, block);
    }
    state.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn base64(bytes: &[u8]) -> String {
    let digit = |group: u32, shift: u32| char::from(ALPHABET[(group >> shift) as usize % 64]);
    let encode = |chunk: &[u8]| {
        let group = from_bytes(chunk);
        match chunk {
            [_] => [digit(group, 2), digit(group * 16, 0), '=', '='],
            [_, _] => [digit(group, 10), digit(group, 4), digit(group * 4, 0), '='],
            _ => [digit(group, 18), digit(group, 12), digit(group, 6), digit(group, 0)],
        }
    };
    bytes.chunks(3).flat_map(encode).collect()
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let last = (1..=read_size()).fold("abc".to_string(), |key, i| base64(&sha1(key.repeat(1 + next_seed(i) as usize % 40).into_bytes())));
    println!("abc {}", base64(&sha1(b"abc".to_vec())));
    println!("last {last}");
}
