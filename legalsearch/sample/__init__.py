"""The fictional collection offered while nothing real is loaded."""
