"""Builds and runs the SoC: in Verilator, and as a bitstream."""
