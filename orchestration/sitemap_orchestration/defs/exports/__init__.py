"""The copies of the published tables in Parquet and in Postgres."""
