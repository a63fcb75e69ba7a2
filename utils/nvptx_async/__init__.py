"""Tooling for building, testing and documenting nvptx-async."""
