//! Runs each pass alone on its folder under `cases/`. `INSTA_UPDATE=always cargo test -p roc_opt` refreshes them.

use roc_ir::Form;
use roc_opt::{Options, run_passes};

fn check(folder: &str, passes: &[&str]) {
    let options = Options { in_place: true, inline_only_calls: true, vectorise: true, verify: true };
    let folder = format!("cases/{folder}");
    roc_ir_cases::check_pass(&folder, Form::Pure, Form::Pure, |program| run_passes(program, &options, passes));
}

macro_rules! folders {
    ($($folder:ident: $passes:expr,)*) => {
        $(#[test]
        fn $folder() {
            check(stringify!($folder), &$passes);
        })*
    };
}

folders! {
    split: ["split", "dead"],
    dead: ["dead"],
    order_as_written: ["order_as_written"],
    fuse: ["split", "fuse", "simplify"],
    simplify: ["simplify"],
    specialise: ["split", "simplify"],
    unused_args: ["unused_args"],
    rebuild_at_uses: ["rebuild_at_uses"],
    reads_first: ["reads_first"],
    sink: ["sink"],
    steady: ["split", "simplify", "steady"],
    defer_overflow: ["defer_overflow"],
    ranges: ["ranges"],
    unroll: ["simplify", "unroll"],
    hand_back: ["hand_back"],
    unbranch: ["simplify", "unbranch"],
    append_literals: ["append_literals"],
    lend: ["lend"],
    move_out: ["move_out"],
}
