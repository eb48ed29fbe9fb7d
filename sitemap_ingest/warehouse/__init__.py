"""Load what has landed, check it, publish the marts and prune."""
