"""The five species: each one's board and rules. Their cards are in cards/."""
