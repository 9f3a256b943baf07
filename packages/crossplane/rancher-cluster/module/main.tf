terraform {
  required_version = ">= 1.9"

  required_providers {
    # Its major version follows Rancher's minor one: 13 is for Rancher 2.13.
    rancher2 = {
      source  = "rancher/rancher2"
      version = "~> 13.1"
    }
  }

  # provider-opentofu keeps no state of its own. The state stays out of the
  # teams' namespaces: whoever can edit it decides what OpenTofu deletes.
  backend "kubernetes" {
    namespace         = "crossplane-system"
    secret_suffix     = "rancher-cluster"
    in_cluster_config = true
  }
}

# Reads RANCHER_URL and RANCHER_TOKEN_KEY.
provider "rancher2" {}

variable "name" {
  type = string
}

variable "kubernetes_version" {
  type = string
}

variable "cni" {
  type    = string
  default = null
}

variable "machine_pools" {
  type = list(object({
    name      = string
    role      = string
    quantity  = number
    cpus      = number
    memoryGiB = number
    diskGiB   = number
  }))
  default = []
}

variable "vsphere" {
  type = object({
    cloudCredential = string
    datacenter      = string
    datastore       = string
    network         = string
    template        = string
    folder          = optional(string)
    resourcePool    = optional(string)
  })
  default = null

  validation {
    condition     = var.vsphere != null || length(var.machine_pools) == 0
    error_message = "Machine pools need a place in vSphere."
  }
}

resource "rancher2_machine_config_v2" "pool" {
  for_each      = { for pool in var.machine_pools : pool.name => pool }
  generate_name = "${var.name}-${each.key}"

  vsphere_config {
    creation_type = "template"
    clone_from    = var.vsphere.template
    datacenter    = var.vsphere.datacenter
    datastore     = var.vsphere.datastore
    folder        = var.vsphere.folder
    network       = [var.vsphere.network]
    pool          = var.vsphere.resourcePool
    cpu_count     = each.value.cpus
    memory_size   = each.value.memoryGiB * 1024
    disk_size     = each.value.diskGiB * 1024
  }

  lifecycle {
    # A removed pool leaves the cluster before its configuration is deleted.
    create_before_destroy = true

    # Rancher replaces machines whose configuration changes, and these values
    # are shared by a whole fleet. So they apply to new pools only.
    ignore_changes = [
      vsphere_config[0].clone_from,
      vsphere_config[0].datacenter,
      vsphere_config[0].datastore,
      vsphere_config[0].folder,
      vsphere_config[0].network,
      vsphere_config[0].pool,
    ]
  }
}

resource "rancher2_cluster_v2" "this" {
  name                         = var.name
  kubernetes_version           = var.kubernetes_version
  cloud_credential_secret_name = try(var.vsphere.cloudCredential, null)

  rke_config {
    machine_global_config = var.cni == null ? null : yamlencode({ cni = var.cni })

    dynamic "machine_pools" {
      for_each = var.machine_pools
      iterator = pool

      content {
        name                = pool.value.name
        quantity            = pool.value.quantity
        control_plane_role  = pool.value.role != "Worker"
        etcd_role           = pool.value.role != "Worker"
        worker_role         = pool.value.role != "ControlPlane"
        drain_before_delete = true

        machine_config {
          kind = rancher2_machine_config_v2.pool[pool.value.name].kind
          name = rancher2_machine_config_v2.pool[pool.value.name].name
        }
      }
    }
  }

  lifecycle {
    # This also stops OpenTofu from replacing a cluster whose creation timed out.
    prevent_destroy = true
  }
}

# rancher2 takes a 403 for a cluster that is gone, and plans to create it anew.
# This fails that plan, and so keeps the cluster in the state.
resource "terraform_data" "cluster_guard" {
  triggers_replace = rancher2_cluster_v2.this.id

  lifecycle {
    prevent_destroy = true
  }
}

# rancher2 renews the token in its own kubeconfig only once that has expired.
# Ours changes about every ten days, and the one before stays for three more.
locals {
  periods = [
    for shift in ["0h", "-72h"] :
    substr(formatdate("YYYY-MM-DD", timeadd(plantimestamp(), shift)), 0, 9)
  ]
}

resource "rancher2_token" "kubeconfig" {
  for_each    = toset(local.periods)
  cluster_id  = rancher2_cluster_v2.this.cluster_v1_id
  description = "Kubeconfig of ${var.name}, from ${each.key}x"
  ttl         = 30 * 24 * 60 * 60

  lifecycle {
    # Rancher shortens it to auth-token-max-ttl-minutes.
    ignore_changes = [ttl]
  }
}

data "rancher2_setting" "server_url" {
  name = "server-url"
}

data "rancher2_setting" "cacerts" {
  name = "cacerts"
}

output "cluster_id" {
  value = rancher2_cluster_v2.this.cluster_v1_id
}

output "kubernetes_version" {
  value = rancher2_cluster_v2.this.kubernetes_version
}

# provider-opentofu copies every output that is not sensitive into its status.
output "kube_config" {
  value = yamlencode({
    apiVersion      = "v1"
    kind            = "Config"
    current-context = var.name
    contexts        = [{ name = var.name, context = { cluster = var.name, user = var.name } }]
    users           = [{ name = var.name, user = { token = rancher2_token.kubeconfig[local.periods[0]].token } }]
    clusters = [{
      name = var.name
      cluster = merge(
        { server = "${trimsuffix(data.rancher2_setting.server_url.value, "/")}/k8s/clusters/${rancher2_cluster_v2.this.cluster_v1_id}" },
        { for pem in compact([data.rancher2_setting.cacerts.value]) : "certificate-authority-data" => base64encode(pem) },
      )
    }]
  })
  sensitive = true
}

output "node_command" {
  value     = try(rancher2_cluster_v2.this.cluster_registration_token[0].node_command, "")
  sensitive = true
}
