"""Alembic runs this file to reach the database."""

from alembic import context

from seti_server.archive.tables import VERSION_TABLE

context.configure(context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
