"""Download, gunzip and parse each file with libxml2, and print the number of entries. No value is looked at."""

import gzip
import sys
from urllib.request import urlopen

from lxml import etree

index = etree.fromstring(urlopen(f"{sys.argv[1]}/sitemap.xml").read())
print(sum(len(etree.fromstring(gzip.decompress(urlopen(loc.text).read()))) for loc in index.iter("{*}loc")))
