"""The tournament, its regulations and what a source published: plain data."""
