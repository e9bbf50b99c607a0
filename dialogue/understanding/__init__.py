"""Reads an utterance, in English or Portuguese, as an act of the conversation."""
