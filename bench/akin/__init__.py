"""Measures Akin, as an engine and through gRPC, and checks each answer."""
