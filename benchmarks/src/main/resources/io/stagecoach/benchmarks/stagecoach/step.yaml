name: "{{workload.id}}"
stages:
{{#step.hasSide}}
  - id: side
    type: jdbc-source
    url: "{{source.database.url}}"
    user: "{{source.database.user}}"
    password: "{{source.database.password}}"
    table: {{step.side}}
{{/step.hasSide}}
  - id: source
    type: jdbc-source
    url: "{{source.database.url}}"
    user: "{{source.database.user}}"
    password: "{{source.database.password}}"
    table: {{source.name}}
    columns: [{{#step.read}}{{^-first}}, {{/-first}}{{.}}{{/step.read}}]
{{#step.is}}
  {{#lookup}}
  - {type: lookup, with: side, keys: {customer_id: customer}, fields: [city]}
  {{/lookup}}
  {{#join}}
  - {type: join, with: side, keys: {name: reference}, kind: inner}
  {{/join}}
  {{#diff}}
  - {type: diff, with: side, keys: [id]}
  {{/diff}}
  {{#group}}
  - type: group
    keys: [customer_id]
    aggregates:
      orders: count(name)
      total: sum(amount)
      last_name: max(name)
  {{/group}}
  {{#sort}}
  - {type: sort, keys: [name]}
  {{/sort}}
  {{#javascript}}
  - type: javascript
    script: var score = customer_id * 2 + 100; var label = status + '-' + name;
  {{/javascript}}
{{/step.is}}
  - id: target
    type: jdbc-target
    url: "{{target.database.url}}"
    user: "{{target.database.user}}"
    password: "{{target.database.password}}"
    table: {{target.name}}
