"""The researcher's side: acts, contexts, replies, pages, the API and the search commands."""
