"""Coset's accelerators as LiteX cores, and the SoC that is built from them."""
