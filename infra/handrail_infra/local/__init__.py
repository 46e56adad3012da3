"""The same functions on an emulator, on loopback."""
