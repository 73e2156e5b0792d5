"""From flags and a tournament file to checked settings."""
