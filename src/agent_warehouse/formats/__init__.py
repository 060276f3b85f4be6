"""Reading and writing that several parts share: CSV, JSON, times and whole files."""
