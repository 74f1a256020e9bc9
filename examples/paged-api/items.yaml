# Prints every item of an API, waiting whenever it says to.
stages:
  - id: api
    type: paged-api
    url: ${param:url}
    token: ${env:API_TOKEN}
  - type: file-target
    path: '-'
    format: jsonl
