seeds:
  - name: echoes
    description: >-
      Pairs of codes in which one finding (the echo) only follows from another (its source). An echo joins its source's
      cause, and is ignored when the source is.
    columns:
      - name: precedence
        description: "If an echo has several possible sources, the one with the lowest number is used."
      - {name: source_code, description: "The code of the source, which is the finding that the echo follows from."}
      - name: link
        description: >-
          What the source and the echo must have in common: the `page`, its `path`, a link's `target`, the `host`, a
          `named_host`, the `file`, a parser's `fault`, an entry's `element`, a hreflang `value`, the `site` or just the
          `audit`. `empty_audit` is an audit that lists no URL. With `host` and `site`, the cause takes its URLs from the
          echoes. With `site`, the source is also ignored when all its echoes are.
      - {name: echo_codes, description: "The codes of the echoes, separated by `;`."}
      - {name: elements, description: "For the link `element`, the XML elements that the source is about."}
      - name: source_pattern
        description: "If set, a source with another pattern does not explain these echoes. `none` admits only sources without one."

  - name: cause_wording
    description: >-
      The phrases from which a cause's explanation and fix are built. A phrase may contain {pattern}, and the {value},
      {line}, {hint} and {message} of the cause's first finding.
      {values} counts the excerpts of a cause about checked pages.
    columns:
      - {name: code, description: The code.}
      - name: pattern
        description: >-
          The pattern that the row is for, or `*` for any. Empty for a cause that has a folder or no pattern.
      - {name: one, description: "The predicate for one URL, such as \"is noindex\"."}
      - {name: many, description: "The predicate for several URLs, such as \"are noindex\"."}
      - {name: fix, description: The fix. Empty means the code's hint.}
      - {name: folder_fix, description: The fix when a folder has the fault.}
      - {name: site_fix, description: The fix when that folder is the whole site.}
