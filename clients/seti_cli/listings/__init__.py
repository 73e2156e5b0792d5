"""The commands that list what a server has: games, pools, ratings and competitions."""
