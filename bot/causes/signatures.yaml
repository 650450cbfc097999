# The first signature that gives a cause wins. docs/systems/causes.md describes the fields and the contexts.

# Requests to the API server. Policies come first, since their reasons may quote any of the other errors.

- rule: admission.denied
  context: [api-server]
  pattern:
    - '(?P<judge>admission webhook) "(?P<name>[^"]{1,253})" denied the request:? ?'
    - "(?P<judge2>ValidatingAdmissionPolicy) '(?P<name2>[^']{1,253})'(?: with binding '[^']{1,253}')? denied request: "
  problem: "{judge} {name} denied {request}: {reason}"
  advice: Change the manifest to meet the policy, or ask the owner of {name} for an exception.
  then: admission.refusal
  examples:
    - 'admission webhook "validate.kyverno.svc-fail" denied the request: the label team is required'
    - "ValidatingAdmissionPolicy 'replicas' with binding 'all' denied request: failed expression: object.spec.replicas <= 5"

- rule: admission.denied
  context: [api-server]
  pattern: 'violates PodSecurity "(?P<name>[^"]{1,60})": '
  problem: "Pod Security level {name} denied {request}: {reason}"
  advice: Change the Pod's securityContext to meet that level, or ask the owner of the namespace for an exception.
  then: admission.refusal
  examples:
    - 'pods "web" is forbidden: violates PodSecurity "baseline:latest": host namespaces (hostNetwork=true)'

- rule: admission.denied
  context: [api-server]
  pattern: 'is forbidden: (?=\[?(?P<name>minimum|maximum) \w{1,20} usage per )'
  problem: "a LimitRange denied {request}: {reason}"
  advice: Set requests and limits within that range, or ask the owner of the namespace to widen it.
  then: admission.refusal
  examples:
    - 'pods "web" is forbidden: minimum memory usage per Container is 128Mi, but request is 64Mi'

- rule: admission.webhook-down
  context: [api-server]
  pattern: 'failed calling (?:admission )?webhook "(?P<name>[^"]{1,253})": '
  then: webhooks.admission
  examples:
    - 'Internal error occurred: failed calling webhook "check.example": failed to call webhook: context deadline exceeded'

- rule: api.conversion-webhook-down
  context: [api-server]
  pattern: 'conversion webhook for (?P<group>[\w.-]{1,253})/\w{1,30}, Kind=(?P<kind>\w{1,63}) failed: '
  then: webhooks.conversion
  examples:
    - 'conversion webhook for burrow.example/v1, Kind=Queue failed: Post "https://hook.burrow.svc:443/convert": EOF'

- rule: rbac.denied
  context: [api-server]
  pattern: '" cannot \w{1,30} resource "'
  then: rbac.denial
  examples:
    - 'User "system:serviceaccount:shop:installer" cannot list resource "secrets" in API group "" in the namespace "shop"'

- rule: rbac.escalation
  context: [api-server]
  pattern: 'user "(?P<user>[^"]{1,400})" \(groups=[^)]{0,2000}\) is attempting to grant RBAC permissions not currently held'
  problem: "{who} may not create {role}, which grants permissions that it does not hold (RBAC escalation)"
  advice: "Or give it the verbs escalate and bind on roles. Beware: it can then grant itself anything."
  key: "{user} {role}"
  then: rbac.escalation
  examples:
    - 'user "jo" (groups=["system:authenticated"]) is attempting to grant RBAC permissions not currently held:'

- rule: admission.quota
  context: [api-server]
  pattern: "exceeded quota: "
  advice: Ask for less, free some of the quota, or have it raised.
  then: admission.quota
  examples:
    - 'pods "web" is forbidden: exceeded quota: team, requested: pods=1, used: pods=4, limited: pods=4'

- rule: admission.quota
  context: [api-server]
  pattern: "failed quota: "
  advice: Set those requests and limits, or add a LimitRange with defaults.
  then: admission.quota
  examples:
    - 'pods "web" is forbidden: failed quota: team: must specify limits.cpu for: web'

- rule: api.namespace-terminating
  context: [api-server]
  pattern: 'in namespace (?P<name>[\w-]{1,63}) because it is being terminated'
  problem: namespace {name} is being deleted (Terminating), so nothing can be created in it
  key: "{name}"
  then: admission.namespace_terminating
  examples:
    - unable to create new content in namespace shop because it is being terminated

- rule: api.namespace-missing
  context: [api-server]
  pattern: '\bnamespaces "(?P<name>[\w.-]{1,63})" not found'
  then: admission.namespace_missing
  examples:
    - namespaces "shop" not found

# One aggregated API that is down fails every client that lists all APIs, and its own clients.
- rule: api.unavailable
  context: [api-server]
  pattern: 'complete list of server APIs: (?:- )?(?P<group>[\w.-]{1,253})/(?P<version>\w{1,30})'
  then: apis.unavailable
  examples:
    - "unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: stale GroupVersion discovery"

- rule: api.unavailable
  context: [api-server]
  pattern: '(?:Group:"|\()(?P<group>[\w-]{1,63}\.[\w.-]{1,190})(?:", Version:"|/)(?P<version>v\w{1,30})[")]'
  beside: currently unable to handle the request
  then: apis.unavailable
  examples:
    - "Listing package/nil (data.packaging.carvel.dev/v1alpha1): the server is currently unable to handle the request"

- rule: api.crd-missing
  context: [api-server]
  pattern:
    - "Expected to find kind '/?(?P<api>[\\w./-]{1,320})/(?P<kind>\\w{1,63})'"
    - 'no matches for kind "(?P<kind2>\w{1,63})" in version "(?P<api2>[\w./-]{1,320})"'
  then: apis.unserved
  examples:
    - "Expected to find kind 'burrow.example/v1/Queue', but did not"
    - no matches for kind "Queue" in version "burrow.example/v1"

- rule: api.unknown-field
  context: [api-server]
  pattern: 'unknown field "|: field not declared in schema'
  beside: 'cannot be handled as a \w|ValidationError\(\w|, Kind=\w{1,63}\)|decoding error|not declared'
  problem: "{what} sets the unknown field {fields}"
  advice: Correct the spelling or nesting of {fields}, or update the CRD to a version that has it.
  then: validation.unknown_field
  examples:
    - 'Deployment in version "v1" cannot be handled as a Deployment: strict decoding error: unknown field "spec.replica"'

- rule: api.invalid-field
  context: [api-server]
  pattern: 'typed patch object \((?:[\w-]{1,63})?/(?P<name>[^;]{1,253}); [^)]{1,320}Kind=(?P<kind>\w{1,63})\): (?:errors: )?\.(?P<field>\S{1,500}): expected (?P<type>\w{1,20})'
  problem: "{field} of {kind} {name} has the wrong type: it must be of type {type}"
  advice: Make {field} of {kind} {name} a {type}. In YAML, quotes decide between a string and a number or boolean.
  examples:
    - 'failed to create typed patch object (shop/web; apps/v1, Kind=Deployment): .spec.replicas: expected numeric (int or float), got string'

- rule: api.invalid-field
  context: [api-server]
  pattern: 'cannot be handled as a \w{1,63}: (?P<why>.{1,600}?)(?: \(reason: |$)'
  problem: "{what} is invalid: {why}"
  advice: Correct that value of {what}. In YAML, quotes decide between a string and a number or boolean.
  then: validation.undecodable
  examples:
    - "cannot be handled as a Pod: json: cannot unmarshal number into Go struct field EnvVar.spec.containers.env.value of type string"

- rule: api.invalid-field
  context: [api-server]
  pattern: '(?<![\w.])(?:(?P<kind>[A-Z]\w{0,62})(?:\.(?P<group>[a-z0-9.-]{1,253}))? )?"(?P<name>[^"]{0,253})" is invalid:'
  problem: "{what} is invalid: {why}"
  advice: Correct {field} of {what} in the manifest, or in the values that produce it.
  then: validation.invalid
  examples:
    - 'Service "web" is invalid: spec.ports[0].port: Invalid value: 80800: must be between 1 and 65535, inclusive'

# How the API server's call of a webhook failed. Each problem follows the name of the webhook's Service.

- rule: admission.webhook-down
  context: [webhook-call]
  pattern: no endpoints available
  problem: has no ready endpoints
  examples:
    - no endpoints available for service "hook"

- rule: admission.webhook-down
  context: [webhook-call]
  pattern: certificate has expired
  problem: has an expired TLS certificate (x509)
  examples:
    - "x509: certificate has expired or is not yet valid"

- rule: admission.webhook-down
  context: [webhook-call]
  pattern: "x509: "
  problem: has a TLS certificate that the caBundle does not vouch for (x509)
  examples:
    - "x509: certificate signed by unknown authority"

- rule: admission.webhook-down
  context: [webhook-call]
  pattern: connection refused
  problem: is unreachable (connection refused)
  examples:
    - "dial tcp 10.96.0.7:443: connect: connection refused"

- rule: admission.webhook-down
  context: [webhook-call]
  pattern: 'deadline exceeded|i/o timeout|Client\.Timeout'
  problem: does not answer (timed out)
  examples:
    - 'Post "https://hook.burrow.svc:443/validate?timeout=10s": context deadline exceeded'

# Reaching a server, in the order of a request's steps. TLS stands before TCP, because a client that falls back to
# plain HTTP reports both failures.

- &proxy
  rule: network.proxy
  context: [network]
  pattern:
    - CONNECT tunnel failed, response 407|HTTP code 407 from proxy|Proxy Authentication Required
    - '"https://[^"]{1,500}": authentication'
  problem: "{it.the_proxy} requires authentication (407) before it connects to {it.server}"
  advice: Check the proxy's address, login and allow list, or exempt {it.server} from it (NO_PROXY).
  key: "{it.first_hop}"
  then: network.with_proxy_setting
  examples:
    - Received HTTP code 407 from proxy after CONNECT

# Go reports a failed CONNECT as the bare status text.
- <<: *proxy
  pattern:
    - 'CONNECT tunnel failed, response (?P<status>\d{3})|HTTP code (?P<status2>\d{3}) from proxy'
    - '"https://[^"]{1,500}": (?P<status3>Forbidden|Service Unavailable|Bad Gateway|Gateway Time-?out)'
  problem: "{it.the_proxy} refuses to connect to {it.server} ({status})"
  examples:
    - 'Get "https://reg.example/v2/": Forbidden'

- <<: *proxy
  context: [proxy]
  pattern: no such host|Could not resolve
  problem: the name of {it.the_proxy} does not resolve (DNS), so {it.server} cannot be reached
  examples:
    - "Could not resolve proxy: px.example"

- <<: *proxy
  context: [proxy]
  pattern: "x509: |tls: "
  problem: TLS to {it.the_proxy} fails (its certificate, or https:// for a plain proxy) on the way to {it.server}
  examples:
    - "proxyconnect tcp: tls: first record does not look like a TLS handshake"

- <<: *proxy
  context: [proxy]
  pattern: refused
  problem: "{it.the_proxy} refuses the connection, so {it.server} cannot be reached"
  examples:
    - "proxyconnect tcp: dial tcp 10.1.1.1:3128: connect: connection refused"

- <<: *proxy
  context: [proxy]
  pattern: connect
  problem: "{it.the_proxy} is unreachable, so {it.server} cannot be reached"
  examples:
    - "proxyconnect tcp: dial tcp 10.1.1.1:3128: i/o timeout"

- rule: network.dns
  context: [network]
  pattern:
    - 'lookup (?P<name>[\w.-]{1,253})(?: on \S{1,60})?: (?:server misbehaving|(?:read|write|dial) udp|i/o timeout|Temp)'
    - 'Could not resolve host(?:name)?:? (?P<name2>[\w.-]{1,253}):? Temporary failure'
  problem: the name {name} does not resolve, because the DNS server fails to answer
  advice: Check the DNS server and its upstream, and that {name} is spelt right.
  key: "{name}"
  then: network.with_dns_pods
  examples:
    - "dial tcp: lookup reg.example on 10.96.0.10:53: server misbehaving"

- rule: network.dns
  context: [network]
  pattern:
    - 'lookup (?P<name>[\w.-]{1,253})(?: on \S{1,60})?: no such host'
    - 'Could not resolve host(?:name)?:? (?P<name2>[\w.-]{1,253})'
  problem: "the name {name} does not resolve (DNS: no such host)"
  advice: Correct the host name, or make {name} resolvable from inside the cluster.
  key: "{name}"
  examples:
    - "dial tcp: lookup reg.example on 10.96.0.10:53: no such host"
    - "ssh: Could not resolve hostname git.example: Name or service not known"

- &certificate
  rule: network.certificate
  context: [network]
  pattern: 'is before (?P<start>\d[\dTZ:+-]{9,30})'
  beside: &about_a_certificate '(?i)x509: |SSL certificate|certificate verif\w+ failed|certificate subject name'
  problem: the TLS certificate of {it.server} is not valid until {start}
  advice: Give {it.server} a certificate that is valid now. If that time has passed, correct the node's clock.
  key: "{it.server}"
  then: network.with_certificate
  examples:
    - "x509: certificate has expired or is not yet valid: current time 2026-01-01T12:00:00Z is before 2031-01-01T00:00:00Z"

- <<: *certificate
  pattern: 'has expired.{0,100}? is after (?P<end>\d{4}-\d\d-\d\d)'
  problem: the TLS certificate of {it.server} expired on {end}
  advice: Renew the certificate of {it.server}.
  examples:
    - "x509: certificate has expired or is not yet valid: current time 2026-01-01T12:00:00Z is after 2025-12-30T00:00:00Z"

- <<: *certificate
  pattern: has expired
  problem: the TLS certificate of {it.server} has expired
  advice: Renew the certificate of {it.server}.
  examples:
    - "SSL certificate problem: certificate has expired"

- <<: *certificate
  pattern: "certificate is valid for (?P<names>.{1,2000}?), not "
  problem: "the TLS certificate of {it.server} does not match that name: it is valid only for {names}"
  advice: Give {it.server} a valid certificate for that name.
  examples:
    - "x509: certificate is valid for ingress.local, not reg.example"

- <<: *certificate
  pattern: IP SANs|not valid for any names|legacy Common Name|certificate subject name
  problem: the TLS certificate of {it.server} does not match that name (no such SAN)
  advice: Give {it.server} a valid certificate for that name.
  examples:
    - "SSL: no alternative certificate subject name matches target host name"

- <<: *certificate
  pattern: *about_a_certificate
  problem: "the TLS certificate of {it.server} is not trusted (x509: signed by an unknown authority)"
  advice: Add the CA that signed {it.server}'s certificate to the trust store.
  then: network.untrusted
  examples:
    - "x509: certificate signed by unknown authority"

- rule: network.tls-handshake
  context: [network]
  pattern: HTTP response to HTTPS client|does not look like a TLS handshake|wrong version number
  problem: "{it.server} answers in plain HTTP where HTTPS (TLS) is expected"
  advice: Serve TLS on {it.server}, or use the port that does.
  key: "{it.server}"
  examples:
    - "http: server gave HTTP response to HTTPS client"

- rule: network.tls-handshake
  context: [network]
  pattern: "remote error: tls: (?P<alert>[a-z ]{1,40}[a-z])"
  problem: "{it.server} breaks off the TLS handshake ({alert})"
  advice: Check the TLS versions and client certificate that {it.server} demands.
  key: "{it.server}"
  then: network.with_certificate
  examples:
    - "remote error: tls: certificate required"

- &host_key
  rule: network.ssh-host-key
  context: [network]
  pattern: "knownhosts: key mismatch|HAS CHANGED.{1,2000}?Host key verification failed"
  problem: the SSH host key of {name} has changed, and no longer matches {known}
  advice: Confirm the key's fingerprint with the server's owner, then put it in {known}.
  key: "{name}"
  then: network.host_key
  examples:
    - "ssh: handshake failed: knownhosts: key mismatch"

- <<: *host_key
  pattern: "Host key verification failed|knownhosts: key is unknown"
  problem: the SSH host key of {name} is not among {known}
  examples:
    - Host key verification failed.

- &blocked
  rule: network.timeout
  context: [server]
  pattern: (?i)no route to host|network is unreachable
  problem: "{it.server} is unreachable: there is no route to it"
  advice: Check that firewalls, network policies and routes let the cluster reach {it.server}.
  key: "{it.server}"
  then: network.with_proxy_setting
  examples:
    - "dial tcp 10.0.0.7:443: connect: no route to host"

- <<: *blocked
  pattern:
    - '(?i)i/o timeout|(?:connection|operation) timed out|handshake timeout|Client\.Timeout|Timeout was reached'
    - '": context deadline exceeded|timeout awaiting response|after \d{5,9} ms: Could'
  problem: "{it.server} is unreachable: the connection timed out"
  examples:
    - "dial tcp 10.0.0.7:443: i/o timeout"

- rule: network.connection-refused
  context: [server]
  pattern: (?i)connection refused|Could(?:n't| not) connect to server
  problem: nothing listens at {it.server} (connection refused)
  advice: Check that {it.server} is up, and that the address and port are right.
  key: "{it.server}"
  examples:
    - "ssh: connect to host git.example port 22: Connection refused"

- <<: *blocked
  rule: network.connection-reset
  pattern: (?i)SSL_ERROR_SYSCALL|TLS connection was non-properly terminated|unexpected eof while reading
  problem: the connection to {it.server} is reset during the TLS handshake
  examples:
    - "OpenSSL SSL_connect: SSL_ERROR_SYSCALL in connection to git.example:443"

- <<: *blocked
  rule: network.connection-reset
  pattern: '(?i)connection reset by peer|connection closed by|Empty reply from|": (?:unexpected )?EOF'
  problem: the connection to {it.server} is reset before it answers
  examples:
    - Empty reply from server

# A server that was reached, and did not hand over what was asked for.

- &rate_limit
  rule: source.rate-limit
  context: [server]
  pattern: (?i)too ?many ?requests|rate limit (?:exc|rea)
  problem: the rate limit of {name} is used up (too many requests)
  advice: Use a mirror of {it.host}, or ask it less often. The limit resets by itself.
  key: "{it.host}"
  then: sources.rate_limit
  examples:
    - "toomanyrequests: You have reached your pull rate limit."

- <<: *rate_limit
  context: [http-429]
  pattern: "429"
  examples:
    - "The requested URL returned error: 429"

- rule: source.checksum
  context: [network]
  pattern: "Expected digest to match '(?P<pinned>\\w{1,10}:\\w{1,128})'.{0,100}?but was '(?P<actual>\\w{1,10}:(?P<sum>\\w{1,128}))'"
  problem: "the checksum of {what} does not match: it is {actual}, not the pinned {pinned}"
  advice: Find out why the file changed. Only if you trust the new one, pin {sum}.
  key: "{it.address}"
  then: sources.checksum
  examples:
    - "Expected digest to match 'sha256:0a1b2c', but was 'sha256:3d4e5f'"

- &unauthenticated
  rule: source.login
  context: [server]
  pattern:
    - '(?i)\bunauthorized\b|authentication (?:required|failed)|could not read (?:Username|Password)|Permission denied \('
    - "no basic auth credentials|invalid username|incorrect username|HTTP Basic: Access denied|unable to authenticate"
    - authorization token has expired|basic credential not found
  unless: &harbor_lacks_it '(?i)UNAUTHORIZED: project \S{1,300} not found'
  then: sources.unauthenticated
  examples:
    - "fatal: could not read Username for 'https://git.example': terminal prompts disabled"
    - "git@git.example: Permission denied (publickey)."

- <<: *unauthenticated
  context: [http-401]
  pattern: "401"
  examples:
    - "The requested URL returned error: 401"

- &denied
  rule: source.login
  context: [server]
  pattern: '(?i)\bDENIED: |access denied|access to the resource is denied|insufficient_scope|Permission to \S+ denied'
  unless: *harbor_lacks_it
  then: sources.denied
  examples:
    - "DENIED: requested access to the resource is denied"

- <<: *denied
  context: [http-403]
  pattern: "403"
  examples:
    - "The requested URL returned error: 403"

- &git_ref
  rule: source.not-found
  context: [git]
  pattern:
    - 'couldn''t find remote ref "?(?P<ref>[^\s"]{1,200})'
    - "pathspec '(?P<ref2>[^']{1,200})' did not match"
    - '(?:not our ref|reference is not a tree:|unable to read tree) \(?(?P<ref3>\w{1,64})'
    - 'Remote branch (?P<ref4>\S{1,200}) not found'
    - 'fatal: invalid reference: (?P<ref5>\S{1,200})'
    - "unable to resolve (?:commit object for )?'(?P<ref6>[^']{1,200})'"
    - 'no match found for semver: (?P<ref7>.{1,100})'
  problem: the Git ref (branch, tag or commit) {ref} does not exist in {it.place}
  advice: Name a ref that exists, or push it.
  key: "{it.address} {ref}"
  then: sources.git_ref
  examples:
    - "fatal: couldn't find remote ref release-7"
    - "fatal: remote error: upload-pack: not our ref 0123abc"

- <<: *git_ref
  pattern: reference not found
  examples:
    - "unable to clone 'https://git.example/a/b.git': reference not found"

- rule: source.not-found
  context: [chart-repository, registry]
  pattern: 'chart "(?P<name>[^"]{1,200})"(?: version "(?P<version>[^"]{0,100})"| matching (?P<version2>\S{0,100}))? not found(?: in (?P<url>https?://\S{1,500}))?'
  problem: "{what} does not exist in {place}"
  advice: Name a chart and version that the repository has. This shows its latest.
  key: "{url} {what}"
  then: sources.chart
  examples:
    - 'Error: chart "redis" version "9.9.9" not found in https://charts.example repository'

- rule: source.not-found
  context: [chart-repository]
  pattern:
    - "no '(?P<name>[^']{1,200})' chart with version matching '(?P<version>[^']{0,100})' found"
    - "chart '(?P<name2>[^']{1,200})' not found in index(?P<url>)"
  problem: "{what} does not exist in {place}"
  advice: Name a chart and version that the repository has. This shows its latest.
  key: "{url} {what}"
  then: sources.chart
  examples:
    - "failed to get chart version for remote reference: no 'redis' chart with version matching '9.9.9' found"

- rule: source.server-error
  context: [http-5xx]
  pattern: '5\d\d'
  problem: "{it.server} is unavailable: it answers with a server error (HTTP {it.status})"
  advice: Check {it.server} and any load balancer before it. Nothing in the cluster needs to change.
  key: "{it.server}"
  examples:
    - "The requested URL returned error: 503"

- &absent
  rule: source.not-found
  context: [registry]
  pattern: '(?i)NAME_UNKNOWN|name unknown|(?:repository|project) (?:\S{1,300} )?not found'
  problem: the repository {it.repository} does not exist in the registry
  advice: Correct the name, or publish it there.
  key: "{it.address}"
  examples:
    - "NAME_UNKNOWN: repository name not known to registry"

- <<: *absent
  pattern: (?i)BLOB_UNKNOWN|blob unknown
  problem: a layer (blob) of {it.place} is missing from the registry
  advice: "Push or copy it again: the upload was incomplete, or the registry's clean-up removed the layer."
  examples:
    - "BLOB_UNKNOWN: blob unknown to registry"

- <<: *absent
  context: [address]
  pattern: could not parse reference
  problem: "{it.place} is not a valid image reference"
  advice: Write it as host/repository:tag, with no scheme and the repository in lower case.
  examples:
    - "could not parse reference: https://reg.example/a:1"

- &tag
  <<: *absent
  pattern:
    - (?i)MANIFEST_UNKNOWN|manifest unknown|NOT_FOUND
    - '(?::|(?:image|manifest|tag|artifact)(?: for)?(?: \S{1,500})?) not found'
  problem: the registry has no {what}, so {it.place} does not exist
  advice: Push {what}, or name one that exists. This lists the tags.
  then: sources.tag
  examples:
    - 'failed to resolve reference "reg.example/a:1": reg.example/a:1: not found'
    - "MANIFEST_UNKNOWN: manifest unknown"

- <<: *tag
  context: [http-404]
  pattern: "404"
  examples:
    - "unexpected status code 404 Not Found (HEAD responses have no body, use GET for details)"

- <<: *absent
  context: [git]
  pattern: "(?i)repository (?:'\\S{1,500}' )?not found|not appear to be a git repo|not be found or"
  problem: "the Git repository {it.place} was not found: it does not exist, or is private"
  advice: Correct the URL, or use a login that may read the repository.
  then: sources.if_addressed
  examples:
    - "fatal: repository 'https://git.example/a/b.git/' not found"

- &no_index
  <<: *absent
  context: [http-404]
  pattern: is not a valid chart repository
  problem: "{it.place} is not a chart repository: its index.yaml does not exist (HTTP 404, not found)"
  advice: "Correct the URL: it may have moved."
  then: sources.if_addressed
  examples:
    - 'looks like "https://charts.example" is not a valid chart repository or cannot be reached: 404 Not Found'

- <<: *no_index
  context: [chart-repository]
  problem: "{it.place} is not a chart repository: it has no valid index.yaml"
  examples:
    - 'looks like "https://charts.example" is not a valid chart repository or cannot be reached: no API version specified'

- <<: *absent
  context: [http-404, http-410]
  pattern: 404|410
  problem: "{it.place} does not exist (HTTP {it.status}, not found)"
  then: sources.if_addressed
  examples:
    - "failed to fetch https://charts.example/index.yaml : 404 Not Found"

# Building manifests with Kustomize. Its errors nest, and the innermost comes last. `it` is a Delivery.

- rule: manifests.path-missing
  context: [build]
  pattern:
    - 'kustomization path not found: stat (?P<path>\S{1,500}): no such file'
    - '(?P<path2>[^\s=]{1,500}): app path does not exist'
  problem: the folder {path} does not exist in {it.repository}
  then: manifests.path_missing
  examples:
    - "kustomization path not found: stat apps/web: no such file or directory"

- rule: manifests.build-failed
  context: [build]
  pattern:
    - 'MalformedYAMLError: yaml: (?P<why>.{1,150}?) in File: (?P<file>[^\s'':]{1,300})'
    - '(?:[Ff]ailed to unmarshal "|failed to decode Kubernetes YAML from )(?P<file2>[^"\s:]{1,300})"?: .{0,200}?yaml: (?P<why2>.{1,150})'
  problem: "{file} is not valid YAML: {why}"
  advice: Correct the YAML of {file}
  examples:
    - "MalformedYAMLError: yaml: line 7: did not find expected key in File: web.yaml"

- rule: manifests.build-failed
  context: [build]
  pattern: 'may not add resource with an already registered id: (?P<kind>\w{1,63})\.[^/]{1,300}/(?P<name>[\w-]{1,253})'
  problem: "{kind} {name} is among its resources twice"
  advice: Keep only one copy of {kind} {name}, and turn the other into a patch,
  examples:
    - "may not add resource with an already registered id: Service.v1.[noGrp]/web.shop"

- rule: manifests.build-failed
  context: [build]
  pattern: '(?:no matches for Id|no resource matches strategic merge patch|failed to find unique target for patch) "?(?P<kind>\w{1,63})\.[^/]{1,300}/(?P<name>[\w-]{1,253})'
  problem: a patch is for {kind} {name}, which does not exist among its resources
  advice: Correct the target of the patch for {kind} {name}, or remove that patch,
  examples:
    - "no matches for Id Deployment.v1.apps/web.[noNs]; failed to find unique target for patch"

- rule: manifests.build-failed
  context: [build]
  pattern: '(?:add|remove|replace|test) operation does not apply: doc is missing (?:path|key): "?(?P<path>[^\s":]{1,300})'
  problem: a JSON patch changes {path}, which does not exist in its target
  advice: Correct the patch of {path}
  examples:
    - 'replace operation does not apply: doc is missing key: /spec/replicas: missing value'

- rule: manifests.build-failed
  context: [build]
  pattern: 'failed to decode Kubernetes YAML from (?P<file>[^\s:]{1,300}): (?P<why>.{1,150})'
  problem: "{file} is not a Kubernetes manifest: {why}"
  advice: Give {file} an apiVersion, a kind and a name, or move it out of the folder,
  examples:
    - "failed to decode Kubernetes YAML from apps/values.yaml: missing Resource metadata"

- rule: manifests.build-failed
  context: [build]
  pattern: '(?P<kind>\w{1,63})/(?P<name>\S{1,253}) namespace not specified'
  problem: "{kind} {name} has no namespace, and nothing gives it one"
  advice: Give {kind} {name} a namespace
  then: manifests.namespace_unset
  examples:
    - "Deployment/web namespace not specified: the server could not find the requested resource"

- rule: manifests.file-missing
  context: [build]
  pattern: '.*(?:lstat|open|stat) (?P<path>\S{1,500}): no such file or directory'
  problem: the file {path} is named, but does not exist in {it.repository}
  advice: Commit {path}, or take it out of the list that names it,
  examples:
    - "accumulating resources from 'pdb.yaml': lstat base/pdb.yaml: no such file or directory"

# Rendering and installing a chart, as Helm 3 and 4 word it.

- rule: chart.value-invalid
  context: [helm]
  pattern: 'execution error at \((?P<file>[^\s:()"]{1,300}):\d{1,6}(?::\d{1,6})?\): (?P<demand>.{1,170}?)\.?(?: Use --debug|$|(?<=.{170}))'
  problem: "the chart refuses its values: {demand}"
  advice: Set what the chart asks for
  then: manifests.demanded
  examples:
    - "Error: execution error at (web/templates/a.yaml:6:8): database.host is required"

- rule: chart.value-invalid
  context: [helm]
  pattern: "specifications of the schema\\(s\\) in the following chart\\(s\\): \\S+ - (?:at '/?(?P<key>[^']{0,200})'|(?P<key2>\\S{1,200})): (?P<demand>.{1,150})"
  problem: "the value {key} does not meet the chart's schema: {demand}"
  advice: Correct {key}
  then: manifests.against_schema
  examples:
    - "values don't meet the specifications of the schema(s) in the following chart(s): web: - at '/level': value must be one of 'debug', 'info'"

- rule: chart.value-invalid
  context: [helm]
  pattern: 'at <\.?\$?\.Values\.(?P<key>[\w.]{1,200})>: nil pointer'
  problem: the chart needs the value {key}, which is not set (nil pointer)
  advice: Set {key}
  then: manifests.demanded
  examples:
    - 'template: web/templates/a.yaml:9:14: executing "web.image" at <.Values.image.tag>: nil pointer evaluating'

- rule: chart.template-error
  context: [helm]
  pattern:
    - '(?P<file>[^\s:()"]{1,300}):\d{1,6}(?::\d{1,6})?:? executing "[^"]{1,300}" at <.{1,500}?>: (?!.{0,3000} executing ")(?P<why>.{1,150})'
    - 'parse error (?:at \(|on )(?P<file2>[^\s:()"]{1,300})(?::[\d:]{1,13}\))?: (?P<why2>.{1,150})'
  problem: "the chart's {file} cannot be rendered: {why}"
  advice: Correct the values that {file} uses, or move to a version of the chart that works.
  examples:
    - 'Error: parse error at (web/templates/a.yaml:1): function "foo" not defined'

- rule: chart.template-error
  context: [helm]
  pattern: 'chart requires kubeVersion: (?P<needed>.{1,100}) which is incompatible with Kubernetes (?P<given>\S+)'
  problem: the chart requires Kubernetes {needed}, and this is {given}
  advice: Use a version of the chart that is made for this cluster.
  examples:
    - "chart requires kubeVersion: >=1.35.0-0 which is incompatible with Kubernetes v1.34.3"

- rule: chart.not-owned
  context: [helm]
  pattern: '(?P<kind>\w{1,63}) "(?P<name>[^"]{1,253})" in namespace "(?P<namespace>[\w-]{0,63})" exists and cannot be imported'
  problem: "{kind} {name} already exists, and {owner}, so Helm does not take ownership of it"
  then: manifests.not_owned
  examples:
    - 'ConfigMap "theme" in namespace "shop" exists and cannot be imported into the current release: invalid ownership metadata'
