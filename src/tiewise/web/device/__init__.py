"""The visitor's own browser as a host of the pages: the static site.

`tools/site` builds a page whose web worker runs this package in Pyodide. A view cannot wait for IndexedDB,
so the worker does all the reading and writing, before it and after it:

1. It asks `host.event_in` which event an address needs, and reads that event's files and every record.
2. `host.answer` puts them into the `DeviceStore` of `store`, finds the route and runs its view.
   If that imports one of the `later_parts`, the page downloads it and asks again.
3. The reply comes back with what the view has changed in the store, which the worker then saves.
"""
