"""Where everything that matters is kept: Redis, or the embedded store."""
