"""docs/library.md says what its examples really give."""

import doctest
import socket
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "library.md"


def test_the_examples_run_with_no_network_and_leave_no_file(tmp_path, monkeypatch):
    def refuse(*address):
        raise AssertionError(f"An example reached for {address}")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
    assert not list(tmp_path.iterdir())
