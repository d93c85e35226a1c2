// Suggests the most frequent completions of prefixes, from a trie of words.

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

struct Suggestion {
    word: String,
    count: u64,
}

#[derive(Default)]
struct Trie {
    count: u64,
    children: Vec<(u8, Trie)>,
}

impl Trie {
    fn insert(&mut self, word: &[u8]) {
        let mut node = self;
        for &letter in word {
            let index = node.children.iter().position(|(key, _)| *key == letter).unwrap_or_else(|| {
                node.children.push((letter, Trie::default()));
                node.children.len() - 1
            });
            node = &mut node.children[index].1;
        }
        node.count += 1;
    }

    fn descend(&self, prefix: &[u8]) -> Option<&Trie> {
        prefix.iter().try_fold(self, |node, letter| node.children.iter().find(|(key, _)| key == letter).map(|(_, child)| child))
    }

    fn words(&self, path: &mut Vec<u8>, found: &mut Vec<Suggestion>) {
        if self.count > 0 {
            found.push(Suggestion { word: String::from_utf8_lossy(path).into_owned(), count: self.count });
        }
        for (letter, child) in &self.children {
            path.push(*letter);
            child.words(path, found);
            path.pop();
        }
    }

    fn suggest(&self, prefix: &[u8]) -> Vec<Suggestion> {
        let mut found = Vec::new();
        if let Some(node) = self.descend(prefix) {
            node.words(&mut prefix.to_vec(), &mut found);
        }
        found.sort_by(|a, b| b.count.cmp(&a.count));
        found.truncate(5);
        found
    }
}

fn random_word(roll: u64) -> Vec<u8> {
    generate(3 + roll % 7, roll + 1, |r| b'a' + (r / 26 % (1 + r % 26)) as u8)
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let vocabulary = generate(10_000, 42, random_word);
    let mut hash = 0;
    for round in 1..=rounds {
        let typed = generate(40_000, round, |roll| &vocabulary[(roll / 10_000 % (1 + roll % 10_000)) as usize]);
        let mut trie = Trie::default();
        for word in &typed {
            trie.insert(word);
        }
        for word in &typed[..2000] {
            for suggestion in trie.suggest(&word[..3]) {
                hash = suggestion.word.bytes().fold(mix(hash, suggestion.count), |acc, byte| mix(acc, u64::from(byte)));
            }
        }
    }
    println!("checksum {hash}");
}
