module []

# Too wide to be inline, and with enough counted fields for an update to leave them unread.
Form : { a : Str, b : Str, c : Str, d : Str, e : Str, f : Str, g : Str, h : Str, i : Str, j : Str, k : List U8, n : U64 }

long = |text| Str.repeat(text, 30)

blank : U64 -> Form
blank = |n|
    text = long(Num.to_str(n))
    { a: text, b: long("b"), c: text, d: text, e: text, f: text, g: text, h: text, i: text, j: long("j"), k: [1], n }

update : Form, [SetA Str, GrowB, Swap, Count, Keep Bool] -> Form
update = |form, message|
    when message is
        SetA(text) -> { form & a: text }
        GrowB -> { form & b: Str.concat(form.b, "!"), k: List.append(form.k, 2) }
        Swap -> { form & a: form.j, j: form.a }
        Count -> { form & n: form.n + Str.count_utf8_bytes(form.c) }
        Keep(keeps) -> if keeps then form else { form & c: "" }

messages = [SetA(long("a")), GrowB, Swap, Count, Keep(Bool.true), Keep(Bool.false)]

summary = |form| (form.a, form.b, form.c, form.i, form.j, form.k, form.n)

expect summary(List.walk(messages, blank(1), update)) == (long("j"), "${long("b")}!", "", long("1"), long("a"), [1, 2], 31)

# Here each update is of a record that the history still holds.
expect
    history = List.walk(messages, [blank(1)], |forms, message| List.append(forms, update(List.last(forms) ?? blank(0), message)))
    (List.first(history), List.last(history)) == (Ok(blank(1)), Ok(List.walk(messages, blank(1), update)))
