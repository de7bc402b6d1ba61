"""pyftpdlib on loopback. Takes its options as JSON, prints its port, and logs each command."""
import json
import logging
import sys

from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler, TLS_FTPHandler
from pyftpdlib.servers import FTPServer

options = json.loads(sys.argv[1])
tls = options.get("tls")
Base = TLS_FTPHandler if tls else FTPHandler


class Handler(Base):
    auth_failed_timeout = 0
    masquerade_address = options.get("masquerade")
    proto_cmds = {name: value for name, value in Base.proto_cmds.items() if name not in options.get("lacks", [])}

    def handle(self):
        if tls == "implicit":
            self.secure_connection(self.ssl_context)
        else:
            super().handle()

    def handle_ssl_established(self):
        if tls == "implicit":
            super().handle()

    def pre_process_command(self, line, cmd, arg):
        print(cmd, flush=True)
        super().pre_process_command(line, cmd, arg)


Handler.authorizer = DummyAuthorizer()
if "user" in options:
    Handler.authorizer.add_user(options["user"], options["password"], options["root"])
else:
    Handler.authorizer.add_anonymous(options["root"])
if tls:
    Handler.certfile, Handler.keyfile = options["cert"], options["key"]
    Handler.tls_control_required = Handler.tls_data_required = True

logging.basicConfig(level=logging.ERROR)
server = FTPServer(("127.0.0.1", 0), Handler)
print(server.address[1], flush=True)
server.serve_forever()
