"""Organises collections that have no thesaurus."""
