from django.dispatch import Signal

# Sent inside the transaction that adds or edits documents. Argument: `documents`, with their rows.
documents_saved = Signal()

# Sent once those documents can be searched. Arguments: `rows` and `progress`.
documents_indexed = Signal()
