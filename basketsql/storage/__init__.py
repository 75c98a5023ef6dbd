"""The database file: connections, locks, migrations, SQL templates and copies of results."""
