"""The `ringside` command: thin commands over `simcore`. numba and Qt load only where they are used."""
