// Filters an image of bytes with a 3 by 3 kernel, and takes its histogram.

fn next_seed(seed: u64) -> u64 { seed * 48_271 % 2_147_483_647 }

fn mix(hash: u64, value: u64) -> u64 { hash.wrapping_mul(1_000_003).wrapping_add(value) }

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count).map(|_| { seed = next_seed(seed); make(seed) }).collect()
}

fn read_size() -> u64 { std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument") }

struct Image { width: usize, height: usize, pixels: Vec<u8> }

impl Image {
    fn at(&self, x: usize, y: usize) -> u32 { self.pixels[y * self.width + x].into() }

    fn blur(&self, kernel: &[u32]) -> Image {
        let total: u32 = kernel.iter().sum();
        let mut pixels = self.pixels.clone();
        for y in 1..self.height - 1 {
            for x in 1..self.width - 1 {
                let mut sum = 0;
                for dy in 0..3 {
                    for dx in 0..3 {
                        sum += self.at(x + dx - 1, y + dy - 1) * kernel[dy * 3 + dx];
                    }
                }
                pixels[y * self.width + x] = (sum / total) as u8;
            }
        }
        Image { pixels, ..*self }
    }

    fn histogram(&self) -> Vec<u64> {
        let mut counts = vec![0; 256];
        for &pixel in &self.pixels {
            counts[usize::from(pixel)] += 1;
        }
        counts
    }
}

fn main() {
    let rounds = read_size();
    let width = 400 + rounds;
    let image = Image { width: width as usize, height: 400, pixels: generate(width * 400, 42, |roll| roll as u8) };
    let mut hash = 0;
    for round in 1..=rounds {
        let kernel = generate(9, round, |roll| (1 + roll % 7) as u32);
        hash = image.blur(&kernel).histogram().into_iter().fold(hash, mix);
    }
    println!("checksum {hash}");
}
