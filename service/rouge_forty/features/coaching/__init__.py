"""What the service asks of the solver."""
