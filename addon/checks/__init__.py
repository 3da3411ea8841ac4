"""Checks: functions from a fitted model and its slot's spec to findings."""
