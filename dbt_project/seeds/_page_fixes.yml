seeds:
  - name: page_fixes
    description: >
      What `page` advises in place of a hint that speaks of the sitemap, since a page that is checked on its own may be
      in none. Only that command reads it, so a build skips it.
    config:
      enabled: false
