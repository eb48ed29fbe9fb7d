"""Watch a site between audits: ask a few addresses, and compare their answers with the last audit."""
