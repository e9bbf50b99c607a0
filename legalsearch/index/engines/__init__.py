"""The search engines. Each only compiles a plan."""
