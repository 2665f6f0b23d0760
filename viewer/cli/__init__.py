"""Runs the command line. The main module is `main`; `arguments` has the flags, and each command has a module."""
