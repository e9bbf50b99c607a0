"""What the system volunteers: other readings, nearby concepts, ways out of an empty set."""
