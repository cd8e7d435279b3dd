"""The browser as the host of the views. `tools/site` builds the page and the worker around it."""
