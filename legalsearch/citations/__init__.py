"""Links between documents, found in their texts."""
