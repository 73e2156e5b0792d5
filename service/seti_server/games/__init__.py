"""Games: their life cycle, clocks and updates, above any store."""
