"""The Django project and the library: documents, thesaurus, query language and index."""
