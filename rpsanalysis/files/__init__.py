"""Guides on disk.

`sources` and `workbooks` turn a file into blocks of lines. `layout` decides from the opening where
a line keeps its round, `grammar` reads one line, and `blocks` applies that to a million. `read` is
the loop, `lookalikes` turns away tables that only resemble a guide, and `causes` words a refusal.
"""
