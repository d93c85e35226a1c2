// Wraps paragraphs to several widths, and pads the gaps so that both margins are straight.

const VOCABULARY: &str = "the of a compiler to and in reference is counting that list for unique value with optimisation it as programs on functional by we";

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn random_paragraph(vocabulary: &[&str], number: u64) -> String {
    let mut seed = next_seed(number * 7919);
    let mut words = Vec::new();
    for _ in 0..30 + seed % 120 {
        seed = next_seed(seed);
        let word = vocabulary[seed as usize % vocabulary.len()];
        words.push(if seed % 13 == 0 { format!("{word},") } else { word.to_string() });
    }
    words.join(" ") + "."
}

fn wrap(paragraph: &str, width: usize) -> Vec<Vec<&str>> {
    let (mut lines, mut line, mut used) = (Vec::new(), Vec::new(), 0);
    for word in paragraph.split(' ') {
        if used + line.len() + word.len() > width && !line.is_empty() {
            lines.push(std::mem::take(&mut line));
            used = 0;
        }
        line.push(word);
        used += word.len();
    }
    lines.push(line);
    lines
}

fn spread(words: &[&str], width: usize) -> String {
    let gaps = words.len() - 1;
    let spaces = width - words.iter().map(|word| word.len()).sum::<usize>();
    let mut line = String::with_capacity(width);
    for (index, word) in words.iter().enumerate() {
        line.push_str(word);
        if index < gaps {
            line.extend(std::iter::repeat(' ').take(spaces / gaps + usize::from(index < spaces % gaps)));
        }
    }
    line
}

fn justify(paragraph: &str, width: usize) -> String {
    let lines = wrap(paragraph, width);
    let last = lines.len() - 1;
    let padded: Vec<String> = lines.iter().enumerate().map(|(index, words)| if index == last { words.join(" ") } else { spread(words, width) }).collect();
    padded.join("\n")
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let vocabulary: Vec<&str> = VOCABULARY.split(' ').collect();
    let text = (1..=300).map(|number| random_paragraph(&vocabulary, number)).collect::<Vec<_>>().join("\n\n");
    let (mut bytes, mut hash) = (0, 0u64);
    for round in 0..read_size() as usize {
        let page = text.split("\n\n").map(|paragraph| justify(paragraph, 30 + round % 60)).collect::<Vec<_>>().join("\n\n");
        bytes += page.len();
        hash = page.bytes().fold(hash, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    }
    println!("bytes {bytes} checksum {hash}");
}
