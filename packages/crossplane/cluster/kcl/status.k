# The XR's status: the first failure, else the first part that is not done.
_refused = lambda resource: any -> bool {
    _condition(resource, "Synced").status == "False"
}

_part_failure = lambda resource: any -> [str] {
    ["PartFailed", "{}: {}".format(resource.kind, _condition(resource, "Synced").message or _condition(resource, "Synced").reason)]
}

_is_behind = lambda resource: any, wanted: any -> bool {
    differs = any field, value in wanted.spec {
        resource?.spec?[field] != value
    }
    differs or _lags(resource)
}

_rancher_status = _rancher?.status or {}
_rancher_reason = _rancher_status.reason or "Provisioning"
_rancher_state = [_rancher_reason, _rancher_status.message or "Rancher is creating the cluster."]
_registration_status = _registration?.status or {}
_pushed = _condition(_push, "Ready")
_fetched = _condition(_delivery?.status?.atProvider?.manifest, "Ready")

_sources = _chain[:-1]

_states = [
    *_holds
    if _refused(_rancher):
        _part_failure(_rancher)
    if _rancher_reason not in ["Provisioning", "Reprovisioning", "Provisioned"]:
        _rancher_state
    if _pushed.status == "False":
        ["KubeconfigNotStored", "The kubeconfig cannot be written to {} in the store {}: {}.".format(_vault_key, _stores.pushStore, _pushed.message or _pushed.reason)]
    if _delivers and _refused(_delivery):
        ["DeliveryFailed", _condition(_delivery, "Synced").message or "provider-kubernetes gave no reason."]
    if _delivers and _fetched.status == "False":
        ["KubeconfigUnavailable", "The key {} of {} cannot be read from the store {}: {}.".format(_vault_property, _vault_key, _stores.store, _fetched.message or _fetched.reason)]
    if _refused(_registration):
        _part_failure(_registration)
    if _from_rancher and _rancher_reason != "Provisioned":
        _rancher_state
    if _from_rancher and _is_behind(_rancher, _rancher_cluster):
        ["Reprovisioning", "A change is on its way to Rancher."]
    if not all part in _sources {
        part.ready
    }:
        ["DeliveringKubeconfig", "The kubeconfig is on its way to the Secret {}/{}.".format(_argocd_namespace, _kubeconfig_secret)]
    if not _registration_status.reason:
        ["Creating", "Waiting for Crossplane to report the ClusterRegistration."]
    if _is_behind(_registration, _cluster_registration):
        ["Updating", "A change is on its way to the ClusterRegistration."]
    [_registration_status.reason, _registration_status.message]
]
_reason = _states[0][0]
_message = _states[0][1]
_registered = _registration_status.registered == True

items = [
    *_parts
    *_usages
    _lookups
    {
        apiVersion = _xr.apiVersion
        kind = _xr.kind
        status = {
            **{field: _registration_status[field] for field in _REGISTRATION_STATUS if _registration_status[field]}
            if _pins:
                pinned = _pins
            if _rancher_status.clusterId:
                rancher = {fact: _rancher_status[fact] for fact in _RANCHER_FACTS}
            registered = _registered
            reason = _reason
            message = _message
        }
    }
    {
        apiVersion = "meta.krm.kcl.dev/v1alpha1"
        kind = "Conditions"
        conditions = [
            {condition = {type = "Registered", status = "True" if _registered else "False", reason = _reason, message = _message}}
            if _components:
                {condition = {field: _components[field] for field in ["type", "status", "reason", "message"]}}
        ]
    }
]
