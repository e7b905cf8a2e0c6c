"""Whether an app is public. Those that exist become private."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column(
        "apps", sa.Column("public", sa.Boolean, nullable=False, server_default=sa.false())
    )
