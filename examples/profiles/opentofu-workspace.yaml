# A Workspace of provider-opentofu. It runs any module with the provider's
# credentials, so it is limited to one group.
id: opentofu-workspace
schema:
  crd: workspaces.opentofu.m.upbound.io
noun: OpenTofu workspace
groups: [group:default/platform]

lead: [spec.forProvider.source, spec.forProvider.module]

fields:
  spec.forProvider.module:
    description: Its address, or with the source Inline its code.
    multiline: true
  spec.forProvider.vars:
    secret: Put the variables into a Secret, and name it under varFiles.
  spec.forProvider.varmap:
    secret: Put the variables into a Secret, and name it under varFiles.
  spec.forProvider.env[*].value:
    secret: Put it into a Secret, and name that under secretKeyRef.

changeNotes:
  - path: spec.forProvider
    text: Nobody reviews OpenTofu's plan, which can replace or destroy what the module created.

decommissionNotes:
  - when: self.spec.managementPolicies.exists(policy, policy in ['*', 'Delete'])
    text: OpenTofu destroys everything that the module created.
