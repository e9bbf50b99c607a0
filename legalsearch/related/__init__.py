"""Recommends documents issue by issue."""
