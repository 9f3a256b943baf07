enableScripts: false
enableTelemetry: false
nodeLinker: node-modules
