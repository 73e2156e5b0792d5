"""Tournaments with made-up scores, which show whether the statistics keep their promises."""
