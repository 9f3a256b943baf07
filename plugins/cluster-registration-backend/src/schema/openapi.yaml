# Edit the paths here. `npm run openapi` writes components.schemas from the TypeScript types that they name.
openapi: 3.1.0
info:
  title: cluster-registration
  version: '1'
  description: >-
    Reads the fleet, and changes it by pull request. Every answer holds only what the caller may read. A request body with an unknown field is refused. An answer may gain fields.
  license: { name: Apache-2.0, identifier: Apache-2.0 }
servers:
  - url: /api/cluster-registration
security:
  - token: []
paths:
  /resources:
    get:
      operationId: ListResources
      tags: [Fleet]
      summary: List the resources that the caller may read
      parameters:
        - name: search
          in: query
          description: Words that must all occur in the name, namespace, owner, description, pool, facts or labels.
          schema: { type: string }
        - name: phase
          in: query
          description: Any of these phases.
          schema: { type: array, items: { type: string } }
        - name: owner
          in: query
          description: Any of these entity references. A bare name is a group's.
          schema: { type: array, items: { type: string } }
        - name: pool
          in: query
          description: Any of these pools.
          schema: { type: array, items: { type: string } }
        - name: component
          in: query
          description: Ids such as `cicd.tekton`, or their last part. All must be on.
          schema: { type: array, items: { type: string } }
        - name: health
          in: query
          description: Any of these states, of a component named in `component` or else of any. Also `broken`, `unreachable` and `unchecked`.
          schema: { type: array, items: { type: string } }
        - name: version
          in: query
          description: Such as `kyverno=3.4.1`, or `kyverno=3.4` for every 3.4.x. Every component must run one of the versions given for it.
          schema: { type: array, items: { type: string } }
        - name: diagnosis
          in: query
          description: Blocked with any of these diagnoses, by id.
          schema: { type: array, items: { type: string } }
        - name: label
          in: query
          description: Such as `env=dev`. Every key must have one of the values given for it.
          schema: { type: array, items: { type: string } }
        - name: namespace
          in: query
          description: Any of these namespaces.
          schema: { type: array, items: { type: string } }
        - name: target
          in: query
          description: Any of these targets.
          schema: { type: array, items: { type: string } }
        - name: profile
          in: query
          description: Any of these profiles.
          schema: { type: array, items: { type: string } }
        - name: sort
          in: query
          description: A leading `-` reverses the order.
          schema:
            {
              type: string,
              default: name,
              pattern: '^-?(name|phase|owner|pool)$',
            }
        - name: offset
          in: query
          description: How many to skip.
          schema: { type: integer, minimum: 0, default: 0 }
        - name: limit
          in: query
          description: By default all.
          schema: { type: integer, minimum: 0 }
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ResourcesResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
  /resources/{target}/{profile}/{namespace}/{name}:
    get:
      operationId: GetResource
      tags: [Fleet]
      summary: Get how one resource is doing, also one that exists nowhere
      parameters:
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/profile'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
        - name: after
          in: query
          description: The `version` of an earlier answer. The request is held until the answer differs, or for five seconds.
          schema: { type: string }
        - name: refresh
          in: query
          description: With `true`, Git is read first, so that a merge a moment ago counts.
          schema: { type: string }
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ResourceResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /resources/{target}/{profile}/{namespace}/{name}/chain:
    get:
      operationId: GetResourceChain
      tags: [Fleet]
      summary: Get the resources that were made for one, with their events
      parameters:
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/profile'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ChainResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /resources/{target}/{profile}/{namespace}/{name}/token:
    post:
      operationId: CreateViewerToken
      tags: [Fleet]
      summary: Get a short-lived Kubernetes token with which to watch one resource
      parameters:
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/profile'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ViewerTokenResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /resources/{target}/{profile}/{namespace}/{name}/history:
    get:
      operationId: GetResourceHistory
      tags: [Fleet]
      summary: Get the commits that changed one resource
      parameters:
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/profile'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/HistoryResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
        '404': { $ref: '#/components/responses/NotFound' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /pools:
    get:
      operationId: ListPools
      tags: [Fleet]
      summary: List the address pools in use
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/PoolsResponse' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
  /profiles:
    get:
      operationId: ListProfiles
      tags: [Requests]
      summary: List the profiles from configuration
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ProfilesResponse' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
  /form:
    get:
      operationId: GetForm
      tags: [Requests]
      summary: Get a profile, and the targets as the caller may use them
      parameters:
        - name: profile
          in: query
          description: By default the first.
          schema: { type: string }
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/FormResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /references:
    get:
      operationId: ListReferences
      tags: [Requests]
      summary: List the resources that a profile's references can name
      parameters:
        - name: profile
          in: query
          description: By default the first.
          schema: { type: string }
        - name: target
          in: query
          description: By default the first.
          schema: { type: string }
        - name: namespace
          in: query
          description: That of the resource which will refer to them.
          schema: { type: string }
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ReferencesResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /requests/plans:
    post:
      operationId: PlanRequest
      tags: [Requests]
      summary: Say what a request would do
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/CreateRequest' }
      responses:
        '200':
          description: The plan. What would refuse it is among its findings.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/PlanResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /requests:
    post:
      operationId: SubmitRequest
      tags: [Requests]
      summary: Open or update the pull request for a new resource
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/CreateRequest' }
      responses:
        '200':
          description: No pull request was opened. `result` says what was done.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/RequestResponse' }
        '201':
          description: A pull request was opened.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/RequestResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
        '409': { $ref: '#/components/responses/Conflict' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /changes/{target}/{profile}/{namespace}/{name}:
    get:
      operationId: GetChangeSubject
      tags: [Changes]
      summary: Get a resource as it stands in Git, to draft a change
      parameters:
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/profile'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ChangeSubjectResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
        '404': { $ref: '#/components/responses/NotFound' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /changes/plans:
    post:
      operationId: PlanChange
      tags: [Changes]
      summary: Say what a change would do
      parameters:
        - name: refresh
          in: query
          description: With `false`, Git is taken as the portal last read it, which costs the Git host no call. For whoever waits.
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ChangeRequest' }
      responses:
        '200':
          description: The plan. What would refuse it is among its findings.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ChangePlan' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /changes:
    post:
      operationId: SubmitChange
      tags: [Changes]
      summary: Open the pull requests for a change
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ChangeRequest' }
      responses:
        '200':
          description: No pull request was opened. `result` says what was done.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ChangeResponse' }
        '201':
          description: A pull request was opened.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ChangeResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
        '409': { $ref: '#/components/responses/Conflict' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /imports:
    get:
      operationId: ListUnmanaged
      tags: [Imports]
      summary: List the raw clusters that can be imported
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/UnmanagedResponse' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '503': { $ref: '#/components/responses/Unavailable' }
    post:
      operationId: SubmitImport
      tags: [Imports]
      summary: Open the pull request for the next step of an import
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ImportRequest' }
      responses:
        '200':
          description: No pull request was opened. `result` says what was done.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ImportResponse' }
        '201':
          description: A pull request was opened.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ImportResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
        '409': { $ref: '#/components/responses/Conflict' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /imports/plans:
    post:
      operationId: PlanImport
      tags: [Imports]
      summary: Say what an import would do
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ImportRequest' }
      responses:
        '200':
          description: The plan. What would refuse it is among its findings.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ImportPlan' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /decommissions/{target}/{profile}/{namespace}/{name}:
    get:
      operationId: PlanDecommission
      tags: [Decommissions]
      summary: Get the ways to decommission a resource, and their steps
      parameters:
        - $ref: '#/components/parameters/target'
        - $ref: '#/components/parameters/profile'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
        - name: refresh
          in: query
          description: With `false`, Git is taken as the portal last read it, which costs the Git host no call. For whoever waits.
          schema: { type: string }
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/DecommissionPlan' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
        '404': { $ref: '#/components/responses/NotFound' }
        '409': { $ref: '#/components/responses/Conflict' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /decommissions:
    post:
      operationId: SubmitDecommission
      tags: [Decommissions]
      summary: Take the next step of decommissioning
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/DecommissionRequest' }
      responses:
        '200':
          description: No pull request was opened. `result` says what was done.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/DecommissionResponse' }
        '201':
          description: A pull request was opened.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/DecommissionResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
        '404': { $ref: '#/components/responses/NotFound' }
        '409': { $ref: '#/components/responses/Conflict' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '503': { $ref: '#/components/responses/Unavailable' }
  /fleet:
    get:
      operationId: ListFleet
      tags: [Catalog]
      summary: List an item for each entity that the caller may read
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/FleetListing' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
  /fleet/digest:
    get:
      operationId: GetFleetDigest
      tags: [Catalog]
      summary: Get the digest of all items, which only the catalog may
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { $ref: '#/components/schemas/FleetState' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
  /doctor:
    get:
      operationId: RunDoctor
      tags: [Operations]
      summary: Check the installation, all but the proxy, which the caller checks on its own way there
      parameters:
        - name: target
          in: query
          description: Only this target.
          schema: { type: string }
      responses:
        '200':
          description: OK, whatever the checks found
          content:
            application/json:
              schema: { $ref: '#/components/schemas/DoctorResponse' }
        '400': { $ref: '#/components/responses/Invalid' }
        '401': { $ref: '#/components/responses/Unauthenticated' }
        '403': { $ref: '#/components/responses/NotAllowed' }
  /doctor/access:
    get:
      operationId: GetDoctorAccess
      tags: [Operations]
      summary: Get whether the caller may run the doctor
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [allowed]
                properties:
                  allowed: { type: boolean }
        '401': { $ref: '#/components/responses/Unauthenticated' }
  /openapi.json:
    get:
      operationId: GetOpenApi
      tags: [Operations]
      summary: Get this description
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: { type: object }
        '401': { $ref: '#/components/responses/Unauthenticated' }
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: A user's Backstage token, or one of `backend.auth.externalAccess`.
  parameters:
    target:
      name: target
      in: path
      required: true
      description: "The target's id."
      schema: { type: string }
    profile:
      name: profile
      in: path
      required: true
      description: "The profile's id."
      schema: { type: string }
    namespace:
      name: namespace
      in: path
      required: true
      description: '`_` for a cluster-scoped kind.'
      schema: { type: string }
    name:
      name: name
      in: path
      required: true
      description: "The resource's name."
      schema: { type: string }
  responses:
    Invalid:
      description: The request is malformed, or a check refuses it.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/ErrorResponse' }
    Unauthenticated:
      description: The token is missing or not valid.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/ErrorResponse' }
    NotAllowed:
      description: The caller may not do this.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/ErrorResponse' }
    NotFound:
      description: There is no such resource.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/ErrorResponse' }
    Conflict:
      description: The name is taken, or another change came first.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/ErrorResponse' }
    TooLarge:
      description: The body is larger than 1 MB.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/ErrorResponse' }
    Unavailable:
      description: Git, a cluster or a schema cannot be read. Try again later.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/ErrorResponse' }
  schemas:
    AccessEntry:
      type: object
      properties:
        title:
          type: string
        type:
          type: string
          enum:
            - address
            - command
            - link
          description: An `address` is text to copy, a `command` is for a POSIX shell, and a `link` is an http or https URL.
        value:
          type: string
      required:
        - title
        - type
        - value
      description: One way into a resource, filled in from its target's template.
    ApplicationStatus:
      type: object
      properties:
        name:
          type: string
        namespace:
          type: string
        url:
          type: string
          description: Its page in Argo CD, if the target says where that is.
        children:
          type: array
          items:
            $ref: '#/components/schemas/ApplicationStatus'
        state:
          $ref: '#/components/schemas/ComponentState'
        version:
          type: string
        message:
          type: string
          description: Argo CD's own reason, where it gives one.
      required:
        - children
        - name
        - namespace
        - state
    ArgoCdDeclaration:
      type: object
      properties:
        name:
          type: string
          description: The field with Argo CD's name for it, which must be the resource's.
        secretName:
          type: string
          description: The field with its Secret's name.
        namespace:
          type: string
          description: Where its Secret is. By default beside the resource.
        labels:
          type: object
          additionalProperties:
            type: string
          description: Those that its controller adds.
        registeredWhen:
          type: string
          description: The condition under which the resource has made its Secret. By default, that it is Ready.
      description: Says that a resource becomes a cluster of Argo CD, whose Secret gets the maps under `components`.
    ArgoCdHealth:
      type: object
      properties:
        connection:
          type: string
          enum:
            - reachable
            - unreachable
            - unknown
        components:
          type: array
          items:
            $ref: '#/components/schemas/ComponentHealth'
          description: Those that are switched on, and those that are off and still have an Application.
      required:
        - connection
        - components
      description: What Argo CD says of a cluster.
    ArgoCdProblem:
      type: object
      properties:
        components:
          type: array
          items:
            type: string
          description: Their ids.
        title:
          type: string
          description: Their titles, in words.
        since:
          type: string
          description: These three are of the one that has had it longest.
        application:
          type: string
        message:
          type: string
      required:
        - components
        - title
        - since
      description: The components that have had one cause for longer than its patience, or else the one that will first.
    ArgoCdStatus:
      type: object
      properties:
        connection:
          type: string
          enum:
            - reachable
            - unreachable
            - unknown
        message:
          type: string
          description: Why Argo CD does not reach the cluster, in its own words.
        components:
          type: array
          items:
            $ref: '#/components/schemas/ComponentStatus'
        otherApplications:
          type: array
          items:
            $ref: '#/components/schemas/ApplicationStatus'
          description: Those that no known component explains. They do not decide the phase.
        about:
          type: string
          description: The version of the resource's spec that all this was worked out for.
        problems:
          type: object
          properties:
            credentialsRefused:
              $ref: '#/components/schemas/ArgoCdProblem'
            unreachable:
              $ref: '#/components/schemas/ArgoCdProblem'
            projectMissing:
              $ref: '#/components/schemas/ArgoCdProblem'
            projectLikelyMissing:
              $ref: '#/components/schemas/ArgoCdProblem'
            projectForbids:
              $ref: '#/components/schemas/ArgoCdProblem'
            syncFailed:
              $ref: '#/components/schemas/ArgoCdProblem'
            degraded:
              $ref: '#/components/schemas/ArgoCdProblem'
            notSelected:
              $ref: '#/components/schemas/ArgoCdProblem'
            missing:
              $ref: '#/components/schemas/ArgoCdProblem'
            progressing:
              $ref: '#/components/schemas/ArgoCdProblem'
            removing:
              $ref: '#/components/schemas/ArgoCdProblem'
        expiresAt:
          type: number
          description: When time alone may change it, in milliseconds since 1970.
      required:
        - connection
        - components
        - otherApplications
      description: '{@link  ArgoCdHealth } , with the Applications behind it.'
    ArgoCdUnread:
      type: string
      enum:
        - forbidden
        - not-installed
        - other-platform
        - pending
        - unreachable
      description: Why Argo CD is not read. The first three last, so the phase then goes by the registration alone. With the others, nothing is Ready until it is read again.
    Catalogue:
      type: object
      properties:
        groups:
          type: array
          items:
            $ref: '#/components/schemas/ComponentGroup'
        components:
          type: array
          items:
            $ref: '#/components/schemas/PlatformComponent'
        settings:
          type: array
          items:
            $ref: '#/components/schemas/ComponentSetting'
        settingGroups:
          type: array
          items:
            $ref: '#/components/schemas/SettingGroup'
        provided:
          type: object
          properties:
            labels:
              type: array
              items:
                type: string
            annotations:
              type: array
              items:
                type: string
          required:
            - labels
            - annotations
          description: What something else puts on every cluster's Secret.
        ignoredSets:
          type: array
          items:
            type: string
          description: The ApplicationSets that are no component, on purpose.
        source:
          type: object
          description: As it was written.
      required:
        - groups
        - components
        - settings
        - settingGroups
        - provided
        - ignoredSets
        - source
      description: A platform's components, checked and with every default filled in.
    ChainEvent:
      type: object
      properties:
        type:
          type: string
          enum:
            - Normal
            - Warning
        reason:
          type: string
        message:
          type: string
        count:
          type: number
        at:
          type: string
          description: When it last happened.
      required:
        - type
        - reason
        - message
        - count
    ChainLink:
      anyOf:
        - type: object
          properties:
            outcome:
              type: string
              const: found
            createdAt:
              type: string
            deletedAt:
              type: string
            conditions:
              type: array
              items:
                $ref: '#/components/schemas/Condition'
            events:
              anyOf:
                - type: object
                  properties:
                    outcome:
                      type: string
                      const: found
                    items:
                      type: array
                      items:
                        $ref: '#/components/schemas/ChainEvent'
                  required:
                    - outcome
                    - items
                - $ref: '#/components/schemas/Unread'
              description: The newest first.
            children:
              type: array
              items:
                $ref: '#/components/schemas/ChainLink'
            apiVersion:
              type: string
            kind:
              type: string
            name:
              type: string
            namespace:
              type: string
          required:
            - apiVersion
            - children
            - conditions
            - events
            - kind
            - name
            - outcome
        - type: object
          properties:
            outcome:
              type: string
              const: absent
            apiVersion:
              type: string
            kind:
              type: string
            name:
              type: string
            namespace:
              type: string
          required:
            - apiVersion
            - kind
            - name
            - outcome
        - type: object
          properties:
            outcome:
              type: string
              const: withheld
            reason:
              type: string
            apiVersion:
              type: string
            kind:
              type: string
            name:
              type: string
            namespace:
              type: string
          required:
            - apiVersion
            - kind
            - name
            - outcome
            - reason
        - type: object
          properties:
            outcome:
              type: string
              const: forbidden
            apiVersion:
              type: string
            kind:
              type: string
            name:
              type: string
            namespace:
              type: string
          required:
            - apiVersion
            - kind
            - name
            - outcome
        - type: object
          properties:
            outcome:
              type: string
              const: unreachable
            reason:
              type: string
            apiVersion:
              type: string
            kind:
              type: string
            name:
              type: string
            namespace:
              type: string
          required:
            - apiVersion
            - kind
            - name
            - outcome
            - reason
      description: A resource, with those that were made for it.
    ChainResponse:
      type: object
      properties:
        root:
          $ref: '#/components/schemas/ChainLink'
        yaml:
          type: string
          description: The root as the API server has it, less its bookkeeping.
      required:
        - root
      description: '`GET /resources/:target/:profile/:namespace/:name/chain`.'
    ChangeNote:
      type: object
      properties:
        path:
          type: string
        text:
          type: string
        when:
          type: string
        severity:
          type: string
          enum:
            - info
            - warning
            - destructive
          description: A `destructive` one must be confirmed.
      required:
        - path
        - text
      description: What changing a field does. Its condition sees `oldSelf` too.
    ChangePlan:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PlannedChange'
          description: Every selected resource.
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
          description: About the request as a whole. It is refused if one is an error.
        diffs:
          type: array
          items:
            type: object
            properties:
              target:
                type: string
              path:
                type: string
              diff:
                type: string
            required:
              - target
              - path
              - diff
          description: A unified diff of each file that would be committed.
        previewDigest:
          type: string
          description: Stands for what this plan changes. Send it with the request.
      required:
        - items
        - findings
        - diffs
        - previewDigest
      description: '`POST /changes/plans`: what a change would do.'
    ChangeRequest:
      type: object
      properties:
        resources:
          type: array
          items:
            type: string
          description: Each as `<target>/<profile>/<namespace>/<name>`. Give these or a filter.
        filter:
          $ref: '#/components/schemas/FleetFilter'
          description: The fleet page’s filters. An empty one selects all that you may read.
        except:
          type: array
          items:
            type: string
          description: Names, or whole references, to leave out of the selection.
        patch:
          type: object
          description: A JSON merge patch over `spec`, `metadata.labels` and `metadata.annotations`. Null removes a field. An object in place of a keyed list patches its items, by key. Under `components`, true or false by id switches components of any kind.
        owner:
          type: string
          description: The group to hand them over to.
        seen:
          type: object
          additionalProperties:
            type: object
          description: 'By resource, then by path: the values that the requester saw. No other value is replaced.'
        previewDigest:
          type: string
          description: That of a plan. Nothing is changed that it did not show.
        confirm:
          type: boolean
          description: Accepts that workloads or machines are deleted, or Applications removed.
        skipRefused:
          type: boolean
          description: Goes ahead without the resources that are refused.
        waveSize:
          type: number
          description: Changes only so many. The same request takes the next ones once these are ready.
        checkLater:
          type: boolean
          description: Checks the resources of later waves now, and not only when their turn comes.
        waitFor:
          type: string
          enum:
            - healthy
            - registered
          description: 'What a cluster with the change must be before the next wave: `registered`, or with its components `healthy` too. By default healthy where Argo CD is read. Given by name, healthy is refused elsewhere.'
      description: The input of the `clusterRegistration:change` action.
    ChangeResponse:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PlannedChange'
          description: Every selected resource.
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
          description: About the request as a whole. It is refused if one is an error.
        result:
          type: string
          enum:
            - created
            - updated
            - unchanged
        pullRequests:
          type: array
          items:
            type: object
            properties:
              url:
                type: string
              entityRefs:
                type: array
                items:
                  type: string
            required:
              - url
              - entityRefs
          description: Empty when the same manifest is merged already.
      required:
        - findings
        - items
        - pullRequests
        - result
      description: '`POST /changes`: what a change did.'
    ChangeSubject:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/ResourceRef'
        manifest:
          $ref: '#/components/schemas/Manifest'
          description: As it stands in Git.
        live:
          anyOf:
            - $ref: '#/components/schemas/LiveResource'
            - type: string
              const: absent
            - type: string
              const: unknown
          description: While it is `unknown`, the resource is taken to be running.
        owners:
          type: array
          items:
            type: string
          description: The owners that may use its namespace, and so can take it over.
      required:
        - ref
        - manifest
        - live
        - owners
      description: A resource as it is before a change.
    ChangeSubjectResponse:
      type: object
      properties:
        subject:
          $ref: '#/components/schemas/ChangeSubject'
        file:
          type: object
          properties:
            path:
              type: string
            url:
              type: string
          required:
            - path
            - url
        target:
          $ref: '#/components/schemas/TargetView'
        related:
          type: array
          items:
            $ref: '#/components/schemas/LiveResource'
      required:
        - subject
        - file
        - target
      description: '`GET /changes/:target/:profile/:namespace/:name`: all that a form needs, beside the profile, to draft changes by itself.'
    Choice:
      type: object
      properties:
        title:
          type: string
        description:
          type: string
        options:
          type: array
          items:
            type: object
            properties:
              title:
                type: string
              description:
                type: string
              fields:
                type: array
                items:
                  type: string
            required:
              - title
      required:
        - title
        - options
      description: A question whose answer is which fields are set.
    Clash:
      type: object
      properties:
        certain:
          type: boolean
        text:
          type: string
      required:
        - certain
        - text
      description: Two claims to one thing, in words for one of the two resources.
    ComponentGroup:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        description:
          type: string
        umbrella:
          $ref: '#/components/schemas/LabelSwitch'
          description: The label that its components' ApplicationSets ask for beside their own.
        folded:
          type: boolean
          description: Whether the form starts with it closed.
      required:
        - id
        - title
        - folded
    ComponentHealth:
      type: object
      properties:
        id:
          type: string
        state:
          $ref: '#/components/schemas/ComponentState'
        version:
          type: string
        message:
          type: string
          description: Argo CD's own reason, where it gives one.
      required:
        - id
        - state
      description: One component on one cluster.
    ComponentNeed:
      anyOf:
        - type: string
        - $ref: '#/components/schemas/EntryNeed'
      description: A word is a need that only the profile's kind can evaluate, such as `dns`.
    ComponentSetting:
      type: object
      properties:
        path:
          type: string
          description: A name, or a setting group's and a name, as in `vault.server`.
        annotation:
          type: string
        readBy:
          type: array
          items:
            type: string
          description: The ids of the components that read it. With none, it is for every cluster.
        required:
          anyOf:
            - type: boolean
            - type: array
              items:
                type: string
            - type: object
              properties:
                setting:
                  type: string
                is:
                  type: string
              required:
                - setting
                - is
          description: By all that read it, by some of them, or while another setting has a value.
        default:
          type: string
          description: What the ApplicationSets assume without it. It is never written.
        schema:
          $ref: '#/components/schemas/Schema'
          description: With its title and description.
        reserved:
          type: boolean
      required:
        - path
        - annotation
        - readBy
        - required
        - schema
        - reserved
      description: A typed value, and the annotation that carries it.
    ComponentState:
      type: string
      enum:
        - Healthy
        - Progressing
        - Degraded
        - Failed
        - Missing
        - Removing
        - Unknown
      description: How a component, or one of its Applications, is doing.
    ComponentStatus:
      type: object
      properties:
        title:
          type: string
        applications:
          type: array
          items:
            $ref: '#/components/schemas/ApplicationStatus'
        id:
          type: string
        state:
          $ref: '#/components/schemas/ComponentState'
        version:
          type: string
        message:
          type: string
          description: Argo CD's own reason, where it gives one.
      required:
        - applications
        - id
        - state
        - title
    Condition:
      type: object
      properties:
        type:
          type: string
        status:
          type: string
        reason:
          type: string
        message:
          type: string
        observedGeneration:
          type: number
        lastTransitionTime:
          type: string
      required:
        - type
        - status
      description: An item of `status.conditions`.
    Consequence:
      type: object
      properties:
        severity:
          type: string
          enum:
            - destructive
            - warning
            - info
          description: A `destructive` one must be confirmed.
        code:
          type: string
          description: A stable word for programs, such as `workloads-deleted`.
        path:
          type: string
        message:
          type: string
        component:
          type: string
          description: The id of the component that it is about.
        command:
          type: string
          description: A shell command that finishes the job.
      required:
        - severity
        - code
        - path
        - message
      description: Something that a change does, or fails to do, and that its diff does not show.
    CreateRequest:
      type: object
      properties:
        name:
          type: string
          description: Lower-case letters, digits and hyphens.
        namespace:
          type: string
          description: May be left out if the owner has only one.
        owner:
          type: string
          description: The group that owns it, as `payments` or `group:default/payments`.
        spec:
          type: object
          description: The manifest’s spec, as a JSON merge patch over the preset’s.
        components:
          type: object
          description: 'Switches components over all of that: true or false by id, as in `{ "security.kyverno": true }`.'
        preset:
          type: string
          description: The id of a configured preset.
        profile:
          type: string
          description: The id of a profile. Defaults to `cluster-registration`.
        target:
          type: string
          description: The id of a configured target. Defaults to the first.
        description:
          type: string
          description: What it is for, shown in the catalog.
        labels:
          type: object
          description: The manifest’s own labels, over the preset’s. Null removes one.
        annotations:
          type: object
          description: The manifest’s own annotations, in the same way.
      required:
        - name
        - owner
      description: The values of the `register-cluster` template.
    DecommissionNote:
      type: object
      properties:
        text:
          type: string
        when:
          type: string
      required:
        - text
    DecommissionPlan:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/ResourceRef'
        noun:
          type: string
        modes:
          type: array
          items:
            $ref: '#/components/schemas/PlannedMode'
        mode:
          type: string
          description: The one that is under way, or the only one. Otherwise a person has to choose.
      required:
        - ref
        - noun
        - modes
      description: '`GET /decommissions/:target/:profile/:namespace/:name`.'
    DecommissionRequest:
      type: object
      properties:
        resource:
          type: string
          description: As `<target>/<profile>/<namespace>/<name>`.
        mode:
          type: string
          description: The id of a mode, such as `keep`, `deregister` or `destroy`. Defaults to the one that is under way.
        confirm:
          type: string
          description: The resource’s name, once more.
        previewDigest:
          type: string
          description: That of the mode in a plan. A step or an effect that the plan did not show is refused.
        dryRun:
          type: boolean
          description: Says what would happen, and opens nothing.
      required:
        - resource
        - confirm
      description: What `POST /decommissions` takes.
    DecommissionResponse:
      type: object
      properties:
        mode:
          type: string
        steps:
          type: array
          items:
            $ref: '#/components/schemas/DecommissionStep'
        next:
          type: string
          description: What happens next, in a sentence or two.
        result:
          type: string
          enum:
            - created
            - updated
            - unchanged
        pullRequests:
          type: array
          items:
            type: object
            properties:
              url:
                type: string
              entityRefs:
                type: array
                items:
                  type: string
            required:
              - url
              - entityRefs
          description: Empty when the same manifest is merged already.
        entityRef:
          type: string
        ref:
          $ref: '#/components/schemas/ResourceRef'
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
          description: Warnings and notes.
        impact:
          $ref: '#/components/schemas/Impact'
          description: What Argo CD will do once it is merged.
      required:
        - entityRef
        - findings
        - mode
        - next
        - pullRequests
        - ref
        - result
        - steps
      description: '`POST /decommissions`: takes the step that is due, if one is.'
    DecommissionStep:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        state:
          type: string
          enum:
            - done
            - due
            - proposed
            - syncing
            - later
          description: '`syncing` is merged, and has yet to take effect. One step at most is neither `done` nor `later`.'
        pullRequest:
          $ref: '#/components/schemas/PullRequestLink'
        note:
          type: string
          description: What it waits for.
      required:
        - id
        - title
        - state
      description: One pull request on the way out of service, and how far it has come.
    Description:
      type: object
      properties:
        features:
          type: array
          items:
            type: object
            properties:
              group:
                type: string
              items:
                type: array
                items:
                  type: string
            required:
              - group
              - items
          description: What gets installed or switched on.
        settings:
          type: array
          items:
            type: object
            properties:
              label:
                type: string
              value:
                type: string
              source:
                type: string
              path:
                type: string
                description: Set where it is the value of one field.
            required:
              - label
              - value
              - source
          description: The values that will apply, each with where it comes from.
        prerequisites:
          type: array
          items:
            $ref: '#/components/schemas/Prerequisite'
      required:
        - features
        - settings
        - prerequisites
      description: A manifest in words, for the form, the pull request and the card.
    Diagnosis:
      type: object
      properties:
        id:
          type: string
        summary:
          type: string
        certainty:
          type: string
          enum:
            - certain
            - likely
            - possible
          description: '`certain`: it was reported or seen. `likely`: the other usual causes were ruled out. `possible`: they could not be.'
        fixer:
          type: string
          enum:
            - owner
            - platform
          description: 'Who can mend it: the team that owns the resource, or the platform team.'
        nextStep:
          type: string
        message:
          type: string
          description: The words of whatever reported it.
        cause:
          type: string
          description: The same for all resources that one cause hits, where that says more than the id.
        components:
          type: array
          items:
            type: string
          description: The ids of the components that block it.
      required:
        - id
        - summary
        - certainty
        - fixer
        - nextStep
      description: Something that is wrong, and what to do about it.
    DiagnosisRule:
      anyOf:
        - type: object
          properties:
            phase:
              type: string
              const: Provisioning
            id:
              type: string
            when:
              type: object
              additionalProperties:
                anyOf:
                  - type: string
                  - type: boolean
                  - type: object
                    properties:
                      matches:
                        type: string
                    required:
                      - matches
              description: 'What must stand at each path: a value, or text that matches a regular expression.'
            after:
              type: string
              enum:
                - retry
                - sync
                - silence
                - deletion
              description: How long that must have lasted.
            since:
              type: string
              description: The path of the time that `after` counts from. Defaults to the last change of the resource's health.
            summary:
              type: string
            messagePath:
              anyOf:
                - type: string
                - type: boolean
                  const: false
              description: The path of the original message. Defaults to the profile's `messagePath`; `false` is for none.
          required:
            - id
            - phase
            - summary
            - when
        - type: object
          properties:
            certainty:
              type: string
              enum:
                - certain
                - likely
                - possible
              description: '`certain`: it was reported or seen. `likely`: the other usual causes were ruled out. `possible`: they could not be.'
            fixer:
              type: string
              enum:
                - owner
                - platform
              description: 'Who can mend it: the team that owns the resource, or the platform team.'
            nextStep:
              type: string
            cause:
              type: string
              description: The same for all resources that one cause hits, where that says more than the id.
            phase:
              type: string
              const: Blocked
            id:
              type: string
            when:
              type: object
              additionalProperties:
                anyOf:
                  - type: string
                  - type: boolean
                  - type: object
                    properties:
                      matches:
                        type: string
                    required:
                      - matches
              description: 'What must stand at each path: a value, or text that matches a regular expression.'
            after:
              type: string
              enum:
                - retry
                - sync
                - silence
                - deletion
              description: How long that must have lasted.
            since:
              type: string
              description: The path of the time that `after` counts from. Defaults to the last change of the resource's health.
            summary:
              type: string
            messagePath:
              anyOf:
                - type: string
                - type: boolean
                  const: false
              description: The path of the original message. Defaults to the profile's `messagePath`; `false` is for none.
          required:
            - certainty
            - fixer
            - id
            - nextStep
            - phase
            - summary
            - when
      description: A known state of a resource that is not healthy. Its paths lead into the live resource (`status.reason`), to its current conditions (`conditions.Synced.reason`) or to what the profile's probes saw (`seen.pool`). In a text, `{path}` stands for the value at that path.
    DoctorCheck:
      type: object
      properties:
        id:
          type: string
          enum:
            - targets
            - templates
            - entities
            - actions
            - audit
            - profiles
            - access
            - git-branch
            - git-write
            - git-rules
            - git-files
            - git-duplicates
            - git-layout
            - entity-values
            - definition
            - composition
            - environment
            - requirements
            - backend-reads
            - backend-explains
            - argocd-reads
            - components
            - backend-confined
            - dry-run-works
            - dry-run-confined
            - viewers
            - proxy-reads
            - proxy-streams
            - proxy-confined
        subject:
          type: string
          description: The kind, file or resource, where a check runs once for each.
        outcome:
          type: string
          enum:
            - passed
            - warning
            - failed
            - not-run
        message:
          type: string
        fix:
          type: string
          description: What to do. Every outcome but `passed` has one.
      required:
        - id
        - outcome
        - message
    DoctorProxy:
      type: object
      properties:
        cluster:
          type: string
        kinds:
          type: array
          items:
            $ref: '#/components/schemas/ResourceType'
          description: The served ones. The proxy's own account must not read them.
        otherKinds:
          type: array
          items:
            $ref: '#/components/schemas/GroupResource'
          description: Nor these, which the backend does not show to everyone either.
        namespaces:
          type: array
          items:
            type: string
        teams:
          type: array
          items:
            type: string
          description: Those of the namespaces that are teams'.
        watch:
          type: object
          properties:
            ref:
              $ref: '#/components/schemas/ResourceRef'
            type:
              $ref: '#/components/schemas/ResourceType'
          required:
            - ref
            - type
          description: What to get a token for, and watch. Absent if no card would.
      required:
        - cluster
        - kinds
        - otherKinds
        - namespaces
        - teams
      description: What a client needs in order to check the Kubernetes proxy on its own way there.
    DoctorResponse:
      type: object
      properties:
        checks:
          type: array
          items:
            $ref: '#/components/schemas/DoctorCheck'
          description: Those of the portal as a whole.
        targets:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              title:
                type: string
              checks:
                type: array
                items:
                  $ref: '#/components/schemas/DoctorCheck'
              proxy:
                $ref: '#/components/schemas/DoctorProxy'
            required:
              - id
              - title
              - checks
              - proxy
      required:
        - checks
        - targets
      description: '`GET /doctor`, optionally with `target`.'
    Effect:
      type: object
      properties:
        subject:
          type: string
        text:
          type: string
      required:
        - subject
        - text
      description: What happens to one thing, such as the address.
    EntityFields:
      type: object
      properties:
        annotations:
          type: object
          additionalProperties:
            type: string
        labels:
          type: object
          additionalProperties:
            type: string
        tags:
          type: array
          items:
            type: string
        links:
          type: array
          items:
            type: object
            properties:
              url:
                type: string
              title:
                type: string
              icon:
                type: string
            required:
              - url
              - title
        system:
          type: string
      description: What a target's templates add to an entity. The catalog takes all of it.
    EntityItem:
      type: object
      properties:
        fields:
          $ref: '#/components/schemas/EntityFields'
        digest:
          type: string
          description: In hexadecimal. It changes when the item does.
        tentative:
          type: boolean
          const: true
          description: A source that could say more has not been read yet, so this must not replace what is known.
        ref:
          $ref: '#/components/schemas/ResourceRef'
        entityRef:
          type: string
        entityType:
          type: string
        owner:
          type: string
        description:
          type: string
        file:
          type: object
          properties:
            path:
              type: string
            url:
              type: string
            editUrl:
              type: string
          required:
            - path
            - url
            - editUrl
        pullRequest:
          $ref: '#/components/schemas/PullRequestLink'
      required:
        - digest
        - entityRef
        - entityType
        - ref
      description: What one catalog entity is made of.
    EntryNeed:
      type: object
      properties:
        map:
          type: string
          enum:
            - labels
            - annotations
        key:
          type: string
        value:
          type: string
        title:
          type: string
        description:
          type: string
      required:
        - map
        - key
      description: A label or an annotation that the cluster must have, with any value unless one is given.
    ErrorResponse:
      type: object
      properties:
        error:
          type: object
          properties:
            name:
              type: string
              description: Such as `InputError`.
            message:
              type: string
            findings:
              type: array
              items:
                $ref: '#/components/schemas/Finding'
              description: 'Where checks refused the request: all that they found.'
          required:
            - name
            - message
          additionalProperties: {}
        request:
          type: object
          properties:
            method:
              type: string
            url:
              type: string
          required:
            - method
            - url
        response:
          type: object
          properties:
            statusCode:
              type: number
          required:
            - statusCode
      required:
        - error
        - request
        - response
      description: Backstage's answer to a request that failed.
    Evidence:
      type: object
      properties:
        proposed:
          type: boolean
          description: Whether an open pull request adds or changes its file.
        merged:
          type: boolean
          description: Whether its file is on the base branch.
        noFile:
          type: string
          enum:
            - removed
            - unexplained
          description: 'Set once Git is known to have no file for what is live: `removed` if it is known to have had one.'
        pullRequest:
          type: object
          properties:
            conflict:
              type: boolean
            behind:
              type: boolean
            failingChecks:
              type: boolean
            checkNames:
              type: string
            hazard:
              type: string
              description: Why it must not be merged, whatever the host says.
            unreadable:
              type: object
              properties:
                place:
                  type: string
                message:
                  type: string
              required:
                - place
                - message
              description: Where and why the resource's file in it cannot be read.
          description: What keeps that pull request from being merged.
        unreadable:
          type: object
          properties:
            place:
              type: string
            message:
              type: string
          required:
            - place
            - message
          description: Where and why its file on the base branch cannot be read.
        duplicates:
          type: string
          description: The places that define it, in words, if there are several.
        rejection:
          type: string
          description: Why the API server would refuse the file in Git.
        desired:
          type: object
          properties:
            spec:
              type: object
            ignored:
              type: array
              items:
                type: string
          required:
            - spec
          description: The file's spec with its defaults, and the paths at which the cluster may differ.
        unappliedSince:
          type: string
          description: Since when the cluster has been seen to lack what Git says.
        kindMissing:
          type: boolean
          description: Whether the cluster was seen not to serve the kind.
        kindMissingSince:
          type: string
          description: Since when, if it was seen to serve it before.
        waitsFor:
          type: array
          items:
            type: string
          description: What it refers to that is not there or not ready, as in "the Network a, which is not ready".
        clash:
          $ref: '#/components/schemas/Clash'
          description: Something that it needs for itself, and that another has too.
        proposedClash:
          $ref: '#/components/schemas/Clash'
          description: The same for what only a pull request asks for.
        seen:
          $ref: '#/components/schemas/Observations'
        probing:
          type: boolean
          description: Whether a probe has yet to report, so that nothing follows from what was not seen.
        argoCd:
          $ref: '#/components/schemas/ArgoCdStatus'
          description: What Argo CD says, or last said, of the cluster that it registers.
        argoCdUnread:
          $ref: '#/components/schemas/ArgoCdUnread'
          description: Set only for a kind that registers a cluster with Argo CD.
        leftOut:
          type: string
          description: What its target's templates leave out for being wrong, in words. Set only where one resource is asked for.
        syncFailure:
          type: object
          properties:
            application:
              type: string
            obstacle:
              type: string
              description: What is in the way, in sentences.
            nextStep:
              type: string
            message:
              type: string
            certain:
              type: boolean
              description: Whether the failure is known to hold for what Git has now.
          required:
            - application
            - obstacle
            - nextStep
            - certain
          description: Set while the cluster lacks what Git says, if the Application that syncs its file fails.
        patience:
          $ref: '#/components/schemas/Patience'
      required:
        - proposed
        - merged
      description: All that `summarize` needs beside the live resource. It is plain data, so that a browser can summarize the resource that it watches as the backend would.
    FacetValue:
      type: object
      properties:
        value:
          type: string
        count:
          type: number
        title:
          type: string
        group:
          type: string
      required:
        - value
        - count
      description: A value that can be filtered by, and how many would match with it.
    FactRule:
      type: object
      properties:
        label:
          type: string
        path:
          type: string
          description: Such as `status.ip`.
      required:
        - label
        - path
      description: A value in a resource's status that people care about.
    FaultRule:
      type: object
      properties:
        certainty:
          type: string
          enum:
            - certain
            - likely
            - possible
          description: '`certain`: it was reported or seen. `likely`: the other usual causes were ruled out. `possible`: they could not be.'
        fixer:
          type: string
          enum:
            - owner
            - platform
          description: 'Who can mend it: the team that owns the resource, or the platform team.'
        nextStep:
          type: string
        cause:
          type: string
          description: The same for all resources that one cause hits, where that says more than the id.
        phase:
          type: string
          const: Blocked
        id:
          type: string
        when:
          type: object
          additionalProperties:
            anyOf:
              - type: string
              - type: boolean
              - type: object
                properties:
                  matches:
                    type: string
                required:
                  - matches
          description: 'What must stand at each path: a value, or text that matches a regular expression.'
        after:
          type: string
          enum:
            - retry
            - sync
            - silence
            - deletion
          description: How long that must have lasted.
        since:
          type: string
          description: The path of the time that `after` counts from. Defaults to the last change of the resource's health.
        summary:
          type: string
        messagePath:
          anyOf:
            - type: string
            - type: boolean
              const: false
          description: The path of the original message. Defaults to the profile's `messagePath`; `false` is for none.
      required:
        - certainty
        - fixer
        - id
        - nextStep
        - phase
        - summary
        - when
      description: The rules that name a fault.
    FieldChange:
      type: object
      properties:
        path:
          type: string
        from: {}
        to: {}
      required:
        - path
      description: One field that differs. Both values count the schema's defaults, and are absent where the field is.
    FieldSettings:
      type: object
      properties:
        hidden:
          type: boolean
          description: The form does not ask for it.
        when:
          type: string
          description: The condition under which it has any effect.
        default:
          description: Written into a new manifest that leaves the field out.
        defaultExpression:
          type: string
        immutable:
          type: string
          description: Why it can be neither changed, set nor removed later.
        immutableWhen:
          type: string
          description: Limits `immutable`. It sees `oldSelf` too, with its live status.
        secret:
          type: string
          description: What to do in place of writing a secret here.
        privileged:
          type: string
          description: Completes "the team may not …", for a field that only privileged teams may set.
      description: What a profile says of one field. Conditions are CEL over `self`, the whole manifest, and are false where they read a field that is absent.
    Finding:
      type: object
      properties:
        severity:
          type: string
          enum:
            - error
            - warning
            - info
          description: Only an error refuses a request.
        code:
          type: string
          description: A stable word for programs, such as `unknown-field`.
        path:
          type: string
          description: The field, as in `spec.network.key` or `spec.labels["example.org/tier"]`. Empty for the whole document.
        message:
          type: string
        hint:
          type: string
          description: What to do about it.
        file:
          type: string
        line:
          type: number
      required:
        - severity
        - code
        - path
        - message
      description: One thing that a check has to say about a manifest or a request.
    FleetFilter:
      type: object
      properties:
        search:
          type: string
          description: Words that must all occur in the name, namespace, owner, description, pool, facts or labels.
        owner:
          type: array
          items:
            type: string
          description: Groups, as `payments` or `group:default/payments`.
        phase:
          type: array
          items:
            type: string
            enum:
              - Proposed
              - Merged
              - Provisioning
              - Exists
              - Ready
              - Blocked
              - Decommissioning
          description: What merely exists is found under `Exists`, and not under `Provisioning`.
        pool:
          type: array
          items:
            type: string
          description: Address pools.
        component:
          type: array
          items:
            type: string
          description: Ids such as `cicd.tekton`, or their last part. All must be switched on.
        health:
          type: array
          items:
            type: string
            enum:
              - broken
              - Failed
              - Degraded
              - Missing
              - unreachable
              - Progressing
              - Removing
              - Unknown
              - unchecked
              - Healthy
          description: 'The state of a component in Argo CD: of one named in `component`, or else of any. `broken` is Failed, Degraded, or Missing for too long. `unreachable` and `unchecked` are of the cluster: Argo CD does not reach it, or is not read.'
        version:
          type: array
          items:
            type: string
          description: Such as `kyverno=3.4.1`, or `kyverno=3.4` for every 3.4.x. Every component must run one of the versions given for it.
        diagnosis:
          type: array
          items:
            type: string
          description: 'Why it is blocked: the ids of diagnoses.'
        label:
          type: array
          items:
            type: string
          description: Such as `env=dev`. Every key must have one of the values given for it.
        namespace:
          type: array
          items:
            type: string
          description: Namespaces.
        target:
          type: array
          items:
            type: string
          description: The ids of targets.
        profile:
          type: array
          items:
            type: string
          description: The ids of profiles.
      description: Selects resources. Every field that is given must match, and a list matches by any of its values unless it says otherwise.
    FleetItem:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/ResourceRef'
        entityRef:
          type: string
        entityType:
          type: string
        owner:
          type: string
        description:
          type: string
        file:
          type: object
          properties:
            path:
              type: string
            url:
              type: string
            editUrl:
              type: string
          required:
            - path
            - url
            - editUrl
        pullRequest:
          $ref: '#/components/schemas/PullRequestLink'
      required:
        - ref
        - entityRef
        - entityType
      description: One resource of the fleet.
    FleetListing:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/EntityItem'
        complete:
          type: boolean
          description: 'False until every repository, pull request and cluster has been read: a missing item then proves nothing.'
        unserved:
          type: array
          items:
            type: string
          description: The profiles that are configured but cannot be served, so that nothing is known of their resources.
        replica:
          type: string
        asOf:
          type: number
          description: The replica knows all that happened before this time, in milliseconds since 1970.
      required:
        - asOf
        - complete
        - items
        - replica
        - unserved
      description: '`GET /fleet`.'
    FleetRow:
      type: object
      properties:
        kind:
          type: string
        summary:
          $ref: '#/components/schemas/Summary'
        pool:
          type: string
        components:
          type: array
          items:
            type: string
          description: Their ids.
        retired:
          type: array
          items:
            type: string
          description: Those of them that its catalogue no longer offers. Absent if there are none.
        argoCd:
          $ref: '#/components/schemas/ArgoCdHealth'
          description: Absent where Argo CD is not read.
        labels:
          type: array
          items:
            type: string
          description: Each as `key=value`.
        stale:
          type: boolean
          description: Whether its repository or cluster cannot be read, so that it may be old.
        may:
          type: object
          properties:
            change:
              type: boolean
            decommission:
              type: boolean
          required:
            - change
            - decommission
          description: What the caller may ask for.
        ref:
          $ref: '#/components/schemas/ResourceRef'
        entityRef:
          type: string
        entityType:
          type: string
        owner:
          type: string
        description:
          type: string
        file:
          type: object
          properties:
            path:
              type: string
            url:
              type: string
            editUrl:
              type: string
          required:
            - path
            - url
            - editUrl
        pullRequest:
          $ref: '#/components/schemas/PullRequestLink'
      required:
        - components
        - entityRef
        - entityType
        - kind
        - labels
        - may
        - ref
        - stale
        - summary
      description: One resource in a list.
    FleetState:
      type: object
      properties:
        digest:
          type: string
          description: The  {@link  FleetDigest  }  of all items.
        asOf:
          type: number
          description: The replica knows all that happened before this time, in milliseconds since 1970.
      required:
        - digest
        - asOf
      description: '`GET /fleet/digest`: whether a listing is worth fetching.'
    FormResponse:
      type: object
      properties:
        profile:
          $ref: '#/components/schemas/ProfileData'
        targets:
          type: array
          items:
            type: object
            properties:
              related:
                type: array
                items:
                  $ref: '#/components/schemas/LiveResource'
              profile:
                $ref: '#/components/schemas/ProfileData'
                description: Replaces the profile, where this target's cluster has another release of the schema.
              id:
                type: string
              title:
                type: string
              pathTemplate:
                type: string
                description: With placeholders for a resource's reference, labels and fields.
              grants:
                type: array
                items:
                  $ref: '#/components/schemas/Grant'
              privilegedLabels:
                type: array
                items:
                  type: string
                description: As `key=value`, or `key` for any value but `false`. `*` stands for any text.
              reservedSecrets:
                type: array
                items:
                  type: string
                description: The patterns of Secrets that are set aside for some team.
              help:
                type: string
            required:
              - grants
              - id
              - pathTemplate
              - privilegedLabels
              - reservedSecrets
              - title
          description: The default one first.
      required:
        - profile
        - targets
      description: '`GET /form`: all that a form needs to draft requests by itself.'
    Grant:
      type: object
      properties:
        owner:
          type: string
        namespaces:
          type: array
          items:
            type: string
        secrets:
          type: array
          items:
            type: string
          description: Further Secrets that it may name, as `<namespace>/<name>` with `*` for any text.
        environments:
          type: array
          items:
            type: string
          description: The only environments that it may use. Without a list, any whose values it may have.
        providerConfigs:
          type: array
          items:
            type: string
          description: The only provider configs that it may use. Without a list, those of the default environment and of `environments`.
        privileged:
          type: boolean
          description: Whether it may set privileged labels, and use a profile's other powers.
      required:
        - owner
        - namespaces
        - secrets
        - privileged
      description: An owner that the requester may act for, and where.
    GroupResource:
      type: object
      properties:
        group:
          type: string
          description: Empty for the core group.
        plural:
          type: string
      required:
        - group
        - plural
      description: A kind, as far as RBAC knows it.
    HandOver:
      type: object
      properties:
        step:
          $ref: '#/components/schemas/HandOverStep'
        turn:
          type: string
          enum:
            - portal
            - reviewer
            - sync
            - you
            - nobody
          description: "`portal`: a request opens the step's pull request."
        text:
          type: string
        snippet:
          type: string
          description: YAML to add, or a command to run.
        pullRequestUrl:
          type: string
      required:
        - step
        - turn
        - text
      description: Where a cluster's hand-over stands, and who moves it on.
    HandOverStep:
      type: string
      enum:
        - protect
        - detach
        - adopt
        - release
        - done
      description: The steps of the hand-over, in order. A cluster skips those that it does not need.
    HistoryEntry:
      type: object
      properties:
        action:
          type: string
          enum:
            - added
            - changed
            - moved
        at:
          type: string
          description: 'When it reached the base branch: the time of the merge, else of the commit.'
        requester:
          type: string
          description: Who asked the portal for it, as the commit says. Anyone with write access could say so, so show `author` beside it.
        author:
          type: string
        commit:
          type: object
          properties:
            id:
              type: string
            url:
              type: string
            title:
              type: string
          required:
            - id
            - url
            - title
        pullRequest:
          $ref: '#/components/schemas/MergedPullRequest'
        movedFrom:
          type: string
          description: The file that it left, when it moved.
        fields:
          type: array
          items:
            $ref: '#/components/schemas/FieldChange'
        moreFields:
          type: number
          description: How many more fields changed than are listed.
      required:
        - action
        - at
        - author
        - commit
        - fields
        - moreFields
      description: What one commit did to one resource.
    HistoryResponse:
      type: object
      properties:
        entries:
          type: array
          items:
            $ref: '#/components/schemas/HistoryEntry'
          description: The newest first. Empty while the resource is not on the base branch.
        complete:
          type: boolean
          description: False if there are older commits than those that were read.
        url:
          type: string
          description: The file's whole history on the Git host.
      required:
        - entries
        - complete
      description: '`GET /resources/:target/:profile/:namespace/:name/history`.'
    Impact:
      type: object
      properties:
        unread:
          $ref: '#/components/schemas/ArgoCdUnread'
          description: Why Argo CD is not read. The lists are then empty, or by the sets that were last seen.
        created:
          type: array
          items:
            $ref: '#/components/schemas/SetImpact'
        removed:
          type: array
          items:
            $ref: '#/components/schemas/SetImpact'
        kept:
          type: array
          items:
            $ref: '#/components/schemas/SetImpact'
        undecided:
          type: array
          items:
            $ref: '#/components/schemas/SetImpact'
      required:
        - created
        - kept
        - removed
        - undecided
      description: What Argo CD will do about a cluster. A set that renames an Application is under both `created` and `removed`.
    ImportItem:
      type: object
      properties:
        name:
          type: string
        ref:
          $ref: '#/components/schemas/ResourceRef'
        entityRef:
          type: string
        handOver:
          $ref: '#/components/schemas/HandOver'
          description: Absent for a cluster that cannot be imported at all.
        file:
          type: object
          properties:
            path:
              type: string
            content:
              type: string
          required:
            - path
            - content
          description: The registration, until a pull request holds it.
        rawSpec:
          type: object
          description: The live spec that it was made from.
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
          description: What cannot be kept has the code `not-kept`, and is an error until it is accepted.
      required:
        - name
        - findings
      description: What an import comes to for one cluster.
    ImportPlan:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ImportItem'
        previewDigest:
          type: string
          description: Only in a plan. Stands for the steps that are due, and their files.
      required:
        - items
      description: The answer of `POST /imports/plans`.
    ImportRequest:
      type: object
      properties:
        names:
          type: array
          items:
            type: string
          description: The ClusterbookClusters’ names.
        owner:
          type: string
          description: The group that will own them, as `payments` or `group:default/payments`.
        namespace:
          type: string
          description: May be left out if the owner has only one.
        target:
          type: string
          description: The id of a configured target. Defaults to the first.
        accept:
          type: array
          items:
            type: string
          description: The differences to go ahead with, each as `<name>:<path>`.
        secrets:
          type: array
          items:
            $ref: '#/components/schemas/SecretMetadata'
          description: The metadata of their Argo CD Secrets.
        previewDigest:
          type: string
          description: That of a plan. A step or a file that the plan did not show is refused.
      required:
        - names
        - owner
      description: The values of the `import-clusters` template.
    ImportResponse:
      type: object
      properties:
        result:
          type: string
          enum:
            - created
            - unchanged
        pullRequests:
          type: array
          items:
            type: object
            properties:
              url:
                type: string
              entityRefs:
                type: array
                items:
                  type: string
            required:
              - url
              - entityRefs
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
          description: What went wrong on the Git host after a pull request was open.
        items:
          type: array
          items:
            $ref: '#/components/schemas/ImportItem'
        previewDigest:
          type: string
          description: Only in a plan. Stands for the steps that are due, and their files.
      required:
        - findings
        - items
        - pullRequests
        - result
      description: The answer of `POST /imports`.
    LabelSwitch:
      type: object
      properties:
        label:
          type: string
        values:
          type: object
          properties:
            on:
              type: string
            off:
              type: string
          description: What is written for each state. With one missing, only the label's presence counts.
        reserved:
          type: boolean
          description: Whether a typed field is the only way to set it. Otherwise a plain label may.
      required:
        - label
        - values
        - reserved
      description: A label that switches something.
    LiveResource:
      type: object
      properties:
        metadata:
          $ref: '#/components/schemas/Metadata'
        status:
          type: object
          properties:
            conditions:
              type: array
              items:
                $ref: '#/components/schemas/Condition'
        apiVersion:
          type: string
        kind:
          type: string
        spec:
          type: object
      required:
        - apiVersion
        - kind
        - metadata
      description: A resource as an API server returns it.
    Manifest:
      type: object
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          $ref: '#/components/schemas/Metadata'
        spec:
          type: object
      required:
        - apiVersion
        - kind
        - metadata
      description: A resource as it stands in Git.
    MergedPullRequest:
      type: object
      properties:
        openedAt:
          type: string
        mergedAt:
          type: string
        openedBy:
          type: string
          description: The account on the Git host, if it still exists.
        number:
          type: number
        url:
          type: string
      required:
        - mergedAt
        - number
        - openedAt
        - url
    Metadata:
      type: object
      properties:
        name:
          type: string
        namespace:
          type: string
        labels:
          type: object
          additionalProperties:
            type: string
        annotations:
          type: object
          additionalProperties:
            type: string
      required:
        - name
      description: The part of Kubernetes' metadata that stands in Git.
    Observations:
      type: object
      additionalProperties:
        type:
          - string
          - number
          - boolean
      description: What was found out about a resource's surroundings. What could not be read is left out.
    Origin:
      type: object
      properties:
        pullRequest:
          $ref: '#/components/schemas/PullRequestLink'
          description: Absent for a file that was pushed without one.
        openedAt:
          type: string
        mergedAt:
          type: string
      description: How a resource's file came into Git, as far as the host can say.
    Outage:
      type: object
      properties:
        source:
          type: string
          enum:
            - git
            - kubernetes
            - argoCd
            - profile
            - components
          description: "`profile`: one that is configured, but not served. `components`: a target's catalogue, in place of which the last or the default one is used."
        name:
          type: string
        currentAt:
          type: string
          description: When it was last read, as an ISO date. Absent if it never was.
      required:
        - source
        - name
      description: A source that cannot be read.
    PathSegments:
      type: array
      items:
        type:
          - string
          - number
    Patience:
      type: object
      properties:
        retry:
          type: number
          description: For an error to go away at the controller's next attempt.
        sync:
          type: number
          description: For what is in Git to reach the cluster.
        silence:
          type: number
          description: For a controller that says nothing.
        deletion:
          type: number
      required:
        - retry
        - sync
        - silence
        - deletion
      description: How many seconds something may take before it counts as a fault.
    Phase:
      type: string
      enum:
        - Proposed
        - Merged
        - Provisioning
        - Ready
        - Blocked
        - Decommissioning
      description: How far a resource has come, from its pull request to its removal.
    PlanResponse:
      type: object
      properties:
        action:
          type: string
          enum:
            - create
            - update
            - none
            - refuse
        entityRef:
          type: string
        suggestions:
          type: object
          additionalProperties:
            type: array
            items:
              $ref: '#/components/schemas/Suggestion'
          description: Values that the form can offer, by the field's path.
        pullRequest:
          $ref: '#/components/schemas/PullRequestLink'
          description: The open pull request that the request would update or leave.
        ref:
          $ref: '#/components/schemas/ResourceRef'
        manifest:
          $ref: '#/components/schemas/Manifest'
        file:
          type: object
          properties:
            path:
              type: string
            content:
              type: string
          required:
            - path
            - content
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        description:
          $ref: '#/components/schemas/Description'
          description: Absent while the manifest is too wrong to describe.
        impact:
          $ref: '#/components/schemas/Impact'
          description: What Argo CD will do for the new cluster. Only the backend knows it.
      required:
        - action
        - entityRef
        - file
        - findings
        - manifest
        - ref
        - suggestions
      description: '`POST /requests/plans`: what a request would do.'
    PlannedChange:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/ResourceRef'
        outcome:
          type: string
          enum:
            - changed
            - later
            - proposed
            - already-so
            - refused
          description: A `proposed` one is in an open pull request already. A `later` one waits for its wave.
        changes:
          type: array
          items:
            $ref: '#/components/schemas/FieldChange'
        consequences:
          type: array
          items:
            $ref: '#/components/schemas/Consequence'
        impact:
          $ref: '#/components/schemas/Impact'
          description: What Argo CD will do, if the change bears on the cluster's Secret.
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        pullRequest:
          $ref: '#/components/schemas/PullRequestLink'
          description: The one that proposes it.
        rollout:
          type: object
          properties:
            state:
              type: string
              enum:
                - waiting
                - ready
                - blocked
            text:
              type: string
          required:
            - state
            - text
          description: How far one that is already so in Git has come in the cluster.
      required:
        - ref
        - outcome
        - changes
        - consequences
        - findings
      description: What a request comes to for one resource.
    PlannedMode:
      type: object
      properties:
        steps:
          type: array
          items:
            $ref: '#/components/schemas/DecommissionStep'
          description: The last one removes the file.
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        previewDigest:
          type: string
          description: Stands for the effects, the findings and the next step.
        id:
          type: string
          description: A word for programs. It is part of branch names.
        title:
          type: string
        effects:
          type: array
          items:
            $ref: '#/components/schemas/Effect'
      required:
        - effects
        - findings
        - id
        - steps
        - title
      description: A mode, and how far it has come.
    PlatformComponent:
      type: object
      properties:
        id:
          type: string
          description: '`<group>.<key>`, as in `cicd.tekton`.'
        group:
          type: string
        key:
          type: string
        title:
          type: string
        description:
          type: string
        optIn:
          type: boolean
          description: An opt-out component is selected unless its label says off.
        umbrella:
          $ref: '#/components/schemas/LabelSwitch'
          description: Its group's, if it is selected only while that is on.
        gates:
          type: array
          items:
            type: string
          description: More labels that its sets wait for. Only their presence counts, so they are written only while it is on.
        requires:
          type: array
          items:
            type: string
          description: The ids of the components that it builds on directly.
        excludes:
          type: array
          items:
            type: string
          description: Always mutual.
        needs:
          type: array
          items:
            $ref: '#/components/schemas/ComponentNeed'
        applicationSets:
          type: array
          items:
            type: string
        readsLabels:
          type: array
          items:
            type: string
          description: Other components' labels whose values its sets read, so that writing one out changes it.
        maxNameLength:
          type: number
          description: The longest cluster name that its Helm releases can hold.
        whenSwitchedOff:
          type: string
          enum:
            - deleted
            - left-running
            - unknown
        retired:
          type: boolean
        retiredNote:
          type: string
          description: What to do about its being retired.
        label:
          type: string
        values:
          type: object
          properties:
            on:
              type: string
            off:
              type: string
          description: What is written for each state. With one missing, only the label's presence counts.
        reserved:
          type: boolean
          description: Whether a typed field is the only way to set it. Otherwise a plain label may.
      required:
        - applicationSets
        - excludes
        - gates
        - group
        - id
        - key
        - label
        - needs
        - optIn
        - readsLabels
        - requires
        - reserved
        - retired
        - title
        - values
        - whenSwitchedOff
    PoolUsage:
      type: object
      properties:
        name:
          type: string
        targets:
          type: array
          items:
            type: string
          description: The titles of the targets whose resources use it.
        resources:
          type: number
          description: How many of the resources that the caller may read use it, and the addresses that they hold.
        addresses:
          type: number
        size:
          anyOf:
            - type: object
              properties:
                outcome:
                  type: string
                  const: known
                free:
                  type: number
                total:
                  type: number
              required:
                - outcome
                - free
                - total
            - type: object
              properties:
                outcome:
                  type: string
                  enum:
                    - not-configured
                    - no-such-pool
              required:
                - outcome
            - type: object
              properties:
                outcome:
                  type: string
                  const: failed
                reason:
                  type: string
              required:
                - outcome
                - reason
          description: As the pool's own server reports it, so it counts everybody's addresses.
      required:
        - name
        - targets
        - resources
        - addresses
        - size
    PoolsResponse:
      type: object
      properties:
        pools:
          type: array
          items:
            $ref: '#/components/schemas/PoolUsage'
      required:
        - pools
      description: '`GET /pools`.'
    Prerequisite:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        text:
          type: string
        command:
          type: string
          description: A shell command that provides it.
        outlastsReady:
          type: boolean
          description: Whether it can still be open once the resource is ready.
        mends:
          type: string
          description: The id of a certain diagnosis that it is the fix for.
      required:
        - id
        - title
        - text
      description: Something that a person must provide, outside the pull request.
    Preset:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        description:
          type: string
        spec:
          type: object
        labels:
          type: object
          additionalProperties:
            type: string
          description: For the manifest's own metadata.
        annotations:
          type: object
          additionalProperties:
            type: string
      required:
        - id
        - title
        - spec
      description: A starting point for a request.
    ProfileComponents:
      type: object
      properties:
        catalogue:
          $ref: '#/components/schemas/Catalogue'
        labels:
          $ref: '#/components/schemas/PathSegments'
          description: The map of the cluster Secret's labels. Without `toggles`, it is what switches.
        annotations:
          $ref: '#/components/schemas/PathSegments'
          description: The map of its annotations. Without `settings`, it holds them.
        toggles:
          $ref: '#/components/schemas/PathSegments'
          description: A struct of booleans, by group and key.
        settings:
          $ref: '#/components/schemas/PathSegments'
          description: A struct of typed values, by a setting's path.
      required:
        - catalogue
        - labels
      description: A profile's catalogue, and where a manifest keeps its choices.
    ProfileData:
      type: object
      properties:
        id:
          type: string
        noun:
          type: string
          description: What people call one of these, in lower case, such as `cluster`.
        type:
          $ref: '#/components/schemas/ResourceType'
        schema:
          $ref: '#/components/schemas/Schema'
        presets:
          type: array
          items:
            $ref: '#/components/schemas/Preset'
        entity:
          type: object
          properties:
            type:
              type: string
              description: Its `spec.type` in the catalog.
            namedAsResource:
              type: boolean
              description: Whether the bare name is the entity's name. Only one profile can have that.
          required:
            - type
        nameScopes:
          type: array
          items:
            type: string
          description: The registries in which a name is unique across namespaces, targets and profiles.
        status:
          $ref: '#/components/schemas/StatusRules'
        components:
          $ref: '#/components/schemas/ProfileComponents'
          description: For a kind whose labels choose what Argo CD installs.
        componentsProblem:
          type: string
          description: "Set while `components` may not be the cluster's: what they are instead, and why."
        targets:
          type: array
          items:
            type: string
          description: The ids of the targets that serve it. All do if this is absent.
        builtIn:
          type: boolean
          description: Whether it ships with the plugins, which then have its template and know every kind of its API group.
        code:
          type: string
          description: The name of its code, which is built in or a module's.
        groups:
          type: array
          items:
            type: string
          description: The owners that may ask for it. By default all, or for a cluster-scoped kind the privileged ones.
        lead:
          type: array
          items:
            type: string
          description: The fields that the form asks for first.
        fields:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/FieldSettings'
        choices:
          type: array
          items:
            $ref: '#/components/schemas/Choice'
        rules:
          type: array
          items:
            $ref: '#/components/schemas/ProfileRule'
        references:
          type: array
          items:
            $ref: '#/components/schemas/ProfileReference'
        changeNotes:
          type: array
          items:
            $ref: '#/components/schemas/ChangeNote'
        decommissionNotes:
          type: array
          items:
            $ref: '#/components/schemas/DecommissionNote'
        argoCdCluster:
          $ref: '#/components/schemas/ArgoCdDeclaration'
      required:
        - entity
        - id
        - nameScopes
        - noun
        - presets
        - schema
        - status
        - type
      description: The part of a profile that is plain data.
    ProfileReference:
      type: object
      properties:
        title:
          type: string
        description:
          type: string
        profile:
          type: string
        fill:
          type: object
          additionalProperties:
            type: string
          description: Each field of this resource, with the field of the other that fills it.
        when:
          type: string
        optional:
          type: boolean
        shared:
          type: boolean
          description: Offers a cluster-scoped resource also to those who may not read it.
      required:
        - title
        - profile
        - fill
      description: Fields whose values come from a resource of another profile.
    ProfileRule:
      type: object
      properties:
        rule:
          type: string
        message:
          type: string
        hint:
          type: string
        path:
          type: string
        severity:
          type: string
          enum:
            - error
            - warning
      required:
        - rule
        - message
      description: A CEL rule over the whole manifest. One that names `oldSelf` runs only on a change.
    ProfileSummary:
      type: object
      properties:
        type:
          $ref: '#/components/schemas/ResourceType'
          description: Absent until its schema has been read.
        secrets:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/FieldSettings'
          properties: {}
          description: The fields that are marked as secrets.
        problem:
          type: string
          description: Why it is not served, or is served as it last was.
        id:
          type: string
        noun:
          type: string
        entityType:
          type: string
        template:
          type: object
          properties:
            enabled:
              type: boolean
            title:
              type: string
            description:
              type: string
            owner:
              type: string
            tags:
              type: array
              items:
                type: string
      required:
        - id
      description: A profile from configuration.
    ProfilesResponse:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ProfileSummary'
      required:
        - items
      description: '`GET /profiles`.'
    PullRequestLink:
      type: object
      properties:
        number:
          type: number
        url:
          type: string
      required:
        - number
        - url
      description: A pull request, or on GitLab a merge request.
    ReferenceCandidate:
      type: object
      properties:
        name:
          type: string
        values:
          $ref: '#/components/schemas/ReferenceValues'
          description: A value is absent while the resource does not have it yet.
        ready:
          type: boolean
          description: Absent if its health cannot be told.
      required:
        - name
        - values
      description: A resource that a reference can name.
    ReferenceValues:
      type: object
      additionalProperties:
        anyOf:
          - {}
          - not: {}
      description: Values by the paths of a reference's `fill`.
    ReferencesResponse:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              candidates:
                type: array
                items:
                  $ref: '#/components/schemas/ReferenceCandidate'
              complete:
                type: boolean
                description: False while the cluster cannot be read.
            required:
              - candidates
              - complete
      required:
        - items
      description: "`GET /references?profile=&target=&namespace=`: an item for each of the profile's references."
    RequestResponse:
      type: object
      properties:
        result:
          type: string
          enum:
            - created
            - updated
            - unchanged
        pullRequests:
          type: array
          items:
            type: object
            properties:
              url:
                type: string
              entityRefs:
                type: array
                items:
                  type: string
            required:
              - url
              - entityRefs
          description: Empty when the same manifest is merged already.
        entityRef:
          type: string
        ref:
          $ref: '#/components/schemas/ResourceRef'
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
          description: Warnings and notes.
        impact:
          $ref: '#/components/schemas/Impact'
          description: What Argo CD will do once it is merged.
      required:
        - result
        - pullRequests
        - entityRef
        - ref
        - findings
      description: '`POST /requests`: what a request did.'
    ResourceRef:
      type: object
      properties:
        target:
          type: string
        profile:
          type: string
        namespace:
          type: string
          description: Absent for a cluster-scoped kind.
        name:
          type: string
      required:
        - target
        - profile
        - name
      description: Names one resource that the portal serves.
    ResourceResponse:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/ResourceRef'
        noun:
          type: string
        kubernetes:
          type: object
          properties:
            cluster:
              type: string
            type:
              $ref: '#/components/schemas/ResourceType'
          required:
            - cluster
            - type
          description: Where to find it through the Kubernetes proxy.
        statusRules:
          $ref: '#/components/schemas/StatusRules'
        evidence:
          $ref: '#/components/schemas/Evidence'
          description: For `summarize`, together with the live resource.
        origin:
          $ref: '#/components/schemas/Origin'
          description: For `timeline`. Absent until Git has told.
        argoCdUrl:
          type: string
          description: Where Argo CD shows it, if the target says.
        access:
          type: array
          items:
            $ref: '#/components/schemas/AccessEntry'
          description: In the target's order, less those whose values are not known yet. Absent if there is none.
        may:
          type: object
          properties:
            change:
              type: boolean
            decommission:
              type: boolean
          required:
            - change
            - decommission
          description: What the caller may ask for.
        help:
          type: string
        unreachable:
          type: array
          items:
            type: string
            enum:
              - git
              - kubernetes
          description: The sources that could not be read lately, so that what follows may be old.
        staleSince:
          type: string
          description: 'While the cluster is unreachable: when its content was last known to be current.'
        failingSince:
          type: string
          description: 'While the cluster is unreachable: when that was noticed. The summary is as of then.'
        item:
          $ref: '#/components/schemas/FleetItem'
        details:
          $ref: '#/components/schemas/Description'
        live:
          $ref: '#/components/schemas/LiveResource'
          description: The backend's copy of it, for a card that has no watch.
        summary:
          $ref: '#/components/schemas/Summary'
        argoCd:
          $ref: '#/components/schemas/ArgoCdHealth'
          description: Absent where Argo CD is not read.
        version:
          type: string
          description: Names this answer, for `after`.
      required:
        - ref
        - noun
        - kubernetes
        - statusRules
        - evidence
        - may
        - unreachable
      description: '`GET /resources/:target/:profile/:namespace/:name`: also for one that exists nowhere.'
    ResourceType:
      type: object
      properties:
        group:
          type: string
          description: Empty for the core group.
        version:
          type: string
        kind:
          type: string
        plural:
          type: string
        namespaced:
          type: boolean
          description: Whether namespaces divide it among the teams.
        sharedNamespace:
          type: string
          description: The one namespace that holds every team's. They then go by name and owner, as a cluster-scoped kind's do.
        only:
          type: object
          additionalProperties:
            type: string
          description: 'Where only some of the kind are served: the text that those have, by path.'
      required:
        - group
        - version
        - kind
        - plural
        - namespaced
      description: A kind that a Kubernetes API server serves.
    ResourcesResponse:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/FleetRow'
        matching:
          type: number
          description: How many match the filter.
        total:
          type: number
          description: How many there are without it.
        facets:
          type: object
          properties:
            owner:
              type: array
              items:
                $ref: '#/components/schemas/FacetValue'
            phase:
              type: array
              items:
                $ref: '#/components/schemas/FacetValue'
            pool:
              type: array
              items:
                $ref: '#/components/schemas/FacetValue'
            component:
              type: array
              items:
                $ref: '#/components/schemas/FacetValue'
            health:
              type: array
              items:
                $ref: '#/components/schemas/FacetValue'
            version:
              type: array
              items:
                $ref: '#/components/schemas/FacetValue'
            diagnosis:
              type: array
              items:
                $ref: '#/components/schemas/FacetValue'
            label:
              type: array
              items:
                $ref: '#/components/schemas/FacetValue'
            namespace:
              type: array
              items:
                $ref: '#/components/schemas/FacetValue'
            target:
              type: array
              items:
                $ref: '#/components/schemas/FacetValue'
            profile:
              type: array
              items:
                $ref: '#/components/schemas/FacetValue'
          required:
            - owner
            - phase
            - pool
            - component
            - health
            - version
            - diagnosis
            - label
            - namespace
            - target
            - profile
        catalogues:
          type: array
          items:
            type: object
            properties:
              target:
                type: string
              profile:
                type: string
              offered:
                type: array
                items:
                  type: string
            required:
              - target
              - profile
              - offered
          description: 'For each target and profile among the items: the ids of the components that can be switched on there.'
        outages:
          type: array
          items:
            $ref: '#/components/schemas/Outage'
        unreadableFiles:
          type: array
          items:
            $ref: '#/components/schemas/UnreadableFile'
          description: Of the targets asked for. No other filter applies to them.
        unchecked:
          type: number
          description: How many have components that are not checked, as Argo CD is not read. `health` and `version` do not narrow it.
        complete:
          type: boolean
          description: 'False during an outage, or if a filter by `health` or `version` met unchecked ones: items may then be old or missing.'
      required:
        - items
        - matching
        - total
        - facets
        - catalogues
        - outages
        - unreadableFiles
        - unchecked
        - complete
      description: '`GET /resources`, with a filter and `sort`, `offset` and `limit`. Every number counts only what the caller may read.'
    Schema:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        description:
          type: string
        default: {}
        enum:
          type: array
          items: {}
        format:
          type: string
        pattern:
          type: string
        nullable:
          type: boolean
        minimum:
          type: number
        maximum:
          type: number
        exclusiveMinimum:
          type: boolean
        exclusiveMaximum:
          type: boolean
        multipleOf:
          type: number
        minLength:
          type: number
        maxLength:
          type: number
        minItems:
          type: number
        maxItems:
          type: number
        minProperties:
          type: number
        maxProperties:
          type: number
        required:
          type: array
          items:
            type: string
        properties:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Schema'
        additionalProperties:
          anyOf:
            - $ref: '#/components/schemas/Schema'
            - type: boolean
        items:
          $ref: '#/components/schemas/Schema'
        allOf:
          type: array
          items:
            $ref: '#/components/schemas/Schema'
        anyOf:
          type: array
          items:
            $ref: '#/components/schemas/Schema'
        oneOf:
          type: array
          items:
            $ref: '#/components/schemas/Schema'
        not:
          $ref: '#/components/schemas/Schema'
        x-kubernetes-embedded-resource:
          type: boolean
        x-kubernetes-int-or-string:
          type: boolean
        x-kubernetes-list-type:
          type: string
        x-kubernetes-list-map-keys:
          type: array
          items:
            type: string
        x-kubernetes-preserve-unknown-fields:
          type: boolean
        x-kubernetes-validations:
          type: array
          items:
            $ref: '#/components/schemas/SchemaRule'
        x-writes-status:
          type: boolean
          description: 'Our own mark, on the root of a kind without the status subresource: its status is written with the rest.'
      description: A node of a Kubernetes structural schema (`openAPIV3Schema`).
    SchemaRule:
      type: object
      properties:
        rule:
          type: string
        message:
          type: string
        messageExpression:
          type: string
        fieldPath:
          type: string
        reason:
          type: string
        optionalOldSelf:
          type: boolean
      required:
        - rule
      description: A CEL rule of a schema node.
    SecretMetadata:
      type: object
      properties:
        name:
          type: string
        namespace:
          type: string
        labels:
          type: object
          additionalProperties:
            type: string
        annotations:
          type: object
          additionalProperties:
            type: string
      required:
        - name
        - labels
        - annotations
      description: What may be known of an Argo CD cluster Secret. Its data has no place here.
    SetImpact:
      type: object
      properties:
        set:
          type: string
        applications:
          type: array
          items:
            type: string
          description: The names of its Applications, as far as they are known.
        workloads:
          $ref: '#/components/schemas/WorkloadFate'
          description: Where they are, or may be, removed.
        may:
          type: array
          items:
            type: string
            enum:
              - create
              - remove
              - update
          description: What an undecided set may do, which is nothing if the change does not bear on it. A kept Application may be updated.
        reason:
          type: string
          description: Why it is undecided, or what else a person should know.
      required:
        - set
        - applications
      description: What one ApplicationSet does about one cluster.
    SettingGroup:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        description:
          type: string
      required:
        - id
        - title
    StatusRules:
      type: object
      properties:
        facts:
          type: array
          items:
            $ref: '#/components/schemas/FactRule'
        healthy:
          type: array
          items:
            type: string
          description: The types of the conditions that must be true. With none, and no `healthyWhen`, it goes by `Ready`, `Available` or `status.ready`.
        healthyWhen:
          type: object
          additionalProperties:
            type:
              - string
              - number
              - boolean
          description: What must stand at these paths of the resource, such as `status.phase`.
        reports:
          type: string
          enum:
            - nothing
            - ready
            - conditions
          description: 'What its schema has: no status, `status.ready`, or `status.conditions`. Absent for any other status.'
        readyLabel:
          type: string
          description: What to call a healthy one, where "Ready" is not the best word.
        messagePath:
          type: string
          description: Where its controller explains itself, beside the conditions.
        exactSpec:
          type: boolean
          description: Whether no controller adds to its spec, so that a field which Git lacks is a difference too.
        diagnoses:
          type: array
          items:
            $ref: '#/components/schemas/DiagnosisRule'
          description: Tried after those that hold for every kind. The first that matches counts.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/FaultRule'
          description: What is worth telling without deciding the phase.
      required:
        - facts
        - healthy
        - diagnoses
      description: How to read a kind's status.
    Suggestion:
      type: object
      properties:
        value:
          type: string
        note:
          type: string
      required:
        - value
        - note
      description: A value to offer for a field, such as a pool with its free addresses.
    Summary:
      type: object
      properties:
        phase:
          $ref: '#/components/schemas/Phase'
        label:
          type: string
          description: The phase as it is shown.
        unverified:
          type: string
          enum:
            - no-status
            - unknown-status
          description: 'Set if it exists, and nothing tells whether it works: its kind has no status, or its profile does not say how to read it. It stays in `Provisioning`, as "Exists".'
        unread:
          type: boolean
          const: true
          description: Set if it is in Git, and the management cluster has not been read yet. It is then `Merged`, as "Unknown".
        registered:
          type: boolean
          const: true
          description: Set if it is registered as Git has it, and only Argo CD or a component keeps it from being `Ready`.
        explanation:
          type: string
          description: What is going on. While it is blocked, that is the diagnosis's summary.
        message:
          type: string
          description: The controller's own words, where they add to the explanation.
        diagnosis:
          $ref: '#/components/schemas/Diagnosis'
          description: Why it is blocked. No other phase has one.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnosis'
          description: What is wrong without deciding the phase, such as a conflict in a change to a running cluster.
        facts:
          type: array
          items:
            type: object
            properties:
              value:
                type:
                  - string
                  - number
                  - boolean
              label:
                type: string
              path:
                type: string
                description: Such as `status.ip`.
            required:
              - label
              - path
        expiresAt:
          type: number
          description: When time alone may change this summary, in milliseconds since 1970.
      required:
        - phase
        - label
        - facts
      description: A resource's state, as the card and the CLI show it.
    TargetView:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        pathTemplate:
          type: string
          description: With placeholders for a resource's reference, labels and fields.
        grants:
          type: array
          items:
            $ref: '#/components/schemas/Grant'
        privilegedLabels:
          type: array
          items:
            type: string
          description: As `key=value`, or `key` for any value but `false`. `*` stands for any text.
        reservedSecrets:
          type: array
          items:
            type: string
          description: The patterns of Secrets that are set aside for some team.
        help:
          type: string
      required:
        - id
        - title
        - pathTemplate
        - grants
        - privilegedLabels
        - reservedSecrets
      description: A target as one requester may use it.
    UnmanagedCluster:
      type: object
      properties:
        name:
          type: string
        ip:
          type: string
        files:
          type: array
          items:
            type: object
            properties:
              path:
                type: string
              url:
                type: string
            required:
              - path
              - url
        handOver:
          $ref: '#/components/schemas/HandOver'
          description: Absent for a cluster that cannot be imported.
        refusal:
          type: string
          description: Why it cannot.
      required:
        - name
        - files
    UnmanagedResponse:
      type: object
      properties:
        targets:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              title:
                type: string
              owners:
                type: array
                items:
                  type: object
                  properties:
                    owner:
                      type: string
                    namespaces:
                      type: array
                      items:
                        type: string
                  required:
                    - owner
                    - namespaces
                description: Those that the caller may import for.
              clusters:
                type: array
                items:
                  $ref: '#/components/schemas/UnmanagedCluster'
              problem:
                type: string
                description: Why the clusters are not known.
            required:
              - id
              - title
              - owners
              - clusters
      required:
        - targets
      description: 'The answer of `GET /imports`: the targets in which the caller may see unmanaged clusters.'
    Unread:
      anyOf:
        - type: object
          properties:
            outcome:
              type: string
              const: forbidden
          required:
            - outcome
        - type: object
          properties:
            outcome:
              type: string
              const: unreachable
            reason:
              type: string
          required:
            - outcome
            - reason
      description: A read that told nothing about what is there.
    UnreadableFile:
      type: object
      properties:
        target:
          type: string
        path:
          type: string
        url:
          type: string
        line:
          type: number
          description: Absent if the cause has none, as with a symbolic link.
        message:
          type: string
      required:
        - target
        - path
        - url
        - message
      description: A file on a target's base branch that cannot be read.
    ViewerTokenResponse:
      anyOf:
        - type: object
          properties:
            token:
              type: string
            expiresInSeconds:
              type: number
          required:
            - token
            - expiresInSeconds
        - type: object
          properties:
            reason:
              type: string
          required:
            - reason
      description: '`POST /resources/:target/:profile/:namespace/:name/token`: a Kubernetes token that reads the served kinds in that namespace, or the reason why there is none.'
    WorkloadFate:
      type: string
      enum:
        - deleted
        - partly-deleted
        - left
        - unknown
      description: What becomes of the workloads of an Application that is removed.
