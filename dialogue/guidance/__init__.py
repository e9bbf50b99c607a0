"""Profiles and domain rules: what a librarian tells the conversation about its users and subjects."""
