"""Importing files as a batch.

`sources` reads them, `plan` works out in memory what each will do, given the club and the others,
and `storing` carries that plan out. A preview is the same plan, so it takes no lock.
"""
