//! What the aliasing generator writes in classic Roc. A program is a source for an engine.

use super::generator::Dialect;

pub const CLASSIC: Dialect = Dialect {
    annotation,
    templates,
    at_any_type: AT_ANY_TYPE,
    block: |statements, value| format!("\n{statements}    {value}"),
    branch: |condition, yes, no| format!("if {condition} then {yes} else {no}"),
    program: |functions, body| format!("{}\n{functions}run = |{{}}|{body}\n\nrun({{}})", include_str!("classic.roc")),
};

fn annotation(ty: u8) -> &'static str {
    match ty {
        b'N' => "U64",
        b'S' => "Str",
        b'L' => "List U64",
        b'G' => "List (List U64)",
        b'W' => "World",
        b'T' => "Tree",
        b'D' => "Dict U64 (List U64)",
        b'R' => "Result (List U64) [OutOfBounds]",
        b'X' => "Box (List U64)",
        _ => "(U64 -> List U64)",
    }
}

#[rustfmt::skip]
fn templates(ty: u8) -> &'static [&'static str] {
    match ty {
        b'N' => &[
            "0u64", "1u64", "2u64", "List.len($L)", "(List.get($L, $N) ?? 1)", "(($N + $N) % 5)", "($W).turn",
            "(List.sum($L) % 7)", "Dict.len($D)", "size($T)", "(Str.count_utf8_bytes($S) % 5)",
        ],
        b'B' => &["($N == 0)", "($N < 2)", "Num.is_odd($N)", "($L == $L)", "List.contains($L, $N)", "Dict.contains($D, $N)"],
        b'S' => &[
            "digits($N)", "\"a literal that is too long to be inline\"", "\"short\"", "Str.concat($S, digits($N))",
            "\"${$S}.\"", "Str.drop_prefix($S, \"1\")", "($W).name", "Str.with_ascii_uppercased($S)", "Str.trim($S)",
            "(|#S| Str.from_utf8(List.set(Str.to_utf8(@0), $N, 'x')) ?? $S)($S)",
        ],
        b'L' => &[
            "upto(3)", "[$N, 7, 8]", "List.repeat($N, 4)", "[]", "kept", "List.set($L, $N, $N)", "List.set($L, $N, 9)",
            "List.set($L, 0, $N)", "List.append($L, $N)", "List.append($L, 6)", "List.prepend($L, $N)",
            "List.swap($L, $N, $N)", "List.reverse($L)", "List.sort_desc($L)", "List.drop_at($L, $N)",
            "List.drop_first($L, $N)", "List.drop_last($L, 1)", "List.concat($L, List.take_first($L, 2))",
            "List.map($L, |#N| $N)", "List.map_with_index($L, |#N, #N| $N)", "List.keep_if($L, |#N| $B)",
            "List.update($L, $N, |#N| $N)", "List.replace($L, $N, $N).list", "List.map($G, List.len)",
            "(List.get($G, $N) ?? $L)", "(List.last($G) ?? [])", "List.replace($G, $N, $L).value", "($W).items",
            "items_of($T, $L)", "(Dict.get($D, $N) ?? $L)", "($R ?? $L)", "Box.unbox($X)", "($F)($N)",
            "(|#L| List.append(List.set(@0, 0, 4), List.get(@0, 0) ?? 0))($L)",
        ],
        b'G' => &[
            "[upto(2), $L]", "List.repeat($L, 3)", "List.map(upto(3), upto)", "[[1, 2], [3]]", "List.set($G, $N, $L)",
            "List.append($G, $L)", "List.update($G, $N, |#L| $L)", "List.map($G, |#L| $L)", "List.reverse($G)",
            "List.map_with_index($G, |#L, #N| $L)", "List.keep_if($G, |#L| $B)", "List.drop_first($G, 1)",
            "List.concat($G, List.take_first($G, 1))", "List.sort_by($G, List.len)", "List.chunks_of($L, 2)",
            "change_last($G, |#L| $L)", "($W).rows", "Dict.values($D)", "List.map(List.take_first($L, 3), |#N| $L)",
            "(|#G, #N| List.set(@0, @1, (|#L| $L)(List.get(@0, @1) ?? [])))($G, $N)",
            "(|#G, #N| List.set(@0, @1, List.append(List.get(@0, @1) ?? $L, $N)))($G, $N)",
            "(|#G, #N| (|#L| (|#N| List.set(@0, @1, List.append(@2, @3)))(List.len(List.get(@0, $N) ?? [])))(List.get(@0, @1) ?? $L))($G, $N)",
            "keep_row(List.map($G, List.reverse), $N, |#L| List.append(@0, $N))", "keep_row([List.reverse($L)], 0, |#L| $L)",
            "(|#G, #N, #N| (|#L, #L| List.set(List.set(@0, @1, List.append(@3, 1)), @2, List.append(@4, $N)))(List.get(@0, @1) ?? [], List.get(@0, @2) ?? []))($G, $N, $N)",
            "peek_back($G, $N, |#L| List.append(@0, $N))", "peek_back([$L, $L], 0, |#L| $L)",
            "(|#G, #N| Result.map_ok(List.get(@0, @1), |#L| List.set(@0, @1, List.set(@2, 0, $N))) ?? @0)($G, $N)",
        ],
        b'W' => &[
            "{ items: $L, rows: $G, name: $S, turn: $N }", "{ items: upto(3), rows: [upto(2)], name: $S, turn: 0 }",
            "(|#L| { items: @0, rows: [@0], name: \"\", turn: $N })($L)", "(|#W| { @0 & items: $L })($W)",
            "(|#W| { @0 & items: List.append(@0.items, @0.turn), turn: $N })($W)", "(|#W| { @0 & name: $S })($W)",
            "(|#W| { @0 & rows: List.update(@0.rows, $N, |#L| $L) })($W)",
            "(|#W| { @0 & rows: List.append(@0.rows, @0.items) })($W)",
        ],
        b'T' => &[
            "Node(Leaf, $L, Leaf)", "Node(Node(Leaf, upto(2), Leaf), $L, Leaf)", "Node(Leaf, [5], Leaf)",
            "graft($T, $L, $T)", "change_at($T, $N, |#L| $L)", "change_at($T, 0, |#L| List.append(@0, 1))",
            "keep_items(Node(Leaf, List.reverse($L), Leaf), |#L| List.append(@0, $N))", "rotate($T)", "left_of($T)",
        ],
        b'D' => &[
            "Dict.single($N, $L)", "Dict.from_list([(0, upto(2)), (1, $L)])", "Dict.insert(Dict.single(0, $L), 2, $L)",
            "Dict.insert($D, $N, $L)", "Dict.remove($D, $N)", "Dict.map($D, |#N, #L| $L)", "Dict.insert_all($D, $D)",
            "Dict.update($D, $N, |#O| Ok((|#L| $L)(@0 ?? [])))",
            "(|#D, #N| Dict.insert(@0, @1, List.append(Dict.get(@0, @1) ?? $L, $N)))($D, $N)",
            "(|#D, #N| Dict.insert(@0, @1, (|#L| $L)(Dict.get(@0, @1) ?? [])))($D, $N)",
        ],
        b'R' => &[
            "Ok($L)", "List.get($G, $N)", "Ok(upto(2))", "Result.map_ok($R, |#L| $L)",
            "(|#R| Ok(List.append(@0?, $N)))($R)", "List.walk_try(upto(3), $L, |#L, #N| $R)",
        ],
        b'X' => &["Box.box($L)", "Box.box(upto(3))", "Box.box([1])", "(|#X| Box.box(List.set(Box.unbox(@0), 0, $N)))($X)"],
        _ => &[
            "(|#N| $L)", "(|#L| |#N| List.set(@0, @1, 5))($L)", "upto", "(|#L| |#N| $L)($L)",
            "(|#F| |#N| List.append(@0(@1), $N))($F)",
        ],
    }
}

#[rustfmt::skip]
const AT_ANY_TYPE: &[&str] = &[
    "(if $B then $_ else $_)", "(|#~| $_)($~)", "later($_, 1)", "repeat($_, $N % 3, |#_, #N| $_)",
    "unwind($_, 2, |#_, #N| $_)", "exchange($_, $_, $N % 4, |#_| $_).0", "(|#~| (|#O| (|#~, #~| $_)(@1.0, @1.1))(halfway(@0, 1, |#~| $~)))($~)",
    "List.walk(upto(3), $_, |#_, #N| $_)", "List.walk_until(upto(3), $_, |#_, #N| if $B then Break($_) else Continue($_))", "List.walk(List.take_first($G, 2), $_, |#_, #L| $_)",
    "List.walk_right(List.take_first($G, 2), (|#L, #_| $_), $_)",
    "List.walk(List.map(List.keep_if(List.take_first($L, 3), |#N| $B), |#N| $N), $_, |#_, #N| $_)",
];
