"""One-shot audits and their comparison."""
