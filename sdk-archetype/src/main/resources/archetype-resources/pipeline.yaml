# Appends ten squares to squares.txt, beside this file.
stages:
  - type: ${artifactId}-source
    limit: 10
  - type: ${artifactId}-processor
  - type: ${artifactId}-target
    path: squares.txt
    field: square
