"""Answers that stand between a client and a page."""

from tests.support.web import Response

WALL_ELEMENT = '<script id="anubis_challenge" type="application/json">{}</script>'


def wall(status=200):
    """A proof-of-work wall, which only its markup gives away."""
    head = f'<title>One moment</title><meta name="robots" content="noindex,nofollow">{WALL_ELEMENT}'
    return Response(f"<!doctype html><html><head>{head}</head><body><h1>One moment</h1></body></html>", status)


def with_cookie(target):
    """A redirect that sets a cookie."""
    return Response(status=302, headers={"Location": target, "Set-Cookie": "seen=1; Path=/"})


def by_cookie(returned, missing):
    return lambda request, _: returned if request.headers["Cookie"] else missing
