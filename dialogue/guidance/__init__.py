"""Profiles and domain rules, which librarians edit."""
