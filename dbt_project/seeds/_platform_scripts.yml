seeds:
  - name: platform_scripts
    description: >-
      Scripts that a platform serves from a site's own origin, and that add nothing to what a page shows. robots.txt may
      block them.
    columns:
      - {name: platform, description: Who adds the script.}
      - {name: path_part, description: A text that the script's path contains.}
      - {name: purpose, description: What the script is for.}
