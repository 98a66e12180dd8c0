"""The chat app. Textual is imported here and nowhere else."""
