"""A mail server that wants TLS and a password. It prints its port, then each mail as a line of JSON.

Usage: smtp.py CERTIFICATE KEY starttls|implicit
"""
import asyncio
import email
import email.policy
import json
import ssl
import sys

from aiosmtpd.smtp import SMTP, AuthResult


class Printer:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("gone@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        headers = {name: str(value) for name, value in mail.items()}
        print(json.dumps({"to": envelope.rcpt_tos, "headers": headers, "text": mail.get_content()}), flush=True)
        return "250 OK"


def authenticate(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"baton", b"planted-mail-password"), handled=False)


async def serve(certificate, key, mode):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    upgrades = mode == "starttls"

    def connection():
        return SMTP(Printer(), hostname="mail.test", tls_context=tls if upgrades else None, require_starttls=upgrades,
                    authenticator=authenticate, auth_required=True, auth_require_tls=upgrades)

    server = await asyncio.get_running_loop().create_server(connection, "127.0.0.1", 0, ssl=None if upgrades else tls)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(serve(*sys.argv[1:]))
