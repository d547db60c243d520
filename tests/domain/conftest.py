"""Marks the tests of `make test-quick`: those in this folder that use no server and are not slow.

In every run, such a test fails if it starts a program other than Python, or opens a connection.
"""

import socket
import subprocess
import sys

import pytest

SERVER_FIXTURES = {"server", "start_server", "stopped", "store"}


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: given by tests/domain/conftest.py")
    config.addinivalue_line("markers", "slow: left out of `make test-quick`")


def pytest_itemcollected(item):
    # A file that defines such a fixture is about the store, and is left out whole.
    names = [*item.fixturenames, *vars(item.module)]
    if SERVER_FIXTURES.isdisjoint(names) and not item.get_closest_marker("slow"):
        item.add_marker("quick")


# An autouse fixture would come too late for the fixtures of a module or a session.
@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with pytest.MonkeyPatch.context() as patch:
        if item.get_closest_marker("quick"):
            patch.setattr(subprocess.Popen, "__init__", start_only_python)
            patch.setattr(socket.socket, "connect", refuse)
        return (yield)


def start_only_python(process, args, *more, start=subprocess.Popen.__init__, **options):
    if args[0] != sys.executable:
        refuse(process, args)
    start(process, args, *more, **options)


def refuse(_, target):
    pytest.fail(f"A quick test may not use {target}. Take a server's fixture, or mark it slow.")
