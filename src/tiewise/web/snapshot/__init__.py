"""A tournament as it was read, in the JSON that a link to share carries.

Links outlive releases: a change to what is written needs a new `FORMAT`, and the old ones must still be read.
"""

FORMAT = 1
# In a store, this tells a snapshot from a file that was uploaded.
SIGNATURE = b"\0tiewise snapshot\n"
