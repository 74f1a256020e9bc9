name: "{{workload.id}}"
stages:
  - id: source
{{#fromCsv}}
    type: file-source
    path: "{{file}}"
{{/fromCsv}}
{{#fromKafka}}
    type: kafka-source
    brokers: "{{brokers}}"
    topic: {{source.name}}
    group: stagecoach
{{/fromKafka}}
{{#fromDatabase}}
    type: jdbc-source
    url: "{{source.database.url}}"
    user: "{{source.database.user}}"
    password: "{{source.database.password}}"
    table: {{source.name}}
{{/fromDatabase}}
{{#changes}}
  - type: set-operation
    field: op
{{/changes}}
  - id: target
    type: jdbc-target
    url: "{{target.database.url}}"
    user: "{{target.database.user}}"
    password: "{{target.database.password}}"
    table: {{target.name}}
{{#upsert}}
    operation: upsert
{{/upsert}}
{{#refusals}}
  - id: rejects
    type: file-target
    input: target.errors
    path: errors.jsonl
{{/refusals}}
