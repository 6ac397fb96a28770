"""The cases of interfaces.py, with a module for each interface."""
