"""The daily deal: everyone plays the same cards, and is scored against everyone else."""
