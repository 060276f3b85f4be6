"""Runs dbt on the bundled project for the command line: its settings, progress and summary."""
