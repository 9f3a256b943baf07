# The XR's status. The first state that applies is reported.
_outputs = _workspace?.status?.atProvider?.outputs or {}
_synced = _condition(_workspace, "Synced")
_pending = _lags(_workspace) or _applied != _variables
_failed = _synced.status == "False" and not _pending
# The provider appends OpenTofu's whole output, encoded. It stays on the Workspace.
_failure = (_synced.message or "provider-opentofu gave no reason").split(". To see the full error")[0]

_states = [
    if _environment_missing:
        ["EnvironmentMissing", _environment_missing_message]
    if _pools and not _vsphere:
        ["PlacementMissing", "The environment '{}' does not say where to build machines. It lacks rancher.vsphere.{}.".format(_spec.environmentConfig, ", rancher.vsphere.".join(_lacking))]
    if _failed and "cannot resolve variables" in _failure:
        ["CredentialsMissing", "The Secret {}/{} must exist, with the keys url and token: {}.".format(_namespace, _spec.credentialsSecretName, _failure)]
    if _failed and "external-create-pending" in _failure:
        ["ProvisioningFailed", "provider-opentofu restarted while Rancher was creating the cluster. The platform team has to see what Rancher has, and then remove the annotation crossplane.io/external-create-pending from the Workspace {}-rancher.".format(_name)]
    if _failed and "cannot be destroyed" in _failure.lower():
        ["ProvisioningFailed", "OpenTofu would have to create the cluster anew, and may not. Either the token in the Secret {}/{} cannot see it in Rancher, or it was deleted there, or its creation failed.".format(_namespace, _spec.credentialsSecretName)]
    if _failed:
        ["ProvisioningFailed", _failure + "."]
    if not _outputs.cluster_id or _condition(_workspace, "Ready").status != "True":
        ["Provisioning", "Rancher is creating the cluster."]
    if _pending or _outputs.kubernetes_version != _spec.kubernetesVersion:
        ["Reprovisioning", "Rancher is applying a change."]
    ["Provisioned", "Rancher has built the cluster." if _pools else "Rancher has the cluster. Machines join it with the node_command in the Secret {}.".format(_connection_secret)]
]
_reason = _states[0][0]
_message = _states[0][1]

items = [
    _placeholder if _environment_missing and not _workspace else _desired
    {
        apiVersion = _xr.apiVersion
        kind = _xr.kind
        status = {
            reason = _reason
            message = _message
            if _outputs.cluster_id:
                clusterId = _outputs.cluster_id
                kubernetesVersion = _outputs.kubernetes_version
                connectionSecret = _connection_secret
        }
    }
    {
        apiVersion = "meta.krm.kcl.dev/v1alpha1"
        kind = "Conditions"
        conditions = [{condition = {
            type = "Provisioned"
            status = "True" if _reason == "Provisioned" else "False"
            reason = _reason
            message = _message
        }}]
    }
]
