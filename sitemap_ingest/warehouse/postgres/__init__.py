"""Keep a copy of the published tables in Postgres. It needs the extra `postgres`."""
