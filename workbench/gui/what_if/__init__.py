"""What if: the list of branches, the situation, and playing by hand."""
