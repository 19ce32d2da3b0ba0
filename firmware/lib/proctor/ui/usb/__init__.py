"""The pages that authorise USB commands. The commands import them, so they are never unloaded."""
