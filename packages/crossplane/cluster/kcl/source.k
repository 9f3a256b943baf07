# The parts that exist, and the two XRs among those to be composed.
_from_rancher = _spec.source == "Rancher"
_delivers = _spec.source != "ArgoCD"
_deletes = "Delete" in _spec.managementPolicies

_rancher = _observed("rancher-cluster")
_push = _observed("push-secret")
_delivery = _observed("external-secret")
_registration = _observed("registration")

# The kubeconfig goes where the registration looks for it, so these follow the
# registration's order: the XR's value, the pinned one, the environment's.
_pins = _registration?.status?.pinned or _xr.status?.pinned or {}
_argocd_namespace = _spec.argocdNamespace or _pins.argocdNamespace or _inherited("argocdNamespace") or "argocd"
_provider_config = _spec.providerConfigRef or _pins.providerConfigRef or _inherited("providerConfigRef") or "default"

# Neither half has a dot, so no other namespace or cluster arrives at this name.
_kubeconfig_secret = "{}.{}.kubeconfig".format(_namespace, _name)

_rancher_cluster = {
    apiVersion = _xr.apiVersion
    kind = "RancherCluster"
    name = _name
    spec = {**(_spec.rancher or {}), environmentConfig = _spec.environmentConfig}
}

_cluster_registration = {
    apiVersion = _xr.apiVersion
    kind = "ClusterRegistration"
    name = _name
    spec = {
        **{field: _spec[field] for field in _REGISTRATION_FIELDS if field in _spec}
        if _delivers:
            kubeconfigSecretRef = {name = _kubeconfig_secret, key = "kubeconfig"}
    }
}
