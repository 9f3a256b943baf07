# Health checks for our kinds, which Argo CD's own Crossplane checks do not
# match. This is a patch, so that the rest of argocd-cm stays as it is:
#
#   kubectl -n argocd patch configmap argocd-cm --patch-file health-checks.patch.yaml
#
# The script needs no Lua library, so useOpenLibs can stay off.
data:
  resource.customizations.health.cluster.stuttgart-things.com_ClusterRegistration:
    &check |
    local settled = { Provisioned = true, Registered = true }
    local underway = {
      Adopting = true, Creating = true, Deleting = true, DeliveringKubeconfig = true,
      Provisioning = true, Reprovisioning = true, Updating = true, WaitingForOperator = true,
    }

    local status = obj.status or {}

    -- A condition on an earlier spec counts as none.
    local function current(conditionType)
      for _, condition in ipairs(status.conditions or {}) do
        local generation = obj.metadata.generation
        if condition.type == conditionType and (condition.observedGeneration or generation) >= generation then
          return condition
        end
      end
      return {}
    end

    local synced, ready = current("Synced"), current("Ready")
    if synced.reason == "ReconcilePaused" then
      return { status = "Suspended", message = synced.message }
    end
    if synced.status == "False" then
      return { status = "Degraded", message = synced.message }
    end
    if synced.status ~= "True" then
      return { status = "Progressing", message = "Waiting for Crossplane to read the latest change." }
    end

    -- Ready alone is not enough: it stays true while a change is held back.
    local reason = status.reason
    if reason and not settled[reason] then
      return { status = underway[reason] and "Progressing" or "Degraded", message = status.message }
    end
    if ready.status ~= "True" then
      return { status = "Progressing", message = ready.message }
    end
    return { status = "Healthy", message = status.message }
  resource.customizations.health.cluster.stuttgart-things.com_RancherCluster: *check
  resource.customizations.health.cluster.stuttgart-things.com_Cluster: *check
