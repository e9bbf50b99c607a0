"""The classifier's admin pages."""
