seeds:
  - name: echoes
    description: Which findings only repeat another. They join its cause, and are accepted with it.
    columns:
      - {name: precedence, description: "Of several sources, the one with the lowest number is taken."}
      - {name: source_code, description: The code at which the fault begins.}
      - name: link
        description: >-
          What source and echo share: the `page`, its `path`, a link's `target`, the `host`, a `named_host`, the `file`,
          a parser's `fault`, an entry's `element`, a hreflang `value`, the `site` (the echoes then name its URLs) or
          just the `audit`.
      - {name: echo_codes, description: "The codes that repeat it, parted by `;`."}
      - {name: elements, description: "For the link `element`, the XML elements that the source is about."}

  - name: cause_wording
    description: >-
      How causes are put in words. A phrase may hold {pattern}, and the {value}, {line} and {hint} of the first finding.
    columns:
      - {name: code, description: The code.}
      - name: pattern
        description: >-
          The pattern that the row is for, or `*` for any. Empty for a folder and for scattered findings.
      - {name: one, description: What is said of one URL.}
      - {name: many, description: What is said of several.}
      - {name: fix, description: The fix. Empty means the code's hint.}
      - {name: folder_fix, description: The fix when a folder has the fault.}
      - {name: site_fix, description: The fix when that folder is the whole site.}
