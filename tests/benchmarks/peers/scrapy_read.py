"""Print how many entries Scrapy's sitemap iterator yields. No crawler starts, and the rows are thrown away."""

import sys
from urllib.request import urlopen

from scrapy.utils.gz import gunzip
from scrapy.utils.sitemap import Sitemap

children = [entry["loc"] for entry in Sitemap(urlopen(f"{sys.argv[1]}/sitemap.xml").read())]
print(sum(1 for child in children for _ in Sitemap(gunzip(urlopen(child).read()))))
