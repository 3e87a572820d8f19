"""What scripts/fit-models does for each model."""
