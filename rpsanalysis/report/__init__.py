"""Turn one guide into a folder of executed notebooks and pages.

`build` has the steps in order. `notebooks` loads them, `parameters` points them at the guide, and
`execution` runs them on `kernels`. `outputs` tidies what they show, and `cells` and `pages` write
the HTML. `staging` puts the result in place whole or not at all, and `manifest` records which files
are the report's.
"""
