# The kubeconfig's route. provider-kubernetes would mirror a Secret into its
# Object, so it carries only an ExternalSecret, and External Secrets moves the value.
_stores = {key: _inherited("kubeconfigs." + key) or default for key, default in _KUBECONFIG_DEFAULTS}

# No field of the XR can name another namespace's entry.
_vault_key = "rancher/{}/{}".format(_namespace, _name) if _from_rancher else _stores.importPath.replace("{namespace}", _namespace).replace("{entry}", _spec.vault?.entry or _name)
_vault_property = _spec.vault?.property or "kubeconfig"

# As External Secrets writes it back, so that the two do not undo each other.
_REFRESH_INTERVAL = "5m0s"

# Without its environment the route would fall back to the defaults, so what exists stays as it is.
_kept_push = _push?.spec if _environment_missing else None
_kept_delivery = _delivery?.spec if _environment_missing else None

_push_secret = {
    apiVersion = "external-secrets.io/v1alpha1"
    kind = "PushSecret"
    name = _name + "-kubeconfig"
    spec = {
        refreshInterval = _REFRESH_INTERVAL
        deletionPolicy = "Delete" if _deletes else "None"
        secretStoreRefs = _kept_push?.secretStoreRefs or [{kind = "ClusterSecretStore", name = _stores.pushStore}]
        selector = {secret = {name = _rancher?.status?.connectionSecret or _push?.spec?.selector?.secret?.name}}
        data = [{match = {
            secretKey = "kube_config"
            remoteRef = {remoteKey = _vault_key, property = _vault_property}
        }}]
    }
}

_external_secret = {
    apiVersion = "kubernetes.m.crossplane.io/v1alpha1"
    kind = "Object"
    name = _name + "-kubeconfig"
    spec = {
        # A registration that outlives its file still needs its kubeconfig.
        managementPolicies = ["Observe", "Create", "Update"] + (["Delete"] if _deletes else [])
        providerConfigRef = _kept_delivery?.providerConfigRef or {kind = "ClusterProviderConfig", name = _provider_config}
        readiness = {policy = "DeriveFromObject"}
        watch = True
        forProvider = {manifest = _kept_delivery?.forProvider?.manifest or {
            apiVersion = "external-secrets.io/v1"
            kind = "ExternalSecret"
            metadata = {name = _kubeconfig_secret, namespace = _argocd_namespace}
            spec = {
                refreshInterval = _REFRESH_INTERVAL
                secretStoreRef = {kind = "ClusterSecretStore", name = _stores.store}
                target = {name = _kubeconfig_secret, creationPolicy = "Owner", deletionPolicy = "Retain"}
                data = [{
                    secretKey = "kubeconfig"
                    remoteRef = {key = _vault_key, property = _vault_property}
                }]
            }
        }}
    }
}
