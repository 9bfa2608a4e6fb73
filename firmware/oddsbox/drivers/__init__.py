"""The hardware and the system: buttons, panel, serial port and systemd."""
