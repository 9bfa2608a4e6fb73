"""What has happened: records, undo, and checking the dice afterwards. No I/O."""
