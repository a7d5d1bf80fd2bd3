# The least that the chart needs.
images:
  controlPlane:
    repository: registry.example.com/oarlock-control-plane
  trainer:
    repository: registry.example.com/oarlock-trainer
