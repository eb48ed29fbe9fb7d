from datetime import timedelta

import pytest

from sitemap_ingest.settings.schedule import longest_wait, spelt_out

DAY, HOUR = timedelta(days=1), timedelta(hours=1)


@pytest.mark.parametrize(
    ("schedule", "plain", "wait"),
    [
        ("0 3 * * *", "0 3 * * *", DAY),
        ("0 3-3 * * *", "0 3 * * *", DAY),
        ("59/5 */12 * * *", "59 0,12 * * *", 12 * HOUR),
        ("0 3 * * sun-sun", "0 3 * * 0", 7 * DAY),
        ("0 9,17 * * mon-fri", "0 9,17 * * 1,2,3,4,5", 2 * DAY + 16 * HOUR),
        ("0 3 * * 6-7", "0 3 * * 0,6", 6 * DAY),
        ("0 0 1 * 1", "0 0 1 * 1", 7 * DAY),
        ("0 0 31 * *", "0 0 31 * *", 61 * DAY),
    ],
)
def test_a_schedule_is_given_to_dagster_in_lists_which_every_cron_reads_alike(schedule, plain, wait):
    assert (spelt_out(schedule), longest_wait(schedule)) == (plain, wait)
