"""The conformance test: what every game must do. Authors call `gamekit.check_conformance`."""
