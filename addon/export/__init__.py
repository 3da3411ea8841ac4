"""Optimizing GLBs, reading them back, the manifest and the report."""
