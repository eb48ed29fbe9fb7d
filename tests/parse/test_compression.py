import gzip

import pytest

from sitemap_ingest.parse import compression
from sitemap_ingest.parse.compression import inflate

CONTENT = b" " * 4_000_000
PACKED = gzip.compress(CONTENT)


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(compression, "STEP", 256)
    monkeypatch.setattr(compression, "SAMPLE_BYTES", 100_000)


def test_a_stream_that_states_too_large_a_size_is_refused_from_its_start():
    # Inflating as far as the limit would meet the damage first.
    damaged = PACKED[:1024] + b"\xff" * (len(PACKED) - 1032) + PACKED[-8:]

    assert inflate(damaged, 3_000_000).is_too_large


@pytest.mark.parametrize("ending", [b"", b"\xff" * 4])
def test_a_stated_size_that_the_packing_belies_is_ignored(ending):
    assert inflate(PACKED + ending, 4_100_000).data == CONTENT


def test_the_limit_is_exact_however_many_members_there_are():
    assert not inflate(PACKED * 2, 8_000_000).is_too_large
    assert inflate(PACKED * 2, 7_999_999).is_too_large
