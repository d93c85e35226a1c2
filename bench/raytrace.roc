app [main!] { pf: platform "cli" }
# Traces rays among mirrored spheres, with small records of floats.

import pf.Arg exposing [Arg]
import pf.Stdout

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

mix : U64, U64 -> U64
mix = |hash, value| Num.add_wrap(Num.mul_wrap(hash, 1_000_003), value)

upto : U64 -> List U64
upto = |count| List.range({ start: At(0), end: Before(count) })

generate : U64, U64, (U64 -> a) -> List a
generate = |count, first_seed, make|
    fill = |items, seed|
        if List.len(items) == count then
            items
        else
            next = next_seed(seed)
            fill(List.append(items, make(next)), next)

    fill(List.with_capacity(count), first_seed)

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

Vec : { x : F64, y : F64, z : F64 }

Ray : { origin : Vec, direction : Vec }

Sphere : { centre : Vec, radius : F64, brightness : F64 }

Hit : { distance : F64, sphere : Sphere }

add : Vec, Vec -> Vec
add = |a, b| { x: a.x + b.x, y: a.y + b.y, z: a.z + b.z }

scale : Vec, F64 -> Vec
scale = |v, k| { x: v.x * k, y: v.y * k, z: v.z * k }

sub : Vec, Vec -> Vec
sub = |a, b| { x: a.x - b.x, y: a.y - b.y, z: a.z - b.z }

dot : Vec, Vec -> F64
dot = |a, b| a.x * b.x + a.y * b.y + a.z * b.z

unit : Vec -> Vec
unit = |v| scale(v, 1 / Num.sqrt(dot(v, v)))

intersect : Ray, Sphere -> Result Hit [Miss]
intersect = |ray, sphere|
    offset = sub(sphere.centre, ray.origin)
    along = dot(offset, ray.direction)
    square = along * along - dot(offset, offset) + sphere.radius * sphere.radius
    if square < 0 then
        Err(Miss)
    else
        distance = along - Num.sqrt(square)
        if distance > 0.001 then Ok({ distance, sphere }) else Err(Miss)

nearer : Result Hit [Miss], Hit -> Result Hit [Miss]
nearer = |best, hit|
    when best is
        Ok(earlier) if earlier.distance <= hit.distance -> best
        _ -> Ok(hit)

trace : List Sphere, Ray, U64 -> F64
trace = |scene, ray, bounces|
    when List.keep_oks(scene, |sphere| intersect(ray, sphere)) |> List.walk(Err(Miss), nearer) is
        Ok({ distance, sphere }) if bounces > 0 ->
            origin = add(ray.origin, scale(ray.direction, distance))
            normal = unit(sub(origin, sphere.centre))
            direction = sub(ray.direction, scale(normal, 2 * dot(ray.direction, normal)))
            sphere.brightness + 0.5 * trace(scene, { origin, direction }, bounces - 1)

        _ -> Num.abs(ray.direction.y)

random_sphere : U64 -> Sphere
random_sphere = |roll|
    part = |modulus| Num.to_f64(roll % modulus) / Num.to_f64(modulus)
    { centre: { x: part(101) * 8 - 4, y: part(103) * 8 - 4, z: part(107) * 6 + 7 }, radius: part(109) + 0.5, brightness: part(113) }

main! : List Arg => Result {} _
main! = |args|
    side = read_size(args)?
    scene = generate(24, 42, random_sphere)
    across = |pixel| Num.to_f64(pixel) / Num.to_f64(side) - 0.5
    shade = |x, y| trace(scene, { origin: { x: 0, y: 0, z: 0 }, direction: unit({ x: across(x), y: across(y), z: 1 }) }, 4)
    hash = upto(side) |> List.join_map(|y| List.map(upto(side), |x| Num.floor(shade(x, y) * 100))) |> List.walk(0, mix)
    Stdout.line!("checksum ${Num.to_str(hash)}")
