"""The `seti` command."""
