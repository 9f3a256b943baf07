# The shared defaults. An EnvironmentConfig has no schema, so nothing in it is
# taken on trust.
_environment = _params.ctx?["apiextensions.crossplane.io/environment"] or {}

# The value at a path of keys, or None.
_at = lambda value: any, keys: [str] -> any {
    value if not keys else _at(value[keys[0]], keys[1:]) if typeof(value) == "dict" and keys[0] in value else None
}

_inherited = lambda path: str -> str {
    value = _at(_environment, path.split("."))
    value if typeof(value) == "str" else ""
}

_inherited_map = lambda field: str -> any {
    _environment[field] if typeof(_environment[field]) == "dict" else {}
}

_is_a = lambda value: any, kind: str -> bool {
    value == None or value == Undefined or typeof(value) == kind
}

_is_valid_entry = lambda field: str, key: str, value: any -> bool {
    regex.match(key, _LABEL_SYNTAX.key) and typeof(value) == "str" and (field != "labels" or regex.match(value, _LABEL_SYNTAX.value))
}

_TEXT_FIELDS = ["providerConfigRef", "argocdNamespace", "network.key", "network.providerConfig"]
_MAP_FIELDS = ["labels", "annotations"]

_invalid_in_environment = [
    *[path for path in _TEXT_FIELDS if not _is_a(_at(_environment, path.split(".")), "str")]
    *["settings." + s.path for s in _SETTINGS if not [kind for kind in ["str", s.kind] if _is_a(_at(_environment, ["settings"] + s.path.split(".")), kind)]]
    *[field for field in _MAP_FIELDS if not _is_a(_environment[field], "dict")]
    *["{}.{}".format(field, key) for field in _MAP_FIELDS for key, value in _inherited_map(field) if not _is_valid_entry(field, key, value)]
]
