"""What researchers keep: research, folders, shared searches, alerts, and their accounts."""
