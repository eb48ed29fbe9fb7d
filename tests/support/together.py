"""Run the tests of a file side by side, so that one build judges all their sites. A build costs far more than a site.

Such a test is a generator, marked with `@together`. At `judged = yield days` it waits until the other tests have landed
their audits too, and then gets the models' rows for its own site. It may yield again for a later day. Its arguments
are its parameters, `days`, and `site` for `days.site`. It can use no fixture.
"""

import inspect
from contextlib import ExitStack, closing
from functools import cache

import pyarrow.compute as pc

from tests.support.judge import PROJECT, Judged, land_site
from tests.support.web import WebSite


class Days:
    """One test's site, and its audits."""

    def __init__(self, name, folder, stack):
        self.name, self.folder, self.audits, self._stack = name, folder, [], stack
        self.site = self.make_site()

    def make_site(self, host="127.0.0.1"):
        return self._stack.enter_context(closing(WebSite(host)))

    def audit(self, **settings):
        self.audits.append(land_site(self.folder, self.site, name=self.name, **settings))
        return self


class _OfSite:
    """What `Judged` gives for one site alone."""

    def __init__(self, connection, table, name):
        self._connection, self._table, self._name = connection, table, name

    def table(self, model):
        return self._table(model).filter(pc.field("site_id") == self._name)

    def rows(self, model):
        return self.table(model).to_pylist()

    def sql(self, query):
        with self._connection.cursor() as cursor:
            for model in set(query.replace(",", " ").replace(")", " ").split()) & PROJECT.models.keys():
                cursor.register(model, self.table(model))
            return [tuple(row.values()) for row in cursor.sql(query).to_arrow_table().to_pylist()]


def together(story):
    def test(request, failures_together, **parameters):
        if request.node in failures_together:
            raise failures_together[request.node]

    names = [name for name in inspect.signature(story).parameters if name not in ("days", "site")]
    arguments = (
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in ("request", "failures_together", *names)
    )
    test.story, test.__signature__ = story, inspect.Signature(arguments)
    return test


def run_together(items, folder):
    """Run these tests to their ends, and return what each one that failed raised."""
    failures, running = {}, {}
    with ExitStack() as stack:
        for number, item in enumerate(items):
            days = Days(f"site-{number}", folder / str(number), stack)
            given = {"days": days, "site": days.site, **(item.callspec.params if hasattr(item, "callspec") else {})}
            story = item.function.story
            running[item] = story(**{name: given[name] for name in inspect.signature(story).parameters})
        answers = dict.fromkeys(running)
        while answers:
            waiting = {}
            for item, answer in answers.items():
                try:
                    waiting[item] = running[item].send(answer)
                except StopIteration:
                    pass
                except Exception as error:
                    failures[item] = error
            judged = waiting and Judged([audit for days in waiting.values() for audit in days.audits])
            table = judged and cache(judged.models.table)
            answers = {item: _OfSite(judged.connection, table, days.name) for item, days in waiting.items()}
    return failures
