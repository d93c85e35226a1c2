// Ranks the pages of a random web by power iteration, pushing each page's rank along its links.

const PAGE_COUNT: u64 = 20_000;
const DAMPING: f64 = 0.85;

struct Page { title: String, links: Vec<usize> }

fn next_seed(seed: u64) -> u64 {
    seed * 48_271 % 2_147_483_647
}

fn random_web(mut seed: u64) -> Vec<Page> {
    let mut pages = Vec::new();
    for number in 0..PAGE_COUNT {
        seed = next_seed(seed);
        let mut links = Vec::new();
        for _ in 0..seed % 16 {
            let reach = next_seed(seed);
            seed = next_seed(reach);
            links.push((seed % (1 + reach % PAGE_COUNT)) as usize);
        }
        pages.push(Page { title: format!("Page {number}"), links });
    }
    pages
}

fn step(pages: &[Page], ranks: &[f64], home: usize) -> Vec<f64> {
    let mut incoming = vec![0.0; pages.len()];
    let mut stranded = 0.0;
    for (page, rank) in pages.iter().zip(ranks) {
        if page.links.is_empty() {
            stranded += rank;
        } else {
            let share = rank / page.links.len() as f64;
            for &target in &page.links {
                incoming[target] += share;
            }
        }
    }
    let base = stranded / pages.len() as f64;
    incoming.into_iter().enumerate().map(|(index, sum)| DAMPING * (sum + base) + if index == home { 1.0 - DAMPING } else { 0.0 }).collect()
}

fn converge(pages: &[Page], home: usize) -> (Vec<f64>, u64) {
    let mut ranks = vec![1.0 / pages.len() as f64; pages.len()];
    let mut steps = 1;
    loop {
        let next = step(pages, &ranks, home);
        let change: f64 = ranks.iter().zip(&next).map(|(old, new)| (old - new).abs()).sum();
        if change < 1e-10 {
            return (next, steps);
        }
        ranks = next;
        steps += 1;
    }
}

fn read_size() -> u64 {
    std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument")
}

fn main() {
    let pages = random_web(42);
    for home in 0..read_size() as usize {
        let (ranks, steps) = converge(&pages, home * 37);
        let mut scored: Vec<(&str, i64)> = pages.iter().zip(&ranks).map(|(page, rank)| (page.title.as_str(), (rank * 1e9).round() as i64)).collect();
        scored.sort_by_key(|&(_, score)| -score);
        let top: Vec<String> = scored.iter().take(3).map(|(title, score)| format!("{title} ({score})")).collect();
        println!("{steps} steps: {}", top.join(", "));
    }
}
