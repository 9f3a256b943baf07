"""Runs KCL programs for KclRuntime: one JSON request a line, one JSON answer a line."""

import json
import sys

try:
    from kcl_lib import api
except ImportError:
    sys.exit(f"the Python package kcl-lib is not installed for {sys.executable}")


def run(kcl: api.API, source: str, params: str) -> dict[str, str]:
    try:
        result = kcl.exec_program(
            api.ExecProgramArgs(
                k_filename_list=["prog.k"],
                k_code_list=[source],
                args=[api.Argument(name="params", value=params)],
            )
        )
    except Exception as error:  # kcl-lib raises nothing more specific
        return {"error": str(error)}
    if result.err_message:
        return {"error": result.err_message}
    return {"yaml": result.yaml_result}


def main() -> None:
    kcl = api.API()
    for line in sys.stdin:
        print(json.dumps(run(kcl, **json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
