"""Publishing a tournament on its server, as a competition."""
