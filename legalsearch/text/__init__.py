"""Words, sentences, word forms and citations."""
