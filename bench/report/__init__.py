"""Turns a run's figures into tables and a plot."""
