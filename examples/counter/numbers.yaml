# Loads a million numbers into a table made with: create table numbers (n bigint)
stages:
  - id: counter
    type: counter
    limit: 1000000
  - id: numbers
    type: jdbc-target
    url: ${param:url}
    user: ${param:user}
    password: ${env:DB_PASSWORD}
    table: numbers
