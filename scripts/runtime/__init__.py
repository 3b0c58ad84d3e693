"""The Python runtime that a release's module.zip carries. Nothing of it is committed."""
