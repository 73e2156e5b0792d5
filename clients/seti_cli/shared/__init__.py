"""What several commands need: flags, help, accounts and printing."""
