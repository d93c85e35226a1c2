"""Reads the table of builtins, and makes a call of one that takes a collection from its signature.

A type is a tuple of its head and its parts, as in ("List", ("U64",)). Every type variable stands for U64.
"""

import re
import subprocess
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

Type = tuple

COLLECTIONS = {"List", "Str", "Dict", "Set", "Iter"}
NUMBER = ("U64",)

# A family of number or vector types shares its rows, so these stand for the others.
FAMILY_MEMBER = re.compile(r"[UIF]\d+(x\d+)?")
REPRESENTATIVES = {"U64", "F64", "U8x16"}

# The fields of the input for a type: for its first use in a call, and for later ones.
INPUTS = {
    ("List", NUMBER): ["it.numbers", "it.others"],
    ("List", ("U8",)): ["it.bytes"],
    ("List", ("U16",)): ["it.units16"],
    ("List", ("U32",)): ["it.units32"],
    ("List", ("Str",)): ["it.words"],
    ("List", ("List", NUMBER)): ["it.lists"],
    ("List", ("List", ("U8",))): ["it.byte_lists"],
    ("List", ("tuple", NUMBER, NUMBER)): ["it.pairs"],
    ("Str",): ["it.text", '","'],
    ("Dict", NUMBER, NUMBER): ["it.dict", "it.other_dict"],
    ("Set", NUMBER): ["it.set", "it.other_set"],
    NUMBER: ["3.U64"],
    ("U8",): ["3"],
}

# How a callback gets a number out of a parameter.
PATTERNS = {NUMBER: "{}", ("tuple", NUMBER, NUMBER): "({}, _)"}

# Calls that the types do not give: they need a type, or are reached only through a key.
WRITTEN = {
    "List.to_hash": "Set.single(it.numbers)",
    "Str.to_hash": "Set.single(it.text)",
    "Dict.to_hash": "Set.single(it.dict)",
    "Set.to_hash": "Set.single(it.set)",
    "Encoding.Json.parse_trailing_commas": "(Json.parse_trailing_commas(it.json) ?? it.numbers)",
}

# What a call of a classic builtin times in 0.1, where the table does not connect the two.
STANDS_FOR = {
    "List.sort_asc": "List.sort",
    "List.sort_desc": "List.sort_reversed",
    "Str.to_u64": "U64.from_str",
    "Str.to_f64": "F64.from_str",
    "Str.to_dec": "Dec.from_str",
}

BUILTIN = re.compile(r"\b[A-Z]\w*\.[a-z]\w*!?")


class CannotBeMade(Exception):
    pass


@dataclass
class Row:
    name: str
    dialect: str
    call: str | None


def mentions(expression: str, name: str) -> bool:
    return re.search(rf"\b{name}\b", expression) is not None


class Reader:
    """Reads a signature of either dialect: `List a` and `List(a)` are the same type."""

    def __init__(self, text: str, dialect: str):
        self.tokens, self.dialect = re.findall(r"->|=>|\?\?|\?:|\.\.|[\w.]+|\S", text) + [""], dialect

    def eat(self, *tokens: str) -> bool:
        return self.tokens[0] in tokens and bool(self.tokens.pop(0))

    def until(self, closing: str, read) -> list:
        items = []
        while not self.eat(closing):
            items.append(read())
            self.eat(",")
        return items

    def types(self) -> list[Type]:
        """Some types between commas, or the one function that they are the parameters of."""
        types = [self.applied()]
        while self.tokens[0] == "," and self.tokens[2:3] != [":"] and self.eat(","):
            types.append(self.applied())
        return [("function", *types, self.applied())] if self.eat("->", "=>") else types

    def arguments(self) -> list[Type]:
        if self.dialect != "classic":
            return sum(self.until(")", self.types), []) if self.eat("(") else []
        arguments = []
        while re.match(r"[\w*({\[]", self.tokens[0]):
            arguments.append(self.applied(takes_arguments=False))
        return arguments

    def field(self) -> Type:
        name, _colon = self.tokens.pop(0), self.tokens.pop(0)
        return (name, self.types()[0])

    def applied(self, takes_arguments: bool = True) -> Type:
        token = self.tokens.pop(0)
        if token == "(":
            parts = sum(self.until(")", self.types), [])
            return parts[0] if len(parts) == 1 else ("tuple", *parts)
        if token == "{":
            return ("record", *self.until("}", self.field))
        if token == "[":
            return ("union", *self.until("]", self.applied))
        if not token[:1].isupper():
            return NUMBER
        arguments = self.arguments() if takes_arguments else []
        return NUMBER if token in ("Num", "Int") else ("Result" if token == "Try" else token, *arguments)


def has_collection(ty: Type) -> bool:
    return ty[0] in COLLECTIONS or (ty[0] != "function" and any(has_collection(part) for part in ty[1:]))


def made_of(ty: Type, number: str) -> str:
    """A small value that depends on a number, for a callback to return."""
    head, *parts = ty
    match head:
        case "U64":
            return number
        case "Bool":
            return f"{number} < it.limit"
        case "Result":
            return f"Ok({made_of(parts[0], number)})"
        case "List" | "Set" | "Dict":
            return f"{head}.single({', '.join(made_of(part, number) for part in parts)})"
        case "record":
            return "{" + ", ".join(f"{name}: {made_of(field, number)}" for name, field in parts) + "}"
        case "union" if parts[0][0] == "Continue":
            return f"Continue({number})"
    raise CannotBeMade


def callback(params: list[Type], result: Type, dialect: str) -> str:
    """It uses all the numbers that it gets, so that no loop can be left out."""
    if result[0] == "union" and len(result) == 4:
        (below,), (same,), (above,) = result[1:]
        then = "then " if dialect == "classic" else ""
        return f"|a, b| if a < b {then}{below} else if a > b {then}{above} else {same}"
    numbers = [f"n{index}" for index, param in enumerate(params) if param in PATTERNS] or ["it.absent"]
    xor = "Num.bitwise_xor" if dialect == "classic" else "U64.bitwise_xor"
    body = made_of(result, reduce(lambda left, right: f"{xor}({left}, {right})", numbers))
    names = [PATTERNS[param].format(f"n{index}") if mentions(body, f"n{index}") else "_" for index, param in enumerate(params)]
    return f"|{', '.join(names)}| {body}"


def argument(ty: Type, earlier: list[Type], dialect: str) -> str:
    head, *parts = ty
    if ty in INPUTS:
        choices = INPUTS[ty]
        choice = choices[min(earlier.count(ty), len(choices) - 1)]
        return choice.replace(".U64", "u64") if dialect == "classic" else choice
    match head:
        case "function":
            return callback(parts[:-1], parts[-1], dialect)
        case "Iter":
            return f"{argument(('List', *parts), [('List', *other[1:]) for other in earlier if other == ty], dialect)}.iter()"
        case "tuple":
            return f"({', '.join(argument(part, [], dialect) for part in parts)})"
        case "record" | "Result":
            return made_of(ty, argument(NUMBER, [], dialect))
    raise CannotBeMade


def call_of(name: str, signature: Type, dialect: str) -> str:
    _, *params, result = signature
    call = f"{name}({', '.join(argument(param, params[:index], dialect) for index, param in enumerate(params))})"
    return f"List.from_iter({call})" if result[0] == "Iter" else call


class Table:
    """What `roc builtins` lists, but for the platforms."""

    def __init__(self, roc: Path):
        listing = subprocess.run([roc, "builtins"], check=True, capture_output=True, text=True).stdout
        # Each by its dialect and name. Only a name in 0.1 can have a classic one.
        self.signatures, self.classic_names = {}, {}
        for name, signature, facts in re.findall(r"^(\S+) : (.*)\n((?: .*\n)+)", listing, re.MULTILINE):
            owner = name.split(".")[0]
            if "implementation:" in facts and (owner in REPRESENTATIVES or not FAMILY_MEMBER.fullmatch(owner)):
                dialect = re.search(r"dialect: +(\S+)", facts)[1]
                self.signatures[dialect, name] = signature
                if classic := re.search(r"classic name: +(\S+)", facts):
                    self.classic_names[dialect, name] = classic[1]
        # A namesake stands in for a row that 0.1 lacks. Of a family's names, that for U64 comes last, and so wins.
        renamed = sorted(self.classic_names.items(), key=lambda names: (names[0][1].startswith("U64."), names[0][1] == names[1]))
        self.v01_names = {name: name for dialect, name in self.signatures if dialect == "0.1"}
        self.v01_names |= {classic: name for (_, name), classic in renamed}

    def in_v01(self, classic: str) -> str | None:
        """An expression under 0.1's names, if it has them."""
        if self.v01_names.keys() >= set(BUILTIN.findall(classic)):
            return BUILTIN.sub(lambda name: self.v01_names[name[0]], classic).replace("({})", "()")

    def rows_without(self, covered: set[tuple[str, str]]) -> list[Row]:
        """The builtins that take a collection, but for these under any of their names."""
        covered = covered | {(dialect, STANDS_FOR[name]) for dialect, name in covered if name in STANDS_FOR}
        of_numbers = {name.removeprefix("U64.") for _, name in self.signatures if name.startswith("U64.")} | {"Hash", "Eq", "Sort"}
        rows = []
        for (dialect, name), signature in self.signatures.items():
            text, _, constraints = signature.partition(" where ")
            ty = Reader(text, dialect).types()[0]
            is_covered = (dialect, name) in covered or (dialect, self.classic_names.get((dialect, name))) in covered
            if is_covered or ty[0] != "function" or not any(map(has_collection, ty[1:-1])):
                continue
            try:
                if not of_numbers.issuperset(re.findall(r"(?:implements |& |\b[a-z]\w*\.)(\w+)", constraints)):
                    raise CannotBeMade
                call = call_of(name, ty, dialect)
            except CannotBeMade:
                call = None
            rows.append(Row(name, dialect, WRITTEN.get(name, call)))
        return rows
