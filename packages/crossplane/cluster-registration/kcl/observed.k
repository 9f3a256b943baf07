# What Crossplane sees: the XR, its Object, and the ClusterbookCluster that the
# Object last read.
_RESOURCE_NAME = "clusterbook-cluster"
_OWNER_ANNOTATION = "cluster.stuttgart-things.com/owner"

_condition = lambda resource: any, kind: str -> any {
    found = [c for c in resource?.status?.conditions or [] if c.type == kind]
    found[0] if found else {}
}

_params = option("params")
_xr = _params.oxr
_spec = _xr.spec
_name = _xr.metadata.name
_identity = "{}/{}".format(_xr.metadata.namespace or "default", _name)
_allowed = _spec.managementPolicies or ["Observe", "Create", "Update"]

_object = _params.ocds?[_RESOURCE_NAME]?.Resource or {}
_synced = _condition(_object, "Synced")
# The provider keeps its last sighting of a resource that has gone. Where it may
# only observe, it reports the absence as an error.
_absent = "external resource does not exist" in (_synced.message or "")
_live = {} if _absent else _object?.status?.atProvider?.manifest or {}
_deleting = bool(_live?.metadata?.deletionTimestamp)
_live_spec = _live?.spec or {}
_live_status = _live?.status or {}
_live_ready = _condition(_live, "Ready")

_owner = _live?.metadata?.annotations?[_OWNER_ANNOTATION] or ""
# The operator makes ClusterbookClusters of its own, for a Vcluster.
_controllers = ["{} {}".format(r.kind, r.name) for r in _live?.metadata?.ownerReferences or [] if r.controller]
_owned = _owner == _identity
_unowned = bool(_live) and not _owner and not _controllers
_ours = _owned or (_unowned and _spec.adopt == True)

# A clusterbook with no DNS provider accepts the request for a name, and gives none.
_name_withheld = _ours and _live_spec.createDNS == True and bool(_live_status.ip) and not _live_status.fqdn
