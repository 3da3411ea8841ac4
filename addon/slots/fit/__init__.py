"""Fits a model to its slot. Each guess and change becomes a finding."""
