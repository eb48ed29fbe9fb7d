"""The home, the landed data in it, and the one reader of that data."""
