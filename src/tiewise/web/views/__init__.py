"""The pages. Each is a function from a visit to a reply, and runs in a worker process."""
