"""The shapes in Roc 0.1."""

from .shapes import characters, commas, lines


def app(definitions: str, shown: str) -> str:
    """Prints `shown` for two values of `k` that the compiler cannot know."""
    loop = f'\tfor k in [z, z + 1] {{\n\t\tline = {shown}\n\t\techo!("${{line}}\\n")\n\t}}'
    return f"{definitions}\n\nmain! = |args| {{\n\tz = List.len(args) + 1\n{loop}\n\tOk({{}})\n}}\n"


def table_records(n):
    rows = lines(n, lambda i: f'\t{{ id: {i}, name: "name number {i} of the table", tags: [A, B({i})], w: {i}.5 }},')
    return app(f"table = [\n{rows}\n]", "Str.inspect(table.get(k))")


def table_dict_pipe(n):
    steps = lines(n, lambda i: f'\t.insert("key{i}", {i})')
    return app(f"table = Dict.empty()\n{steps}", 'Str.inspect(table.get("key${k.to_str()}"))')


def table_calls(n):
    rows = lines(n, lambda i: f'\tmk({i}, "row {i}", -{i}),')
    mk = 'mk = |a, b, c| { a, b: Str.concat(b, "x"), c: c * 2 }'
    return app(f"{mk}\ntable = [\n{rows}\n]", "Str.inspect(table.get(k))")


def table_in_function(n):
    rows = lines(n, lambda i: f'\t{{ id: k + {i}, name: "row ${{k.to_str()}} {i}" }},')
    return app(f"table = |k| [\n{rows}\n]", "Str.inspect(table(k).get(k))")


def table_closures(n):
    rows = lines(n, lambda i: f'\t("op{i}", |x| x * {i} + 1),')
    return app(f"table = [\n{rows}\n]", "table.fold(k, |s, (_, f)| f(s) % 1000).to_str()")


def when_str(n):
    arms = lines(n, lambda i: f'\t"keyword{i}" => {i}')
    return app(f"f = |s| match s {{\n{arms}\n\t_ => 0\n}}", 'U64.to_str(f("keyword${k.to_str()}"))')


def when_int(n):
    arms = lines(n, lambda i: f'\t{i} => "value {i} ${{s.to_str()}}"')
    return app(f'f = |s| match s {{\n{arms}\n\t_ => ""\n}}', "f(k)")


def when_tags(n):
    tags = commas(n, lambda i: f"T{i}(Str, U64)")
    makes = lines(n, lambda i: f'\t{i} => T{i}("a", s)')
    reads = lines(n, lambda i: f"\tT{i}(a, b) => Str.count_utf8_bytes(a) + b + {i}")
    mk = f'mk : U64 -> T\nmk = |s| match s {{\n{makes}\n\t_ => T0("", 0)\n}}'
    shown = "Str.inspect((f(mk(k)), mk(k), mk(k) == mk(2), Set.single(mk(k)).len()))"
    return app(f"T : [{tags}]\n{mk}\nf = |t| match t {{\n{reads}\n}}", shown)


def when_tag_pairs(n):
    tags = commas(n, lambda i: f"T{i}")
    arms = lines(n, lambda i: f"\t(T{i}, T{i * 7 % n}) => {i}\n\t(_, T{i}) if a == b => 1")
    f = f"f : T, T -> U64\nf = |a, b| match (a, b) {{\n{arms}\n\t_ => 0\n}}"
    return app(f"T : [{tags}]\n{f}", "f(if k == 1 T1 else T2, if k == 2 T7 else T3).to_str()")


def when_list_prefix(n):
    arms = lines(n, lambda i: f"\t[{characters(f'k{i * 37}q')}, .. as rest] => ({i}.U64, rest)")
    return app(f"f = |s| match s {{\n{arms}\n\t_ => (0, s)\n}}", 'Str.inspect(f("k${(k * 37).to_str()}q".to_utf8()))')


def else_if(n):
    arms = lines(n, lambda i: f'\telse if s.starts_with("p{i}") {i}')
    return app(f'f = |s|\n\tif s == "x" 1\n{arms}\n\telse 0', 'U64.to_str(f("p${k.to_str()}"))')


SAY = 'say! = |text| {\n\techo!("${text}\\n")\n\tif Str.is_empty(text) Err(Blank) else Ok({})\n}\n'


def printing(n):
    return lines(n, lambda i: f'\tsay!("line {i} ${{(z + {i}).to_str()}}")?')


def long_main(n):
    return f"{SAY}main! = |args| {{\n\tz = List.len(args) + 1\n{printing(n)}\n\tOk({{}})\n}}\n"


def long_effect_hot(n):
    return app(f'{SAY}go! = |z| {{\n{printing(n)}\n\tOk("done")\n}}', "go!(k)?")


def long_effect_errors(n):
    steps = lines(n, lambda i: f'\tsay!("line ${{(z + {i}).to_str()}}") ? Step{i}')
    return app(f'{SAY}go! = |z| {{\n{steps}\n\tOk("done")\n}}', "go!(k)?")


def long_live_vars(n):
    steps = lines(n, lambda i: f'\tv{i} = Str.split_first(s, "{i % 3}")?')
    results = commas(n, lambda i: f"v{i}.after")
    return app(f"go = |s| {{\n{steps}\n\tOk([{results}])\n}}", '(go("012${k.to_str()}") ?? []).len().to_str()')


def long_arith(n):
    steps = lines(n, lambda i: f"\tv{i + 1} = if v{i} % 3 == 0 v{i} // 2 + {i} else v{i} + 7")
    return app(f"go = |v0| {{\n{steps}\n\tv{n}\n}}", "go(k).to_str()")


def long_list_sets(n):
    steps = lines(n, lambda i: f"\t$v = $v.set({i % 50}, ($v.get(k) ?? 0) + 1) ?? $v")
    go = f"go : List(U64), U64 -> List(U64)\ngo = |first, k| {{\n\tvar $v = first\n{steps}\n\t$v\n}}"
    return app(go, "go(List.repeat(k, 50), k).sum().to_str()")


def wide_record(n):
    fields = commas(n, lambda i: f"f{i} : " + ["Str", "U64", "List(U8)"][i % 3])
    values = commas(n, lambda i: f"f{i}: " + ["k.to_str()", "k", "[k.to_u8_wrap()]"][i % 3])
    return f"R : {{ {fields} }}\nmk : U64 -> R\nmk = |k| {{ {values} }}\n"


def wide_derives(n):
    parts = "mk(k) == mk(1), Set.from_list([mk(k), mk(1)]).len(), Str.inspect(mk(k)).count_utf8_bytes()"
    return app(wide_record(n), f"Str.inspect(({parts}))")


def wide_setters(n):
    changes = ['r.f{}.concat("x")', "r.f{} + 1", "r.f{}.append(1)"]
    tags = commas(n, lambda i: f"M{i}")
    arms = lines(n, lambda i: f"\tM{i} => {{ ..r, f{i}: {changes[i % 3].format(i)} }}")
    update = f"update : R, Msg -> R\nupdate = |r, msg| match msg {{\n{arms}\n}}"
    return app(f"{wide_record(n)}Msg : [{tags}]\n{update}", "[M0, M1, M2].fold(mk(k), update).f0")


def wide_form(n):
    fields = commas(n, lambda i: f'f{i}: ""')
    arms = lines(n, lambda i: f"\tSet{i}(text) => {{ ..form, f{i}: text }}")
    shown = '[Set0(k.to_str()), Set1("b")].fold(blank, update).f0'
    return app(f"blank = {{ {fields} }}\nupdate = |form, message| match message {{\n{arms}\n}}", shown)


def wide_unannotated(n):
    total, fields = " + ".join(f"r.f{i}" for i in range(n)), commas(n, lambda i: f"f{i}: k")
    return app(f"f = |r| {total}", f"f({{ {fields} }}).to_str()")


def wide_codec(n):
    read = "read : Str -> Try(R, _)\nread = |text| Json.parse(text)"
    return app(wide_record(n) + read, 'read(Json.to_str(mk(k))).map_ok(|r| r.f0) ?? ""')


def record_builder(n):
    fields = lines(n, lambda i: f"\tf{i}: U64.from_str(s).map_ok(U64.to_str),")
    return app(f"f = |s| {{\n{fields}\n}}.Try", "Str.inspect(f(k.to_str()).map_ok(|r| r.f0))")


def expects(n):
    def test(i):
        got = f'{{ n: r.len(), s: "a${{U64.to_str({i})}}" }}'
        return f'expect {{\n\tr = f({i})\n\t{got} == {{ n: {i % 5}, s: "a{i}" }}\n}}'

    f = "f : U64 -> List(U64)\nf = |x| List.repeat(x, x % 5).map(|y| y * 2)"
    return app(f"{f}\n{lines(n, test)}", "k.to_str()")


def call_chain(n):
    def link(i):
        return f"f{i + 1} = |l, k| if k == {i + 99999} List.append(l, k) else f{i}(l.set(0, k) ?? l, k + 1)"

    return app(f"f0 = |l, _| l\n{lines(n, link)}", f"Str.inspect(f{n}([k], k))")


def mutual_ring(n):
    def link(i):
        calls = f"f{(i + 1) % n}(List.append(l, k), k + 1) else f{(i * 5 + 3) % n}(l, k + 2)"
        return f"f{i} = |l, k| if k > 1000 l else if k % 7 == 0 {calls}"

    return app(lines(n, link), "f0([k], k).len().to_str()")


def error_chain(n):
    def link(i):
        result = f"if v == {i + 99999} Err(E{i + 1}(U64.to_str(v))) else Ok(v + 1)"
        return f"f{i + 1} = |k| {{\n\tv = f{i}(k)?\n\t{result}\n}}"

    return app(f"f0 = |k| if k == 0.U64 Err(E0) else Ok(k)\n{lines(n, link)}", f"Str.inspect(f{n}(k))")


def interpolations(n):
    text = lines(n, lambda i: f"\t\\\\<p>${{s}} and ${{(k + {i}).to_str()}}</p>")
    return app(f"f : U64 -> Str\nf = |k| {{\n\ts = k.to_str()\n{text}\n}}", "f(k).count_utf8_bytes().to_str()")


def combinators(n):
    library = """P(a) := List(U8) -> Try((a, List(U8)), [No])
ch = |c| P.(|i| if i.first() == Ok(c) Ok((c, i.drop_first(1))) else Err(No))
alt = |P.(a), P.(b)| P.(|i| a(i).on_err(|_| b(i)))
seq = |P.(a), P.(b)| P.(|i| b(a(i)?.1))
run = |P.(a), i| a(i)
p0 = ch(49.U8)
"""
    parsers = lines(n, lambda i: f"p{i + 1} = alt(seq(ch({i % 40 + 60}), p{i}), p{i})")
    return app(library + parsers, f"Str.inspect(run(p{n}, k.to_str().to_utf8()))")


def local_closures(n):
    steps = lines(n, lambda i: f'\tc{i} = s.concat("{i}")\n\th{i + 1} = |x| if x == c{i} x else h{i}(x)')
    return app(f'go = |k| {{\n\ts = U64.to_str(k)\n\th0 = |x| Str.concat(x, s)\n{steps}\n\th{n}("")\n}}', "go(k)")


def ast_types(n):
    def declaration(i):
        one, two, many = (i + 1) % n, (i * 3 + 1) % n, (i * 7 + 2) % n
        tags = f"Lit{i}(U64), Un{i}(E{one}), Bin{i}(E{two}, E{i}), Many{i}(List(E{many}))"
        return f"E{i} := [{tags}].{{\n\tis_eq : _\n}}"

    mk = "mk : U64 -> E0\nmk = |k| Un0(Lit1(k))"
    return app(f"{lines(n, declaration)}\n{mk}", "Str.inspect((mk(k), mk(k) == mk(1)))")
