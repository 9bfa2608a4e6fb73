"""An evening as one page to share. docs/recap.md says what is on it."""
