"""The shapes in classic Roc."""

from .shapes import characters, commas, lines

HEADER = 'app [main!] { pf: platform "cli" }\n\nimport pf.Stdout\n\n'


def app(definitions: str, shown: str) -> str:
    """Prints `shown` for two values of `k` that the compiler cannot know."""
    main = f"main! = |args|\n    z = List.len(args)\n    List.for_each_try!([z, z + 1], |k| Stdout.line!({shown}))\n"
    return f"{HEADER}{definitions}\n\n{main}"


def table_records(n):
    rows = lines(n, lambda i: f'    {{ id: {i}, name: "name number {i} of the table", tags: [A, B({i})], w: {i}.5 }},')
    return app(f"table = [\n{rows}\n]", "Inspect.to_str(List.get(table, k))")


def table_dict_pipe(n):
    steps = lines(n, lambda i: f'    |> Dict.insert("key{i}", {i})')
    return app(f"table =\n    Dict.empty({{}})\n{steps}", 'Inspect.to_str(Dict.get(table, "key${Num.to_str(k)}"))')


def table_calls(n):
    rows = lines(n, lambda i: f'    mk({i}, "row {i}", -{i}),')
    mk = 'mk = |a, b, c| { a, b: Str.concat(b, "x"), c: c * 2 }'
    return app(f"{mk}\ntable = [\n{rows}\n]", "Inspect.to_str(List.get(table, k))")


def table_in_function(n):
    rows = lines(n, lambda i: f'    {{ id: k + {i}, name: "row ${{Num.to_str(k)}} {i}" }},')
    return app(f"table = |k| [\n{rows}\n]", "Inspect.to_str(List.get(table(k), k))")


def table_closures(n):
    rows = lines(n, lambda i: f'    ("op{i}", |x| x * {i} + 1),')
    return app(f"table = [\n{rows}\n]", "Num.to_str(List.walk(table, k, |s, (_, f)| f(s) % 1000))")


def when_str(n):
    arms = lines(n, lambda i: f'        "keyword{i}" -> {i}')
    return app(f"f = |s|\n    when s is\n{arms}\n        _ -> 0", 'Num.to_str(f("keyword${Num.to_str(k)}"))')


def when_int(n):
    arms = lines(n, lambda i: f'        {i} -> "value {i} ${{Num.to_str(s)}}"')
    return app(f'f = |s|\n    when s is\n{arms}\n        _ -> ""', "f(k)")


def when_tags(n):
    tags = commas(n, lambda i: f"T{i} Str U64")
    makes = lines(n, lambda i: f'        {i} -> T{i}("a", s)')
    reads = lines(n, lambda i: f"        T{i}(a, b) -> Str.count_utf8_bytes(a) + b + {i}")
    mk = f'mk : U64 -> T\nmk = |s|\n    when s is\n{makes}\n        _ -> T0("", 0)'
    shown = "Inspect.to_str((f(mk(k)), mk(k), mk(k) == mk(2), Set.len(Set.single(mk(k)))))"
    return app(f"T : [{tags}]\n{mk}\nf = |t|\n    when t is\n{reads}", shown)


def when_tag_pairs(n):
    tags = commas(n, lambda i: f"T{i}")
    arms = lines(n, lambda i: f"        (T{i}, T{i * 7 % n}) -> {i}\n        (_, T{i}) if a == b -> 1")
    f = f"f : T, T -> U64\nf = |a, b|\n    when (a, b) is\n{arms}\n        _ -> 0"
    return app(f"T : [{tags}]\n{f}", "Num.to_str(f(if k == 1 then T1 else T2, if k == 2 then T7 else T3))")


def when_list_prefix(n):
    arms = lines(n, lambda i: f"        [{characters(f'k{i * 37}q')}, .. as rest] -> ({i}, rest)")
    shown = 'Inspect.to_str(f(Str.to_utf8("k${Num.to_str(k * 37)}q")))'
    return app(f"f = |s|\n    when s is\n{arms}\n        _ -> (0, s)", shown)


def else_if(n):
    arms = lines(n, lambda i: f'    else if Str.starts_with(s, "p{i}") then\n        {i}')
    f = f'f = |s|\n    if s == "x" then\n        1\n{arms}\n    else\n        0'
    return app(f, 'Num.to_str(f("p${Num.to_str(k)}"))')


def printing(n):
    return lines(n, lambda i: f'    Stdout.line!("line {i} ${{Num.to_str(z + {i})}}")?')


def long_main(n):
    return f"{HEADER}main! = |args|\n    z = List.len(args)\n{printing(n)}\n    Ok({{}})\n"


def long_effect_hot(n):
    return app(f'go! = |z|\n{printing(n)}\n    Ok("done")', "go!(k)?")


def long_effect_errors(n):
    steps = lines(n, lambda i: f'    Stdout.line!("line ${{Num.to_str(z + {i})}}") ? Step{i}')
    return app(f'go! = |z|\n{steps}\n    Ok("done")', "go!(k)?")


def long_live_vars(n):
    steps = lines(n, lambda i: f'    v{i} = Str.split_first(s, "{i % 3}")?')
    results = commas(n, lambda i: f"v{i}.after")
    return app(f"go = |s|\n{steps}\n    Ok([{results}])", 'Num.to_str(List.len(go("012${Num.to_str(k)}") ?? []))')


def long_arith(n):
    steps = lines(n, lambda i: f"    v{i + 1} = if v{i} % 3 == 0 then v{i} // 2 + {i} else v{i} + 7")
    return app(f"go = |v0|\n{steps}\n    v{n}", "Num.to_str(go(k))")


def long_list_sets(n):
    steps = lines(n, lambda i: f"    v{i + 1} = List.set(v{i}, {i % 50}, (List.get(v{i}, k) ?? 0) + 1)")
    return app(f"go = |v0, k|\n{steps}\n    v{n}", "Num.to_str(List.sum(go(List.repeat(k, 50), k)))")


def wide_record(n):
    fields = commas(n, lambda i: f"f{i} : " + ["Str", "U64", "List U8"][i % 3])
    values = commas(n, lambda i: f"f{i}: " + ["Num.to_str(k)", "k", "[Num.to_u8(k)]"][i % 3])
    return f"R : {{ {fields} }}\nmk : U64 -> R\nmk = |k| {{ {values} }}\n"


def wide_derives(n):
    parts = "mk(k) == mk(1), Set.len(Set.from_list([mk(k), mk(1)])), Str.count_utf8_bytes(Inspect.to_str(mk(k)))"
    return app(wide_record(n), f"Inspect.to_str(({parts}))")


def wide_setters(n):
    changes = ['Str.concat(r.f{}, "x")', "r.f{} + 1", "List.append(r.f{}, 1)"]
    tags = commas(n, lambda i: f"M{i}")
    arms = lines(n, lambda i: f"        M{i} -> {{ r & f{i}: {changes[i % 3].format(i)} }}")
    update = f"update : R, Msg -> R\nupdate = |r, msg|\n    when msg is\n{arms}"
    return app(f"{wide_record(n)}Msg : [{tags}]\n{update}", "List.walk([M0, M1, M2], mk(k), update).f0")


def wide_form(n):
    fields = commas(n, lambda i: f'f{i}: ""')
    arms = lines(n, lambda i: f"        Set{i}(text) -> {{ form & f{i}: text }}")
    shown = 'List.walk([Set0(Num.to_str(k)), Set1("b")], blank, update).f0'
    return app(f"blank = {{ {fields} }}\nupdate = |form, message|\n    when message is\n{arms}", shown)


def wide_unannotated(n):
    total, fields = " + ".join(f"r.f{i}" for i in range(n)), commas(n, lambda i: f"f{i}: k")
    return app(f"f = |r| {total}", f"Num.to_str(f({{ {fields} }}))")


def wide_codec(n):
    """Needs a module `Json` beside it."""
    written = "Encode.to_bytes(mk(k), Json.format({}))"
    read = "read : List U8 -> Result R _\nread = |bytes| Decode.from_bytes(bytes, Json.format({}))"
    return app(f"import Json\n{wide_record(n)}{read}", f'Result.map_ok(read({written}), .f0) ?? ""')


def record_builder(n):
    fields = lines(n, lambda i: f"    f{i}: Str.to_u64(s) |> Result.map_ok(Num.to_str),")
    return app(f"f = |s| {{ Result.map2 <-\n{fields}\n}}", "Inspect.to_str(f(Num.to_str(k)) |> Result.map_ok(.f0))")


def expects(n):
    def test(i):
        got = f'{{ n: List.len(r), s: "a${{Num.to_str({i})}}" }}'
        return f'expect\n    r = f({i})\n    {got} == {{ n: {i % 5}, s: "a{i}" }}'

    f = "f = |x| List.map(List.range({ start: At(0), end: Before(x % 5) }), |y| y * 2)"
    return app(f"{f}\n{lines(n, test)}", "Num.to_str(k)")


def call_chain(n):
    def link(i):
        return f"f{i + 1} = |l, k| if k == {i + 99999} then List.append(l, k) else f{i}(List.set(l, 0, k), k + 1)"

    return app(f"f0 = |l, _| l\n{lines(n, link)}", f"Inspect.to_str(f{n}([k], k))")


def mutual_ring(n):
    def link(i):
        calls = f"f{(i + 1) % n}(List.append(l, k), k + 1) else f{(i * 5 + 3) % n}(l, k + 2)"
        return f"f{i} = |l, k| if k > 1000 then l else if k % 7 == 0 then {calls}"

    return app(lines(n, link), "Num.to_str(List.len(f0([k], k)))")


def error_chain(n):
    def link(i):
        result = f"if v == {i + 99999} then Err(E{i + 1}(Num.to_str(v))) else Ok(v + 1)"
        return f"f{i + 1} = |k|\n    v = f{i}(k)?\n    {result}"

    return app(f"f0 = |k| if k == 0u64 then Err(E0) else Ok(k)\n{lines(n, link)}", f"Inspect.to_str(f{n}(k))")


def interpolations(n):
    text = lines(n, lambda i: f"    <p>${{s}} and ${{Num.to_str(k + {i})}}</p>")
    return app(f'f = |k|\n    s = Num.to_str(k)\n    """\n{text}\n    """', "Num.to_str(Str.count_utf8_bytes(f(k)))")


def combinators(n):
    library = """P a := List U8 -> Result (a, List U8) [No]
ch = |c| @P(|i| if List.first(i) == Ok(c) then Ok((c, List.drop_first(i, 1))) else Err(No))
alt = |@P(a), @P(b)| @P(|i| Result.on_err(a(i), |_| b(i)))
seq = |@P(a), @P(b)| @P(|i| Result.try(a(i), |(_, r)| b(r)))
run = |@P(a), i| a(i)
p0 = ch(49u8)
"""
    parsers = lines(n, lambda i: f"p{i + 1} = alt(seq(ch({i % 40 + 60}), p{i}), p{i})")
    return app(library + parsers, f"Inspect.to_str(run(p{n}, Str.to_utf8(Num.to_str(k))))")


def local_closures(n):
    steps = lines(n, lambda i: f'    c{i} = Str.concat(s, "{i}")\n    h{i + 1} = |x| if x == c{i} then x else h{i}(x)')
    return app(f'go = |k|\n    s = Num.to_str(k)\n    h0 = |x| Str.concat(x, s)\n{steps}\n    h{n}("")', "go(k)")


def ast_types(n):
    def alias(i):
        one, two, many = (i + 1) % n, (i * 3 + 1) % n, (i * 7 + 2) % n
        return f"E{i} : [Lit{i} U64, Un{i} E{one}, Bin{i} E{two} E{i}, Many{i} (List E{many})]"

    return app(f"{lines(n, alias)}\nmk : U64 -> E0\nmk = |k| Un0(Lit1(k))", "Inspect.to_str((mk(k), mk(k) == mk(1)))")
