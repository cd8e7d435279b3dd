"""Writes the standings as a TRF that ranks the same when it is read again.

`export` runs these steps on the file's `TrfLines` (`lines`):

1. Start from the source's own lines if it is a TRF, or else from new ones (`header`).
2. Write the results, points and ranks (`players`), or the teams' ranks (`teams`).
3. Write the system and the tie-break list (`header`), and as comments the settings that have no record.
4. Read the file back, and refuse if it gives other places.
"""
