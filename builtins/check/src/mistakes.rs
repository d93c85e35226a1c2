//! The slips that must stop the build.

pub struct Mistake {
    pub what: &'static str,
    /// A file, text that it has once, and what to put there instead.
    pub edits: &'static [(&'static str, &'static str, &'static str)],
    /// The folder of the crate that fails to build.
    pub package: &'static str,
    /// What the failure must mention.
    pub says: &'static [&'static str],
}

const ARITHMETIC_ROWS: &str = "builtins/registry/src/table/num_arithmetic.rs";
const BUILDING_ROWS: &str = "builtins/registry/src/table/list_building.rs";
const READING_ROWS: &str = "builtins/registry/src/table/list_reading.rs";
const STR_ROWS: &str = "builtins/registry/src/table/str.rs";
const LIST_EMITTERS: &str = "compiler/llvm/src/ops/emitters/list.rs";
const STR_FUNCTIONS: &str = "builtins/runtime/src/rows/text.rs";
const LIST_DEFINITIONS: &str = "stdlib/List.roc";

/// In the order that rebuilds least: the table, on which every crate depends, is touched last.
pub const MISTAKES: &[Mistake] = &[
    Mistake {
        what: "a definition whose annotation is not its row's type",
        edits: &[(LIST_DEFINITIONS, "single : a -> List a", "single : List a -> List (List a)")],
        package: "compiler/load",
        says: &["`List.single` does not have its row's type", BUILDING_ROWS],
    },
    Mistake {
        what: "a definition whose body does not have its row's type",
        edits: &[(LIST_DEFINITIONS, "single = |elem| [elem]", "single = |elem| elem")],
        package: "compiler/load",
        says: &["single = |elem| elem", LIST_DEFINITIONS],
    },
    Mistake {
        what: "a definition in Roc of a row that is an op",
        edits: &[(LIST_DEFINITIONS, "single = |elem| [elem]\n", "single = |elem| [elem]\nlen = |_| 0\n")],
        package: "compiler/load",
        says: &["`List.len`", LIST_DEFINITIONS],
    },
    Mistake {
        what: "a row with no definition",
        edits: &[(LIST_DEFINITIONS, "single : a -> List a\nsingle = |elem| [elem]\n", "")],
        package: "compiler/load",
        says: &["`List.single` has a row, but no definition", BUILDING_ROWS],
    },
    Mistake {
        what: "an emitter whose arguments are in the wrong order",
        edits: &[(
            LIST_EMITTERS,
            "list_repeat(op: &mut Op, element: Own<A>, count: U64)",
            "list_repeat(op: &mut Op, count: U64, element: Own<A>)",
        )],
        package: "compiler/llvm",
        says: &["mismatched types", "repeat: a, U64 -> List a;"],
    },
    Mistake {
        what: "an emitter that releases what it borrows",
        edits: &[(LIST_EMITTERS, "    op.put(op.len(&list))\n", "    op.discard(list);\n    op.put(op.len(&list))\n")],
        package: "compiler/llvm",
        says: &["mismatched types", "op.discard(list)"],
    },
    Mistake {
        what: "an op with no emitter",
        edits: &[(LIST_EMITTERS, "fn list_swap(", "fn list_exchange(")],
        package: "compiler/llvm",
        says: &["cannot find value `list_swap`"],
    },
    Mistake {
        what: "an emitter that no row uses",
        edits: &[(
            LIST_EMITTERS,
            "pub(crate) fn list_len(",
            "pub(crate) fn list_spare(_: &mut Op) {}\npub(crate) fn list_len(",
        )],
        package: "compiler/llvm",
        says: &["error: function `list_spare` is never used"],
    },
    Mistake {
        what: "a runtime function with an argument too many",
        edits: &[(STR_FUNCTIONS, "fn str_repeat(text: &RocStr,", "fn str_repeat(text: &RocStr, _separator: &RocStr,")],
        package: "builtins/runtime",
        says: &["mismatched types", "repeat: Str, U64 -> Str;"],
    },
    Mistake {
        what: "a runtime function that no row uses",
        edits: &[(
            STR_FUNCTIONS,
            "pub(crate) fn str_repeat(",
            "pub(crate) fn str_spare() {}\npub(crate) fn str_repeat(",
        )],
        package: "builtins/runtime",
        says: &["error: function `str_spare` is never used"],
    },
    Mistake {
        what: "a row that says borrowed where its emitter consumes",
        edits: &[(BUILDING_ROWS, "uniq: own a, U64 ->", "uniq: borrow a, U64 ->")],
        package: "compiler/llvm",
        says: &["mismatched types", "repeat: a, U64 -> List a;"],
    },
    Mistake {
        what: "a row that says owned where its emitter borrows",
        edits: &[(READING_ROWS, "uniq: borrow List * -> U64", "uniq: own List * -> U64")],
        package: "compiler/llvm",
        says: &["mismatched types", "len: List * -> U64;"],
    },
    Mistake {
        what: "a row that claims a unique result where its emitter's may be shared",
        edits: &[(BUILDING_ROWS, "U64, U64 -> v:List u:a", "U64, U64 -> unique List u:a")],
        package: "compiler/llvm",
        says: &["mismatched types", "#slice: List a, U64, U64 -> List a;"],
    },
    Mistake {
        what: "a row that says owned where its runtime function borrows",
        edits: &[(STR_ROWS, "uniq: borrow Str, U64 -> unique Str", "uniq: own Str, U64 -> unique Str")],
        package: "builtins/runtime",
        says: &["mismatched types", "repeat: Str, U64 -> Str;"],
    },
    Mistake {
        what: "`List.keep_if` mapped to `ListMap`",
        edits: &[(BUILDING_ROWS, "op: ListKeepIf,", "op: ListMap,")],
        package: "builtins/registry",
        says: &["row `List.keep_if`: `ListMap` implements `List.map`", BUILDING_ROWS],
    },
    Mistake {
        what: "a uniqueness signature of `List.walk_right` that returns `List b`",
        edits: &[(READING_ROWS, "own v:b -> v:b;", "own v:b -> List v:b;")],
        package: "builtins/registry",
        says: &["row `List.walk_right`: the uniqueness signature returns `List b`, but the type returns `b`"],
    },
    Mistake {
        what: "`Num.sub` on `NumAdd`",
        edits: &[(ARITHMETIC_ROWS, "op: NumSub,", "op: NumAdd,")],
        package: "builtins/registry",
        says: &["row `Num.sub`: `NumAdd` implements `Num.add`", ARITHMETIC_ROWS],
    },
    Mistake {
        what: "a uniqueness signature whose arguments are in the wrong order",
        edits: &[(BUILDING_ROWS, "uniq: own a, U64 ->", "uniq: U64, own a ->")],
        package: "builtins/registry",
        says: &["row `List.repeat`: parameter 1 is `U64` in the uniqueness signature, but `a` in the type"],
    },
    Mistake {
        what: "a uniqueness signature with an argument too few",
        edits: &[(BUILDING_ROWS, "uniq: own a, U64 ->", "uniq: own a ->")],
        package: "builtins/registry",
        says: &["row `List.repeat`: the type has 2 parameters, but the uniqueness signature has 1"],
    },
    Mistake {
        what: "a row that claims an element of a borrowed list as unique",
        edits: &[(READING_ROWS, "U64 -> view a;", "U64 -> unique a;")],
        package: "builtins/registry",
        says: &["row `List.#getUnsafe`: it claims a unique `a`"],
    },
    Mistake {
        what: "one name twice in a module",
        edits: &[(BUILDING_ROWS, "    drop_if: List a,", "    keepIf: List a,")],
        package: "builtins/registry",
        says: &["row `List.keep_if`: the module already has `keep_if`"],
    },
    Mistake {
        what: "a public row with no example",
        edits: &[(BUILDING_ROWS, "example: \"List.reverse([1, 2, 3]) == [3, 2, 1]\";", "")],
        package: "builtins/registry",
        says: &["row `List.reverse`: a public row needs an example"],
    },
    Mistake {
        what: "a row that keeps its neighbour's example",
        edits: &[(BUILDING_ROWS, "List.reverse([1, 2, 3]) == [3, 2, 1]", "List.single(1) == [1]")],
        package: "builtins/registry",
        says: &["row `List.reverse`: its example does not use `reverse`"],
    },
];
