"""`seti replay`: finding a record, printing its game, and stopping at a decision."""
