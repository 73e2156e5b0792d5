"""The `seti` command. Each subcommand has a module or a folder, imported only when it runs."""
