"""Print how many pages ultimate-sitemap-parser finds. It is spared the guessing of paths, and writes nothing."""

import sys

from usp.tree import sitemap_tree_for_homepage

tree = sitemap_tree_for_homepage(f"{sys.argv[1]}/", use_known_paths=False)
print(sum(1 for _ in tree.all_pages()))
