"""The web app and the HTTP API: a thin front over the calls that the commands make."""
