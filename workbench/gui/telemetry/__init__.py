"""Telemetry: plots of any channel, stacked on the timeline's axis."""
