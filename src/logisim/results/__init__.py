"""What is known of one sample under one model, each part computed when first asked for."""
