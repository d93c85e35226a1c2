app [main!] { pf: platform "cli" }
# Clusters points in space by k-means, with records of floats.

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

Point : { x : F64, y : F64, z : F64 }

Cluster : { sum : Point, count : U64 }

distance_squared : Point, Point -> F64
distance_squared = |a, b|
    dx = a.x - b.x
    dy = a.y - b.y
    dz = a.z - b.z
    dx * dx + dy * dy + dz * dz

nearest : List Point, Point -> { index : U64, distance : F64 }
nearest = |centres, point|
    List.walk_with_index(
        centres,
        { index: 0, distance: Num.max_f64 },
        |best, centre, index|
            distance = distance_squared(centre, point)
            if distance < best.distance then { index, distance } else best,
    )

include : Cluster, Point -> Cluster
include = |{ sum, count }, point|
    { sum: { x: sum.x + point.x, y: sum.y + point.y, z: sum.z + point.z }, count: count + 1 }

mean : Cluster, Point -> Point
mean = |{ sum, count }, fallback|
    if count == 0 then
        fallback
    else
        n = Num.to_f64(count)
        { x: sum.x / n, y: sum.y / n, z: sum.z / n }

improve : List Point, List Point -> List Point
improve = |centres, points|
    empty = List.repeat({ sum: { x: 0, y: 0, z: 0 }, count: 0 }, List.len(centres))
    points
    |> List.walk(empty, |clusters, point| List.update(clusters, nearest(centres, point).index, |cluster| include(cluster, point)))
    |> List.map2(centres, mean)

cluster_points : List Point, List Point, U64 -> List Point
cluster_points = |points, centres, steps_left|
    moved = improve(centres, points)
    shift = List.map2(centres, moved, distance_squared) |> List.sum
    if shift < 0.000001 or steps_left == 0 then moved else cluster_points(points, moved, steps_left - 1)

random_point : U64 -> Point
random_point = |roll|
    coordinate = |r| Num.to_f64(r % 10_007) / 100
    { x: coordinate(roll), y: coordinate(next_seed(roll + 1)), z: coordinate(next_seed(roll + 2) // 7) }

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    points = generate(20_000, 42, random_point)
    inertia = |round|
        centres = cluster_points(points, List.sublist(points, { start: round * 16, len: 16 }), 20)
        List.map(points, |point| nearest(centres, point).distance) |> List.sum |> Num.floor
    Stdout.line!("checksum ${Num.to_str(List.map(upto(rounds), inertia) |> List.walk(0, mix))}")
