"""Read guides. One rule holds throughout: account for every round in the file, or refuse.

`read` has the steps. `sources` cuts text into chunks of whole lines, and `plain` streams a plain
list. Anything else is split into `cells`, by `delimited` or by `workbooks`. Then `blocks` finds
every round among them, `accounting` picks the guide and explains the rest, and `rows` checks the
guide's own rows. `causes` words a refusal.
"""
