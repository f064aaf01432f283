"""Numbers and text, as every layer writes them."""
