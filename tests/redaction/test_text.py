"""Both ways: no secret survives, and nothing that a diagnosis needs is lost."""

import json
import string
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.logs import telling_line
from bot.redaction.printable import printable
from bot.redaction.text import REDACTED, redact

# In each, § stands for the secret. All the rest must be left as it is.
FORMS = [
    "fetching https://ci:§@git.example/ops.git: 401",
    "redis://:§@cache:6379/0",
    "pg://{{ .user | urlquery }}:§@db/shop?next={{ .password }}",
    "amqp://ann@corp.example:§@mq.example:5672/",
    "mongodb://app:§@a.example:27017,b.example:27017/db",
    '{"url":"https:\\/\\/ci:§@git.example\\/ops"}',
    "dial app:§@tcp(db:3306)/shop",
    "dial app:§@shared-db:5432/shop",
    "sqlplus app/§@shard1:1521/shop",
    "proxy ann:§@proxy.example:3128 refused",
    "jdbc:oracle:thin:app/§@//db:1521/x",
    "jdbc:postgresql://db/shop?user=app&password=§&ssl=true",
    "https://s3.example/a?X-Amz-Signature=§&X-Amz-Expires=60",
    "https://hooks.slack.com/services/§",
    "Server=db;User Id=app;Password=§;Encrypt=true",
    "AccountName=a;AccountKey=§;EndpointSuffix=core.example",
    "host=db password=§ sslmode=require",
    'level=info api_key="§" msg=ok',
    'cannot change the value of the argument "master_password" from "§" to "§"',
    "export AWS_SECRET_ACCESS_KEY=§",
    "+ PGPASSWORD=§ psql -h db",
    "[default]\naws_secret_access_key = §\nregion = eu-west-1",
    '{"user":"app","password":"§","port":5432}',
    '{"auths":{"r.example":{"auth":"§"}}}',
    "{'name': 'app', 'db_pass': '§'}",
    ':token => "§"',
    "db:\n  password: §\n  port: 5432",
    "db:\r\n  password: §\r\n  port: 5432",
    "- clientSecret: '§'",
    "password: |\n  §\n  §\nuser: app",
    "password:\n  §\nuser: app",
    "db: {password: §, port: 5432}",
    "users:\n- user:\n    token: §\n    client-key-data: §",
    "ansible_become_pass: §",
    "web1 ansible_ssh_pass=§ ansible_user=ops",
    "config {Host:db Password:§ Port:5432}",
    "map[password:§ user:app]",
    'main.Config{Token:"§", Debug:true}',
    '  12:   master_password = "§"',
    'var.db_password is "§"',
    'password: str = "§"',
    '{{ $password := "§" }}',
    "Authorization: Bearer §",
    "> authorization: Basic §",
    '{"Authorization":["token §"]}',
    "map[Authorization:[Bearer §] Accept:[*/*]]",
    "curl -H 'X-Api-Key: §' https://api.example",
    "PRIVATE-TOKEN: §",
    "curl -u ann:§ https://api.example",
    "helm repo add a --username ann --password § --debug",
    "kubectl create secret generic a --from-literal=password=§",
    "docker login -u ann -p § r.example",
    "mysql -h db -p§ shop",
    "db2 connect to shop user app using §",
    "CREATE USER app IDENTIFIED BY '§';",
    "machine git.example login ann password §",
    "<password>§</password>",
    '<add key="DbPassword" value="§"/>',
    "invalid API key: §",
    "Password for ann: §",
    "cannot log in with secret §",
    "callback?next=login%3Fpassword%3D§",
    "login failed with password: § (attempt 2)",
    'invalid token "§"',
    "env:\n- name: DB_PASSWORD\n  value: §\n- name: PORT\n  value: '80'",
    '[{"name":"API_TOKEN","value":"§"},{"name":"A","value":"b"}]',
    "EnvVar{Name:DB_PASSWORD,Value:§ }",
    "data:\n  anything: §\nkind: Secret\nmetadata:\n  name: a\n---\nkind: ConfigMap\ndata:\n  level: info",
    "kind: Secret\nstringData:\n  app.ini: |\n    §\n  other: §\ntype: Opaque",
    '{"data":{"a":"§","b":"§"},"kind":"Secret","type":"Opaque"}',
    "&{map[data:map[a:§ b:§] kind:Secret]}",
    'kind = "Secret"\nstringData = {\n  url = "§"\n  user = params.user\n}',
    "@@ update secret/db (v1) namespace: a @@\n  1,  1   data:\n  2     -   url: §\n      2 +   url: §",
    'Secret "db" is invalid: data[url]: Invalid value: "§": too long',
    'spec.adminPassword: Invalid value: "§": should match',
    ".stringData.pin: expected string, got &value.valueUnstructured{Value:§}",
    "v1.Secret.Data: illegal base64 data, error found in #10 byte of ...|§|..., bigger context ...|§|...",
    "One or more data values were invalid\nvalues.yml:\n    |\n  3 |   licence: §\n    |\n    = found: string",
    "    values.yml:3 |   licence: §",
    "connecting to pg://app:§@db.example\nFATAL: role rejected § twice",
]
SECRET = "fakeXq7Zk29vLm41"

HARMLESS = [
    "failed to authorize: failed to fetch oauth token: unexpected status: 401 Unauthorized",
    'failed to fetch anonymous token: Get "https://auth.example/token?scope=repository%3Aa%3Apull&service=r": EOF',
    "cannot get credentials: NoCredentialProviders: no valid providers in chain",
    "refreshing token: AADSTS7000215: Invalid client secret provided.",
    "getting token: invalid_grant",
    "token: connection refused",
    "cannot read password: no such file or directory",
    "checking password: EOF",
    "token=expired reason=timeout",
    'pq: password authentication failed for user "Shop2024"',
    "cannot read password: open /run/secrets/pw: permission denied",
    "secret: db-creds-v2 not found",
    "cannot resolve secret: shop/0f3c1a9e-77b2-4c1d-9e55-2f6a1c0b7d11",
    "missing key password in secret db1-login, and in Secret shop/db2",
    'cannot get secret: secrets "db-login" not found',
    'cannot get credentials secret: Secret "aws-creds" not found',
    'missing secret: "db-login-7f9c4"',
    "couldn't find key password in Secret shop/db-login",
    "references non-existent secret key: ssh_key",
    'FATAL: password authentication failed for user "app"',
    "Access denied for user 'app'@'10.0.0.1' (using password: YES)",
    "fatal: could not read Password for 'https://ci@git.example': terminal prompts disabled",
    "ops@10.0.0.2: Permission denied (publickey,password).",
    '{"msg": "Missing sudo password", "prompt": "Enter password: ", "rc": 1}',
    "spec.password: Required value",
    'spec.password: Invalid value: "integer": spec.password in body must be of type string',
    'Secret "db" is invalid: data[a b]: Invalid value: "a b": a valid config key',
    "spec.ports[0].port: Invalid value: 80800: must be between 1 and 65535",
    'Www-Authenticate: Bearer realm="https://auth.example/token",service="r"',
    "basic authentication is required, or a bearer token",
    "flag --password is required",
    'unexpected token "}" in operand',
    "r.example:5000/auth:1.2@sha256:d43dba35c3f2bdb56314fbb14258cc716f75a6f7a6f0e3fcb6cb2814fe522cef",
    "oci://r.example:5000/app@sha256:d43dba35 docker://nginx:1.27@sha256:143dba35 nginx:1.27@sha256:14300",
    "dial tcp auth:8080: refused, and vault-token:8200 too",
    "ssh://git@git.example:22/ops.git git@git.example:ops/a.git ssh://deploy@git.example/a",
    "https://api.example:8443/users?mail=ann@corp.example https://r.example/@scope/pkg",
    "member serviceAccount:ci-7@project.iam.example",
    "arn:aws:secretsmanager:eu-west-1:1234:secret:db-AbC123",
    'User "system:serviceaccount:auth:token" cannot get resource "secrets"',
    "secretRef:\n  name: db-login\n  key: password\nsecretName: tls-7\nimagePullSecret: regcred2",
    "secret: db-login\nsecretKey: password\npasswordFile: /run/pw\ntopologyKey: kubernetes.io/hostname",
    "automountServiceAccountToken: false\nauth:\n  enabled: true\nPWD=/app",
    "password: {{ .Values.password | quote }}\ntoken: #@ data.values.token\nsecret: ${SECRET}",
    'password: "{{ vault_password }}"\nDB_PASSWORD=$(cat /run/pw)\npg://app:${PASSWORD}@db.example',
    "kind: Secret\ndata:\n  {{- if .ok }}\n  url: {{ .url | b64enc }}\n  {{- end }}",
    'password = oxr.spec.parameters.password\ntoken = option("params").token\nif password == "":\n  secret = _secret',
    'schema Db:\n    password: str\n_a = {password = params?.db.password, token: ocds["a"].token}',
    'data values:\n  2 | url: ""\n  values.star:12 | data.values.a or assert.fail("no a")',
    "config.yml:8 |   password: #@ data.values.password",
    'expected a "-----BEGIN PRIVATE KEY-----" header: got none',
    "sshKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGjH1",
    "task-runner-with-a-very-long-generated-name-5d9c7 in asia-east1",
]


@pytest.mark.parametrize("form", FORMS)
def test_only_the_secret_goes(form):
    assert redact(form.replace("§", SECRET)) == form.replace("§", REDACTED)


@pytest.mark.parametrize("depth", [1, 2])
@pytest.mark.parametrize("form", FORMS)
def test_also_inside_json_strings(form, depth):
    text = "cannot apply:\n" + form.replace("§", SECRET)
    for _ in range(depth):
        text = json.dumps({"msg": text})
    assert SECRET not in redact(text)


@pytest.mark.parametrize("text", HARMLESS)
def test_what_a_diagnosis_needs_is_kept(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("password: correct horse battery", "password: §"),
        ("user: app, password: swordfish, port: 1", "user: app, password: §, port: 1"),
        ("password: this is mine", "password: §"),
        ("password: Summer(2026)", "password: §"),
        (f'"sort_key": "{"a " * 600}password=swordfish"', f'"sort_key": "{"a " * 600}password=§"'),
        ("password: !unsafe do-not-tell", "password: §"),
        ('password "swordfish" is too short', 'password "§" is too short'),
        (f"sent shpat_{'0f' * 16}", "sent §"),
        ("JWT_SECRET=changeme", "JWT_SECRET=§"),
        ('{"password": 123456}', '{"password": §}'),
        ("Server=db;Pwd=two words;Encrypt=true", "Server=db;Pwd=§;Encrypt=true"),
        ("password: 'it''s mine'", "password: '§'"),
        ('password="cut off\nnext line', 'password="§\nnext line'),
        ("PASSWORD=${PASSWORD:-swordfish}", "PASSWORD=§}"),
        ("Cookie: session=abc; theme=dark", "Cookie: §"),
        ("https://0123456789abcdef0123@git.example/a", "https://§@git.example/a"),
        (
            'parse "pg://app:ab/cd@db.example": invalid port ":ab" after host',
            'parse "pg://app:§@db.example": invalid port ":§" after host',
        ),
        ("pg://app:fake%24Xy7@db.example rejected fake$Xy7", "pg://app:§@db.example rejected §"),
        ("pg://postgres:postgres@postgres:5432", "pg://postgres:§@postgres:5432"),
        ("İİİ password=swordfish ok", "İİİ password=§ ok"),
    ],
)
def test_odd_values(text, clean):
    assert redact(text) == clean.replace("§", REDACTED)


@pytest.mark.parametrize(
    "start",
    [
        "ghp_",
        "github_pat_",
        "glpat-",
        "xoxb-",
        "xapp-1-",
        "AIza",
        "ya29.",
        "hvs.",
        "sk_live_",
        "sk-",
        "npm_",
        "dckr_pat_",
        "eyJhbGciOiJub25lIn0.eyJ9.",
        "eyJhdXRocyI6",
        "LS0tLS1CRUdJTi",
        "YXBpVmVyc2lvbjo",
        "H4sI",
    ],
)
def test_tokens_are_known_by_their_shape(start):
    assert redact(f"rejected {start}{'Fake0' * 8} twice") == f"rejected {REDACTED} twice"


BEGIN, END = "-----BEGIN RSA PRIVATE KEY-----", "-----END RSA PRIVATE KEY-----"
BODY = f"{'Fake' * 16}\n{'Fake' * 16}"


@pytest.mark.parametrize(
    "key",
    [
        f"{BEGIN}\n{BODY}\nFake==\n{END}",
        f"{BEGIN}\n{BODY}",
        f"{BODY}\nFake==\n{END}",
        f"{BEGIN}\\n{'Fake' * 16}\\n{END}",
    ],
    ids=["whole", "no end", "no start", "escaped"],
)
def test_a_private_key_goes_and_the_lines_around_it_keep_their_numbers(key):
    lines = redact(f"{key}\nerror: bad key").split("\n")
    assert lines == [REDACTED] * (key.count("\n") + 1) + ["error: bad key"]


def secrets(alphabet):
    return st.text(alphabet, min_size=4, max_size=30).map(lambda middle: f"Zq7{middle}x9Kw")


def assert_gone(text):
    assert "Zq7" not in text
    assert "x9Kw" not in text


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(HARMLESS), max_size=2),
    st.sampled_from(FORMS),
    secrets(string.ascii_letters + string.digits),
)
def test_no_form_leaks_among_other_lines(around, form, secret):
    assert_gone(redact("\n".join([*around, form.replace("§", f"{secret}0000"), *around])))


@settings(max_examples=300)
@given(secrets(string.ascii_letters + "@:/#?%!$&'()*+,;=<>[]{}|^~\\").filter(lambda secret: "://" not in secret))
def test_a_url_loses_any_password_and_keeps_its_host(password):
    assert redact(f"get https://ann:{password}@git.example/a: 401") == f"get https://ann:{REDACTED}@git.example/a: 401"


@settings(max_examples=300)
@given(secrets(st.characters(codec="utf-8")), st.integers(0, 2))
def test_json_loses_any_password_and_stays_json(password, depth):
    text = json.dumps({"password": password, "user": "app"})
    for _ in range(depth):
        text = json.dumps(text)
    clean = redact(text)
    for _ in range(depth + 1):
        clean = json.loads(clean)
    assert clean == {"password": REDACTED, "user": "app"}


PIECES = sorted({piece for form in FORMS for piece in form.replace("§", f" {SECRET} ").split(" ")})
JUMBLES = st.lists(
    st.sampled_from(PIECES) | st.sampled_from([" ", "\n", '"', "'", "\\", "\\n", ": ", "=", REDACTED, BEGIN, END])
).map("".join)


@settings(max_examples=1000)
@given(JUMBLES | st.text())
def test_redacting_twice_changes_nothing_and_lines_keep_their_numbers(text):
    clean = redact(text)
    assert redact(clean) == clean
    assert clean.count("\n") == printable(text).count("\n")


def lines_of(name):
    return (Path(__file__).parent / name).read_text().splitlines()


@pytest.mark.parametrize(
    "secret", ["fQk2Z7xbw9LmT4", "0f3c1a9e77b24c1d9e552f6a1c0b7d11", "Zk3Qp8xLm2Vb7N/c1Rt+5Yw9Hs4Dg6Jf0A"]
)
@pytest.mark.parametrize("form", lines_of("leaks.txt"))
def test_what_tools_print_loses_its_credential(form, secret):
    assert secret[:8] not in redact(f"Error: {form.replace('§', secret)}\n")


@pytest.mark.parametrize("form", [form for form in lines_of("leaks.txt") if form.startswith(("+", "#"))])
def test_an_argument_goes_even_if_a_person_chose_it(form):
    assert "Summer2026" not in redact(form.replace("§", "Summer2026"))


@pytest.mark.parametrize("line", lines_of("errors.txt"))
def test_names_and_ids_are_not_taken_for_credentials(line):
    assert redact(line) == line


@pytest.mark.parametrize("value", [SECRET, "hunter2"])
def test_a_password_under_its_prompt_goes_since_an_answer_joins_the_two(value):
    assert value not in telling_line(redact(f"Error: wrong password:\n{value}\n"))
