import pyarrow as pa

from sitemap_ingest.api.batches import MOST_BYTES_IN_MEMORY, as_table

SCHEMA = pa.schema([("number", pa.int64())])
ROWS = 2**20


def test_a_large_table_is_whole_and_takes_none_of_arrows_memory():
    count = MOST_BYTES_IN_MEMORY // (8 * ROWS) + 2
    before = pa.total_allocated_bytes()

    table = as_table(SCHEMA, (pa.record_batch([pa.arange(n * ROWS, (n + 1) * ROWS)], SCHEMA) for n in range(count)))

    assert pa.total_allocated_bytes() - before < 8 * ROWS
    assert table["number"].equals(pa.chunked_array([pa.arange(0, count * ROWS)]))
