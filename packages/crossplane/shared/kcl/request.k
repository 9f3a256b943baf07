# What Crossplane hands over: the XR, its composed resources and the environment.
_params = option("params")
_xr = _params.oxr
_spec = _xr.spec
_name = _xr.metadata.name
_namespace = _xr.metadata.namespace or "default"
_environment = _params.ctx?["apiextensions.crossplane.io/environment"] or {}

_observed = lambda key: str -> any {
    _params.ocds?[key]?.Resource or {}
}

# The value at a path of keys, or None.
_at = lambda value: any, keys: [str] -> any {
    value if not keys else _at(value[keys[0]], keys[1:]) if typeof(value) == "dict" and keys[0] in value else None
}

# An EnvironmentConfig has no schema, so only a string counts as set.
_inherited = lambda path: str -> str {
    value = _at(_environment, path.split("."))
    value if typeof(value) == "str" else ""
}

_condition = lambda resource: any, kind: str -> any {
    found = [c for c in resource?.status?.conditions or [] if c.type == kind]
    found[0] if found else {}
}

# Whether a resource's controller has yet to judge its present spec.
_lags = lambda resource: any -> bool {
    generation = resource?.metadata?.generation or 0
    (_condition(resource, "Synced").observedGeneration or generation) < generation
}
