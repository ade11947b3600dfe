"""The HTTP routes of `ringside serve`. Its modules need the `serve` extra, but for `limits`."""
