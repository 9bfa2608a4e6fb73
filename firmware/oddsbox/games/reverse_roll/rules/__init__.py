"""The rules of Reverse Roll. No screens, and no I/O."""
