"""Algorithms on arrays. Nothing here knows about Django or the library."""
