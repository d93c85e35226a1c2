//! What the code generator emits, pinned exactly. What it computes is tested by `cases/codegen`.

use test_gen::{assert_ir, assert_llvm};

fn check(definition: &str, ir: &str, llvm: &str) {
    let module = format!("module [pinned]\n{definition}");
    assert_ir(&module, "pinned", ir);
    assert_llvm(&module, "pinned", llvm);
}

#[test]
fn a_sum_is_one_checked_add() {
    check(
        "
pinned : I64, I64 -> I64
pinned = |a, b| a + b",
        "@IR0",
        "@LL0",
    );
}

#[test]
fn a_proved_set_has_no_count_test() {
    check(
        "
pinned : U64, U64 -> List U64
pinned = |room, index| List.set(List.with_capacity(room), index, 1)",
        "@IR1",
        "@LL1",
    );
}

#[test]
fn a_tuple_comes_back_in_registers() {
    check(
        "
pinned : U64, F64 -> (F64, U64, Bool)
pinned = |count, share| (share, count, count == 0)",
        "@IR2",
        "@LL2",
    );
}

#[test]
fn a_big_tuple_comes_back_in_the_callers_frame() {
    check(
        "
pinned : U64, U64 -> (U64, U64, U64, U64)
pinned = |a, b| (a, b, b, a)",
        "@IR3",
        "@LL3",
    );
}
