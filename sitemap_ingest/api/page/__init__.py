"""One page on its own: what it answers now, and what the warehouse knows of it."""
