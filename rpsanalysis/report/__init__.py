"""Turn one guide into a folder of executed notebooks and pages.

`build` has the steps in order. `notebooks` sets their parameters, `kernels` runs them, `pages`
writes the HTML, and `staging` puts the result in place whole or not at all.
"""
