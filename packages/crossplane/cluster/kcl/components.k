# The registration's verdict on the components, and what only a Cluster can see:
# some configure a Cilium that they do not install.
_without_cilium = [
    "{} needs rancher.cni to be cilium".format(id)
    for id in _NEED_CILIUM if _at(_spec.platform, id.split(".")) == True
] if _from_rancher and _spec.rancher.cni != "cilium" else []

# Crossplane keeps a condition that is left out, so an earlier verdict is withdrawn.
_unjudged = {
    type = "ComponentsValid"
    status = "Unknown"
    reason = "NotChecked"
    message = "The components are checked once the ClusterRegistration exists."
} if _condition(_xr, "ComponentsValid") else {}

_reported = _condition(_registration, "ComponentsValid")
_components = {
    type = "ComponentsValid"
    status = "False"
    reason = "RequirementsNotMet"
    message = "; ".join(_without_cilium + ([_reported.message] if _reported.status == "False" else [])) + ("" if _reported.status == "False" else ".")
} if _without_cilium else _reported or _unjudged
