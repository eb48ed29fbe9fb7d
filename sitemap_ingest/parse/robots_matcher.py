"""Match addresses against the rules of one crawler, a column at a time.

Patterns become RE2 expressions, which never backtrack. All rules are tried at once, and only the addresses that match
are narrowed down, by halving, to the rule that decides.
"""

from __future__ import annotations

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.parse.robots import Rule

# RE2's fast automaton runs out of memory on much longer expressions.
_MAX_EXPRESSION_LENGTH = 6000

# Patterns and paths are compared with these characters escaped, and with every escape in upper case.
_TO_ESCAPE = r"""[^!-~]|["$'*<>^`{|}]"""
_ESCAPE = "%[0-9A-Fa-f]{2}"
_TO_RESPELL = re.compile(f"{_ESCAPE}|{_TO_ESCAPE}")
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")


class Matcher:
    """Finds the Disallow rule that decides for an address. The longest pattern wins, and Allow wins a tie.

    `backend` names whose matching applies. Google takes an allowed `index.html` to allow its folder. RFC 9309 takes
    `%61` for `a`, which Google does not.
    """

    def __init__(self, rules: Iterable[Rule], backend: str = "google") -> None:
        self._decodes = backend == "rfc9309"
        rules = list(rules)
        if backend == "google":
            rules += _folders_of_index_pages(rules)
        rules.sort(key=lambda rule: (-len(quote(rule.pattern, safe=string.punctuation + " ")), not rule.allows))
        rules.insert(0, Rule(True, "/robots.txt$", 0))  # RFC 9309, 2.2.2: the file itself is always allowed.
        while rules and rules[-1].allows:
            rules.pop()  # It outranks no Disallow.
        self._rules = rules
        self._expressions = [self._expression(rule.pattern) for rule in rules]
        self._patterns = pa.array([None if rule.allows else rule.pattern for rule in rules], pa.string())
        self._lines = pa.array([None if rule.allows else rule.line for rule in rules], pa.int64())

    def disallowing(self, url_keys: pa.Array) -> tuple[pa.Array, pa.Array]:
        """Return the pattern and the line that keep the crawler from each address. Both are NULL where none does."""
        ranks = pa.nulls(len(url_keys), pa.int64())
        if self._rules:
            ranks = self._first_match(self._paths(url_keys), range(len(self._rules)))
        return self._patterns.take(ranks), self._lines.take(ranks)

    def _first_match(self, paths: pa.Array, ranks: range) -> pa.Array:
        """Return, for each path, the first of these ranks whose rule matches it."""
        nothing = pa.nulls(len(paths), pa.int64())
        if not len(paths):
            return nothing
        matches = pa.repeat(False, len(paths))
        for expression in _unions(self._expressions[ranks.start : ranks.stop]):
            matches = pc.or_(matches, pc.match_substring_regex(paths, expression))
        if len(ranks) == 1 or not matches.true_count:
            return pc.if_else(matches, ranks[0], nothing)
        paths, half = paths.filter(matches), len(ranks) // 2
        found = self._first_match(paths, ranks[:half])
        is_open = found.is_null()
        found = pc.replace_with_mask(found, is_open, self._first_match(paths.filter(is_open), ranks[half:]))
        return pc.replace_with_mask(nothing, matches, found)

    def _paths(self, url_keys: pa.Array) -> pa.Array:
        """Return the path and query of each key, spelt as the patterns are."""
        tails = pc.list_element(pc.split_pattern(url_keys, "/", max_splits=3), 3)
        paths = pc.binary_join_element_wise("", tails, "/")
        odd_escape = "%(?:[2-7]|[a-f]|.[a-f])" if self._decodes else "%(?:[a-f]|.[a-f])"
        is_odd = pc.match_substring_regex(paths, f"{odd_escape}|{_TO_ESCAPE}")
        if is_odd.true_count:
            respelt = [self._respell(path) for path in paths.filter(is_odd).to_pylist()]
            paths = pc.replace_with_mask(paths, is_odd, pa.array(respelt, paths.type))
        return paths.cast(pa.binary())

    def _expression(self, pattern: str) -> str:
        pieces = re.split(r"\*+", pattern.removesuffix("$"))
        return ".*".join(re.escape(self._respell(piece)) for piece in pieces) + ("$" if pattern.endswith("$") else "")

    def _respell(self, text: str) -> str:
        def respell(found: re.Match[str]) -> str:
            if len(found[0]) == 1:
                return quote(found[0])
            character = chr(int(found[0][1:], 16))
            return character if self._decodes and character in _UNRESERVED else found[0].upper()

        return _TO_RESPELL.sub(respell, text)


def _folders_of_index_pages(rules: Sequence[Rule]) -> list[Rule]:
    parts = ((rule, *rule.pattern.rpartition("/")) for rule in rules if rule.allows)
    return [
        rule._replace(pattern=f"{folder}/$")
        for rule, folder, slash, name in parts
        if slash and name.startswith("index.htm")
    ]


def _unions(expressions: Sequence[str]) -> Iterator[str]:
    """Yield a few expressions that between them match whatever one of these matches at the start of a path."""
    batch: list[str] = []
    length = 0
    # In sorted order RE2 factors out common prefixes.
    for expression in sorted(expressions):
        if batch and length + len(expression) > _MAX_EXPRESSION_LENGTH:
            yield f"^(?:{'|'.join(batch)})"
            batch, length = [], 0
        batch.append(expression)
        length += len(expression)
    yield f"^(?:{'|'.join(batch)})"
