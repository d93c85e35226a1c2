//! What the aliasing generator writes in Roc 0.1. A program is an app.
//!
//! Any expression may become a method's receiver, so each shows its whole type: `none()` stands for `[]`.

use super::generator::Dialect;

pub const V01: Dialect = Dialect {
    annotation,
    templates,
    at_any_type: AT_ANY_TYPE,
    block: |statements, value| format!(" {{\n{statements}    {value}\n}}"),
    branch: |condition, yes, no| format!("if {condition} ({yes}) else ({no})"),
    program: |functions, body| {
        format!("{}\n{functions}run = ||{body}\n\nmain! = |_| Ok(echo!(Str.inspect(run())))\n", include_str!("v01.roc"))
    },
};

fn annotation(ty: u8) -> &'static str {
    match ty {
        b'N' => "U64",
        b'S' => "Str",
        b'L' => "List(U64)",
        b'G' => "List(List(U64))",
        b'W' => "World",
        b'T' => "Tree",
        b'D' => "Dict(U64, List(U64))",
        b'R' => "Try(List(U64), [OutOfBounds])",
        b'X' => "Box(List(U64))",
        _ => "(U64 -> List(U64))",
    }
}

#[rustfmt::skip]
fn templates(ty: u8) -> &'static [&'static str] {
    match ty {
        b'N' => &[
            "0.U64", "1.U64", "2.U64", "$L.len()", "($L.get($N) ?? 1)", "(U64.plus($N, $N) % 5)", "$W.turn", "($L.sum() % 7)",
            "$D.len()", "$T.size()", "(Str.count_utf8_bytes($S) % 5)",
        ],
        b'B' => &["($N == 0.U64)", "($N < 2.U64)", "U64.is_odd($N)", "($L == $L)", "$L.contains($N)", "$D.contains($N)"],
        b'S' => &[
            "digits($N)", "\"a literal that is too long to be inline\"", "\"short\"", "Str.concat($S, digits($N))",
            "\"${$S}.\"", "Str.drop_prefix($S, \"1\")", "$W.name", "Str.with_ascii_uppercased($S)", "Str.trim($S)",
            "({ &S for #N in upto(2) { @0 = @0.concat(digits(@1)) } @0 })",
        ],
        b'L' => &[
            "upto(3)", "[$N, 7.U64, 8]", "List.repeat(U64.plus($N, 0), 4)", "none()", "kept", "($L.set($N, $N) ?? $L)",
            "($L.set(0, $N) ?? none())", "({ ^L (@0.set($N, 9) ?? @0) })", "({ ^L (@0.swap($N, $N) ?? @0) })",
            "({ ^L (@0.update($N, |#N| $N) ?? @0) })", "({ ^L (@0.insert($N, $N) ?? @0) })", "$L.append($N)", "$L.append(6)",
            "$L.prepend($N)", "$L.rev()", "$L.sort_reversed()", "$L.drop_at($N)", "$L.drop_first($N)", "$L.drop_last(1)",
            "$L.concat($L.take_first(2))", "$L.map(|#N| $N)", "$L.map_with_index(|#N, #N| $N)", "$L.keep_if(|#N| $B)",
            "List.from_iter($L.iter().map(|#N| $N).keep_if(|#N| $B))", "$G.map(List.len)", "($G.get($N) ?? $L)",
            "($G.last() ?? none())", "$W.items", "$T.items_or($L)", "($D.get($N) ?? $L)", "($R ?? $L)", "Box.unbox($X)",
            "($F)($N)", "({ ^L (@0.set(0, 4) ?? @0).append(@0.get(0) ?? 0) })",
            "({ &L for #N in upto(4) { @0 = @0.set(@1, $N) ?? @0 } @0 })",
            "({ &L for #N in @0.take_first(3) { @0 = @0.set($N, @1) ?? @0 } @0 })",
            "({ &L ^L @0 = @0.set($N, 5) ?? @1 @0.concat(@1.take_first(1)) })",
            "({ &L @0 = (@0.set(0, 3) ?? @0).set($N, 4) ?? @0 @0 })",
            "({ &L while @0.len() > 1 { @0 = @0.drop_last(1) if $B { break } @0 = @0.set(0, $N) ?? @0 } @0 })",
        ],
        b'G' => &[
            "[upto(2), $L]", "List.repeat($L, 3)", "upto(3).map(upto)", "[[1.U64, 2], [3]]", "({ ^G (@0.set($N, $L) ?? @0) })",
            "$G.append($L)", "({ ^G (@0.update($N, |#L| $L) ?? @0) })", "$G.map(|#L| $L)", "$G.rev()",
            "$G.map_with_index(|#L, #N| $L)", "$G.keep_if(|#L| $B)", "$G.drop_first(1)", "$G.concat($G.take_first(1))",
            "$G.sort_by(List.len)", "$L.chunks_of(2)", "change_last($G, |#L| $L)", "$W.rows", "$D.values()",
            "List.from_iter($G.iter().map(|#L| $L))", "$L.take_first(3).map(|#N| $L)",
            "({ ^G ^N (@0.set(@1, (@0.get(@1) ?? $L).append($N)) ?? @0) })",
            "({ &G ^N ^L @0 = @0.set(@1, (@0.get(@1) ?? @2).append($N)) ?? @0 @0 })",
            "({ &G for #N in upto(3) { #O = @0.get(@1) ?? none() @0 = @0.set($N, @2.set(0, $N) ?? @2) ?? @0 } @0 })",
            "({ &G for #N in upto(3) { @0 = @0.update(@1, |#L| @2.set($N, 1) ?? @2) ?? @0 } @0 })",
            "({ &G &L for #N in upto(2) { @0 = @0.append(@1) @1 = @1.set(@2, $N) ?? @1 } @0.append(@1) })",
            "({ &G for #L in @0.take_first(2) { @0 = @0.set($N, @1.append(1)) ?? @0 } @0 })",
        ],
        b'W' => &[
            "world($L, $G, $S, $N)", "world(upto(3), [upto(2)], $S, 0)", "({ ^L world(@0, [@0], \"\", $N) })",
            "({ ..$W, items: $L })", "({ ^W ({ ..@0, items: @0.items.append(@0.turn), turn: $N }) })", "({ ..$W, name: $S })",
            "({ ^W ({ ..@0, rows: @0.rows.update($N, |#L| $L) ?? @0.rows }) })", "({ ^W ({ ..@0, rows: @0.rows.append(@0.items) }) })",
            "({ &W for #N in upto(3) { @0 = { ..@0, items: @0.items.set(@1, $N) ?? @0.items } } @0 })",
        ],
        b'T' => &[
            "Tree.Node(Leaf, $L, Leaf)", "Tree.Node(Node(Leaf, upto(2), Leaf), $L, Leaf)", "Tree.Node(Leaf, [5], Leaf)",
            "$T.graft($L, $T)", "$T.change_at($N, |#L| $L)", "$T.change_at(0, |#L| @0.append(1))", "$T.rotate()",
            "({ &T for #N in upto(2) { @0 = @0.change_at(@1, |#L| $L) } @0 })",
        ],
        b'D' => &[
            "Dict.single(U64.plus($N, 0), $L)", "Dict.from_list([(0.U64, upto(2)), (1, $L)])", "Dict.single(0.U64, $L).insert(2, $L)",
            "$D.insert($N, $L)", "$D.remove($N)", "$D.map(|#N, #L| $L)", "$D.insert_all($D)",
            "$D.update($N, |#O| Ok((|#L| $L)(@0 ?? none())))", "({ ^D ^N @0.insert(@1, (@0.get(@1) ?? $L).append($N)) })",
            "({ &D for (#O, #O) in @0 { @0 = @0.insert(@1, @2.append($N)) } @0 })",
        ],
        b'R' => &[
            "succeed($L)", "$G.get($N)", "succeed(upto(2))", "$L.set($N, $N)", "Try.map_ok($R, |#L| $L)",
            "(|#R| succeed(@0?.append($N)))($R)", "upto(3).fold_try($L, |#L, #N| $R)",
            "(|| { &L for #N in upto(3) { @0 = @0.set(@1, $N)? } succeed(@0) })()",
        ],
        b'X' => &["Box.box($L)", "Box.box(upto(3))", "Box.box([1.U64])", "({ ^X Box.box(Box.unbox(@0).set(0, $N) ?? none()) })"],
        _ => &[
            "closure(|#N| $L)", "({ ^L closure(|#N| @0.set(@1, 5) ?? @0) })", "upto", "({ ^F closure(|#N| @0(@1).append($N)) })",
            "({ &L #O = closure(|#N| @0.append(@2)) @0 = @0.set(0, 8) ?? @0 closure(|#N| @1(@3).concat(@0)) })",
        ],
    }
}

#[rustfmt::skip]
const AT_ANY_TYPE: &[&str] = &[
    "(if $B ($_) else ($_))", "({ ^~ ($_) })", "later($_, 1)", "repeat($_, $N % 3, |#_, #N| $_)", "unwind($_, 2, |#_, #N| $_)",
    "upto(3).fold($_, |#_, #N| $_)", "upto(3).fold_until($_, |#_, #N| if $B Break($_) else Continue($_))",
    "$G.take_first(2).fold_rev($_, |#L, #_| $_)", "$L.iter().take_first(3).keep_if(|#N| $B).map(|#N| $N).fold($_, |#_, #N| $_)",
    "({ &_ for #N in 0.U64..<3 { @0 = $_ } @0 })", "({ &_ &_ for #N in upto(2) { (@0, @1) = (@1, $_) } @0 })",
    "({ &_ ^G for #L in @1.take_first(2) { if $B { break } @0 = $_ } @0 })", "({ &_ ^_ if $B { @0 = $_ } (if $B (@0) else (@1)) })",
    "(|| { &_ for #N in upto(3) { ^_ @0 = $_ if $B { return @2 } } @0 })()",
];
