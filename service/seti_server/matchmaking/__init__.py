"""The queue: tickets, matching, and the built-in bots that fill tables."""
