"""The emulator with IAM enforced. That needs TLS, because the CDK's bucket refuses plain HTTP."""

import os
import signal
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import boto3
import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from handrail_infra.local.emulator import REGION, Emulator


class StrictEmulator(Emulator):
    """Functions inherit `variables`, as they would from Lambda."""

    def __init__(self, folder, variables):
        super().__init__()
        self.url = self.url.replace("http:", "https:")
        self.certificate, self._key = _self_signed(folder)
        self._variables = variables
        trust = ssl.create_default_context(cafile=self.certificate)
        self.http = httpx.Client(base_url=self.url, verify=trust, trust_env=False, timeout=120)
        self._clients = {}

    def __exit__(self, *failure):
        self.http.close()
        # Asked to stop, it would wait for each function's idle TLS connection. It leads a process group of its own.
        os.killpg(self._process.pid, signal.SIGKILL)
        super().__exit__(*failure)

    def client(self, service):
        """With every right, as the operator has."""
        if service not in self._clients:
            session = boto3.Session("test", "test", region_name=REGION)
            self._clients[service] = session.client(service, endpoint_url=self.url, verify=self.certificate)
        return self._clients[service]

    def applied_to(self, variables):
        trust = dict.fromkeys(("AWS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"), self.certificate)
        return super().applied_to(variables) | trust

    def _settings(self):
        tls = {"USE_SSL": "1", "MINISTACK_SSL_CERT": self.certificate, "MINISTACK_SSL_KEY": self._key}
        return super()._settings() | tls | {"AUTH": "true", "SSL_CERT_FILE": self.certificate} | self._variables

    def _get(self, path):
        try:
            return self.http.get(path).json()
        except httpx.TransportError as error:
            raise OSError(error) from error


def _self_signed(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    hosts = x509.SubjectAlternativeName([x509.DNSName("localhost"), x509.IPAddress(ip_address("127.0.0.1"))])
    day = timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), now - day, now + day)
        .add_extension(hosts, critical=False)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem, certificate_file, key_file = serialization.Encoding.PEM, folder / "certificate.pem", folder / "key.pem"
    certificate_file.write_bytes(certificate.public_bytes(pem))
    key_file.write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
    return str(certificate_file), str(key_file)
