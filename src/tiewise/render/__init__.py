"""Puts results into words and formats: terminal, JSON, spreadsheets, TRF and HTML."""
