"""The standings as JSON, CSV, HTML and tables for the terminal."""
