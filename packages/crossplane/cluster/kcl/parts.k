# Which parts are composed. Each waits until the one before it is ready: the
# operator reserves an address before it reads the kubeconfig, and never gives
# back one whose kubeconfig did not come.
_is_ready = lambda resource: any -> bool {
    _condition(resource, "Ready").status == "True"
}

_chain = [
    if _from_rancher:
        {key = "rancher-cluster", wanted = _rancher_cluster, ready = _is_ready(_rancher) and bool(_rancher?.status?.connectionSecret)}
        {key = "push-secret", wanted = _push_secret, ready = _is_ready(_push)}
    if _delivers:
        {key = "external-secret", wanted = _external_secret, ready = _is_ready(_delivery)}
    {key = "registration", wanted = _cluster_registration, ready = _is_ready(_registration)}
]

# Crossplane deletes what is left out, so a part that exists stays, whatever
# becomes of the others.
_due = [part for i, part in _chain if i == 0 or _observed(part.key) or _chain[i - 1].ready]

_parts = [
    {
        apiVersion = part.wanted.apiVersion
        kind = part.wanted.kind
        metadata = {
            name = part.wanted.name
            annotations = {
                "krm.kcl.dev/composition-resource-name" = part.key
                # A part that is not composed yet cannot hold back the XR's
                # readiness. The one that it waits for does.
                "krm.kcl.dev/ready" = "True" if part.ready else "False"
            }
        }
        spec = part.wanted.spec
    }
    for part in _due
]
