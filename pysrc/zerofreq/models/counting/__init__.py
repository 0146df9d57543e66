"""From a stream of symbols to counts: the `index`, the `counts` in a context, and their `tally`."""
