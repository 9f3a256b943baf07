# Where nothing matches, the environment holds only its own type. The default one is optional.
_environment_missing = (_spec.environmentConfig or "default") != "default" and not [key for key in _environment if key not in ["apiVersion", "kind"]]
_environment_missing_message = "No EnvironmentConfig holds defaults for the environment '{}'. Correct spec.environmentConfig.".format(_spec.environmentConfig)
