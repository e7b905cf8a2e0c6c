"""Amending a backup's copy with what must not be taken back.

Each row that `store.restoring.rules` names is compared in the backup and in the replaced database:

1. A row that either has deleted is deleted.
2. Each field takes the value that was decided last.
3. If the replaced database cannot vouch for the row, what may have been revoked or seen is ended.
4. A row that the backup lacks is set aside, unless its rule says that it stays.

The result keeps both databases' decisions and rows, so a later restore knows all that this one did.
In this package, `ours` is the backup's version of a row and `theirs` the replaced database's.
"""
