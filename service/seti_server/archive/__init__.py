"""Finished games, kept in SQLite or PostgreSQL. See docs/archive.md."""
