"""The data behind the pictures that only the page draws."""
