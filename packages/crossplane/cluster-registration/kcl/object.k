# The Object that carries the ClusterbookCluster. It is emitted even when nothing
# may be written: Crossplane deletes what is left out, and calls an XR with no
# resources ready.
_held = bool(_holds)
_granted = _object?.spec?.managementPolicies or []
_was_writing = "Create" in _granted or "Update" in _granted

# The provider applies by force, so it may change only what is seen to be ours.
# During a hold it goes on with the last manifest that it was allowed to write.
_safe = {
    Observe = True
    Create = not _held or _was_writing
    Update = _ours and (not _held or "Update" in _granted)
    Delete = _owned or (_ours and not _held)
}

_carried = _object.spec.forProvider.manifest if _held and _was_writing else _reference if _pool_missing or _environment_missing or _invalid_in_environment else _manifest
# Before it is pinned, a lost environment would send the manifest to the default cluster.
_carrier = _object.spec.providerConfigRef.name if _environment_missing and _was_writing else _provider_config
_claimed = _owned and not _mismatches
_verdicts = _conflicts + _holds

items = [
    {
        apiVersion = "kubernetes.m.crossplane.io/v1alpha1"
        kind = "Object"
        metadata = {
            # The provider's field manager is named after the Object. With a
            # stable name, an XR that comes back owns the fields it wrote before.
            name = _name + "-registration"
            annotations = {
                "krm.kcl.dev/composition-resource-name" = _RESOURCE_NAME
                # The Object is ready for somebody else's cluster too, and for one that is going.
                if _deleting or not _claimed:
                    "krm.kcl.dev/ready" = "False"
            }
        }
        spec = {
            managementPolicies = [action for action, safe in _safe if safe and action in _allowed]
            providerConfigRef = {kind = "ClusterProviderConfig", name = _carrier}
            readiness = {policy = "DeriveFromObject"}
            watch = True
            forProvider = {manifest = _carried}
        }
    }
    {
        apiVersion = _xr.apiVersion
        kind = _xr.kind
        status = {
            if _recorded_pins or (_claimed and _settled):
                pinned = _pins
            if _verdicts:
                reason = _verdicts[0].reason
                message = _verdicts[0].message
        }
    }
    {
        apiVersion = "meta.krm.kcl.dev/v1alpha1"
        kind = "Conditions"
        conditions = [{condition = _components_condition}]
    }
]
