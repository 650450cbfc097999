Reaching a server:
  network.proxy:
    means: The proxy cannot be reached, wants a login, or refuses to connect to the server
    check: Read `HTTPS_PROXY` and `NO_PROXY` in the controller's settings, and try `curl -x PROXY URL` from a Pod
    fix: Correct the proxy's address, login or allow list, or exempt the server from it.
  network.dns:
    means: The server's name does not exist, or the DNS server does not answer
    check: Run `nslookup NAME` in a Pod
    fix: Correct the name, or mend the cluster's DNS.
  network.certificate:
    means: The server's TLS certificate is from an unknown authority, expired, not yet valid, or for another name
    check: Run `openssl s_client -connect HOST:443`
    fix: Renew the certificate, or make the client trust the authority that signed it.
  network.tls-handshake:
    means: The server speaks plain HTTP where TLS is expected, or breaks off the TLS handshake
    check: Run `openssl s_client -connect HOST:PORT`
    fix: Use the port that serves TLS, with the client certificate that it demands.
  network.ssh-host-key:
    means: The SSH server's key is not among the known hosts, or has changed
    check: Compare `ssh-keyscan HOST` with the known hosts in the login's Secret
    fix: Confirm the key with the server's owner, and add it to the known hosts.
  network.timeout:
    means: The connection times out, or there is no route to the server
    check: Run `curl -v URL` in a Pod of the controller's namespace
    fix: Open the firewall or network policy, or set a proxy.
  network.connection-refused:
    means: Nothing listens on the server's port
    check: Run `curl -v URL` in a Pod
    fix: Start the server, or correct the address and port.
  network.connection-reset:
    means: The connection is dropped before the server answers, often by a firewall
    check: Run `curl -v URL` in a Pod of the controller's namespace
    fix: Open the firewall, or set a proxy.

Registries, Git servers, chart repositories and URLs:
  source.login:
    means: No login was given, or it is rejected, expired, malformed or lacks permission. The answer blames its Secret, if there is one
    check: Fetch the same address yourself with that login
    fix: Put a current login with read access in the Secret.
  source.rate-limit:
    means: The server has had too many requests from this client
    check: Look for `429` or `toomanyrequests` in the error
    fix: Log in, use a mirror, or ask less often.
  source.not-found:
    means: The tag, digest, layer, repository, Git ref, chart, chart version or URL does not exist, or the image reference is malformed
    check: List what exists with `crane ls`, `git ls-remote` or `helm show chart`
    fix: Correct the name, or publish it there.
  source.checksum:
    means: The download does not match the digest that it is pinned to
    check: Download it, and run `sha256sum`
    fix: Find out why the file changed, and pin the new digest only if you trust it.
  source.server-error:
    means: The server answers with an HTTP status from 500 to 599
    check: Run `curl -v URL`
    fix: Mend the server, or wait for its owner to.

Requests to the API server:
  rbac.denied:
    means: An account lacks the permission for a request
    check: Run `kubectl auth can-i VERB RESOURCE --as USER`
    fix: Grant the permission with a role and its binding.
  rbac.escalation:
    means: A role or binding would grant more than the account that creates it holds
    check: Compare the role with `kubectl auth can-i --list --as USER`
    fix: Grant the account those permissions first.
  admission.denied:
    means: An admission webhook, a ValidatingAdmissionPolicy, Pod Security or a LimitRange turns the request down
    check: Apply the manifest with `kubectl apply --dry-run=server`
    fix: Change the manifest to meet the policy, or ask for an exception.
  admission.webhook-down:
    means: The API server cannot call an admission webhook, so it refuses the requests that the webhook would check
    check: Find its Service in `kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations -o yaml`
    fix: Bring the webhook's Pods back, and check that the API server can reach their port.
  admission.quota:
    means: A ResourceQuota is used up, or demands that containers set requests and limits
    check: Run `kubectl describe resourcequota`
    fix: Ask for less, set the requests and limits, or have the quota raised.
  api.conversion-webhook-down:
    means: The API server cannot call the webhook that converts a custom resource between its versions
    check: Find its Service in the CRD's `spec.conversion`
    fix: Bring the webhook's Pods back.
  api.unavailable:
    means: An API that another server provides (an APIService) is down. That also fails every client that lists all APIs
    check: Run `kubectl get apiservices`
    fix: Bring back the server behind the APIService.
  api.crd-missing:
    means: The cluster has no such kind, because its CustomResourceDefinition (CRD) is not installed
    check: Run `kubectl api-resources --api-group GROUP`
    fix: Install the operator or CRD first.
  api.version-not-served:
    means: The cluster does not serve the kind in that API version. The answer names the version that it does serve
    check: Run `kubectl api-resources --api-group GROUP`
    fix: Move the manifest to a version that is served.
  api.namespace-missing:
    means: The namespace to deploy into does not exist
    check: Run `kubectl get namespace NAME`
    fix: Create the namespace, or correct its name.
  api.namespace-terminating:
    means: The namespace to deploy into is being deleted
    check: Run `kubectl describe namespace NAME`
    fix: See what holds up the namespace's deletion. Once it is gone, create it anew.
  api.invalid-field:
    means: A value is out of range, missing or of the wrong type
    check: Apply the manifest with `kubectl apply --dry-run=server`
    fix: Correct the field in the manifest, or in the values that produce it.
  api.unknown-field:
    means: The manifest sets a field that its kind does not have
    check: Run `kubectl explain KIND --recursive`
    fix: Correct the field's spelling or nesting, or update the CRD.
  api.immutable-field:
    means: The update changes a field that cannot change once the object exists
    check: Compare the manifest with `kubectl get KIND NAME -o yaml`
    fix: Undo the change, or delete the object to have it created anew.
  api.already-fixed:
    means: The cluster shows that the last error no longer holds, and a retry is due. The verdict is progressing
    check: Read the object or the permission that the error names
    fix: Wait for the next attempt, then ask again.

What it refers to:
  generic.reference-missing:
    means: An object that its spec or one of its error messages names does not exist
    check: Run `kubectl get KIND NAME` for the object that the answer names
    fix: Create that object, or correct the reference.
  generic.key-missing:
    means: A Secret or ConfigMap lacks the key that the spec names
    check: Run `kubectl describe` on the Secret or ConfigMap, which lists its keys
    fix: Add the key, or name one that exists.

Manifests and charts:
  manifests.path-missing:
    means: The folder that a deployer is pointed at does not exist in its source
    check: Look for that path in the repository, at the revision that the deployer follows
    fix: Correct the path.
  manifests.file-missing:
    means: A kustomization.yaml, or a list of values files, names a file that was never committed
    check: Run `kustomize build` or `helm template` in a fresh clone
    fix: Commit the file, or take it out of the list.
  manifests.build-failed:
    means: A file is not valid YAML, a resource comes twice or has no namespace, or a patch has no target
    check: Run `kustomize build` in a fresh clone
    fix: Correct that file in the repository.
  manifests.two-owners:
    means: Two deployers both hold one object, and overwrite each other
    check: Look for the object in each one's inventory
    fix: Remove it from one of the two sources.
  manifests.resource-gone:
    means: Something that was deployed has been deleted, and the deployer still says that all is well
    check: Run `kubectl get` for each entry of its inventory
    fix: Have the deployer apply its manifests again.
  manifests.hook-failed:
    means: A hook, usually a Job, failed, and is gone by now. While its Pod exists, the answer gives that Pod's cause instead
    check: Follow the Job's log during the next attempt
    fix: Mend the hook, and deploy again.
  manifests.rolled-back:
    means: A new version failed and was rolled back, so only the Events of its deleted Pods say why
    check: Run `kubectl get events`, and compare the last two ReplicaSets
    fix: Undo or correct the change that brought the new version.
  chart.value-invalid:
    means: A chart's own check or its schema refuses the values, or it needs one that is not set
    check: Run `helm template` with the same values
    fix: Set that value.
  chart.template-error:
    means: A chart cannot be rendered, or is not made for this version of Kubernetes
    check: Run `helm template` with the same values
    fix: Correct the values, or use another version of the chart.
  chart.not-owned:
    means: An object of the chart already exists, and does not bear this release's marks
    check: Read its `meta.helm.sh` annotations
    fix: Mark it as this release's, or rename it in the chart.
