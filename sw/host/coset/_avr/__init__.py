"""Builds the ATmega1284P's firmware, and runs it in simavr."""
