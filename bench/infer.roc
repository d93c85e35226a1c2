app [main!] { pf: platform "cli" }
# Infers the types of random lambda terms, by unification with a substitution.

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

Expr : [Literal, Name Str, Lambda Str Expr, Apply Expr Expr, Let Str Expr Expr, Pair Expr Expr, First Expr, Choose Expr Expr]

Type : [Int, Var U64, Function Type Type, Product Type Type]

## What each type variable stands for, by its number.
Bindings : List [Unbound, Bound Type]

Problem : [Mismatch, Infinite, Unknown]

fresh : Bindings -> (Type, Bindings)
fresh = |bindings| (Var(List.len(bindings)), List.append(bindings, Unbound))

resolve : Bindings, Type -> Type
resolve = |bindings, type|
    when type is
        Var(id) ->
            when List.get(bindings, id) is
                Ok(Bound(other)) -> resolve(bindings, other)
                _ -> type

        _ -> type

occurs : Bindings, U64, Type -> Bool
occurs = |bindings, id, type|
    when resolve(bindings, type) is
        Int -> Bool.false
        Var(other) -> other == id
        Function(a, b) | Product(a, b) -> occurs(bindings, id, a) or occurs(bindings, id, b)

unify : Bindings, Type, Type -> Result Bindings Problem
unify = |bindings, left, right|
    when (resolve(bindings, left), resolve(bindings, right)) is
        (Int, Int) -> Ok(bindings)
        (Var(a), Var(b)) if a == b -> Ok(bindings)
        (Var(id), other) | (other, Var(id)) ->
            if occurs(bindings, id, other) then Err(Infinite) else Ok(List.set(bindings, id, Bound(other)))

        (Function(a, b), Function(c, d)) | (Product(a, b), Product(c, d)) -> unify(unify(bindings, a, c)?, b, d)
        _ -> Err(Mismatch)

infer : Expr, List (Str, Type), Bindings -> Result (Type, Bindings) Problem
infer = |expr, scope, bindings|
    when expr is
        Literal -> Ok((Int, bindings))
        Name(name) ->
            (_, type) = List.find_last(scope, |(known, _)| known == name) ? |_| Unknown
            Ok((type, bindings))

        Lambda(name, body) ->
            (parameter, b1) = fresh(bindings)
            (result, b2) = infer(body, List.append(scope, (name, parameter)), b1)?
            Ok((Function(parameter, result), b2))

        Apply(function, argument) ->
            (callee, b1) = infer(function, scope, bindings)?
            (given, b2) = infer(argument, scope, b1)?
            (result, b3) = fresh(b2)
            Ok((result, unify(b3, callee, Function(given, result))?))

        Let(name, value, body) ->
            (type, b1) = infer(value, scope, bindings)?
            infer(body, List.append(scope, (name, type)), b1)

        Pair(left, right) ->
            (a, b1) = infer(left, scope, bindings)?
            (b, b2) = infer(right, scope, b1)?
            Ok((Product(a, b), b2))

        First(pair) ->
            (type, b1) = infer(pair, scope, bindings)?
            (a, b2) = fresh(b1)
            (b, b3) = fresh(b2)
            Ok((a, unify(b3, type, Product(a, b))?))

        Choose(one, other) ->
            (a, b1) = infer(one, scope, bindings)?
            (b, b2) = infer(other, scope, b1)?
            Ok((a, unify(b2, a, b)?))

size : Bindings, Type -> U64
size = |bindings, type|
    when resolve(bindings, type) is
        Int | Var(_) -> 1
        Function(a, b) | Product(a, b) -> 1 + size(bindings, a) + size(bindings, b)

random_expr : U64, U64, U64 -> Expr
random_expr = |roll, depth, names|
    name = |index| "v${Num.to_str(index)}"
    child = |salt, count| random_expr(next_seed(roll + salt), depth - 1, count)
    if depth == 0 then
        if names == 0 or roll % 5 == 0 then Literal else Name(name((roll // 5) % names))
    else
        when roll % 7 is
            0 | 1 -> Lambda(name(names), child(1, names + 1))
            2 -> Apply(Lambda(name(names), child(1, names + 1)), child(2, names))
            3 -> Let(name(names), child(1, names), child(2, names + 1))
            4 -> Pair(child(1, names), child(2, names))
            5 -> First(Pair(child(1, names), child(2, names)))
            _ -> Choose(child(1, names), child(if roll % 16 == 0 then 2 else 1, names))

score : Expr -> U64
score = |expr|
    when infer(expr, [], []) is
        Ok((type, bindings)) -> 3 + size(bindings, type) + List.len(bindings)
        Err(Mismatch) -> 0
        Err(Infinite) -> 1
        Err(Unknown) -> 2

main! : List Arg => Result {} _
main! = |args|
    rounds = read_size(args)?
    programs = generate(1000, 42, |roll| random_expr(roll, 7, 0))
    checksum = List.walk(upto(rounds), 0, |hash, round| List.drop_first(programs, round) |> List.map(score) |> List.walk(hash, mix))
    Stdout.line!("checksum ${Num.to_str(checksum)}")
