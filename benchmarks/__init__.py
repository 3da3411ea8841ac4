"""Playset beside other tools. Each module with a `rows(bench)` function adds rows to one table."""
