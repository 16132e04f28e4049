"""A mail server that wants TLS and a password. It prints its port, then each mail as a line of JSON.

An address's name chooses how it is treated: gone@ is refused, full@ is put off twice, slow@ has its mail confirmed after
22 seconds, spam@ has it refused after the data, and a mail to mute@ gets no answer to QUIT.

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
    put_off = 0

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("gone@"):
            return "550 No such user"
        if address.startswith("full@") and Printer.put_off < 2:
            Printer.put_off += 1
            return "450-The mailbox is busy\r\n450 Try again later"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        headers = {name: str(value) for name, value in mail.items()}
        names = [address.split("@")[0] for address in envelope.rcpt_tos]
        if "spam" in names:
            return "554 Refused"
        print(json.dumps({"to": envelope.rcpt_tos, "ehlo": session.host_name, "headers": headers, "text": mail.get_content()}), flush=True)
        session.is_mute = "mute" in names
        if "slow" in names:
            await asyncio.sleep(22)
        return "250 OK"

    async def handle_QUIT(self, server, session, envelope):
        if getattr(session, "is_mute", False):
            await asyncio.Event().wait()
        return "221 Bye"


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
