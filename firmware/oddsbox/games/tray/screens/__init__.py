"""The screens of the dice tray."""
