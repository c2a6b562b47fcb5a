"""Check a solver that is a program in any language.

`scratch` copies its folder, and `process` runs it there once. `output` splits what it prints into
numbers, `totals` decides which of them is the total, and `check` puts the probes to it.
"""
