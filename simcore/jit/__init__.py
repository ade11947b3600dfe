"""What all kernels share: how they are compiled, cached and bound to a game."""
