"""Certificates for loopback."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def write_certificate(folder, stem="server", host="127.0.0.1"):
    """One that is its own authority. Returns the paths of the certificate and its key."""
    return _write(folder, stem, host, _new_key(), None)


def write_signed_certificate(folder):
    """An authority's path, and those of a certificate that it signed and its key.

    Both are as bare as `openssl x509 -req` commonly makes them: no key usage, and no key ids.
    """
    key = _new_key()
    authority, _ = _write(folder, "authority", "127.0.0.1", key, None)
    return authority, _write(folder, "server", "127.0.0.1", _new_key(), ("authority", key))


def _new_key():
    return ec.generate_private_key(ec.SECP256R1())


def _name(text):
    return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, text)])


def _write(folder, stem, host, key, signer):
    issuer, signing_key = signer or (stem, key)
    hosts = [x509.DNSName("localhost"), x509.IPAddress(ip_address(host))]
    now, serial = datetime.now(UTC), x509.random_serial_number()
    certificate = (
        x509.CertificateBuilder(_name(issuer), _name(stem), key.public_key(), serial)
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.BasicConstraints(ca=not signer, path_length=None), critical=True)
        .sign(signing_key, hashes.SHA256())
    )
    pem, paths = serialization.Encoding.PEM, (folder / f"{stem}.crt", folder / f"{stem}.key")
    paths[0].write_bytes(certificate.public_bytes(pem))
    paths[1].write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return paths
