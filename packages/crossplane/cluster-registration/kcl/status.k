# The XR's status. The first state that applies is reported.
_verdict = _params.dxr?.status or {}
_desired = _params.dcds[_RESOURCE_NAME].Resource.spec
_wanted = _desired.forProvider.manifest.spec or {}

# The operator drops false booleans when it writes, and others may add keys.
_is_applied = lambda wanted: any, live: any -> bool {
    all key, value in wanted {
        live?[key] == value
    } if typeof(wanted) == "dict" else wanted == (live or False)
}
_differs = any field, value in _wanted {
    not _is_applied(value, _live_spec[field])
}

_sync_message = _synced.message or "provider-kubernetes gave no reason."
_sync_failed = _synced.status == "False" and not _absent

_kubeconfig = _wanted.kubeconfigSecretRef
_awaited = [
    if _kubeconfig:
        "the Secret {}/{} holds a valid kubeconfig under the key {}".format(_kubeconfig.namespace, _kubeconfig.name, _kubeconfig.key)
    if _wanted.networkKey and not _wanted.skipReservation:
        "clusterbook gives it an address from the pool {}".format(_wanted.networkKey)
]

# An apply removes only what nobody else has written, so an adopted resource keeps these.
_leftovers = [
    *["spec." + field for field in ["serverPort", "serverSubdomain", "lbRange"] if _live_spec[field] and not _wanted[field]]
    *["spec.{}.{}".format(field, key) for field in ["labels", "annotations"] for key in _live_spec[field] or {} if key not in (_wanted[field] or {})]
]

_remarks = [
    if _name_withheld and _wanted.useFQDNAsServer:
        "clusterbook gave it no DNS name, so Argo CD dials its IP address."
    if _leftovers:
        "The ClusterbookCluster also has {}, which this registration does not set.".format(", ".join(_leftovers))
]

_states = [
    if _verdict.reason:
        [_verdict.reason, _verdict.message]
    if _sync_failed:
        ["SyncFailed", _sync_message]
    if not _live and _synced and "Create" not in _allowed:
        ["CreateNotAllowed", "There is no ClusterbookCluster named {}. Add Create to spec.managementPolicies.".format(_name)]
    if not _live:
        ["Creating", "Waiting for provider-kubernetes to report the ClusterbookCluster."]
    if _deleting:
        ["Deleting", "The ClusterbookCluster is being deleted."]
    if (_differs or not _owned) and "Update" not in _allowed:
        ["UpdateNotAllowed", "The ClusterbookCluster differs from this registration and is left as it is. Add Update to spec.managementPolicies."]
    if not _owned:
        ["Adopting", "Taking over the existing ClusterbookCluster."]
    if _live_ready.reason == "ExistingSecretNotFound":
        ["ExistingSecretNotFound", "The Argo CD cluster Secret does not exist: {}. Create it, or correct spec.existingSecretRef.".format(_live_ready.message)]
    if _live_ready.status == "False":
        ["OperatorFailed", _live_ready.message or _live_ready.reason or "The operator gave no reason."]
    if _live_ready.status != "True":
        ["WaitingForOperator", "The operator has reported nothing yet." + (" It stays silent until {}.".format(" and ".join(_awaited)) if _awaited else "")]
    if _differs:
        ["Updating", "A change is being applied to the ClusterbookCluster."]
    ["Registered", " ".join(["The cluster is registered with Argo CD."] + _remarks)]
]
_reason = _states[0][0]
_message = _states[0][1]
_registered = _owned and _live_ready.status == "True" and not _deleting and _reason != "FixedFieldMismatch"

# Another owner's address is not this XR's to show.
_facts = _live_status if _ours else {}

items = [
    {
        apiVersion = _xr.apiVersion
        kind = _xr.kind
        status = {
            **{fact: _facts[fact] for fact in ["ip", "fqdn", "zone", "secretName", "kubeconfigHash"] if _facts[fact]}
            if _facts.lbRangeStart:
                lbRange = {start = _facts.lbRangeStart, stop = _facts.lbRangeStop}
            registered = _registered
            reason = _reason
            message = _message
        }
    }
    {
        apiVersion = "meta.krm.kcl.dev/v1alpha1"
        kind = "Conditions"
        conditions = [{condition = {
            type = "Registered"
            status = "True" if _registered else "False"
            reason = _reason
            message = _message
        }}]
    }
]
