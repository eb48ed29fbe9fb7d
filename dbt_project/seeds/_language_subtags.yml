seeds:
  - name: language_subtags
    description: >-
      The languages, scripts and regions that a hreflang may name, and common mistakes for them. `make generate` writes
      it from pycountry and the Unicode CLDR.
    config:
      column_types: {subtag: varchar, likely: varchar}
    columns:
      - {name: kind, description: "`language`, `script` or `region`."}
      - {name: subtag, description: "The code, in lower case."}
      - {name: is_known, description: Whether it may be used. Otherwise it is a common mistake.}
      - {name: likely, description: "What it means or was probably meant to, in the usual letter case."}
