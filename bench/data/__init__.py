"""The data sets, each built once from Debian's packages, and their true answers."""
