"""The screens of Reverse Roll."""
