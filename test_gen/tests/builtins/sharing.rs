//! Calls every op and runtime function that takes a list or a string, once with unique arguments and once with shared
//! ones. The results must agree and the shared arguments must be unchanged; the engine fails on a leak.

use roc_registry::{Failure, NumberType, Primitive, Scalar, Symbol, UniqType};
use test_gen::{WAYS, succeed};

/// Each `form` is another representation: on the heap, inline or empty, and a slice. An ASCII text of two bytes or
/// more, and a list of two elements or more with room to spare, meet the precondition of the guarded rows.
const PRELUDE: &str = r#"
text : U64, U64 -> Str
text = |form, salt|
    digit = Num.to_str(salt)
    when form is
        0 -> Str.repeat(" ${digit}1 ", 10 + salt)
        1 -> Str.concat(digit, "1")
        2 -> Str.drop_prefix(Str.repeat("${digit}1 ", 20), digit)
        _ -> Str.repeat(digit, 0)

list = |form, element|
    elements = List.range({ start: At(0u64), end: Length(if form == 3 then 0 else 4) }) |> List.map(element)
    List.drop_first(List.reserve(elements, 1), if form == 2 then 1 else 0)

forms = |count| List.range({ start: At(0u64), end: Before(count) })
"#;

#[test]
fn unique_and_shared_arguments_give_the_same_result() {
    let takes_buffer =
        |row: &&Primitive| row.params.iter().any(|it| matches!(it.ty, UniqType::List(..) | UniqType::Str(_)));
    let rows = Symbol::all().filter_map(|symbol| Some((symbol, symbol.row().primitive().filter(takes_buffer)?)));
    let mut calls: Vec<String> = Vec::new();
    for (symbol, row) in rows {
        // A type variable stands for a counted type, and then for one with no count.
        calls.extend(
            [UniqType::Str(roc_registry::Attr::Shared), UniqType::Scalar(Scalar::Number(NumberType::U64))]
                .map(|it| call(symbol, row, it)),
        );
    }
    calls.dedup();
    assert!(calls.len() > 50, "the table has more such rows than {}", calls.len());

    let definitions: String =
        calls.iter().enumerate().map(|(index, call)| format!("check{index} = {call}\n")).collect();
    let results: Vec<String> = (0..calls.len()).map(|index| format!("check{index}({{}})")).collect();
    let source = format!("{PRELUDE}\n{definitions}\n[{}]", results.join(", "));
    for way in WAYS {
        // SAFETY: the generated arguments meet the guards of the hidden rows.
        let mut engine = unsafe { way.engine().with_hidden_builtins() };
        let failed_forms: Vec<Vec<u64>> = succeed(engine.eval(&source), &source);
        for (call, failed) in calls.iter().zip(failed_forms) {
            assert!(failed.is_empty(), "in {way:?}, forms {failed:?} fail:\n{call}");
        }
    }
}

/// A function that gives the forms of argument for which the row fails.
fn call(symbol: Symbol, row: &Primitive, variable: UniqType) -> String {
    let mut fresh: Vec<String> = row
        .params
        .iter()
        .enumerate()
        .map(|(index, param)| value(param.ty, variable, &(index % 2).to_string()))
        .collect();
    // The state of a digest comes only from writing to one, and shows only in what finishing it gives.
    let (write, observe) = match symbol {
        Symbol::HASH_SHA256_WRITE | Symbol::HASH_SHA256_FINISH => (Some("Hash.#sha256Write"), "Hash.#sha256Finish"),
        Symbol::HASH_BLAKE3_WRITE | Symbol::HASH_BLAKE3_FINISH => (Some("Hash.#blake3Write"), "Hash.#blake3Finish"),
        _ => (None, "|value| value"),
    };
    if let Some(write) = write {
        fresh[0] = format!("{write}([], {})", fresh[0]);
    }
    let (mut bindings, mut shared, mut unchanged) = (String::new(), fresh.clone(), String::new());
    for (index, _) in row.params.iter().enumerate().filter(|(_, it)| !matches!(it.ty, UniqType::Function(..))) {
        shared[index] = format!("kept{index}");
        bindings += &format!("        kept{index} = {}\n", fresh[index]);
        let seen = if index == 0 { observe } else { "|value| value" };
        unchanged += &format!(" and ({seen})(kept{index}) == ({seen})({})", fresh[index]);
    }
    // What is left in an emptied slot may only be overwritten.
    let refill = match symbol {
        Symbol::LIST_TAKE | Symbol::LIST_TAKE_IF_UNIQUE => "|(rest, element)| List.set(rest, 1, element)".to_owned(),
        Symbol::LIST_VACATE => format!("|rest| List.set(rest, 1, {})", value(variable, variable, "1")),
        Symbol::HASH_SHA256_WRITE | Symbol::HASH_BLAKE3_WRITE => observe.to_owned(),
        _ => "|result| result".to_owned(),
    };
    let forms = if row.failure == Failure::Guarded { 3 } else { 4 };
    format!(
        "|{{}}|
    holds = |form|
{bindings}        of_shared = ({refill})({symbol}({}))
        of_unique = ({refill})({symbol}({}))
        Inspect.to_str(of_shared) == Inspect.to_str(of_unique){unchanged}
    List.drop_if(forms({forms}), holds)\n",
        shared.join(", "),
        fresh.join(", "),
    )
}

/// An expression for a new value. `salt` is a `U64` expression, 0 or 1 for an argument, that tells values apart.
fn value(shape: UniqType, variable: UniqType, salt: &str) -> String {
    match shape {
        UniqType::Scalar(Scalar::Bool) => format!("Num.is_odd({salt})"),
        UniqType::Scalar(Scalar::Number(number)) if !number.is_integer() => format!("Num.to_frac({salt})"),
        UniqType::Scalar(_) => format!("Num.int_cast({salt})"),
        UniqType::Str(_) => format!("text(form, {salt})"),
        UniqType::Var(_) => value(variable, variable, salt),
        UniqType::List(_, element) => {
            let index = format!("at{}", salt.len());
            format!("list(form, |{index}| {})", value(*element, variable, &format!("{salt} + {index}")))
        }
        UniqType::Box(_, content) => format!("Box.box({})", value(*content, variable, salt)),
        UniqType::Tuple(parts) => {
            format!("({})", parts.iter().map(|part| value(*part, variable, salt)).collect::<Vec<_>>().join(", "))
        }
        UniqType::Function(params, result) => {
            let names = (0..params.len()).map(|index| format!("given{index}")).collect::<Vec<_>>().join(", ");
            let digest = format!("Str.walk_utf8(Inspect.to_str(({names})), 0, |sum, byte| sum + Num.to_u64(byte)) % 7");
            format!("|{names}| {}", value(*result, variable, &digest))
        }
    }
}
