"""The declarations of all 193 cards: the main deck's by what becomes of them, and each species'."""
