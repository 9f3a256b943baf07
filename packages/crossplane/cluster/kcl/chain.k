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
