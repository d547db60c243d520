"""A real nginx in front of a server."""

import shutil
import socket
from contextlib import suppress

from tests.server import Process, eventually, free_port


class Site(Process):
    """An nginx that serves this configuration, which listens on `port`."""

    def __init__(self, folder, site, port):
        self.port = port
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        (config := folder / "nginx.conf").write_text(
            f"""
            daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
            http {{
                access_log off; {" ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
                {site}
            }}
            """
        )
        binary = shutil.which("nginx") or "/usr/sbin/nginx"
        super().__init__([binary, "-e", "stderr", "-c", config], folder / "nginx.log")

    def __enter__(self):
        self.start()
        eventually(self._listens)
        return self

    def __exit__(self, *_):
        self.kill()

    def _listens(self):
        assert self.popen.poll() is None, self.log.read_text()
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class Nginx(Site):
    """With a plain `proxy_pass`. Before nginx 1.29.7, that speaks HTTP/1.0 to the server."""

    def __init__(self, folder, upstream):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        location = f"location / {{ proxy_pass {upstream}; proxy_http_version 1.0; }}"
        super().__init__(folder, f"server {{ listen 127.0.0.1:{port}; {location} }}", port)
