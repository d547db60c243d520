"""A store with no server around it, as its operator sees it."""

from tests.fixtures.stopped import Stopped, succeeds


class Club(Stopped):
    def admin(self, *arguments, expect=succeeds):
        return expect("admin", *arguments, "--data", self.data)

    def acts(self):
        return [(each.act, each.target, each.reason) for each in self.store.admin_log]

    def board(self):
        return str(self.client().get("/v1/leaderboard")["items"])

    def save(self, name):
        succeeds("backup", file := self.data.parent / f"{name}.zip", "--data", self.data)
        return file

    def restore(self, file):
        return succeeds("restore", file, "--data", self.data)
