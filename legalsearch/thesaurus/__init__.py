"""Concepts and their labels: storage, import, export and editing."""
