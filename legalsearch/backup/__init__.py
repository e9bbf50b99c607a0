"""A whole library in one file, whichever database it came from."""
