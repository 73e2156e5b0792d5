"""Players: their names, tokens and bans."""
