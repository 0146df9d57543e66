"""The library's calls. Settings are keywords, and `progress` is called during long work."""
