# The reasons to compose no further part. The first that applies is reported.

# Crossplane takes over a resource that has no controller, and would delete it
# with this XR. So each part's name is looked up before it is used.
_to_come = [part for part in _chain if not _observed(part.key)]
_lookups = {
    apiVersion = "meta.krm.kcl.dev/v1alpha1"
    kind = "RequiredResources"
    requirements = {
        part.key: {apiVersion = part.wanted.apiVersion, kind = part.wanted.kind, name = part.wanted.name, namespace = _namespace}
        for part in _to_come
    }
}
_namesakes = [found.Resource for part in _to_come for found in _params.requiredResources?[part.key] or []]

_controller_of = lambda resource: any -> any {
    owners = [owner for owner in resource.metadata.ownerReferences or [] if owner.controller]
    owners[0] if owners else {}
}
_of_others = ["{} {}".format(r.kind, r.metadata.name) for r in _namesakes if _controller_of(r).kind != _xr.kind or _controller_of(r).name != _name]
_of_predecessor = [r for r in _namesakes if _controller_of(r).uid != _xr.metadata.uid]

# The registration would say so too, but only after the cluster is built.
_inherits_pool = not _spec.network?.skipReservation and _spec.clusterType != "kind"
_pool_missing = _delivers and not _registration and _inherits_pool and not (_spec.network?.key or _pins.networkKey or _inherited("network.key"))

_holds = [
    if _of_others:
        ["NameTaken", "The namespace {} already has the {}, which this Cluster leaves alone. Choose another name, or remove that first.".format(_namespace, " and the ".join(_of_others))]
    if _environment_missing:
        ["EnvironmentMissing", _environment_missing_message]
    if _pool_missing:
        ["PoolMissing", "No address pool is set, here or in the environment '{}'. Set spec.network.key.".format(_spec.environmentConfig)]
    if _of_predecessor:
        ["Creating", "Waiting for the parts of an earlier Cluster of this name to go."]
]
