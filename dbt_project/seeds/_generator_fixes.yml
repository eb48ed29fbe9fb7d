seeds:
  - name: generator_fixes
    description: "Sentences that name a generator's own setting. One is added to a cause's fix if the site shows that generator."
    columns:
      - {name: generator, description: "The first word of the generator meta tag, in any case."}
      - {name: code, description: The code.}
      - name: pattern
        description: "The pattern that the row is for. If empty, it is for all, and must be the generator's only row for the code."
      - {name: fix, description: The sentence.}
