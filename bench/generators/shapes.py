"""Programs that are long in one way. `classic` and `v01` each have a function for each shape, from a size to an app."""

from typing import Callable

# The size at which each shape is long, but not absurdly so.
SIZES = {
    "table_records": 10_000,
    "table_dict_pipe": 1000,
    "table_calls": 1000,
    "table_in_function": 1000,
    "table_closures": 500,
    "when_str": 1000,
    "when_int": 2000,
    "when_tags": 500,
    "when_tag_pairs": 250,
    "when_list_prefix": 500,
    "else_if": 500,
    "long_main": 500,
    "long_effect_hot": 200,
    "long_effect_errors": 100,
    "long_live_vars": 100,
    "long_arith": 1000,
    "long_list_sets": 250,
    "wide_derives": 200,
    "wide_setters": 40,
    "wide_form": 50,
    "wide_unannotated": 100,
    "wide_codec": 25,
    "record_builder": 25,
    "expects": 1250,
    "call_chain": 500,
    "mutual_ring": 250,
    "error_chain": 100,
    "interpolations": 500,
    "combinators": 50,
    "local_closures": 50,
    "ast_types": 50,
}


def lines(n: int, line: Callable[[int], str]) -> str:
    return "\n".join(map(line, range(n)))


def commas(n: int, item: Callable[[int], str]) -> str:
    return ", ".join(map(item, range(n)))


def characters(text: str) -> str:
    return ", ".join(f"'{character}'" for character in text)
