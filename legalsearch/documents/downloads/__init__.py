"""Public collections of law, fetched from their publishers."""
