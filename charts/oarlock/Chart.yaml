apiVersion: v2
name: oarlock
description: Runs PyTorch training jobs on Kubernetes
type: application
version: 0.1.0
appVersion: "0.1.0"
