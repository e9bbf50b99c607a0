"""Long work that runs in the background and survives a restart."""
