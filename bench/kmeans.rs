// Clusters points in space by k-means, with records of floats.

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

#[derive(Clone, Copy, Default)]
struct Point {
    x: f64,
    y: f64,
    z: f64,
}

#[derive(Clone, Default)]
struct Cluster {
    sum: Point,
    count: u64,
}

fn distance_squared(a: &Point, b: &Point) -> f64 {
    let (dx, dy, dz) = (a.x - b.x, a.y - b.y, a.z - b.z);
    dx * dx + dy * dy + dz * dz
}

fn nearest(centres: &[Point], point: &Point) -> (usize, f64) {
    let mut best = (0, f64::MAX);
    for (index, centre) in centres.iter().enumerate() {
        let distance = distance_squared(centre, point);
        if distance < best.1 {
            best = (index, distance);
        }
    }
    best
}

fn mean(&Cluster { sum, count }: &Cluster, fallback: Point) -> Point {
    let n = count as f64;
    if count == 0 { fallback } else { Point { x: sum.x / n, y: sum.y / n, z: sum.z / n } }
}

fn improve(centres: &[Point], points: &[Point]) -> Vec<Point> {
    let mut clusters = vec![Cluster::default(); centres.len()];
    for point in points {
        let cluster = &mut clusters[nearest(centres, point).0];
        cluster.sum.x += point.x;
        cluster.sum.y += point.y;
        cluster.sum.z += point.z;
        cluster.count += 1;
    }
    clusters.iter().zip(centres).map(|(cluster, &centre)| mean(cluster, centre)).collect()
}

fn cluster_points(points: &[Point], mut centres: Vec<Point>, steps: u64) -> Vec<Point> {
    for _ in 0..=steps {
        let moved = improve(&centres, points);
        let shift: f64 = centres.iter().zip(&moved).map(|(a, b)| distance_squared(a, b)).sum();
        centres = moved;
        if shift < 0.000001 {
            break;
        }
    }
    centres
}

fn random_point(roll: u64) -> Point {
    let coordinate = |r: u64| (r % 10_007) as f64 / 100.0;
    Point { x: coordinate(roll), y: coordinate(next_seed(roll + 1)), z: coordinate(next_seed(roll + 2) / 7) }
}

fn main() {
    let rounds: u64 = std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument");
    let points = generate(20_000, 42, random_point);
    let inertia = |round: usize| {
        let centres = cluster_points(&points, points[round * 16..][..16].to_vec(), 20);
        points.iter().map(|point| nearest(&centres, point).1).sum::<f64>() as u64
    };
    println!("checksum {}", (0..rounds as usize).map(inertia).fold(0, mix));
}
