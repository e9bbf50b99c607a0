"""Everything derived from the database in order to search it."""
