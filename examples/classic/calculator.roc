## Evaluates arithmetic in exact decimals: `roc examples/classic/calculator.roc "2 * (3.5 + 0.1)"`.
##
## It shows a recursive tag union, list patterns, and a parser made of functions that return a `Result`.
app [main!] { pf: platform "cli" }

import pf.Arg exposing [Arg]
import pf.Stdout

Expr : [Number Dec, Negate Expr, Binary Expr U8 Expr]

Problem : [Expected Str, DivByZero, Overflow]

## An expression, and the input that is left after it.
Parsed : Result (Expr, List U8) Problem

main! : List Arg => Result {} _
main! = |args|
    source = List.drop_first(args, 1) |> List.map(Arg.display) |> Str.join_with(" ")
    when calculate(source) is
        Ok(value) -> Stdout.line!(Num.to_str(value))
        Err(Expected(what)) -> Err(Exit(1, "Expected ${what}."))
        Err(DivByZero) -> Err(Exit(1, "That divides by zero."))
        Err(Overflow) -> Err(Exit(1, "That is too big."))

calculate : Str -> Result Dec Problem
calculate = |source|
    (expr, rest) = sum(Str.to_utf8(source))?
    if List.is_empty(skip_spaces(rest)) then evaluate(expr) else Err(Expected("an operator"))

evaluate : Expr -> Result Dec Problem
evaluate = |expr|
    when expr is
        Number(value) -> Ok(value)
        Negate(operand) -> Num.sub_checked(0, evaluate(operand)?)
        Binary(left, '+', right) -> Num.add_checked(evaluate(left)?, evaluate(right)?)
        Binary(left, '-', right) -> Num.sub_checked(evaluate(left)?, evaluate(right)?)
        Binary(left, '*', right) -> Num.mul_checked(evaluate(left)?, evaluate(right)?)
        Binary(left, _, right) -> Num.div_checked(evaluate(left)?, evaluate(right)?)

sum : List U8 -> Parsed
sum = |input| chain(product(input)?, ['+', '-'], product)

product : List U8 -> Parsed
product = |input| chain(factor(input)?, ['*', '/'], factor)

## Takes further operands for as long as one of the operators comes next, grouping them to the left.
chain : (Expr, List U8), List U8, (List U8 -> Parsed) -> Parsed
chain = |(left, input), operators, operand|
    when skip_spaces(input) is
        [operator, .. as after] if List.contains(operators, operator) ->
            (right, rest) = operand(after)?
            chain((Binary(left, operator, right), rest), operators, operand)

        _ -> Ok((left, input))

factor : List U8 -> Parsed
factor = |input|
    when skip_spaces(input) is
        ['-', .. as after] -> factor(after) |> Result.map_ok(|(operand, rest)| (Negate(operand), rest))
        ['(', .. as after] ->
            (inner, closing) = sum(after)?
            when skip_spaces(closing) is
                [')', .. as rest] -> Ok((inner, rest))
                _ -> Err(Expected("a closing parenthesis"))

        other ->
            digits = List.take_while(other, |byte| byte == '.' or (byte >= '0' and byte <= '9'))
            value = Str.to_dec(Str.from_utf8_lossy(digits)) ? |_| Expected("a number")
            Ok((Number(value), List.drop_first(other, List.len(digits))))

skip_spaces : List U8 -> List U8
skip_spaces = |input| List.drop_while(input, |byte| byte == ' ')

expect calculate("2 * (3.5 + 0.1)") == Ok(7.2)
expect calculate("10 - 2 - 3 * -1") == Ok(11)
expect calculate("1 / (2 - 2)") == Err(DivByZero)
expect calculate("(1") == Err(Expected("a closing parenthesis"))
expect calculate("1 2") == Err(Expected("an operator"))
