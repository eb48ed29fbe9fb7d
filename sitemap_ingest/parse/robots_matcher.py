"""Match addresses against the rules of one crawler, a column at a time.

All rules are tried at once as RE2 expressions, and only the addresses that match are narrowed down, by halving, to the
rule that decides. A union of patterns with several stars makes RE2's automaton explode, so each rule takes part only
with a sieve: its start and its rarest piece. `/shop/*red*?c=7$` may have the sieve `/shop/*?c=7$`. A rule's whole
pattern is tried only on the addresses that pass its sieve.
"""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.parse.robots import Rule

# RE2's fast automaton runs out of memory on much longer expressions.
_MAX_EXPRESSION_LENGTH = 6000
# RE2 takes time in the square of a longer piece or pattern.
_MAX_PIECE_LENGTH = 64
_MAX_PATTERN_LENGTH = 128
# For so few paths, compiling an expression costs more than trying each rule in Python.
_FEW_PATHS = 20
_SAMPLE_PATHS, _SAMPLE_BYTES = 200, 20_000

# Patterns and paths are compared with these characters escaped, and with every escape in upper case.
_TO_ESCAPE = r"""[^!-~]|["$'*<>^`{|}]"""
_ESCAPE = "%[0-9A-Fa-f]{2}"
_TO_RESPELL = re.compile(f"{_ESCAPE}|{_TO_ESCAPE}")
_END = "\n"
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")


class _Sieve(NamedTuple):
    """Two expressions that a path must match if a rule does: one at its start, and one anywhere after that."""

    start: str
    later: str


class _Pattern:
    """The pieces between a rule's stars. They end in a line break where the rule ends in `$`, as every path does."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self._start, *later = pieces
        self._later = [piece for piece in later if piece]
        self._length = sum(map(len, pieces))

    def matches(self, path: str) -> bool:
        """Take each piece where it first occurs, which is never worse than a later place."""
        if len(path) < self._length or not path.startswith(self._start):
            return False
        position = len(self._start)
        for piece in self._later:
            position = path.find(piece, position)
            if position < 0:
                return False
            position += len(piece)
        return True

    def matches_each(self, paths: pa.Array) -> pa.Array:
        """Tell the same of a column."""
        if self._length > _MAX_PATTERN_LENGTH:
            return pa.array(map(self.matches, _texts(paths)), pa.bool_())
        return pc.match_substring_regex(paths, "^" + ".*".join(map(re.escape, (self._start, *self._later))))

    def sieve(self, frequency: Callable[[str], int]) -> _Sieve:
        """Return the sieve that lets the fewest paths through."""
        pieces = [piece[-_MAX_PIECE_LENGTH:] for piece in dict.fromkeys(self._later)] or [""]
        rarest = min(pieces, key=lambda piece: (frequency(piece), -len(piece))) if pieces[1:] else pieces[0]
        return _Sieve(re.escape(self._start), re.escape(rarest))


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
        respell = cache(self._respell)
        self._rules = [_Pattern(_pieces(rule.pattern, respell)) for rule in rules]
        self._patterns = pa.array([None if rule.allows else rule.pattern for rule in rules], pa.string())
        self._lines = pa.array([None if rule.allows else rule.line for rule in rules], pa.int64())

    def disallowing(self, url_keys: pa.Array) -> tuple[pa.Array, pa.Array]:
        """Return the pattern and the line that keep the crawler from each address. Both are NULL where none does."""
        ranks = pa.nulls(len(url_keys), pa.int64())
        if self._rules:
            paths = self._paths(url_keys)
            sieves = self._sieves(paths) if len(paths) > _FEW_PATHS else []
            ranks = self._first_match(paths, range(len(self._rules)), sieves)
        return self._patterns.take(ranks), self._lines.take(ranks)

    def _sieves(self, paths: pa.Array) -> list[_Sieve]:
        sample = "".join(_texts(paths[:: len(paths) // _SAMPLE_PATHS + 1]))[:_SAMPLE_BYTES]
        frequency = cache(sample.count)
        return [rule.sieve(frequency) for rule in self._rules]

    def _first_match(self, paths: pa.Array, ranks: range, sieves: Sequence[_Sieve]) -> pa.Array:
        """Return, for each path, the first of these ranks whose rule matches it."""
        if len(paths) <= _FEW_PATHS:
            firsts = (next((rank for rank in ranks if self._rules[rank].matches(path)), None) for path in _texts(paths))
            return pa.array(firsts, pa.int64())
        nothing = pa.nulls(len(paths), pa.int64())
        if len(ranks) == 1:
            return pc.if_else(self._rules[ranks[0]].matches_each(paths), ranks[0], nothing)
        matches = pa.repeat(False, len(paths))
        for expression in _unions(sieves[ranks.start : ranks.stop]):
            matches = pc.or_(matches, pc.match_substring_regex(paths, expression))
        if not matches.true_count:
            return nothing
        paths, half = paths.filter(matches), len(ranks) // 2
        found = self._first_match(paths, ranks[:half], sieves)
        is_open = found.is_null()
        rest = self._first_match(paths.filter(is_open), ranks[half:], sieves)
        found = pc.replace_with_mask(found, is_open, rest)
        return pc.replace_with_mask(nothing, matches, found)

    def _paths(self, url_keys: pa.Array) -> pa.Array:
        """Return the path and query of each key, spelt as the patterns are and with a line break at its end."""
        tails = pc.list_element(pc.split_pattern(url_keys, "/", max_splits=3), 3)
        paths = pc.binary_join_element_wise("", tails, "/")
        odd_escape = "%(?:[2-7]|[a-f]|.[a-f])" if self._decodes else "%(?:[a-f]|.[a-f])"
        is_odd = pc.match_substring_regex(paths, f"{odd_escape}|{_TO_ESCAPE}")
        if is_odd.true_count:
            respelt = [self._respell(path) for path in paths.filter(is_odd).to_pylist()]
            paths = pc.replace_with_mask(paths, is_odd, pa.array(respelt, paths.type))
        return pc.binary_join_element_wise(paths, "", _END).cast(pa.binary())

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


def _pieces(pattern: str, respell: Callable[[str], str]) -> list[str]:
    pieces = [respell(piece) for piece in pattern.removesuffix("$").split("*")]
    pieces[-1] += _END if pattern.endswith("$") else ""
    return pieces


def _texts(paths: pa.Array) -> list[str]:
    return [(path or b"").decode() for path in paths.to_pylist()]


def _unions(sieves: Iterable[_Sieve]) -> Iterator[str]:
    """Yield a few expressions that between them match whatever passes one of these sieves."""
    batch: list[_Sieve] = []
    length = 0
    # In sorted order RE2 factors out common prefixes.
    for sieve in sorted(set(sieves)):
        if batch and length + len(sieve.start + sieve.later) > _MAX_EXPRESSION_LENGTH:
            yield _union(batch)
            batch, length = [], 0
        batch.append(sieve)
        length += len(sieve.start + sieve.later)
    yield _union(batch)


def _union(sieves: Sequence[_Sieve]) -> str:
    """Sieves with one start share their star, so that RE2 follows one thread for them all."""
    branches = []
    for start, group in groupby(sieves, key=lambda sieve: sieve.start):
        later = [sieve.later for sieve in group]
        branches.append(f"{start}.*(?:{'|'.join(later)})" if all(later) else start)
    return f"^(?:{'|'.join(branches)})"
