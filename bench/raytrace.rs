// Traces rays among mirrored spheres, with small records of floats.

fn next_seed(seed: u64) -> u64 { seed * 48_271 % 2_147_483_647 }

fn mix(hash: u64, value: u64) -> u64 { hash.wrapping_mul(1_000_003).wrapping_add(value) }

fn generate<T>(count: u64, mut seed: u64, mut make: impl FnMut(u64) -> T) -> Vec<T> {
    (0..count).map(|_| { seed = next_seed(seed); make(seed) }).collect()
}

fn read_size() -> u64 { std::env::args().nth(1).and_then(|arg| arg.parse().ok()).expect("size argument") }

#[derive(Clone, Copy)]
struct Vec3 { x: f64, y: f64, z: f64 }

struct Ray { origin: Vec3, direction: Vec3 }

struct Sphere { centre: Vec3, radius: f64, brightness: f64 }

fn add(a: Vec3, b: Vec3) -> Vec3 { Vec3 { x: a.x + b.x, y: a.y + b.y, z: a.z + b.z } }

fn scale(v: Vec3, k: f64) -> Vec3 { Vec3 { x: v.x * k, y: v.y * k, z: v.z * k } }

fn sub(a: Vec3, b: Vec3) -> Vec3 { Vec3 { x: a.x - b.x, y: a.y - b.y, z: a.z - b.z } }

fn dot(a: Vec3, b: Vec3) -> f64 { a.x * b.x + a.y * b.y + a.z * b.z }

fn unit(v: Vec3) -> Vec3 { scale(v, 1.0 / dot(v, v).sqrt()) }

fn intersect<'a>(ray: &Ray, sphere: &'a Sphere) -> Option<(f64, &'a Sphere)> {
    let offset = sub(sphere.centre, ray.origin);
    let along = dot(offset, ray.direction);
    let square = along * along - dot(offset, offset) + sphere.radius * sphere.radius;
    if square < 0.0 {
        return None;
    }
    let distance = along - square.sqrt();
    (distance > 0.001).then_some((distance, sphere))
}

fn trace(scene: &[Sphere], ray: &Ray, bounces: u64) -> f64 {
    match scene.iter().filter_map(|sphere| intersect(ray, sphere)).min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((distance, sphere)) if bounces > 0 => {
            let origin = add(ray.origin, scale(ray.direction, distance));
            let normal = unit(sub(origin, sphere.centre));
            let direction = sub(ray.direction, scale(normal, 2.0 * dot(ray.direction, normal)));
            sphere.brightness + 0.5 * trace(scene, &Ray { origin, direction }, bounces - 1)
        }
        _ => ray.direction.y.abs(),
    }
}

fn random_sphere(roll: u64) -> Sphere {
    let part = |modulus: u64| (roll % modulus) as f64 / modulus as f64;
    let centre = Vec3 { x: part(101) * 8.0 - 4.0, y: part(103) * 8.0 - 4.0, z: part(107) * 6.0 + 7.0 };
    Sphere { centre, radius: part(109) + 0.5, brightness: part(113) }
}

fn main() {
    let side = read_size();
    let scene = generate(24, 42, random_sphere);
    let across = |pixel: u64| pixel as f64 / side as f64 - 0.5;
    let origin = Vec3 { x: 0.0, y: 0.0, z: 0.0 };
    let shade = |x, y| trace(&scene, &Ray { origin, direction: unit(Vec3 { x: across(x), y: across(y), z: 1.0 }) }, 4);
    let hash = (0..side).flat_map(|y| (0..side).map(move |x| (shade(x, y) * 100.0) as u64)).fold(0, mix);
    println!("checksum {hash}");
}
