"""Tournaments: schedules, the director, statistics and reports. See docs/tournaments.md.

`seti tournament` is the interface. Nothing here is public.
"""

__all__: list[str] = []
