"""The learning and scoring of descriptors, on plain arrays. Nothing here knows Django."""
