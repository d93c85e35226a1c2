//! What the optimiser knows of a builtin beyond its uniqueness signature.
//!
//! A role is a promise about what the builtin does, and passes ask for roles instead of naming builtins. The build
//! checks the row's type and kind of implementation against the role. It cannot check the promise: a fold that skips
//! an element gives other answers once it is fused.

/// `Row` is what names another builtin. The macros compile this file too, and know a row only by its name.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum RoleOf<Row> {
    /// `fold`: a definition `list, state, step` that passes the state through the step once for each element, and
    /// does nothing else. It may be replaced by a loop that takes in what makes the list.
    Fold(Fold),
    /// `empty`: an op that gives a list with no elements.
    Empty,
    /// `append`: an op `list, element` that gives the list with that at its end.
    Append,
    /// `concat`: an op on two lists that gives the elements of the first, and then those of the second.
    Concat,
    /// `reserve`: an op that gives the elements of its first argument, perhaps in another buffer.
    Reserve,
    /// `map` or `map with_index`: an op that gives its function's result for each element, first to last. It reuses
    /// the buffer only for results of the elements' size.
    Map { with_index: bool },
    /// `filter`: an op that tests each element once, first to last, and keeps those that pass, in order.
    Filter,
    /// `fetch`: an op `list, index` that gives a view of that element. It returns only if the index is in bounds.
    Fetch,
    /// `store`: an op `list, index, element`. At an index in bounds it releases the old element without reading it,
    /// puts the new one there, and changes nothing else. So the old one may be moved out beforehand.
    Store,
    /// `length`: an op that gives the number of elements, and reads none of them.
    Length,
    /// `slice`: an op `list, start, length` that gives those elements in the same buffer, and lets go of the others.
    Slice,
    /// `try_update`: a small definition `list, index, ...` that gives either `Ok` with the updated list in it, or `Err`
    /// without having touched the list. It must be inlined, so that a caller who falls back on the old list is seen to
    /// need it only where nothing was updated.
    TryUpdate,
    /// `reinterpret`: its result is its argument's buffer under another type, so to update one is to update the other.
    Reinterpret,
    /// `loop`: an op whose emitter writes a loop, although it takes no function.
    Loop,
    /// `divide`: an op on two integers that cannot crash if the second is positive.
    Divide,
    /// `less_than`: an op that tells whether one number is below another, as the test of an index does.
    LessThan,
    /// `at_most`: this and the next three are the other comparisons of numbers.
    AtMost,
    /// `greater_than`.
    GreaterThan,
    /// `at_least`.
    AtLeast,
    /// `equal`.
    Equal,
    /// `not`: an op that gives the other `Bool`.
    Not,
    /// `constant true` or `constant false`.
    Constant(bool),
    /// `is_integer`: an op that tells whether its argument's type is an integer type.
    IsInteger,
    /// `checked Num.sub_wrap`: whenever it returns on integers, it gives what that builtin gives.
    Checked { wrapping: Row },
    /// `absolute`: an op that gives a number's distance from zero. On integers it crashes only if that does not fit.
    Absolute,
    /// `lookup`: a definition that searches a table for a key. Nothing says how often it hashes or compares keys, so
    /// two calls with the same arguments may become one. It is never inlined, so that they can be seen to be the same.
    Lookup,
    /// `stays_call`: a definition that is never inlined before LLVM sees it.
    StaysCall,
}

/// Written `fold [backwards] [until_break | until_err] [effectful]`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Fold {
    pub direction: Direction,
    pub stop: Stop,
    pub is_effectful: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Direction {
    Forwards,
    Backwards,
}

/// What ends a fold before its elements run out.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stop {
    /// The step gives the next state.
    Never,
    /// The step gives `Continue` with the next state, or `Break` with the result.
    AtBreak,
    /// The step gives `Ok` with the next state, or an `Err` that is the result. Otherwise that is `Ok` with the last state.
    AtErr,
}
