"""A database on the tests' PostgreSQL, and a real PgBouncer in front of it."""

import os
import shutil
import socket
import subprocess
import time
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest
from sqlalchemy import make_url

SERVER_CONNECTIONS = 3
_SETTINGS = """
[databases]
{url.database} = host={url.host} port={server_port} user={url.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
server_round_robin = {in_turn:d}
"""


@contextmanager
def new_database(server_url):
    name = f"battleship_{uuid.uuid4().hex[:12]}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield f"{server_url.rpartition('/')[0]}/{name}"
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def pgbouncer(server_url, mode="transaction", *, in_turn=True):
    """With `in_turn`, each transaction gets another connection than the last, as under load."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not tested: install pgbouncer")
    url = make_url(server_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory() as folder:
        settings, log = Path(folder, "pgbouncer.ini"), Path(folder, "log")
        settings.write_text(
            _SETTINGS.format(
                url=url,
                server_port=url.port or 5432,
                password=f"password={url.password}" if url.password else "",
                port=port,
                mode=mode,
                in_turn=in_turn,
            )
        )
        unprivileged = ["--user", "nobody"] if os.getuid() == 0 else []
        with log.open("w") as output:
            process = subprocess.Popen([program, *unprivileged, settings], stderr=output)
        try:
            while "listening on" not in log.read_text():
                assert process.poll() is None, log.read_text()
                time.sleep(0.01)
            pooled_url = url.set(host="127.0.0.1", port=port).render_as_string(False)
            on_every_connection(pooled_url, "SELECT 1")
            yield pooled_url
        finally:
            process.kill()
            process.wait()


def on_every_connection(pooled_url, query):
    """Transactions that are open together cannot share one."""
    with ExitStack() as held:
        clients = (
            held.enter_context(psycopg.connect(pooled_url)) for _ in range(SERVER_CONNECTIONS)
        )
        return [client.execute(query).fetchone() for client in clients]
