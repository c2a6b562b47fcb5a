"""Read and write guides. The reader has one rule: account for every round in the file, or refuse.

`read` has the steps. `sources` cuts text into chunks of whole lines, and `plain` streams a plain
list. Anything else is split into `cells`, by `delimited` or by `workbooks`. Then `blocks` finds
every round among them, `accounting` picks the guide and explains the rest, much of it as
`working`, `letters` accounts for letters that make no round, and `rows` checks the guide's own
rows. `causes` words a refusal.

`copying` keeps the bytes of a guide that is being read, and `line_ends` notes how its lines end.
`writing` writes guides and tables.
"""
