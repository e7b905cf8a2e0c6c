"""A database, and an operator who serves it, backs it up and restores it."""

from contextlib import contextmanager
from pathlib import Path

from rouge_forty.cli.databases import find_faults
from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine.backup import back_up
from tests.support.client import ADMIN_TOKEN, Api, bearer
from tests.support.commands import no_progress, succeeds
from tests.support.databases import is_open, sql
from tests.support.servers import run_command, serve_on_thread, wait_for


class Site:
    def __init__(self, url, folder):
        self.url, self.folder, self.backup = url, folder, folder / "backup.db"
        self.file = Path(parse_database_url(url).database)

    @contextmanager
    def serving(self):
        with serve_on_thread(self.url, admin_token=ADMIN_TOKEN) as url, Api(url) as api:
            yield api
        # On a busy machine, one of its threads may close its connection a little later.
        wait_for(lambda: not is_open(self.file))

    def run(self, *arguments):
        return succeeds(*arguments, database_url=self.url, cwd=self.folder).stdout

    def refusal(self, *arguments):
        outcome = run_command(*arguments, database_url=self.url, cwd=self.folder)
        assert outcome.returncode == 2
        return outcome.stderr.splitlines()[-1]

    def back_up(self, file=None):
        back_up(parse_database_url(self.url), file or self.backup, no_progress)

    def restore(self, file=None):
        return self.run("restore", file or self.backup)

    def lose(self, how="gone"):
        if self.url.startswith("postgres"):
            sql(self.url, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        elif how == "damaged":
            with self.file.open("r+b") as file:
                file.seek(8192)
                file.write(b"\xff" * 40_000)
            Path(f"{self.file}-wal").write_bytes(b"left over")
        else:
            self.file.unlink()
        if how == "begun anew":
            with self.serving() as api:
                api.new_game()

    def saved(self):
        return sorted((self.folder / self.file).parent.glob("*-before-restore-*Z.db"))

    def games(self):
        return sorted(sql(self.url, "SELECT id, version FROM games"))

    def check(self):
        assert find_faults(parse_database_url(self.url))[1:] == ([], [])


def key_works(api, app):
    return api.get("/v1/app/players", headers=bearer(app)).status_code == 200
