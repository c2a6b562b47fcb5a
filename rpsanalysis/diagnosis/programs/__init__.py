"""Check a solver that is a program in any language.

`scratch` gives it a folder to work in, `process` runs it once, `output` finds the total in what it
prints, and `check` puts the probes to it.
"""
