# The values that apply: the XR's, else the pinned ones, else the environment's.
_network = _spec.network or {}
_cluster_type = _spec.clusterType or "default"
_skip_reservation = _network.skipReservation == True
_enrich = bool(_spec.existingSecretRef)

# From the moment the operator records an address, it keeps that address
# whatever the pool says later.
_settled = _ours and (_live_ready.status == "True" or bool(_live_status.ip))
_live_pins = {
    if _live_spec.networkKey:
        networkKey = _live_spec.networkKey
        networkProviderConfig = _live_spec.providerConfigRef?.name or "default"
    argocdNamespace = _live_spec.argocdNamespace or "argocd"
    providerConfigRef = _object?.spec?.providerConfigRef?.name or "default"
} if _settled else {}
_recorded_pins = _xr.status?.pinned or {}
_pins = _recorded_pins or _live_pins

_inherits_pool = not _skip_reservation and _cluster_type != "kind"
_pool = _network.key or _pins.networkKey or (_inherited("network.key") if _inherits_pool else "")
_network_provider_config = _network.providerConfig or _pins.networkProviderConfig or _inherited("network.providerConfig") or "default"
_argocd_namespace = _spec.argocdNamespace or _pins.argocdNamespace or _inherited("argocdNamespace") or "argocd"
_provider_config = _spec.providerConfigRef or _pins.providerConfigRef or _inherited("providerConfigRef") or "default"

_reserves_address = _inherits_pool or (not _skip_reservation and bool(_pool))
_create_dns = _network.createDNS if "createDNS" in _network else _reserves_address

_toggled = [c for c in _COMPONENTS if _at(_spec, ["platform", c.group, c.key]) == True]
_enabled = [c.id for c in _toggled]

# KCL's own union would fail on a key with two values.
_override = lambda base: any, overrides: any -> any {
    {k: v for k, v in base if k not in overrides} | overrides
}

# The operator prefixes label keys in enrich mode, and two slashes are invalid.
_inherited_labels = {k: v for k, v in _inherited_map("labels") if k not in _RESERVED_LABELS and not (_enrich and "/" in k)}
_inherited_annotations = {k: v for k, v in _inherited_map("annotations") if k not in _RESERVED_ANNOTATIONS}
_labels = _override(_inherited_labels, _spec.labels or {})
_annotations = _override(_inherited_annotations, _spec.annotations or {})

_flag = lambda value: bool -> str {
    "true" if value else "false"
}

# A value as an annotation holds it, or "" for none.
_text = lambda value: any -> str {
    _flag(value) if typeof(value) == "bool" else str(value) if typeof(value) in ["str", "int"] else ""
}

# The XR's value beats the environment's, and on each side the typed field beats
# the plain annotation. The operator never removes an annotation, so the
# environment's settings go only where they are read.
_setting_value = lambda s: any -> str {
    keys = ["settings"] + s.path.split(".")
    is_read = not s.readBy or bool([id for id in s.readBy if id in _enabled])
    written = _text(_at(_spec, keys)) or _text(_at(_spec, ["annotations", s.annotation]))
    written or (_text(_at(_environment, keys)) if is_read else "") or _text(_at(_annotations, [s.annotation]))
}
_settings = {s.path: _setting_value(s) for s in _SETTINGS}
