import json
import re
from functools import reduce
from pathlib import Path
from typing import get_args

from sitemap_ingest.settings.load import load_config
from sitemap_ingest.settings.model import Settings, public_dump
from sitemap_ingest.settings.sites import Config, Site

MANUAL = (Path(__file__).parents[2] / "docs/settings.md").read_text(encoding="utf-8")
DEFAULTS = dict(re.findall(r"(?m)^\| `([\w.]+)` \| (.+?) \|", MANUAL))


def groups_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Settings):
        return [annotation]
    return [group for argument in get_args(annotation) for group in groups_in(argument)]


def keys_of(group):
    for key, field in group.model_fields.items():
        inner = [f"{key}.{name}" for one in groups_in(field.annotation) for name in keys_of(one)]
        yield from inner if inner and key != "json_keys" else [key]


def test_the_manual_lists_every_key_and_no_other():
    assert set(DEFAULTS) == {*keys_of(Site), *Config.model_fields, "defaults"}


def test_every_default_in_the_manual_is_the_real_one():
    stated = {"request": {}}
    for key, default in DEFAULTS.items():
        if re.fullmatch(r"`[^<]+`", default) and not key.startswith("request.proxy"):
            *groups, name = key.split(".")
            value = json.loads(default.strip("`")) if "[" in default else default.strip("`")
            reduce(lambda values, group: values.setdefault(group, {}), groups, stated)[name] = value
    spelt_out, plain = Site(name="a", url="example.com", **stated), Site(name="a", url="example.com")
    assert spelt_out.policy == plain.policy
    assert public_dump(spelt_out) | {"request": None} == public_dump(plain) | {"request": None}


def test_the_example_loads(tmp_path, monkeypatch):
    monkeypatch.setenv("STAGING_PASSWORD", "p")
    (tmp_path / "sites.yml").write_text(re.search(r"(?s)```yaml\n(.*?)```", MANUAL)[1])
    assert [site.pages.max_pages for site in load_config(tmp_path / "sites.yml").sites] == [1000, 1000]
