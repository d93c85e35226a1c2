// Looking at lists: elements, searches and folds.
rows! { list_reading:

List {
    /// How many elements it has.
    len: List * -> U64;
        uniq: borrow List * -> U64;
        op: ListLen, total;
        role: length;
        example: r#"List.len(["a", "b"]) == 2"#;
        v01: List.len: List(_item) -> U64;

    /// The element at an index, counting from 0.
    get: List a, U64 -> Result a [OutOfBounds];
        stdlib;
        example: r#"List.get(["a", "b"], 1) == Ok("b") and List.get(["a"], 1) == Err(OutOfBounds)"#;
        v01: List.get: List(item), U64 -> Try(item, [OutOfBounds]);
        v01: List.subscript: List(item), U64 -> Try(item, [OutOfBounds]);
            example: r#"["a", "b"].subscript(1) == Ok("b")"#;

    /// Folds the elements into a state, from first to last.
    walk: List elem, state, (state, elem -> state) -> state;
        stdlib;
        role: fold;
        example: r#"List.walk(["a", "b"], ">", Str.concat) == ">ab""#;
        v01: List.fold: List(item), state, (state, item -> state) -> state;
            example: r#"["a", "b"].fold(">", Str.concat) == ">ab""#;

    /// Folds the elements into a state, from last to first.
    walk_backwards: List elem, state, (state, elem -> state) -> state;
        stdlib;
        role: fold backwards;
        example: r#"List.walk_backwards(["a", "b"], ">", Str.concat) == ">ba""#;

    /// Folds from last to first, like `walk_backwards`, with the element before the state.
    walk_right: List a, (a, b -> b), b -> b;
        uniq: own List u:a, borrow (own u:a, own v:b -> v:b), own v:b -> v:b;
        op: ListWalkRight, total;
        example: r#"List.walk_right(["a", "b"], Str.concat, ".") == "ab.""#;

    /// Whether it has no elements.
    is_empty: List * -> Bool;
        stdlib;
        example: "List.is_empty([]) and !List.is_empty([1])";
        v01: List.is_empty: List(_item) -> Bool;

    /// The first element.
    first: List a -> Result a [ListWasEmpty];
        stdlib;
        example: "List.first([1, 2]) == Ok(1)";
        v01: List.first: List(item) -> Try(item, [ListWasEmpty]);

    /// The last element.
    last: List a -> Result a [ListWasEmpty];
        stdlib;
        example: "List.last([1, 2]) == Ok(2)";
        v01: List.last: List(item) -> Try(item, [ListWasEmpty]);

    /// `List.walk`, with each element's index.
    walk_with_index: List elem, state, (state, elem, U64 -> state) -> state;
        stdlib;
        example: r#"List.walk_with_index(["a", "b"], "", |text, letter, i| "${text}${Num.to_str(i)}${letter}") == "0a1b""#;
        v01: List.fold_with_index: List(item), state, (state, item, U64 -> state) -> state;
            doc: "`List.fold`, with each element's index.";
            example: r#"["a", "b"].fold_with_index("", |text, letter, i| "${text}${U64.to_str(i)}${letter}") == "0a1b""#;

    /// `List.walk`, from an index on.
    walk_from: List elem, U64, state, (state, elem -> state) -> state;
        stdlib;
        example: "List.walk_from([1, 2, 3], 1, 0, Num.add) == 5";

    /// `List.walk`, which stops at the first `Break`.
    walk_until: List elem, state, (state, elem -> [Continue state, Break state]) -> state;
        stdlib;
        role: fold until_break;
        example: "List.walk_until([1, 2, 9, 4], 0, |sum, n| if n > 5 then Break(sum) else Continue(sum + n)) == 3";
        v01: List.fold_until: List(item), state, (state, item -> [Continue(state), Break(state)]) -> state;
            doc: "`List.fold`, which stops at the first `Break`.";
            example: "[1, 2, 9, 4].fold_until(0, |sum, n| if n > 5 { Break(sum) } else { Continue(sum + n) }) == 3";

    /// `List.walk_until`, with each element's index.
    walk_with_index_until: List elem, state, (state, elem, U64 -> [Continue state, Break state]) -> state;
        stdlib;
        example: "List.walk_with_index_until([1, 9, 4], 0, |_, n, i| if n > 5 then Break(i) else Continue(0)) == 1";
        v01: List.fold_with_index_until: List(item), state, (state, item, U64 -> [Continue(state), Break(state)]) -> state;
            doc: "`List.fold_until`, with each element's index.";
            example: "[1, 9, 4].fold_with_index_until(0, |_, n, i| if n > 5 { Break(i) } else { Continue(0) }) == 1";

    /// `List.walk_until`, from an index on.
    walk_from_until: List elem, U64, state, (state, elem -> [Continue state, Break state]) -> state;
        stdlib;
        example: "List.walk_from_until([1, 2, 9, 4], 1, 0, |sum, n| if n > 5 then Break(sum) else Continue(sum + n)) == 2";

    /// `List.walk_until`, from last to first.
    walk_backwards_until: List elem, state, (state, elem -> [Continue state, Break state]) -> state;
        stdlib;
        example: "List.walk_backwards_until([1, 2, 9, 4], 0, |sum, n| if n > 5 then Break(sum) else Continue(sum + n)) == 4";

    /// `List.walk` with a step that may fail. It stops at the first `Err`.
    walk_try: List elem, state, (state, elem -> Result state err) -> Result state err;
        stdlib;
        role: fold until_err;
        example: "List.walk_try([100u8, 100, 100], 0, Num.add_checked) == Err(Overflow)";
        v01: List.fold_try: List(item), state, (state, item -> Try(state, err)) -> Try(state, err);
            doc: "`List.fold` with a step that may fail. It stops at the first `Err`.";
            example: "[100, 100, 100].fold_try(0, U8.plus_try) == Err(Overflow)";

    /// `List.walk` with an effectful step.
    walk!: List elem, state, (state, elem => state) => state;
        stdlib;
        role: fold effectful;
        example: "List.walk!([1, 2, 3], 0, |sum, n| sum + n) == 6";

    /// `List.walk_try` with an effectful step.
    walk_try!: List elem, state, (state, elem => Result state err) => Result state err;
        stdlib;
        role: fold until_err effectful;
        example: "List.walk_try!([100u8, 100], 0, |sum, n| Num.add_checked(sum, n)) == Ok(200)";
        v01: List.fold_try!: List(item), state, (state, item => Try(state, err)) => Try(state, err);
            doc: "`List.fold_try` with an effectful step.";
            example: "[100, 100].fold_try!(0, |sum, n| U8.plus_try(sum, n)) == Ok(200)";

    /// Runs an effect for each element, from first to last.
    for_each!: List a, (a => {}) => {};
        stdlib;
        example: "List.for_each!([1, 2], |_| {}) == {}";
        v01: List.for_each!: List(item), (item => {}) => {};

    /// Runs an effect for each element, and stops at the first `Err`.
    for_each_try!: List a, (a => Result {} err) => Result {} err;
        stdlib;
        example: "List.for_each_try!([1, 2, 4], |n| if Num.is_odd(n) then Ok({}) else Err(n)) == Err(2)";

    /// The sum, or 0. Crashes on overflow.
    sum: List (Num a) -> Num a;
        stdlib;
        example: "List.sum([2, 3, 4]) == 9";

    /// The product, or 1. Crashes on overflow.
    product: List (Num a) -> Num a;
        stdlib;
        example: "List.product([2, 3, 4]) == 24";

    /// The lowest number. A NaN counts only if it comes first.
    min: List (Num a) -> Result (Num a) [ListWasEmpty];
        stdlib;
        example: "List.min([2, 1, 3]) == Ok(1)";

    /// The highest number. A NaN counts only if it comes first.
    max: List (Num a) -> Result (Num a) [ListWasEmpty];
        stdlib;
        example: "List.max([2, 3, 1]) == Ok(3)";

    /// How many elements pass the test.
    count_if: List a, (a -> Bool) -> U64;
        stdlib;
        example: "List.count_if([1, 2, 3], Num.is_odd) == 2";
        v01: List.count_if: List(a), (a -> Bool) -> U64;
            example: "[1, 2, 3].count_if(I64.is_odd) == 2";

    /// The elements by their keys. Keys and elements are in the order in which they first appear.
    group_by: List a, (a -> k) -> Dict k (List a) where k implements Hash & Eq;
        stdlib;
        example: "Dict.to_list(List.group_by([1, 2, 3], Num.is_odd)) == [(Bool.true, [1, 3]), (Bool.false, [2])]";

    /// Whether some element passes the test. It stops at the first that does.
    any: List a, (a -> Bool) -> Bool;
        stdlib;
        example: "List.any([1, 2], Num.is_even) and !List.any([1, 3], Num.is_even)";
        v01: List.any: List(a), (a -> Bool) -> Bool;
            example: "[1, 2].any(I64.is_even) and ![1, 3].any(I64.is_even)";

    /// Whether every element passes the test. It stops at the first that does not.
    all: List a, (a -> Bool) -> Bool;
        stdlib;
        example: "List.all([1, 3], Num.is_odd) and !List.all([1, 2], Num.is_odd)";
        v01: List.all: List(a), (a -> Bool) -> Bool;
            example: "[1, 3].all(I64.is_odd) and ![1, 2].all(I64.is_odd)";

    /// Whether some element equals the value.
    contains: List a, a -> Bool where a implements Eq;
        stdlib;
        example: "List.contains([1, 2], 2) and !List.contains([1, 2], 3)";
        v01: List.contains: List(a), a -> Bool where [a.is_eq : a, a -> Bool];

    /// Whether the first list begins with the second.
    starts_with: List elem, List elem -> Bool where elem implements Eq;
        stdlib;
        example: "List.starts_with([1, 2, 3], [1, 2])";
        v01: List.starts_with: List(a), List(a) -> Bool where [a.is_eq : a, a -> Bool];

    /// Whether the first list ends with the second.
    ends_with: List elem, List elem -> Bool where elem implements Eq;
        stdlib;
        example: "List.ends_with([1, 2, 3], [2, 3])";
        v01: List.ends_with: List(a), List(a) -> Bool where [a.is_eq : a, a -> Bool];

    /// The first element that passes the test.
    find_first: List elem, (elem -> Bool) -> Result elem [NotFound];
        stdlib;
        example: "List.find_first([1, 2, 4], Num.is_even) == Ok(2)";
        v01: List.find_first: List(a), (a -> Bool) -> Try(a, [NotFound]);
            example: "[1, 2, 4].find_first(I64.is_even) == Ok(2)";

    /// The last element that passes the test.
    find_last: List elem, (elem -> Bool) -> Result elem [NotFound];
        stdlib;
        example: "List.find_last([2, 4, 5], Num.is_even) == Ok(4)";
        v01: List.find_last: List(a), (a -> Bool) -> Try(a, [NotFound]);
            example: "[2, 4, 5].find_last(I64.is_even) == Ok(4)";

    /// The index of the first element that passes the test.
    find_first_index: List elem, (elem -> Bool) -> Result U64 [NotFound];
        stdlib;
        example: "List.find_first_index([1, 2, 4], Num.is_even) == Ok(1)";
        v01: List.find_first_index: List(a), (a -> Bool) -> Try(U64, [NotFound]);
            example: "[1, 2, 4].find_first_index(I64.is_even) == Ok(1)";

    /// The index of the last element that passes the test.
    find_last_index: List elem, (elem -> Bool) -> Result U64 [NotFound];
        stdlib;
        example: "List.find_last_index([2, 4, 5], Num.is_even) == Ok(1)";
        v01: List.find_last_index: List(a), (a -> Bool) -> Try(U64, [NotFound]);
            example: "[2, 4, 5].find_last_index(I64.is_even) == Ok(1)";

    /// The element at an index, which must be in bounds.
    #getUnsafe: List a, U64 -> a;
        uniq: borrow List a, U64 -> view a;
        op: ListGetUnsafe, guarded;
        role: fetch;

    /// Equality, element by element.
    #isEq: List a, List a -> Bool where a implements Eq;
        stdlib;

    /// Whether the second list equals what it covers when it is laid over the first at an index. It must fit there.
    #hasAt: List a, U64, List a -> Bool where a implements Eq;
        stdlib;

    /// What the specialiser makes of `#hasAt` where equal elements are those with the same bits.
    #hasBitsAt: List a, U64, List a -> Bool;
        uniq: borrow List a, U64, borrow List a -> Bool;
        op: ListHasBitsAt, guarded;

    /// The first index of an equal element from an index on, or else the length. The index must not be above that.
    #indexOf: List a, U64, a -> U64 where a implements Eq;
        stdlib;

    /// What the specialiser makes of `#indexOf` where equal elements are those with the same bits.
    #indexOfBits: List (Num a), U64, Num a -> U64;
        uniq: borrow List (Num a), U64, Num a -> U64;
        op: ListIndexOfBits, guarded;
        role: loop;

    /// The fold of `List.contains`, whose state is the wanted element and whether it was found. It takes no other step.
    #walkUntilEqual: List a, (a, Bool), ((a, Bool), a -> [Continue (a, Bool), Break (a, Bool)]) -> (a, Bool) where a
            implements Eq;
        stdlib;
        role: fold until_break;
}

}
