"""The quality and speed of search among pictures and sounds."""
