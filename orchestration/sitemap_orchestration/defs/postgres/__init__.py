"""The copy of the published tables in Postgres."""
