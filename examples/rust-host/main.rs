//! A Rust program whose pricing rules are a Roc script.
//!
//!     cargo run --example rust_host

use roc_driver::{Engine, Error, Tag};

const RULES: &str = r#"
    total : List (Str, U64) -> U64
    total = |basket| List.walk(basket, 0, |sum, (_, cents)| sum + cents)

    discount = |percent| |cents| cents - (cents * percent) // 100

    receipt = |basket|
        if List.is_empty(basket) then
            Err(EmptyBasket)
        else
            names = List.map(basket, .0) |> Str.join_with(", ")
            Ok("${names}: ${Num.to_str(total(basket))} cents")
"#;

pub fn main() -> Result<(), Error> {
    let mut engine = Engine::new();
    engine.define(RULES)?;

    // A value, as a Rust type.
    let cents: u64 = engine.eval(r#"total([("tea", 350), ("scone", 275)])"#)?;
    assert_eq!(cents, 625);

    // A closure, which keeps what it captured. Each call runs compiled code.
    let sale = engine.function::<(u64,), u64>("discount(20)")?;
    assert_eq!(sale.call((1000,))?, 800);

    // Strings, lists, tuples and results cross in both directions.
    let receipt = engine.function::<(&[(&str, u64)],), Result<String, Tag>>("receipt")?;
    assert_eq!(receipt.call((&[("tea", 350), ("jam", 90)],))?, Ok("tea, jam: 440 cents".to_owned()));
    assert_eq!(receipt.call((&[],))?, Err(Tag("EmptyBasket".to_owned())));

    // Mistakes and crashes are errors, and all goes on working.
    println!("{}\n", engine.eval::<String>("total([])").expect_err("a total is not text"));
    println!("{}", sale.call((u64::MAX,)).expect_err("the product overflows"));
    assert_eq!(sale.call((50,))?, 40);
    Ok(())
}
