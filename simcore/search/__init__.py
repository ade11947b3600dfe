"""Monte Carlo tree search, over any game that supplies the kernels for it."""
