# The ClusterbookCluster.
_project_label = {key: _flag(_spec.autoProject != False) for key in [_AUTO_PROJECT_LABEL]}
_secret_labels = _labels if _enrich else _override(_switched_labels, _project_label)
_secret_annotations = _override(_annotations, {s.annotation: _settings[s.path] for s in _SETTINGS if _settings[s.path]})
_server = _spec.server or {}
_server_address = _server.address or "Kubeconfig"

# The operator labels the Secret with any type, so one that was adopted without a type is given none.
_stays_untyped = _ours and _cluster_type == "default" and not _live_spec.clusterType

# Enough to look the resource up.
_reference = {
    apiVersion = "clusterbook.stuttgart-things.com/v1alpha1"
    kind = "ClusterbookCluster"
    metadata = {name = _name}
}

_manifest = {
    **_reference
    metadata = {
        name = _name
        annotations = {key: _identity for key in [_OWNER_ANNOTATION]}
    }
    spec = {
        clusterName = _name
        if not _stays_untyped:
            clusterType = _cluster_type
        argocdNamespace = _argocd_namespace
        if _pool:
            networkKey = _pool
            providerConfigRef = {name = _network_provider_config}
        # Even the false ones: the operator's own rules read them unguarded.
        skipReservation = _skip_reservation
        createDNS = _create_dns
        releaseOnDelete = _network.releaseOnDelete == True
        preserveKubeconfigServer = _server_address == "Kubeconfig"
        useFQDNAsServer = _server_address == "FQDN"
        if _server.port:
            serverPort = _server.port
        if _server.subdomain:
            serverSubdomain = _server.subdomain
        if _network.lbRange:
            lbRange = _network.lbRange
        if _enrich:
            existingSecretRef = {
                name = _spec.existingSecretRef.name
                namespace = _spec.existingSecretRef.namespace or _argocd_namespace
            }
        else:
            kubeconfigSecretRef = {
                name = _spec.kubeconfigSecretRef?.name or _name
                namespace = _spec.kubeconfigSecretRef?.namespace or _argocd_namespace
                key = _spec.kubeconfigSecretRef?.key or "kubeconfig"
            }
        if _secret_labels:
            labels = _secret_labels
        if _secret_annotations:
            annotations = _secret_annotations
    }
}
