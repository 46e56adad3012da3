"""Handrail's speed and cost, each as a ratio from one run or as a count. docs/figures.md has the results."""
