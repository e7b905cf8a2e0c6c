"""What any route stands on: reading a request, refusing it, and sending a reply."""
