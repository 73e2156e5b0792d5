"""Tournaments that their organisers publish."""
