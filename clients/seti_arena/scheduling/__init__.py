"""Who plays whom, in which seats, on which deal."""
