"""Reading without a model."""
