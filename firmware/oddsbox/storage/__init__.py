"""What is on disk: the journal, table files and settings."""
