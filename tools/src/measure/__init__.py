"""The subcommands of tools/measure, one a module, and what they share."""
