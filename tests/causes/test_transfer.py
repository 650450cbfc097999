"""The wordings in which Git, Go's HTTP client, registries, Helm and containerd report the same faults."""

import pytest

from bot.causes.addresses import host_of
from bot.causes.transfer import Transfer, Via, explain_transfer
from bot.core.kinds import SECRET

GIT = "fatal: unable to access 'https://git.example/a/b.git/': "
PING = 'Get "https://reg.example/v2/": '
MANIFEST = "GET https://reg.example/v2/a/b/manifests/1.0: "
DIGEST = "sha256:" + "401404" * 10 + "abcd"

WORDINGS = {
    "network.dns": [
        (GIT + "Could not resolve host: git.example", "git.example does not resolve"),
        (PING + "dial tcp: lookup reg.example on 10.96.0.10:53: no such host", "reg.example does not resolve"),
        (PING + "dial tcp: lookup reg.example on 10.96.0.10:53: server misbehaving", "DNS server"),
        ("ssh: Could not resolve hostname git.example: Name or service not known", "git.example"),
    ],
    "network.proxy": [
        (PING + "proxyconnect tcp: dial tcp: lookup px.example on 10.0.0.1:53: no such host", "proxy px.example"),
        (PING + "proxyconnect tcp: dial tcp 10.1.1.1:3128: i/o timeout", "10.1.1.1:3128 is unreachable"),
        (PING + "Proxy Authentication Required", "authentication"),
        (PING + "Forbidden", "refuses to connect to reg.example"),
        (GIT + "CONNECT tunnel failed, response 403", "refuses to connect to git.example"),
        (GIT + "Received HTTP code 407 from proxy after CONNECT", "407"),
        (GIT + "Could not resolve proxy: px.example", "px.example does not resolve"),
        (GIT + "Failed to connect to px.example port 3128: Connection refused", "proxy px.example"),
    ],
    "network.certificate": [
        (GIT + "server certificate verification failed. CAfile: none CRLfile: none", "git.example is not trusted"),
        (GIT + "SSL certificate problem: certificate has expired", "has expired"),
        (GIT + "SSL: no alternative certificate subject name matches target host name", "does not match"),
        (PING + "x509: certificate is valid for ingress.local, not reg.example", "only for ingress.local"),
        (PING + "x509: cannot validate certificate for 10.0.0.1 because it doesn't contain any IP SANs", "SAN"),
        (PING + "x509: certificate has expired or is not yet valid: now is before 2031-01-01T00:00:00Z", "until 2031"),
        (PING + 'x509: unknown authority; Get "http://reg.example/v2/": connection refused', "not trusted"),
        ('Get \\"https://cdn.example/blob\\": x509: certificate signed by unknown authority', "cdn.example"),
    ],
    "network.tls-handshake": [(PING + "remote error: tls: certificate required", "certificate required")],
    "network.connection-refused": [
        (GIT + "Failed to connect to git.example port 443 after 2 ms: Couldn't connect to server", "git.example"),
        ("ssh: connect to host git.example port 22: Connection refused", "git.example"),
        ("dial tcp 10.0.0.7:5432: connect: connection refused", "10.0.0.7:5432"),
    ],
    "network.connection-reset": [
        (GIT + "OpenSSL SSL_connect: SSL_ERROR_SYSCALL in connection to git.example:443", "during the TLS handshake"),
        (GIT + "gnutls_handshake() failed: The TLS connection was non-properly terminated.", "git.example is reset"),
        (GIT + "Empty reply from server", "git.example is reset"),
    ],
    "network.timeout": [
        (PING + "net/http: TLS handshake timeout", "timed out"),
        (PING + "dial tcp 10.0.0.7:443: connect: no route to host", "no route"),
    ],
    "source.rate-limit": [(GIT + "The requested URL returned error: 429", "git.example")],
    "source.login": [
        ("fatal: could not read Username for 'https://git.example': terminal prompts disabled", "requires a login"),
        ("fatal: could not read Password for 'https://ci@git.example': No such device", "git.example requires a login"),
        ("GET https://index.docker.io/v2/a/b/manifests/1: UNAUTHORIZED: authentication required", "or does not exist"),
        (MANIFEST + "DENIED: requested access to the resource is denied", "private, or does not exist"),
        (MANIFEST + "unexpected status code 401 Unauthorized (HEAD responses have no body)", "reg.example"),
        (GIT + "The requested URL returned error: 403", "denies access"),
    ],
    "source.not-found": [
        (MANIFEST + "NAME_UNKNOWN: repository name not known to registry", "repository reg.example/a/b does not"),
        (MANIFEST + "UNAUTHORIZED: project a not found: project a not found", "repository reg.example/a/b does not"),
        (MANIFEST + "NOT_FOUND: artifact a/b:1.0 not found", "no tag 1.0"),
        (f"GET https://reg.example:5401/v2/a/manifests/{DIGEST}: MANIFEST_UNKNOWN", "no digest sha256:401404401404…"),
        ("fatal: repository 'https://git.example/a/b.git/' not found", "git.example/a/b.git/ was not found"),
        ("fatal: couldn't find remote ref release-7", "release-7"),
        ("fatal: remote error: upload-pack: not our ref 0123abc", "0123abc"),
        ("failed to fetch https://charts.example/index.yaml : 404 Not Found", "charts.example/index.yaml"),
        ('Error: chart "redis" not found in https://charts.example repository', "chart redis does not exist"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "message", "says"), [(rule, *wording) for rule, wordings in WORDINGS.items() for wording in wordings]
)
def test_a_message_alone_gives_the_cause(rule, message, says):
    cause = explain_transfer(message, Transfer())
    assert cause.rule == rule
    assert says in cause.problem
    assert cause.fixes


@pytest.mark.parametrize(
    "message",
    [
        "",
        "user is unauthorized",
        'configmap "a" not found',
        "context deadline exceeded",
        "see https://docs.example/404 for why the key was not found",
    ],
)
def test_a_message_about_no_server_is_left_alone(message):
    assert explain_transfer(message, Transfer()) is None


@pytest.mark.parametrize(
    ("message", "says"),
    [
        (MANIFEST + "UNAUTHORIZED: authentication required", "rejects the credentials in Secret login"),
        (MANIFEST + "DENIED: Your authorization token has expired. Reauthenticate and try again.", "expired"),
        (MANIFEST + "DENIED: permission denied", "lacks permission"),
        ('Load key "/tmp/key": error in libcrypto\ngit@git.example: Permission denied (publickey).', "malformed"),
    ],
)
def test_a_login_that_was_given_is_blamed(message, says):
    secret = SECRET.ref("login", "shop")
    cause = explain_transfer(message, Transfer(login=secret))
    assert cause.blame == secret
    assert says in cause.problem


@pytest.mark.parametrize(
    ("address", "message", "says"),
    [
        ("reg.example/a:1", f"GET https://reg.example/v2/a/blobs/{DIGEST}: BLOB_UNKNOWN", "a layer (blob) of reg.exa"),
        ("https://reg.example/a:1", "could not parse reference: https://reg.example/a:1", "not a valid image ref"),
        (
            "https://charts.example",
            'looks like "https://charts.example" is not a valid chart repository or cannot be reached: 404 Not Found',
            "its index.yaml does not exist",
        ),
        (
            "https://git.example/a",
            "fatal: could not read Username for 'https://other.example': No such device or address\n"
            "fatal: clone of 'https://other.example/lib.git' into submodule path '/tmp/lib' failed",
            "other.example requires a login",
        ),
    ],
)
def test_the_address_that_was_asked_for_completes_the_message(address, message, says):
    assert says in explain_transfer(message, Transfer(address)).problem


@pytest.mark.parametrize(
    ("transfer", "message"),
    [
        (Transfer("oci://reg.example/charts/a"), "Error: invalid reference: invalid repository"),
        (Transfer(), "Error: invalid reference: missing repository"),
        (Transfer("reg.example/a:1"), 'cannot resolve pull secrets: secrets "login" not found'),
        (Transfer("reg.example/a:1", via=Via.REGISTRY), 'serviceaccounts "puller" not found'),
        (Transfer("reg.example/a:1", via=Via.REGISTRY), "fatal: couldn't find remote ref main"),
        (Transfer("git.example/a", via=Via.GIT), "sh: git-lfs: not found"),
    ],
)
def test_the_words_of_one_tool_are_not_read_as_those_of_another(transfer, message):
    assert explain_transfer(message, transfer) is None


@pytest.mark.parametrize(
    ("address", "host"),
    [
        ("", ""),
        ("nginx", "docker.io"),
        ("bitnami/redis:7", "docker.io"),
        (f"nginx@{DIGEST}", "docker.io"),
        ("index.docker.io/library/nginx", "docker.io"),
        (f"reg.example:5000/a@{DIGEST}", "reg.example:5000"),
        ("localhost/a", "localhost"),
        ("git::https://git.example:443/a", "git.example:443"),
        ("https://[fd00::1]:5000/v2/", "[fd00::1]:5000"),
        ("https://[unclosed/a", ""),
        ("git@git.example:a/b.git", "git.example"),
        ("ssh://git@git.example:2222/a.git", "git.example:2222"),
        ("https://ci:[redacted]@files.example?next=https://other.example/", "files.example"),
    ],
)
def test_host_of(address, host):
    assert host_of(address) == host
