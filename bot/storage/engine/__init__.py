"""The database itself: connections, transactions, backups, copies and upgrades."""
