"""The steps of the quick build that CMake runs while it configures."""
