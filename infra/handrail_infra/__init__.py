"""Where the functions run: on AWS, or on an emulator."""
