"""Whole games under every check of the engine. The property tests play a few, the soak many."""
