"""A slow, plain model of the schemes. It shares nothing with the C or the RTL that it checks."""
