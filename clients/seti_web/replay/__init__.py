"""Replays: a record worked out for drawing, and the page that needs no server."""
