"""Proposes descriptors for documents that have none."""
