models:
  - name: int_samples
    description: The audits that checked only some of their listed pages.
    columns:
      - {name: audit_id, description: The audit.}
      - {name: panel_count, description: The panel pages with a conclusive check.}
      - {name: listed_count, description: The distinct listed URLs that we may fetch.}

  - name: int_folder_sizes
    description: One row per audit, folder with a fault, and set of URLs that a fault is measured against.
    columns:
      - {name: audit_id, description: The audit.}
      - {name: folder, description: The folder's whole address.}
      - {name: population, description: "`listed`, `checked`, `fetched` or `panel`."}
      - {name: url_count, description: The distinct URLs of that set in the folder and below it.}

  - name: int_cause_folders
    description: One row per audit, code and folder that holds faulty URLs, if it or a folder above explains them.
    columns:
      - {name: audit_id, description: The audit.}
      - {name: code, description: The code.}
      - {name: is_ignored, description: Whether the row is for the accepted findings or for the open ones.}
      - {name: holder, description: "The folder that holds the URLs, or whose index page one is."}
      - {name: folder, description: The whole address of the folder that explains them.}
      - {name: pattern, description: "Its path, or its whole address if it is on another host than the site."}
      - {name: judged_count, description: The URLs in that folder that could have shown the fault.}

  - name: int_cause_estimates
    description: The estimated size of each cause that the panel of a sampled audit met.
    columns:
      - {name: audit_id, description: The audit.}
      - {name: cause_id, description: "Names the cause, and stays the same while its code and pattern do."}
      - name: estimated_url_count
        description: >-
          How many listed URLs have it, estimated from the random panel. NULL unless pages are sampled and the panel met
          it.

  - name: int_causes
    description: The figures of each cause of every audit in the batch.
    columns:
      - {name: site_id, description: The site's name.}
      - {name: audit_id, description: The audit.}
      - {name: cause_id, description: "Names the cause, and stays the same while its code and pattern do."}
      - {name: code, description: The code of the findings at which the fault begins.}
      - name: pattern
        description: >-
          What explains it: a folder, a robots.txt rule, a kind of redirect or canonical, a host or a value. NULL when
          scattered.
      - {name: is_ignored, description: Whether the site's `ignore` setting accepts all of it.}
      - name: population
        description: >-
          The URLs that it is measured against: `listed`, `checked` (listed and checked) or `fetched`. NULL for a file
          or a site.
      - {name: judged_count, description: The URLs in its folder that could have shown the fault.}
      - {name: title, description: The fault in a few words.}
      - {name: severity, description: "The worst severity of its findings, accepted ones aside."}
      - {name: finding_count, description: "The findings behind those URLs, echoes included."}
      - {name: ignore_reason, description: The `reason` of the entry that accepts it.}
      - {name: url_count, description: Its distinct URLs. Accepted ones count only where all are accepted.}
      - {name: examples, description: Up to five of its URLs.}
      - {name: folders, description: The whole addresses of its folder. NULL if its pattern is none.}
      - {name: own_count, description: Its findings that are no echo.}
      - {name: worse_echo, description: The message of an echo that is more severe than its source.}
      - {name: turn, description: The lowest `turn` of its findings.}
      - {name: example, description: Its first finding.}

  - name: int_cause_texts
    description: Each cause in words.
    columns:
      - {name: audit_id, description: The audit.}
      - {name: cause_id, description: "Names the cause, and stays the same while its code and pattern do."}
      - {name: explanation, description: "What is wrong and where, in a sentence or two."}
      - {name: fix, description: "What to do, and where."}

  - name: int_cause_news
    description: What is new in each cause of a new audit that is not the site's first.
    columns:
      - {name: audit_id, description: The audit.}
      - {name: cause_id, description: "Names the cause, and stays the same while its code and pattern do."}
      - name: first_checked_url_count
        description: >-
          Its URLs that this audit was the first to check, and that may have had the fault all along. NULL for severity
          `info`.
      - name: new_url_count
        description: >-
          Its URLs that gained the fault in this audit, or were newly listed with it. NULL for severity `info`.
