"""Print how many rows advertools reads into a DataFrame, with its default of eight threads. It writes nothing."""

import sys

import advertools

print(advertools.sitemap_to_df(f"{sys.argv[1]}/sitemap.xml")["loc"].count())
