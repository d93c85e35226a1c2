//! The slips that must stop the build.

/// Slips that one build reports together, each with a message of its own. So each is in another row or function.
pub struct Batch {
    /// The folder of the crate that fails to build.
    pub package: &'static str,
    pub mistakes: &'static [Mistake],
}

pub struct Mistake {
    pub what: &'static str,
    /// A file, text that it has once, and what to put there instead.
    pub edit: (&'static str, &'static str, &'static str),
    /// What one message must mention.
    pub says: &'static [&'static str],
}

const ARITHMETIC_ROWS: &str = "builtins/registry/src/table/num_arithmetic.rs";
const BASIC_ROWS: &str = "builtins/registry/src/table/basics.rs";
const BUILDING_ROWS: &str = "builtins/registry/src/table/list_building.rs";
const READING_ROWS: &str = "builtins/registry/src/table/list_reading.rs";
const STR_ROWS: &str = "builtins/registry/src/table/str.rs";
const LIST_EMITTERS: &str = "compiler/llvm/src/ops/emitters/list.rs";
const STR_FUNCTIONS: &str = "builtins/runtime/src/rows/text.rs";
const LIST_DEFINITIONS: &str = "stdlib/List.roc";
const RESULT_DEFINITIONS: &str = "stdlib/Result.roc";

/// In the order that rebuilds least: the table, on which every crate depends, is touched last. `rustc` looks for
/// unused functions only in a crate with no other error.
pub const BATCHES: &[Batch] = &[
    Batch { package: "compiler/load", mistakes: DEFINITIONS },
    Batch { package: "compiler/llvm", mistakes: &[UNUSED_EMITTER] },
    Batch { package: "builtins/runtime", mistakes: &[UNUSED_RUNTIME_FUNCTION] },
    Batch { package: "compiler/llvm", mistakes: EMITTERS },
    Batch { package: "builtins/runtime", mistakes: RUNTIME_FUNCTIONS },
    Batch { package: "builtins/registry", mistakes: ROWS },
];

const DEFINITIONS: &[Mistake] = &[
    Mistake {
        what: "a definition whose annotation is not its row's type",
        edit: (RESULT_DEFINITIONS, "is_ok : Result ok err -> Bool", "is_ok : Result ok ok -> Bool"),
        says: &["`Result.is_ok` does not have its row's type", BASIC_ROWS],
    },
    Mistake {
        what: "a definition whose body does not have its row's type",
        edit: (LIST_DEFINITIONS, "rotate = |list, count| List.concat(", "rotate = |list, count| Str.concat("),
        says: &["rotate = |list, count| Str.concat(", LIST_DEFINITIONS],
    },
    Mistake {
        what: "a definition in Roc of a row that is an op",
        edit: (LIST_DEFINITIONS, "module []\n", "module []\n\nlen = |_| 0\n"),
        says: &["defines `List.len`", LIST_DEFINITIONS],
    },
    Mistake {
        what: "a row with no definition",
        edit: (LIST_DEFINITIONS, "single : a -> List a\nsingle = |elem| [elem]\n", ""),
        says: &["`List.single` has a row, but no definition", BUILDING_ROWS],
    },
];

const UNUSED_EMITTER: Mistake = Mistake {
    what: "an emitter that no row uses",
    edit: (
        LIST_EMITTERS,
        "pub(crate) fn list_len(",
        "pub(crate) fn list_spare(_: &mut Op) {}\npub(crate) fn list_len(",
    ),
    says: &["error: function `list_spare` is never used"],
};

const UNUSED_RUNTIME_FUNCTION: Mistake = Mistake {
    what: "a runtime function that no row uses",
    edit: (STR_FUNCTIONS, "pub(crate) fn str_count(", "pub(crate) fn str_spare() {}\npub(crate) fn str_count("),
    says: &["error: function `str_spare` is never used"],
};

const EMITTERS: &[Mistake] = &[
    Mistake {
        what: "an emitter whose arguments are in the wrong order",
        edit: (
            LIST_EMITTERS,
            "list_fill(op: &mut Op, list: Update<List<A>>, element: Own<A>)",
            "list_fill(op: &mut Op, element: Own<A>, list: Update<List<A>>)",
        ),
        says: &["mismatched types", "fill: List a, a -> List a;"],
    },
    Mistake {
        what: "an emitter that releases what it borrows",
        edit: (LIST_EMITTERS, "    op.put(op.len(&list))\n", "    op.discard(list);\n    op.put(op.len(&list))\n"),
        says: &["mismatched types", "op.discard(list)"],
    },
    Mistake {
        what: "an op with no emitter",
        edit: (LIST_EMITTERS, "fn list_swap(", "fn list_exchange("),
        says: &["cannot find value `list_swap`"],
    },
    Mistake {
        what: "a row that says borrowed where its emitter consumes",
        edit: (BUILDING_ROWS, "uniq: own a, U64 ->", "uniq: borrow a, U64 ->"),
        says: &["mismatched types", "repeat: a, U64 -> List a;"],
    },
    Mistake {
        what: "a row that says owned where its emitter borrows",
        edit: (
            READING_ROWS,
            "uniq: borrow List * -> U64;\n        op: ListLen",
            "uniq: own List * -> U64;\n        op: ListLen",
        ),
        says: &["mismatched types", "len: List * -> U64;"],
    },
    Mistake {
        what: "a row that claims a unique result where its emitter's may be shared",
        edit: (BUILDING_ROWS, "v:List u:a;\n        op: ListSlice", "unique List u:a;\n        op: ListSlice"),
        says: &["mismatched types", "#slice: List a, U64, U64 -> List a;"],
    },
];

const RUNTIME_FUNCTIONS: &[Mistake] = &[
    Mistake {
        what: "a runtime function with an argument too many",
        edit: (STR_FUNCTIONS, "fn str_count(text: &RocStr,", "fn str_count(text: &RocStr, _from: u64,"),
        says: &["mismatched types", "count: Str, Str -> U64;"],
    },
    Mistake {
        what: "a row that says owned where its runtime function borrows",
        edit: (STR_ROWS, "uniq: borrow Str, U64 -> unique Str", "uniq: own Str, U64 -> unique Str"),
        says: &["mismatched types", "repeat: Str, U64 -> Str;"],
    },
];

const ROWS: &[Mistake] = &[
    Mistake {
        what: "`List.keep_if` mapped to `ListMap`",
        edit: (BUILDING_ROWS, "op: ListKeepIf,", "op: ListMap,"),
        says: &["row `List.keep_if`: `ListMap` implements `List.map`", BUILDING_ROWS],
    },
    Mistake {
        what: "a uniqueness signature of `List.walk_right` that returns `List b`",
        edit: (READING_ROWS, "own v:b -> v:b;", "own v:b -> List v:b;"),
        says: &["row `List.walk_right`: the uniqueness signature returns `List b`, but the type returns `b`"],
    },
    Mistake {
        what: "`Num.sub` on `NumAdd`",
        edit: (ARITHMETIC_ROWS, "op: NumSub,", "op: NumAdd,"),
        says: &["row `Num.sub`: `NumAdd` implements `Num.add`", ARITHMETIC_ROWS],
    },
    Mistake {
        what: "a uniqueness signature whose arguments are in the wrong order",
        edit: (BUILDING_ROWS, "uniq: own a, U64 ->", "uniq: U64, own a ->"),
        says: &["row `List.repeat`: parameter 1 is `U64` in the uniqueness signature, but `a` in the type"],
    },
    Mistake {
        what: "a uniqueness signature with an argument too few",
        edit: (BUILDING_ROWS, "uniq: update List a, own a ->", "uniq: update List a ->"),
        says: &["row `List.fill`: the type has 2 parameters, but the uniqueness signature has 1"],
    },
    Mistake {
        what: "a row that claims an element of a borrowed list as unique",
        edit: (READING_ROWS, "view a;\n        op: ListGetUnsafe", "unique a;\n        op: ListGetUnsafe"),
        says: &["row `List.#getUnsafe`: it claims a unique `a`"],
    },
    Mistake {
        what: "one name twice in a module",
        edit: (BUILDING_ROWS, "    drop_if: List a,", "    keepIf: List a,"),
        says: &["row `List.keep_if`: the module already has `keep_if`"],
    },
    Mistake {
        what: "a public row with no example",
        edit: (BUILDING_ROWS, "example: \"List.rotate([1, 2, 3], 1) == [2, 3, 1]\";", ""),
        says: &["row `List.rotate`: a public row needs an example"],
    },
    Mistake {
        what: "a row that keeps its neighbour's example",
        edit: (BUILDING_ROWS, "List.reverse([1, 2, 3]) == [3, 2, 1]", "List.single(1) == [1]"),
        says: &["row `List.reverse`: its example does not use `reverse`"],
    },
    Mistake {
        what: "a role that does not fit its row's type",
        edit: (BUILDING_ROWS, "role: map;", "role: filter;"),
        says: &["row `List.map`: a builtin with this role has the type `List a, (a -> Bool) -> List a`"],
    },
    Mistake {
        what: "a fold that can stop, with the role of one that cannot",
        edit: (READING_ROWS, "role: fold backwards until_err;", "role: fold backwards;"),
        says: &["row `List.walk_backwards_try`: a builtin with this role has the type"],
    },
    Mistake {
        what: "a fetch that gives a count of its own",
        edit: (READING_ROWS, "view a;\n        op: ListGetOrCrash,", "a;\n        op: ListGetOrCrash,"),
        says: &["row `List.get_or_crash`: a builtin with this role is an op that gives a `view`"],
    },
    Mistake {
        what: "a 0.1 name on a row of another type",
        edit: (
            READING_ROWS,
            "v01: List.fold: List(item), state, (state, item -> state) -> state;",
            "v01: List.fold: List(item), state, (item, state -> state) -> state;",
        ),
        says: &["row `List.walk`: `List.fold` is `List(item), state, (item, state", "the row has another type"],
    },
    Mistake {
        what: "a family with a type that its row does not take",
        edit: (ARITHMETIC_ROWS, "v01: Int.plus_two:", "v01: Int+Dec.plus_two:"),
        says: &["row `Int.add_two`: `Dec.plus_two` is `Dec -> Dec` in 0.1, but the row has another type"],
    },
    Mistake {
        what: "a 0.1 signature without the `where` that its row needs",
        edit: (
            READING_ROWS,
            "contains: List(a), a -> Bool where [a.is_eq : a, a -> Bool]",
            "contains: List(a), a -> Bool",
        ),
        says: &["row `List.contains`", "the row also asks `Eq` of `a`"],
    },
    Mistake {
        what: "one 0.1 name twice, once in a family",
        edit: (ARITHMETIC_ROWS, "v01: AllNum.times:", "v01: U16.plus:"),
        says: &["row `Num.mul`: `U16.plus` is already a name in 0.1", ARITHMETIC_ROWS],
    },
];
