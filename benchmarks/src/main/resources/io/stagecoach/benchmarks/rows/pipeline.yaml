name: "{{workload.id}}"
stages:
  - id: source
    type: {{sourceType}}
{{#isolated}}
    isolation: process
{{/isolated}}
{{#generated}}
    rows: {{rows}}
{{/generated}}
{{^generated}}
    url: "{{source.database.url}}"
    user: "{{source.database.user}}"
    password: "{{source.database.password}}"
    table: {{source.name}}
{{/generated}}
  - id: target
    type: jdbc-target
    url: "{{target.database.url}}"
    user: "{{target.database.user}}"
    password: "{{target.database.password}}"
    table: {{target.name}}
