"""Collections and documents, and the readers that load them."""
