//! Families and grids expand to the names that Roc 0.1 has, and to no others.

use roc_registry::{NumberType, Symbol, V01_NAMES, V01Name};

fn owners_of(name: &str) -> Vec<&'static str> {
    NumberType::ALL.map(NumberType::name).into_iter().filter(|owner| V01Name::lookup(owner, name).is_some()).collect()
}

#[test]
fn a_family_gives_each_of_its_types_the_row() {
    assert_eq!(owners_of("plus").len(), NumberType::ALL.len());
    assert_eq!(owners_of("negate"), ["I8", "I16", "I32", "I64", "I128", "F32", "F64", "Dec"]);
    let plus = V01Name::lookup("U8", "plus").unwrap();
    assert_eq!((plus.symbol, plus.written, plus.signature), (Symbol::NUM_ADD, "N, N -> N", "U8, U8 -> U8"));
    assert_eq!(plus.example, "U8.plus(2, 3) == 5");
}

#[test]
fn a_conversion_wraps_only_where_the_target_may_be_too_small() {
    let integers = NumberType::ALL.into_iter().filter_map(|number| Some((number, number.bounds()?)));
    for (from, (lowest, highest)) in integers.clone() {
        for (to, (floor, ceiling)) in integers.clone() {
            let name = |ending| V01Name::lookup(from.name(), &format!("to_{}{ending}", to.suffix()));
            let fits = floor <= lowest && highest <= ceiling;
            assert_eq!([name("").is_some(), name("_wrap").is_some()], [fits, !fits || from == to], "{from:?}, {to:?}");
            assert_eq!(name("").or(name("_wrap")).unwrap().signature, format!("{from:?} -> {to:?}"));
        }
    }
}

#[test]
fn every_name_is_found_under_its_owner_and_its_symbol() {
    for name in V01_NAMES {
        let is_it = |other: &V01Name| std::ptr::eq(name, other);
        assert!(V01Name::lookup(name.owner, name.name).is_some_and(is_it), "{name}");
        assert!(V01Name::of_owner(name.owner).iter().any(is_it) && name.symbol.v01_names().any(is_it), "{name}");
    }
}
