# The Workspace that runs the module. Values reach it only as JSON variables, so
# none of them is ever read as HCL.
_workspace = _observed("workspace")
_applied = _workspace?.spec?.forProvider?.varmap or {}
_pools = _spec.machinePools or []
_connection_secret = _name + "-rancher"

_offered = {key: _inherited("rancher.vsphere." + key) for key in _VSPHERE_SETTINGS.required + _VSPHERE_SETTINGS.optional}
_lacking = [key for key in _VSPHERE_SETTINGS.required if not _offered[key]]
# A running cluster stays manageable when the environment loses its values.
_vsphere = _applied.vsphere if _lacking else {key: value for key, value in _offered if value}

_variables = {
    name = _name
    kubernetes_version = _spec.kubernetesVersion
    if _spec.cni:
        cni = _spec.cni
    if _pools:
        machine_pools = _pools
    if _pools and _vsphere:
        vsphere = _vsphere
}

# The external name selects the state, and has to fit in a label. Neither half
# has a dot, so no two XRs share one, and an XR that comes back finds its own.
_identity = "{}.{}".format(_namespace, _name)
_state_name = _identity if len(_identity) <= 63 else crypto.sha256(_identity)[:63]

_destroys = _spec.destroyOnDelete == True

_desired = {
    apiVersion = "opentofu.m.upbound.io/v1beta1"
    kind = "Workspace"
    metadata = {
        name = _name + "-rancher"
        annotations = {
            "krm.kcl.dev/composition-resource-name" = "workspace"
            "crossplane.io/external-name" = _state_name
        }
    }
    spec = {
        managementPolicies = ["Observe", "Create", "Update"] + (["Delete"] if _destroys else [])
        providerConfigRef = {kind = "ClusterProviderConfig", name = "rancher-cluster"}
        writeConnectionSecretToRef = {name = _connection_secret}
        forProvider = {
            source = "Inline"
            # prevent_destroy cannot be set from a variable.
            module = _MODULE.replace("prevent_destroy = true", "prevent_destroy = false") if _destroys else _MODULE
            varmap = _applied if _environment_missing else _variables
            env = [
                {name = "RANCHER_URL", secretKeyRef = {name = _spec.credentialsSecretName, key = "url"}}
                {name = "RANCHER_TOKEN_KEY", secretKeyRef = {name = _spec.credentialsSecretName, key = "token"}}
            ]
        }
    }
}
