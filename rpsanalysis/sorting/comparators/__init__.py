"""Users' own comparators and values.

`asking` puts pairs to a function of any kind. `laws` finds the faults among few values, `search`
narrows many down to few, and `check` reports, in the sentences of `wording`. `own_values` sorts
with the function.
"""
