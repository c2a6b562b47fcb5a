"""Check a solver that is a program in any language.

`scratch` copies its folder, `process` runs it there once, and `crashes` finds any error. `output`
splits what it prints into numbers, and `printouts` follows each from guide to guide. `candidates`
finds those that could be the total, and `totals` takes one or asks. `search` puts these steps
together, and `check` judges the total that it finds.
"""
