# Each part uses the one before it, so they are deleted from last to first.
_reference = lambda resource: any -> any {
    {apiVersion = resource.apiVersion, kind = resource.kind, resourceRef = {name = resource.name}}
}

# A deleted XR is gone at once. The registration's Object stays until the
# operator has deregistered the cluster.
_registration_object = {apiVersion = "kubernetes.m.crossplane.io/v1alpha1", kind = "Object", name = _name + "-registration"}

_usages = [
    {
        apiVersion = "protection.crossplane.io/v1beta1"
        kind = "Usage"
        metadata = {
            name = "{}.{}".format(_name, part.key)
            annotations = {"krm.kcl.dev/composition-resource-name" = "usage-of-" + part.key}
        }
        spec = {
            of = _reference(part.wanted)
            by = _reference(_registration_object if _chain[i + 1].key == "registration" else _chain[i + 1].wanted)
            replayDeletion = True
        }
    }
    for i, part in _chain[:-1] if _observed(_chain[i + 1].key) and (_observed(part.key) or not _holds)
]
