apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: register-cluster
  title: Register a cluster
  description: Give an existing Kubernetes cluster an address, a DNS name and the platform components it needs. Opens a pull request.
  tags: [kubernetes]
spec:
  type: kubernetes-cluster
  owner: group:default/platform
  presentation:
    buttonLabels:
      createButtonText: Open pull request

  # Only types stand here. The action checks the values, so that the form and CI
  # get the same result in the same words.
  parameters:
    - title: Name and owner
      required: [name, owner]
      # The scaffolder would drop a misspelt value without a word.
      propertyNames:
        pattern: ^(name|owner|namespace|spec|preset|profile|target|description|labels|annotations|summary)$
      properties:
        name:
          title: Name
          type: string
          ui:field: ClusterRegistrationName
          ui:hideError: true
        target:
          title: Target
          type: string
          ui:field: ClusterRegistrationTarget
        owner:
          title: Owner
          type: string
          ui:field: ClusterRegistrationOwner
        namespace:
          title: Namespace
          type: string
          ui:field: ClusterRegistrationNamespace
        description:
          title: Description
          type: string
          ui:field: ClusterRegistrationDescription
        profile:
          type: string
          ui:widget: hidden
          ui:backstage: { review: { show: false } }

    - title: Set-up
      properties:
        preset:
          type: string
          ui:field: ClusterRegistrationPreset
          ui:backstage: { review: { show: false } }
        spec:
          title: Set-up
          type: object
          default: {}
          ui:field: ClusterRegistrationSpec
          ui:hideError: true
          ui:backstage: { review: { show: false } }
        # The Spec field asks for these two.
        labels:
          type: object
          ui:field: ClusterRegistrationLabels
          ui:widget: hidden
          ui:backstage: { review: { show: false } }
        annotations:
          type: object
          ui:field: ClusterRegistrationAnnotations
          ui:widget: hidden
          ui:backstage: { review: { show: false } }
        # The form fills this in for the review step. The action never sees it.
        summary:
          type: object
          ui:field: ClusterRegistrationSummary
          ui:widget: hidden
          properties:
            features: { title: Installs, type: array, items: { type: string } }
            settings: { title: Settings, type: array, items: { type: string } }
            # Without a type, each has a row only if there are any.
            applications: { title: Argo CD }
            labels: { title: Labels }
            annotations: { title: Annotations }
            prerequisites:
              { title: You provide, type: array, items: { type: string } }
            next: { title: What happens next, type: string }

  steps:
    - id: register
      name: Open the pull request
      action: clusterRegistration:create
      input:
        name: ${{ parameters.name }}
        owner: ${{ parameters.owner }}
        namespace: ${{ parameters.namespace }}
        spec: ${{ parameters.spec }}
        preset: ${{ parameters.preset }}
        profile: ${{ parameters.profile }}
        target: ${{ parameters.target }}
        description: ${{ parameters.description }}
        labels: ${{ parameters.labels }}
        annotations: ${{ parameters.annotations }}

  output:
    result: ${{ steps.register.output.result }}
    pullRequests: ${{ steps.register.output.pullRequests }}
    pullRequestUrl: ${{ steps.register.output.pullRequestUrl }}
    entityRef: ${{ steps.register.output.entityRef }}
    resourceRef: ${{ steps.register.output.resourceRef }}
    warnings: ${{ steps.register.output.warnings }}
    applications: ${{ steps.register.output.applications }}
    links:
      - title: Follow its status
        icon: catalog
        entityRef: ${{ steps.register.output.entityRef }}
      - title: View the pull request
        if: ${{ steps.register.output.pullRequestUrl }}
        url: ${{ steps.register.output.pullRequestUrl }}
