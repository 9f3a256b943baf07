# The reasons not to write the ClusterbookCluster. The first that applies is reported.

# Once values are pinned the XRD guards them. Until then, this is what stops a
# new XR from moving a cluster that is already registered.
_fixed_fields = [
    {field = "metadata.name", wanted = _name, live = _live_spec.clusterName}
    {field = "spec.clusterType", wanted = _cluster_type, live = _live_spec.clusterType or "default"}
    {field = "spec.existingSecretRef", wanted = "set" if _enrich else "unset", live = "set" if _live_spec.existingSecretRef else "unset"}
    {field = "spec.argocdNamespace", wanted = _argocd_namespace, live = _live_pins.argocdNamespace}
    {field = "spec.network.skipReservation", wanted = _flag(_skip_reservation), live = _flag(_live_spec.skipReservation == True)}
    {field = "spec.network.key", wanted = _pool or "unset", live = _live_pins.networkKey or "unset"}
    {field = "spec.network.providerConfig", wanted = _network_provider_config, live = _live_pins.networkProviderConfig or _network_provider_config}
]
_mismatches = ["{} must be {}".format(f.field, f.live) for f in _fixed_fields if f.wanted != f.live] if _settled and not _recorded_pins else []

# A cluster that already runs a component without its setting stays manageable.
_running = _selected_by(_live_spec.labels or {}) if _ours else []
_newly_missing = [
    "spec.settings." + s.path for s in _missing_settings
    if not _ours or _live_spec.annotations?[s.annotation] or [id for id in s.requiredBy if id in _enabled and id not in _running]
]

_environment_name = _spec.environmentConfig or "default"
_pool_missing = _reserves_address and not _pool

_holds = [
    if _environment_missing:
        {reason = "EnvironmentMissing", message = _environment_missing_message}
    if _invalid_in_environment:
        {
            reason = "EnvironmentInvalid"
            message = "The environment '{}' has values that cannot be used: {}. Every value must be a quoted string, and labels must be valid in Kubernetes.".format(_environment_name, ", ".join(_invalid_in_environment))
        }
    if _mismatches:
        {
            reason = "FixedFieldMismatch"
            message = "The cluster is already registered with values that cannot change: {}.".format("; ".join(_mismatches))
        }
    if _pool_missing:
        {
            reason = "PoolMissing"
            message = "No address pool is set, here or in the environment '{}'. Set spec.network.key.".format(_environment_name)
        }
    if _newly_missing:
        {
            reason = "SettingMissing"
            message = "Enabled components need {}, set neither here nor in the environment '{}'. Nothing is changed until then.".format(", ".join(_newly_missing), _environment_name)
        }
]

_conflicts = [] if _ours or not _live else [{
    reason = "AlreadyExists"
    message = "A ClusterbookCluster named {} already exists and has no owner. Set spec.adopt to take it over, or choose another name.".format(_name)
} if _unowned else {
    reason = "OwnedByOther"
    message = "The cluster name {} belongs to {}. Choose another name.".format(_name, _owner or _controllers[0])
}]
