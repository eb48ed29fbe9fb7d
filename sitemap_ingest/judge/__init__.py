"""The dbt project as data, and its runner for one-shot calls."""
