"""The definitions: a folder for each source, and for dbt, the warehouse and what follows a publish."""
