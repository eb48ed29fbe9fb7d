"""The kinds of landed data: the tables of each, what is pending, and how it loads."""
