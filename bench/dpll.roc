app [main!] { pf: platform "cli" }
# Solves random 3-SAT formulas by DPLL, simplifying the list of clauses at each assignment.

import pf.Arg exposing [Arg]
import pf.Stdout

Literal : I32

Clause : List Literal

variable_count : U64
variable_count = 50

next_seed : U64 -> U64
next_seed = |seed| (seed * 48_271) % 2_147_483_647

random_formula : U64 -> List Clause
random_formula = |first_seed|
    draw = |literals, seed|
        if List.len(literals) == 3 * 213 then
            literals
        else
            next = next_seed(seed)
            variable = Num.to_i32(1 + next % variable_count)
            draw(List.append(literals, if Num.is_even(next // 1000) then variable else -variable), next)

    draw([], first_seed) |> List.chunks_of(3)

assign : List Clause, Literal -> List Clause
assign = |clauses, literal|
    clauses
    |> List.drop_if(|clause| List.contains(clause, literal))
    |> List.map(|clause| List.drop_if(clause, |other| other == -literal))

shortest : List Clause -> Result Clause [NoClauses]
shortest = |clauses|
    when clauses is
        [] -> Err(NoClauses)
        [first, .. as rest] -> Ok(List.walk(rest, first, |best, clause| if List.len(clause) < List.len(best) then clause else best))

solve : List Clause, List Literal -> Result (List Literal) [Unsatisfiable]
solve = |clauses, trail|
    when shortest(clauses) is
        Err(NoClauses) -> Ok(trail)
        Ok([]) -> Err(Unsatisfiable)
        Ok([unit]) -> solve(assign(clauses, unit), List.append(trail, unit))
        Ok([literal, ..]) ->
            solve(assign(clauses, literal), List.append(trail, literal))
            |> Result.on_err(|_| solve(assign(clauses, -literal), List.append(trail, -literal)))

read_size : List Arg -> Result U64 [BadSizeArgument]
read_size = |args|
    arg = List.get(args, 1) ? |_| BadSizeArgument
    Str.to_u64(Arg.display(arg)) |> Result.map_err(|_| BadSizeArgument)

main! : List Arg => Result {} _
main! = |args|
    count = read_size(args)?
    models =
        List.range({ start: At(1), end: At(count) })
        |> List.keep_oks(|index| solve(random_formula(index * 7919), []))
    Stdout.line!("satisfiable ${Num.to_str(List.len(models))}")?
    Stdout.line!("checksum ${Num.to_str(List.sum(List.join(models)))}")
