"""Charts described as data, and what views share to paint them."""
