"""The asset graph: landed audit, raw tables, dbt models, warehouse, and what follows a publish."""
