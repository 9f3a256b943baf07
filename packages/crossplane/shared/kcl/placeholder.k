# Crossplane calls an XR with no resources ready. This stands in while nothing may be built.
_placeholder = {
    apiVersion = "v1"
    kind = "ConfigMap"
    metadata = {annotations = {
        "krm.kcl.dev/composition-resource-name" = "on-hold"
        "krm.kcl.dev/ready" = "False"
    }}
}
