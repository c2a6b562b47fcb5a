"""`make bench`: one table of ratios, each measured side by side."""
