"""The Python halves of the live views, which need only the standard library, and their scripts."""
