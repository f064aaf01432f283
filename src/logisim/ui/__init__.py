"""The whole product as plain data: `session.Session` takes a request and gives a reply."""
